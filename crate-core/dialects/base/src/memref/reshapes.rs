//! Viewing the same elements under another shape.

use crease_engine::ir::strided::{Strided, times};

use super::casts::{CAST, replace_and_cast_back, source_of_forgetful_cast};
use super::defects::{CAST_ABSORBED, COLLAPSE_OF_GAPS, COLLAPSE_OF_ZERO, EXPAND_NEGATIVE_SIZE};
use super::layout::{STRIDED_MEMREF, require_no_layout, require_same_element};
use super::{evaluate, preconditions};
use crate::common::mixed::{self, DYNAMIC_INDEX_LIST};
use crate::common::preconditions::{KeepsElementCount, ResultSizes, can_be_reshaped, expanded_sizes, sized};
use crate::common::reassociation::{REASSOCIATION, collapsed_shape, group_sizes, reassociation};
use crate::common::reshape::{self, Reshapes};
use crate::prelude::*;

static RESHAPES: Reshapes = Reshapes { expand: &EXPAND_SHAPE, collapse: &COLLAPSE_SHAPE, cast: &CAST };

static REGROUPING: OpDef = OpDef::FAMILY
    .results(&[one("result", &STRIDED_MEMREF)])
    .pure()
    .fold("Drops a reshape to the same type, or one that undoes the reshape before it.", reshape::fold_reshape);

static SHAPE: Constraint = Constraint::new("a memref of rank 1 of signless integers or indices", |ty| {
    ty.is_memref() && ty.rank() == 1 && ty.element().is_signless_int_or_index()
});

const RESHAPES_BEFORE_CAST: &str = "Reshapes before a cast that makes the type less static, and casts afterwards.";

ops! {
    EXPAND_SHAPE = REGROUPING
        .named("memref.expand_shape", "Views a memref with each dimension split into a group of dimensions.")
        .operands(&[one("src", &STRIDED_MEMREF), variadic("output_shape", &INDEX)])
        .attrs(&[REASSOCIATION, attr("static_output_shape", &I64_LIST_ATTR)])
        .interfaces(&[&RESHAPES, &ResultSizes(expanded_sizes), &KeepsElementCount])
        .directives(&[&DYNAMIC_INDEX_LIST])
        .format(
            "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) \
             attr-dict `:` type($src) `into` type($result)",
        )
        .result_names(&["expand_shape"])
        .verify(verify_expansion)
        .patterns(&[
            Pattern::new(
                "ComposeReassociativeReshapeOps<ExpandShapeOp, kExpand>",
                "Merges two expansions in a row.",
                reshape::compose_alike,
            ),
            Pattern::new(
                "ComposeExpandOfCollapseOp<ExpandShapeOp, CollapseShapeOp>",
                "Merges a collapse and the expansion after it into one reshape.",
                reshape::compose_expand_of_collapse,
            ),
            Pattern::new("ExpandShapeOpMemRefCastFolder", RESHAPES_BEFORE_CAST, expand_before_cast),
        ])
        .semantics(&sized(evaluate::expand));

    COLLAPSE_SHAPE = REGROUPING
        .named("memref.collapse_shape", "Views a memref with groups of adjacent dimensions merged.")
        .operands(&[one("src", &STRIDED_MEMREF)])
        .attrs(&[REASSOCIATION])
        .interfaces(&[&RESHAPES, &ResultSizes(preconditions::merged_sizes), &KeepsElementCount])
        .format("$src $reassociation attr-dict `:` type($src) `into` type($result)")
        .result_names(&["collapse_shape"])
        .verify(verify_collapse)
        .patterns(&[
            Pattern::new(
                "ComposeReassociativeReshapeOps<CollapseShapeOp, kCollapse>",
                "Merges two collapses in a row.",
                reshape::compose_alike,
            ),
            Pattern::new(
                "ComposeCollapseOfExpandOp<CollapseShapeOp, ExpandShapeOp, CastOp, DimOp, MemRefType>",
                "Merges an expansion and the collapse after it into one reshape.",
                reshape::compose_collapse_of_expand,
            ),
            Pattern::new("CollapseShapeOpMemRefCastFolder", RESHAPES_BEFORE_CAST, collapse_before_cast),
        ])
        .semantics(&sized(evaluate::collapse));

    RESHAPE = OpDef::new("memref.reshape", "Views a contiguous memref with a shape that is read from another memref.")
        .operands(&[one("source", &MEMREF), one("shape", &SHAPE).with(EffectKind::READ)])
        .results(&[one("result", &MEMREF)])
        .pure()
        .format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")
        .result_names(&["reshape"])
        .verify(verify_reshape)
        .semantics(&Semantics::new(evaluate::reshape).precondition(can_be_reshaped))
        .interfaces(&[&KeepsElementCount]);
}

fn expanded_type(source: Type, shape: &[i64], groups: &[Vec<usize>]) -> Option<Type> {
    if source.has_identity_layout() {
        return Some(Type::memref(Some(shape), source.element(), None, source.memory_space()));
    }
    let outer = Strided::of(source)?;
    let mut strides = vec![1; shape.len()];
    for (group, mut stride) in groups.iter().zip(outer.strides) {
        for &dim in group.iter().rev() {
            *strides.get_mut(dim)? = stride;
            stride = times(stride, shape[dim]);
        }
    }
    Some(Strided { strides, offset: outer.offset }.memref(shape, source))
}

/// `None` if the type shows that some group's elements are not evenly spaced.
fn collapsed_type(source: Type, shape: &[i64], groups: &[Vec<usize>]) -> Option<Type> {
    if source.has_identity_layout() {
        return Some(Type::memref(Some(shape), source.element(), None, source.memory_space()));
    }
    let inner = Strided::of(source)?;
    let merge =
        |group: &Vec<usize>| merged_stride(&group_sizes(source.shape(), group), &group_sizes(&inner.strides, group));
    let strides = groups.iter().map(merge).collect::<Option<_>>()?;
    Some(Strided { strides, offset: inner.offset }.memref(shape, source))
}

fn merged_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    let innermost = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    // A dynamic size could be 1, and then its stride would not count.
    let merged = if innermost > 0 && sizes[innermost] == DYNAMIC { DYNAMIC } else { *strides.get(innermost)? };
    let mut expected = merged;
    let follows = |dim: usize| {
        expected = times(expected, sizes[dim]);
        sizes[dim - 1] == 1 || shape::sizes_are_compatible(expected, strides[dim - 1])
    };
    (1..sizes.len()).rev().all(follows).then_some(merged)
}

fn verify_shapes(ir: &Ir, op: Op, expanded: Type, collapsed: Type) -> Fallible {
    reshape::verify_groups(ir, op, expanded, collapsed)?;
    let fits = collapsed.rank() > 0 || expanded.shape().iter().all(|&size| size == 1);
    require!(fits, "reshape-size", "only dimensions of size 1 can make up {collapsed}, but {expanded} has others");
    Ok(())
}

fn require_type(expected: Type, found: Type) -> Fallible {
    require!(expected == found, "reshape-type", "the source and the groups give {expected}, but the result is {found}");
    Ok(())
}

fn verify_expansion(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let ty = ir.result_type(op);
    verify_shapes(ir, op, ty, source)?;
    expanded_type(source, ty.shape(), &reassociation(ir, op)).map_or(Ok(()), |expected| require_type(expected, ty))?;
    reshape::verify_output_counts(ir, op)?;
    let given = ir.ints(op, "static_output_shape");
    require!(
        ty.shape().iter().zip(given).all(|(&stated, &given)| stated == DYNAMIC || stated == given),
        "output-shape",
        "'output_shape' is {}, which is not the shape of {ty}",
        shape::describe(given)
    );
    Ok(())
}

fn verify_collapse(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let ty = ir.result_type(op);
    verify_shapes(ir, op, source, ty)?;
    let expected = collapsed_type(source, ty.shape(), &reassociation(ir, op));
    let gaps =
        || problem!("not-contiguous", "the strides of {source} leave gaps within a group, so it cannot be merged");
    require_type(expected.ok_or_else(gaps)?, ty)
}

fn verify_reshape(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let shape = ir.operand_type(op, 1);
    let ty = ir.result_type(op);
    require_same_element(source, ty)?;
    require_no_layout(source)?;
    require_no_layout(ty)?;
    let fits = !ty.is_ranked() || shape.dim(0) == ty.rank() as i64;
    require!(
        fits,
        "reshape-rank",
        "{ty} needs a shape of exactly {}, but is given {shape}",
        counted(ty.rank(), "size")
    );
    Ok(())
}

/// Replaces a reshape by one of the memref behind its cast. If the type stays, so does the op.
fn skip_cast(rw: &mut Rewriter, op: Op, draft: Draft) -> Match {
    if draft.results == rw.result_types(op) {
        rw.set_operand(op, 0, draft.operands[0]);
    } else {
        replace_and_cast_back(rw, op, draft);
    }
    Ok(())
}

fn expand_before_cast(rw: &mut Rewriter, op: Op) -> Match {
    let source = source_of_forgetful_cast(rw, rw.operand(op, 0))?;
    let groups = reassociation(rw, op);
    let mut sizes = reshape::output_shape(rw, op);
    mixed::make_static(rw, &mut sizes, |_| true);
    let shape = mixed::statics(&sizes);
    let merged = collapsed_shape(&shape, &groups);
    let agree = merged.iter().zip(rw.ty(source).shape()).all(|(&a, &b)| (a == DYNAMIC) == (b == DYNAMIC));
    ensure!(agree, "a dimension would be static while its group is dynamic, or the reverse");
    let ty = expanded_type(rw.ty(source), &shape, &groups).ok_or("the cast's source is not strided")?;
    let has_negative = sizes.iter().any(|&size| rw.constant_int(size).is_some_and(i64::is_negative));
    rw.may_break(if has_negative { &EXPAND_NEGATIVE_SIZE } else { &CAST_ABSORBED });
    skip_cast(rw, op, RESHAPES.expansion(source, ty, &groups, &sizes))
}

fn collapse_before_cast(rw: &mut Rewriter, op: Op) -> Match {
    let source = source_of_forgetful_cast(rw, rw.operand(op, 0))?;
    let groups = reassociation(rw, op);
    let product = |group: &Vec<usize>| group_sizes(rw.ty(source).shape(), group).into_iter().fold(1, times);
    let shape: Vec<_> = groups.iter().map(product).collect();
    let Some(ty) = collapsed_type(rw.ty(source), &shape, &groups) else {
        return Err(rw.crash(&COLLAPSE_OF_GAPS, "it finds no layout for the collapsed type, and uses it all the same"));
    };
    let is_as_verified = shape == collapsed_shape(rw.ty(source).shape(), &groups);
    rw.may_break(if is_as_verified { &CAST_ABSORBED } else { &COLLAPSE_OF_ZERO });
    skip_cast(rw, op, RESHAPES.collapsing(source, ty, &groups))
}
