//! What rounding alone can explain. A tolerance says which difference is surely wrong, and is wide so as to raise no
//! false alarm. Only a difference within these narrower bounds is called agreement.

use crate::eval::{Datum, Tolerance};
use crate::ir::number::Float;
use crate::ir::{Ir, Op, Scalar, Type, Types};

/// How many units in the last place a float may be off after one op, and after a chain of them.
const ULPS_OF_AN_OP: f64 = 2.0;
const ULPS_OF_A_CHAIN: f64 = 64.0;
/// However few digits its type has, a float that is off by more of its size is another number.
const WIDEST_ERROR: f64 = 1.0 / 32.0;
/// No real size or loop bound is larger, so passes take it for granted that sums and products of such do not overflow.
const LARGEST_INDEX: u64 = 1 << 20;

pub struct Rounding {
    tolerance: Tolerance,
    /// Floats flow from op to op, so that sums may be reordered and cancel.
    has_chain: bool,
    /// The size of the largest finite float among the arguments, or 1.
    scale: f64,
}

fn is_float(ty: &Type) -> bool {
    ty.element().complex_part().unwrap_or(ty.element()).is_float()
}

/// Whether a function computes with floats more than once on some path.
pub fn has_chain(ir: &Ir, function: Op) -> bool {
    let operands =
        ir.pre_order(function).into_iter().filter(|&op| ir.result_count(op) > 0).map(|op| ir.operand_types(op));
    let weight = |types: Types| types.iter().filter(|ty| is_float(ty)).map(|ty| 1 + usize::from(ty.is_shaped())).max();
    let has_loop_or_call = || {
        ir.pre_order(function)
            .into_iter()
            .skip(1)
            .any(|op| ir.region_count(op) + ir.successor_count(op) + ir.references(op).len() > 0)
    };
    operands.filter_map(weight).sum::<usize>() > 1 || has_loop_or_call()
}

pub fn has_huge_index(arguments: &[Datum], types: &[Type]) -> bool {
    let indices = arguments.iter().zip(types).filter(|(_, ty)| ty.element().is_index());
    let mut numbers = indices.flat_map(|(datum, _)| datum.elements()).filter_map(Datum::as_int);
    numbers.any(|number| number.to_i64().unsigned_abs() > LARGEST_INDEX)
}

impl Rounding {
    pub fn new(tolerance: Tolerance, has_chain: bool, arguments: &[Datum]) -> Rounding {
        let numbers = arguments.iter().flat_map(Datum::elements).flat_map(Datum::numbers);
        let size = |number: &Scalar| match number {
            Scalar::Float(number) if number.is_finite() => number.to_f64().abs(),
            _ => 0.0,
        };
        Rounding { tolerance, has_chain, scale: numbers.map(size).fold(1.0, f64::max) }
    }

    pub fn admits(&self, before: &Datum, after: &Datum) -> bool {
        self.tolerance.admits_with(before, after, &|before, after| self.admits_float(before, after))
    }

    fn admits_float(&self, before: Float, after: Float) -> bool {
        if before.is_zero() && after.is_zero() {
            return self.tolerance.contains(Tolerance::SIGN_OF_ZERO);
        }
        let old = before.to_f64();
        let new = after.to_f64();
        let product = self.scale * self.scale;
        if !old.is_finite() || !new.is_finite() {
            // In another order, a sum of products may overflow or not.
            return self.has_chain && product * product > Float::largest(before.format(), false).to_f64();
        }
        let (ulps, size) = if self.has_chain {
            (ULPS_OF_A_CHAIN, old.abs().max(product))
        } else if self.tolerance.contains(Tolerance::ROUNDING) {
            (ULPS_OF_A_CHAIN, old.abs().max(1.0))
        } else {
            (ULPS_OF_AN_OP, old.abs())
        };
        (old - new).abs() <= (ulps * crate::eval::epsilon(before)).min(WIDEST_ERROR) * size
    }
}
