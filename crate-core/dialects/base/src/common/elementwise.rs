//! Folding elementwise ops on constants: scalars, splats, dense and sparse literals, and poison.

use crease_engine::ir::Dense;
use crease_engine::ir::sparse::{affordable_bytes, densified};
use crease_engine::limits::FOLDED_INT_WIDTH;
use smallvec::SmallVec;

use super::bulk::Bulk;
use super::kernel::{Kernel, Numbers, Site};
use crate::prelude::*;
use crate::ub;

/// Gives one element of the result from one element of each operand, or `None` to give up.
pub type ElementRule<'a> = &'a mut dyn FnMut(&[Scalar]) -> Option<Scalar>;

/// The integer of a constant that is a scalar or a splat.
pub fn uniform_int(ir: &Ir, value: Value) -> Option<Int> {
    ir.constant(value)?.as_uniform_int()
}

/// Whether the value is a constant integer, or a splat of one, that passes the test.
pub fn is_int(ir: &Ir, value: Value, test: fn(&Int) -> bool) -> bool {
    let Some(constant) = ir.constant(value) else { return false };
    constant.as_int().map_or_else(|| constant.as_uniform_int().is_some_and(|number| test(&number)), test)
}

/// Whether the value is a constant float, or a splat of one, that passes the test.
pub fn is_float(ir: &Ir, value: Value, test: fn(Float) -> bool) -> bool {
    ir.constant(value).and_then(Attr::as_uniform_float).is_some_and(test)
}

/// A constant of type `result`. Operands that are not splats must have as many elements as it has.
pub fn map_elements(result: Type, operands: &[Attr], rule: ElementRule) -> Option<Attr> {
    let types = operands.iter().map(|operand| operand.ty()).chain([Some(result)]);
    if types.flatten().any(|ty| ty.element().width().is_none_or(|width| width > FOLDED_INT_WIDTH)) {
        return None;
    }
    if let Some(numbers) = operands.iter().map(|operand| operand.as_uniform()).collect::<Option<Numbers>>() {
        return Some(Attr::uniform(result, rule(&numbers)?));
    }
    let literals: SmallVec<[Dense; 3]> = operands.iter().map(|&operand| densified(operand)).collect::<Option<_>>()?;
    let mut bytes = Vec::with_capacity(affordable_bytes(result)?);
    let count = result.element_count()? as u64;
    if literals.iter().any(|literal| !literal.is_splat() && literal.stored() as u64 != count) {
        return None;
    }
    for index in 0..count {
        let numbers: Numbers = literals.iter().map(|literal| literal.scalar(index)).collect::<Option<_>>()?;
        rule(&numbers)?.write_le_bytes(&mut bytes);
    }
    (Some(bytes.len()) == affordable_bytes(result)).then(|| Attr::dense(result, bytes))
}

/// What an op with a [`Kernel`] gives for constants, if it gives a number for every element.
pub fn apply_kernel(def: &OpDef, site: &Site, result: Type, operands: &[Attr]) -> Option<Attr> {
    let kernel = def.interface::<Kernel>()?;
    let mut rule = |numbers: &[Scalar]| kernel.value(numbers, site);
    let in_bulk = def.interface::<Bulk>().filter(|_| affordable_bytes(result).is_some());
    in_bulk
        .and_then(|bulk| bulk.apply(result, operands, &mut rule))
        .or_else(|| map_elements(result, operands, &mut rule))
}

pub fn constant_operands(ir: &Ir, op: Op) -> Option<SmallVec<[Attr; 3]>> {
    let mut constants = SmallVec::new();
    for index in 0..ir.operand_count(op) {
        constants.push(ir.operand_constant(op, index)?);
    }
    Some(constants)
}

/// Poison, if an operand is.
pub fn poison_operand(ir: &Ir, op: Op) -> Option<Attr> {
    (0..ir.operand_count(op)).filter_map(|index| ir.operand_constant(op, index)).find(|&value| ub::is_poison(value))
}

/// The fold that computes the op's kernel on constant operands, and passes poison on.
pub fn fold_constants(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let compute = || {
        let operands = constant_operands(rw, op)?;
        apply_kernel(rw.def(op), &Site::of(rw, op).without_flags(), rw.result_type(op), &operands)
    };
    poison_operand(rw, op).or_else(compute).map(Folded::from)
}

pub type Adjustment<'a> = &'a mut dyn FnMut(&[Scalar], Option<Scalar>) -> Option<Scalar>;

/// Like [`fold_constants`], but `adjust` decides each element, from its operands and the kernel's value.
pub fn fold_constants_by(ir: &Ir, op: Op, adjust: Adjustment) -> Option<Folded> {
    let compute = || {
        let operands = constant_operands(ir, op)?;
        let kernel = ir.def(op).interface::<Kernel>()?;
        let site = Site::of(ir, op).without_flags();
        map_elements(ir.result_type(op), &operands, &mut |numbers| adjust(numbers, kernel.value(numbers, &site)))
    };
    poison_operand(ir, op).or_else(compute).map(Folded::from)
}
