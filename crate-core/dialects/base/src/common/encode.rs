//! The terms of any op that has a [`Kernel`], and of the ops that several dialects have.

use crease_engine::prove::symbolic::Symbolics;
use crease_engine::prove::{Encoded, Encoder, Lane, Layout, Symbolic, Terms, Unmodelled};
use smallvec::smallvec;

use super::formula::Lanes;
use super::kernel::{Kernel, Site};
use crate::prelude::*;

/// A kernel, and all that it needs to know of its op.
pub struct Application<'a> {
    pub kernel: &'static Kernel,
    pub site: &'a Site,
    /// The element type of each operand.
    pub operands: &'a [Type],
    /// The element type of each result.
    pub results: &'a [Type],
}

impl Application<'_> {
    /// The results for one lane of each operand.
    pub fn to_lanes(&self, p: &mut Encoder, operands: &[Lane]) -> Encoded<Lanes> {
        p.spend(0)?;
        match (self.kernel, operands) {
            (Kernel::Select, &[condition, if_true, if_false]) => {
                Ok(smallvec![select(p.t, condition, if_true, if_false)])
            }
            (Kernel::WithTerms(_, formula), _) => formula.apply(p, self.site, operands),
            _ => self.leave_uninterpreted(p, operands),
        }
    }

    fn leave_uninterpreted(&self, _: &mut Encoder, _: &[Lane]) -> Encoded<Lanes> {
        Err(Unmodelled::new("a kernel has no terms"))
    }

    /// The results for `count` lanes. An operand that has only one stands for each.
    pub fn to_each(&self, p: &mut Encoder, operands: &[Symbolic], count: usize) -> Encoded {
        if operands.iter().any(|operand| ![1, count].contains(&operand.len())) {
            return Err(Unmodelled::new("the operands of an op differ in their number of elements"));
        }
        let mut columns = vec![Vec::new(); self.results.len()];
        for index in 0..count {
            let row: Lanes = operands.iter().map(|operand| operand[index % operand.len()]).collect();
            columns.iter_mut().zip(self.to_lanes(p, &row)?).for_each(|(column, lane)| column.push(lane));
        }
        Ok(columns.into_iter().map(Symbolic::from_iter).collect())
    }
}

/// Poison in the lane that is not chosen does not matter.
pub fn select(t: &Terms, condition: Lane, if_true: Lane, if_false: Lane) -> Lane {
    let chosen = Lane::select(t, condition.bits, if_true, if_false);
    Lane { poison: t.or(condition.poison, chosen.poison), ..chosen }
}

/// Gives up on a handle.
pub fn lane_count(ty: Type) -> Encoded<usize> {
    match Layout::of(ty) {
        Layout::Lanes(scalars) => Ok(scalars.len()),
        Layout::Handle(_) => Err(Unmodelled(format!("the prover does not look into {ty}"))),
    }
}

/// Gives up on a handle.
pub fn operand_lanes(p: &Encoder, op: Op) -> Encoded {
    p.ir.operands(op).into_iter().map(|operand| p.lanes(operand)).collect()
}

pub fn element_types(types: &[Type]) -> Types {
    types.iter().map(|ty| ty.element()).collect()
}

pub fn elementwise(p: &mut Encoder, op: Op) -> Encoded {
    by_kernel(p, op, p.ir.def(op).interface::<Kernel>().ok_or_else(|| Unmodelled::at(p.ir, op))?)
}

pub fn by_kernel(p: &mut Encoder, op: Op, kernel: &'static Kernel) -> Encoded {
    let ir = p.ir;
    let site = &Site::of(ir, op);
    let is_select = matches!(kernel, Kernel::Select);
    // The interpreter passes over the fast-math flags of a select, but LLVM makes use of them.
    if is_select && site.fastmath != 0 {
        return Err(Unmodelled::at(ir, op));
    }
    let application = Application {
        kernel,
        site,
        operands: &element_types(&ir.operand_types(op)),
        results: &element_types(&ir.result_types(op)),
    };
    if is_select && !ir.operand_type(op, 0).is_shaped() {
        return application.to_each(p, &p.all(&ir.operands(op))?, Layout::of(ir.result_type(op)).widths().len());
    }
    application.to_each(p, &operand_lanes(p, op)?, lane_count(ir.result_type(op))?)
}

/// For an op whose result is poison, of any type.
pub fn poison(p: &mut Encoder, op: Op) -> Encoded {
    Ok(smallvec![Symbolic::poison(p.t, p.ir.result_type(op))])
}

/// For an op that leaves no trace in a run.
pub fn do_nothing(_: &mut Encoder, _: Op) -> Encoded {
    Ok(Symbolics::new())
}
