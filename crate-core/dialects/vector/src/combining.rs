//! What a `#vector.kind` means: to the verifier, to a rule that spells it out in arith, and in a run.

use crease_base::arith;
use crease_base::arith::{CONTRACT, REASSOC};
use crease_base::common::evaluate::apply_in_run;
use crease_base::common::kernel::{Kernel, Site};
use crease_base::common::leeway::either_zero;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, Tensor, unsupported};

use crate::enums::{COMBINING_KIND, CombiningKind};

impl CombiningKind {
    pub fn supports(self, ty: Type) -> bool {
        use CombiningKind::*;
        match self {
            Add | Mul => ty.is_int_or_index() || ty.is_float(),
            MinUi | MinSi | MaxUi | MaxSi | And | Or | Xor => ty.is_int_or_index(),
            MinNumF | MaxNumF | MinimumF | MaximumF => ty.is_float(),
        }
    }

    /// The op that joins two values with such elements.
    pub fn arith_op(self, element: Type) -> &'static OpDef {
        match self {
            CombiningKind::Add if element.is_int_or_index() => &arith::ADDI,
            CombiningKind::Add => &arith::ADDF,
            CombiningKind::Mul if element.is_int_or_index() => &arith::MULI,
            CombiningKind::Mul => &arith::MULF,
            CombiningKind::MinUi => &arith::MINUI,
            CombiningKind::MinSi => &arith::MINSI,
            CombiningKind::MinNumF => &arith::MINNUMF,
            CombiningKind::MaxUi => &arith::MAXUI,
            CombiningKind::MaxSi => &arith::MAXSI,
            CombiningKind::MaxNumF => &arith::MAXNUMF,
            CombiningKind::And => &arith::ANDI,
            CombiningKind::Or => &arith::ORI,
            CombiningKind::Xor => &arith::XORI,
            CombiningKind::MinimumF => &arith::MINIMUMF,
            CombiningKind::MaximumF => &arith::MAXIMUMF,
        }
    }

    /// What a reduction of no elements gives.
    pub fn neutral(self, element: Type) -> Datum {
        use CombiningKind::*;
        if let Some(format) = element.float_format() {
            return Datum::from(match self {
                Mul => Float::one(format),
                MinNumF | MaxNumF => Float::nan(format, false),
                MinimumF | MaximumF => Float::infinity(format, self == MaximumF),
                _ => Float::zero(format, false),
            });
        }
        let width = element.width().unwrap_or(0);
        Datum::from(match self {
            Mul => Int::one(width),
            And | MinUi => Int::all_ones(width),
            MinSi => Int::signed_max(width),
            MaxSi => Int::signed_min(width),
            _ => Int::zero(width),
        })
    }
}

/// Holds an op's `kind` to the type of what it joins.
pub fn verify_kind(ir: &Ir, op: Op, ty: Type) -> Fallible {
    let kind = CombiningKind::of(ir, op);
    let name = COMBINING_KIND.spell(kind as u64);
    require!(kind.supports(ty), "combining-kind", "the kind '{name}' cannot combine values of type {ty}");
    Ok(())
}

/// Joins two elements in a run.
pub struct Combiner {
    pub kind: CombiningKind,
    kernel: &'static Kernel,
    site: Site,
}

impl Combiner {
    pub fn new(kind: CombiningKind, element: Type) -> Evaluated<Combiner> {
        match kind.arith_op(element).interface() {
            Some(kernel) if kind.supports(element) => Ok(Combiner { kind, kernel, site: Site::giving(element) }),
            _ => Err(unsupported(format!("its kind cannot combine values of type {element}"))),
        }
    }

    /// With the op's `kind` and any fast-math flags, for the elements of its first result.
    pub fn of(m: &Machine, op: Op) -> Evaluated<Combiner> {
        let mut combiner = Combiner::new(CombiningKind::of(m.ir, op), m.ir.result_type(op).element())?;
        combiner.site.fastmath = m.ir.probe(op).case("fastmath");
        Ok(combiner)
    }

    pub fn is_float_sum(&self) -> bool {
        self.kind == CombiningKind::Add && self.site.result.is_float()
    }

    /// For this many terms, with the accumulator, that are joined in an order that is left open.
    pub fn in_any_order(mut self, terms: usize) -> Combiner {
        if terms > 2 {
            self.site.fastmath |= REASSOC;
        }
        self
    }

    /// For a product or a sum that a lowering may fuse with the other, or regroup.
    pub fn fusible(mut self) -> Combiner {
        self.site.fastmath |= CONTRACT;
        self
    }

    /// A lowering may start a sum from 0.0, or from its first term.
    pub fn finish(&self, m: &mut Machine, totals: &mut [Datum]) {
        if let Some(perturbation) = &mut m.perturbation
            && self.is_float_sum()
        {
            totals.iter_mut().for_each(|total| *total = either_zero(perturbation, total));
        }
    }

    pub fn combine(&self, m: &mut Machine, acc: &Datum, element: &Datum) -> Evaluated<Datum> {
        self.apply(m, self.kernel, &[acc, element])
    }

    /// Gives `a * b + acc`, rounded once.
    pub fn multiply_add(&self, m: &mut Machine, [a, b]: [&Datum; 2], acc: &Datum) -> Evaluated<Datum> {
        let kernel = crease_base::math::FMA.interface().ok_or_else(|| unsupported("it has no kernel"))?;
        self.apply(m, kernel, &[a, b, acc])
    }

    fn apply(&self, m: &mut Machine, kernel: &Kernel, operands: &[&Datum]) -> Evaluated<Datum> {
        Ok(apply_in_run(m, kernel, &self.site, operands, &[self.site.result])?.pop().unwrap_or(Datum::Poison))
    }
}

/// What a mask says of one element.
pub enum Lane {
    On,
    Off,
    Poison,
}

impl Lane {
    /// Without a mask, all lanes are on.
    pub fn at(mask: Option<&Tensor>, index: &[i64]) -> Evaluated<Lane> {
        let Some(mask) = mask else { return Ok(Lane::On) };
        Ok(match mask.at(index)?.as_int() {
            Some(bit) if bit.is_zero() => Lane::Off,
            Some(_) => Lane::On,
            None => Lane::Poison,
        })
    }
}
