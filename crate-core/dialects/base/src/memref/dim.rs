//! Asking for a memref's rank and sizes.

use super::access::LOAD;
use super::allocation::{ALLOC, ALLOCA};
use super::casts::fold_operand_casts;
use super::defects::EARLY_SHAPE_LOAD;
use super::reshapes::RESHAPE;
use super::subview::{SUBVIEW, dynamic_size};
use super::views::VIEW;
use crate::arith;
use crate::common::evaluate::{DIMENSION_COUNT, DIMENSION_SIZE};
use crate::prelude::*;

static WITH_DIMENSIONS: Constraint =
    Constraint::new("a memref that is not of rank 0", |ty| ty.is_memref() && ty.ranked_shape() != Some(&[]));

ops! {
    DIM = OpDef::new("memref.dim", "Gives the size of one dimension.")
        .operands(&[one("source", &WITH_DIMENSIONS), one("index", &INDEX)])
        .results(&[one("result", &INDEX)])
        .known_effects()
        .format("attr-dict $source `,` $index `:` type($source)")
        .result_names(&["dim"])
        .fold("Gives a static size, or the operand that set a dynamic one, or else looks through a cast.", fold_dim)
        .patterns(&[Pattern::new(
            "DimOfMemRefReshape",
            "Loads a size of a reshaped memref from the shape that it was given.",
            load_from_shape,
        )])
        .semantics(&DIMENSION_SIZE);

    RANK = OpDef::new("memref.rank", "Gives the number of dimensions.")
        .operands(&[one("memref", &MEMREF)])
        .results(&[one("result", &INDEX)])
        .pure()
        .format("$memref attr-dict `:` type($memref)")
        .fold("Gives the rank that the type states.", |rw, op| {
            Some(Attr::index(rw.operand_type(op, 0).ranked_shape()?.len() as i64).into())
        })
        .semantics(&DIMENSION_COUNT);
}

/// The number behind an `arith.constant`; some patterns accept no other constant op.
pub fn literal_index(ir: &Ir, value: Value) -> Option<i64> {
    ir.made_by(value, &arith::CONSTANT).and(ir.constant_int(value))
}

fn fold_dim(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let dim = usize::try_from(rw.constant_int(rw.operand(op, 1))?).ok()?;
    let shape = rw.ty(source).shape();
    if *shape.get(dim)? != DYNAMIC {
        return Some(Attr::index(shape[dim]).into());
    }
    if let Some(subview) = rw.made_by(source, &SUBVIEW) {
        return Some(dynamic_size(rw, subview, dim)?.into());
    }
    let makers = [(&ALLOC, "dynamicSizes"), (&ALLOCA, "dynamicSizes"), (&VIEW, "sizes")];
    match makers.into_iter().find_map(|(def, slot)| Some(rw.group(rw.made_by(source, def)?, slot))) {
        Some(sizes) => Some((*sizes.get(shape[..dim].iter().filter(|&&size| size == DYNAMIC).count())?).into()),
        None => fold_operand_casts(rw, op),
    }
}

/// The load goes right after the reshape, as the shape may be overwritten later.
fn load_from_shape(rw: &mut Rewriter, op: Op) -> Match {
    let reshape = rw.made_by(rw.operand(op, 0), &RESHAPE).ok_or("the source is not a 'memref.reshape'")?;
    let index = rw.operand(op, 1);
    ensure!(is_known_at(rw, index, reshape, op), "the index may be defined after the reshape");
    let is_in_range = rw.constant_int(index).is_some_and(|dim| (0..rw.operand_type(reshape, 1).dim(0)).contains(&dim));
    let may_fault = rw.block(op) != rw.block(reshape) && !is_in_range;
    ensure!(!may_fault || !rw.avoids(&EARLY_SHAPE_LOAD), "the load could run where the index is out of range");
    rw.insert_at(rw.after(reshape));
    // MLIR's builder writes the default out.
    let load = LOAD.draft().operands([rw.operand(reshape, 1), index]).attr("nontemporal", Attr::bool(false));
    let mut size = rw.value(load);
    if !rw.ty(size).is_index() {
        size = rw.value(arith::INDEX_CAST.draft().operand(size).result(Type::index()));
    }
    rw.replace(op, &[size]);
    Ok(())
}

/// A cheap proof that an operand of `user` is already defined at `earlier`.
fn is_known_at(ir: &Ir, value: Value, earlier: Op, user: Op) -> bool {
    let home = ir.defining_block(value);
    if home == ir.block(earlier) {
        return ir.defining_op(value).is_none_or(|definition| ir.is_before(definition, earlier));
    }
    let region = home.and_then(|block| ir.block_region(block));
    ir.block(user) == ir.block(earlier) || ir.ancestors(earlier).skip(1).any(|outer| ir.parent_region(outer) == region)
}
