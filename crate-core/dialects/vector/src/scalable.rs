//! The scale of scalable vectors, and their parts.

use std::ops::Range;

use crease_base::prelude::*;
use crease_engine::eval::{Claim, Datum, Evaluated, GivesVscale, Machine, Tensor};
use smallvec::smallvec;

use crate::elements::{poison_result, result_of};
use crate::position::{element_count, verify_element_types};

static FLAT_VECTOR: Constraint =
    Constraint::new("a vector of rank 1", |ty| ty.is_vector() && ty.rank() == 1).within(Type::is_vector);
static FLAT_SCALABLE_VECTOR: Constraint =
    Constraint::new("a scalable vector of rank 1", |ty| ty.scalable_dims() == [true]).within(Type::is_vector);

ops! {
    VSCALE = OpDef::new("vector.vscale", "Gives the positive number that the target multiplies scalable dimensions by.")
        .results(&[one("res", &INDEX)])
        .pure()
        .format("attr-dict")
        .result_names(&["vscale"])
        .interfaces(&[&GivesVscale])
        .semantics(
            &Semantics::new(|m, _| Ok(smallvec![Datum::index(m.vscale())]))
                .deduction(|_, _, _, _| Some(Claim::range(1..=i64::MAX))),
        );

    SCALABLE_EXTRACT = OpDef::new("vector.scalable.extract", "Reads consecutive elements of a scalable vector.")
        .operands(&[one("source", &FLAT_SCALABLE_VECTOR)])
        .results(&[one("result", &FLAT_VECTOR)])
        .attrs(&[attr("pos", &I64_ATTR)])
        .pure()
        .format("$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)")
        .verify(|ir, op| verify(ir, op, ir.operand_type(op, 0), ir.result_type(op)))
        .semantics(&Semantics::new(extract));

    SCALABLE_INSERT = OpDef::new("vector.scalable.insert", "Gives a copy of a scalable vector with consecutive elements replaced.")
        .operands(&[one("valueToStore", &FLAT_VECTOR), one("dest", &FLAT_SCALABLE_VECTOR)])
        .results(&[one("result", &FLAT_SCALABLE_VECTOR)])
        .attrs(&[attr("pos", &I64_ATTR)])
        .ties(&[Tie::Same(&["dest", "result"])])
        .pure()
        .format("$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)")
        .verify(|ir, op| verify(ir, op, ir.operand_type(op, 1), ir.operand_type(op, 0)))
        .semantics(&Semantics::new(insert));
}

/// MLIR takes it as unsigned.
fn position(ir: &Ir, op: Op) -> u64 {
    ir.int_attr(op, "pos").unwrap_or(0) as u64
}

fn verify(ir: &Ir, op: Op, whole: Type, part: Type) -> Fallible {
    verify_element_types(whole, part)?;
    let position = position(ir, op);
    require!(
        position.is_multiple_of(element_count(part) as u64),
        "position",
        "the position {position} must be a multiple of the length of {part}"
    );
    Ok(())
}

/// The elements of `whole` that a part of that type covers. `None` if it does not fit, which gives poison, as it
/// does in the LLVM intrinsics that these ops stand for.
fn covered_elements(m: &Machine, op: Op, whole: &Tensor, part: Type) -> Option<Range<usize>> {
    let scale = if part.is_scalable() { m.vscale() as u64 } else { 1 };
    let start = position(m.ir, op).checked_mul(scale)?;
    let end = start.checked_add((element_count(part) as u64).checked_mul(scale)?)?;
    (end <= whole.elements().len() as u64).then_some(start as usize..end as usize)
}

fn extract(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    match covered_elements(m, op, &source, m.ir.result_type(op)) {
        Some(covered) => result_of(m, op, &source.elements()[covered]),
        None => poison_result(m, op),
    }
}

fn insert(m: &mut Machine, op: Op) -> Evaluated {
    let part = m.tensor(m.ir.operand(op, 0))?;
    let mut dest = m.copy_of(m.ir.operand(op, 1))?;
    let Some(covered) = covered_elements(m, op, &dest, m.ir.operand_type(op, 0)) else { return poison_result(m, op) };
    dest.elements_mut()[covered].iter_mut().zip(part.elements()).for_each(|(old, new)| old.clone_from(new));
    Ok(smallvec![dest.into()])
}
