//! How elementwise ops repeat an operand along its dimensions of size 1.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Dimension, Infer};

use super::checks::same_rank;
use super::elementwise::{MUL, SELECT};
use super::inference::{with_input_element, with_specified_element};
use super::releases::broadcasts_ranks;
use super::types::BOOLS;

pub static BROADCAST: Infer = Infer(infer);

/// The types of the operands that are broadcast against each other.
pub fn input_types(ir: &Ir, op: Op) -> Types {
    ir.operand_types(op).into_iter().take(if ir.is(op, &MUL) { 2 } else { 3 }).collect()
}

/// `None` if the sizes are sure not to broadcast.
pub fn broadcast_size(a: i64, b: i64) -> Option<i64> {
    match (a, b) {
        (size, 1) | (1 | DYNAMIC, size) => Some(size),
        _ => shape::sizes_are_compatible(a, b).then_some(a),
    }
}

/// The shape of the ranked inputs broadcast together; `None` if none is ranked.
pub fn common_shape(ir: &Ir, op: Op) -> Fallible<Option<Vec<Dimension>>> {
    let types = input_types(ir, op);
    ranks_agree(ir, &types)?;
    let ranked = (0..types.len()).filter(|&operand| types[operand].is_ranked());
    let Some(rank) = ranked.clone().map(|operand| types[operand].rank()).max() else { return Ok(None) };
    let Some(first) = ranked.clone().find(|&operand| types[operand].rank() == rank) else { return Ok(None) };
    let mut dims: Vec<_> = (0..rank).map(|dim| Dimension::of(ir, op, first, dim)).collect();
    for operand in ranked.filter(|&operand| operand != first) {
        let missing = rank - types[operand].rank();
        for (index, dim) in dims.iter_mut().enumerate().skip(missing) {
            let other = Dimension::of(ir, op, operand, index - missing);
            let own = dim.size;
            let size = other.size;
            let common = broadcast_size(own, size).ok_or_else(|| {
                problem!("broadcast", "{} do not broadcast: dimension {index} is {own} and {size}", listed(&types))
            })?;
            if common != own {
                *dim = other;
            }
        }
    }
    Ok(Some(dims))
}

/// Whether a dynamic size meets a static one other than 1.
pub fn mixes_dynamic_and_static(ir: &Ir, op: Op) -> bool {
    let types = input_types(ir, op);
    (0..ir.operand_type(op, 0).rank()).any(|dim| {
        types.iter().any(|ty| ty.dim(dim) == DYNAMIC) && types.iter().any(|ty| ![1, DYNAMIC].contains(&ty.dim(dim)))
    })
}

pub fn verify_ranks(ir: &Ir, op: Op) -> Fallible {
    ranks_agree(ir, &[&input_types(ir, op)[..], &ir.result_types(op)].concat())
}

fn ranks_agree(ir: &Ir, types: &[Type]) -> Fallible {
    same_rank(types).or_else(|problem| if broadcasts_ranks(ir) { Ok(()) } else { Err(problem) })
}

pub fn verify(ir: &Ir, op: Op) -> Fallible {
    verify_ranks(ir, op)?;
    let (Some(dims), result) = (common_shape(ir, op)?, ir.result_type(op)) else { return Ok(()) };
    let sizes: Vec<_> = dims.iter().map(|dim| dim.size).collect();
    // An unranked input may have a higher rank than the others.
    let is_open = input_types(ir, op).iter().any(|ty| !ty.is_ranked());
    let leading = if is_open { result.rank().saturating_sub(sizes.len()) } else { 0 };
    let fits = result.ranked_shape().is_none_or(|declared| shape::are_compatible(&declared[leading..], &sizes));
    require!(fits, "result-shape", "the operands broadcast to {}, but the result is {result}", shape::describe(&sizes));
    Ok(())
}

fn infer(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let dims = common_shape(ir, op)?.filter(|_| input_types(ir, op).iter().all(|ty| ty.is_ranked()));
    let shape = dims.map_or_else(Components::unranked, Components::ranked);
    let element = ir.operand_type(op, 1).element();
    if ir.is(op, &MUL) {
        let is_widened = [8, 16].into_iter().any(|width| element.is_i(width));
        with_specified_element(shape, Some(if is_widened { Type::i32() } else { element }))
    } else if ir.is(op, &SELECT) {
        Ok(vec![shape.with_element(element, "the op keeps that of its choices")])
    } else if ir.def(op).results.iter().all(|slot| std::ptr::eq(slot.constraint, &BOOLS)) {
        Ok(vec![shape.with_element(Type::i1(), "the op gives truth values")])
    } else {
        with_input_element(ir, op, shape)
    }
}
