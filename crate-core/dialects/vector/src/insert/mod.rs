//! Replacing a part of a vector.

mod rules;

use crease_base::common::mixed::DYNAMIC_INDEX_LIST;
use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Machine, unsupported};
use smallvec::smallvec;

use crate::constraints::VECTOR;
use crate::defects::elements::INSERTED_VALUE_UNCHECKED;
use crate::elements::poison_result;
use crate::extract::part_type;
use crate::position::{self, indices, selected_elements};

ops! {
    INSERT = OpDef::new("vector.insert", "Gives a copy of a vector with the element or the subvector at a position replaced.")
        .operands(&[one("valueToStore", &ANY), one("dest", &VECTOR), variadic("dynamic_position", &INDEX)])
        .results(&[one("result", &VECTOR)])
        .attrs(&[attr("static_position", &I64_LIST_ATTR)])
        .ties(&[Tie::Same(&["dest", "result"])])
        .pure()
        .format("$valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` type($valueToStore) `into` type($dest)")
        .directives(&[&DYNAMIC_INDEX_LIST])
        .verify(verify)
        .extra_checks(&[ExtraCheck::Gap(&INSERTED_VALUE_UNCHECKED, |ir, op| {
            position::verify_operand_count(ir, op)?;
            value_fits(ir, op)
        })])
        .fold("Makes constant indices static, skips an insertion that it overwrites, and computes a constant or poison.", rules::fold)
        .patterns(rules::PATTERNS)
        .semantics(&Semantics::new(evaluate).encoding(crate::encode::insert));
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let part = ir.operand_type(op, 0);
    let dest = ir.operand_type(op, 1);
    let indices = indices(ir, op);
    // MLIR accepts surplus index operands, and dies of missing ones.
    if indices.iter().filter(|&&index| index == DYNAMIC).count() > ir.group_range(op, "dynamic_position").len() {
        position::verify_operand_count(ir, op)?;
    }
    position::verify(ir, op, dest, part)?;
    let part_rank = if part.is_vector() { part.rank() } else { 0 };
    require!(
        indices.len() + part_rank == dest.rank(),
        "index-count",
        "a position of length {} does not select a part of {dest} with the rank of {part}",
        indices.len()
    );
    Ok(())
}

fn value_fits(ir: &Ir, op: Op) -> Fallible {
    let value = ir.operand_type(op, 0);
    let part = part_type(ir.operand_type(op, 1), indices(ir, op).len());
    require!(value == part, "operand-type", "the position selects a part of type {part}, but the value is {value}");
    Ok(())
}

/// For a rule that counts on the inserted value having the type of the part that it replaces.
pub fn expect_fitting_value(rw: &mut Rewriter, insert: Op) {
    if value_fits(rw, insert).is_err() {
        rw.may_break(&INSERTED_VALUE_UNCHECKED);
    }
}

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let part = m.get(m.ir.operand(op, 0))?;
    let mut dest = m.copy_of(m.ir.operand(op, 1))?;
    let Some(selected) = selected_elements(m, op, &dest)? else { return poison_result(m, op) };
    if selected.len() != part.elements().len() {
        return Err(unsupported("the value does not have the size of the part that it replaces"));
    }
    dest.elements_mut()[selected].clone_from_slice(part.elements());
    Ok(smallvec![dest.into()])
}
