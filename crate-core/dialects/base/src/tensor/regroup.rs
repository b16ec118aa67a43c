//! `tensor.expand_shape` and `tensor.collapse_shape`.

use super::cast::{replace_with_cast_of, source_before_cast};
use super::reshape::{is_splat, reshaped_literal};
use super::{CAST, FROM_ELEMENTS, SPLAT, cast, defects, evaluate};
use crate::arith;
use crate::common::encode::move_first;
use crate::common::mixed::{self, DYNAMIC_INDEX_LIST};
use crate::common::preconditions::{KeepsElementCount, ResultSizes, collapsed_sizes, expanded_sizes, sized};
use crate::common::reassociation::{REASSOCIATION, collapsed_shape, reassociation};
use crate::common::reshape::{self, Reshapes};
use crate::prelude::*;

pub static RESHAPES: Reshapes = Reshapes { expand: &EXPAND_SHAPE, collapse: &COLLAPSE_SHAPE, cast: &CAST };

static REGROUPING: OpDef = OpDef::FAMILY
    .results(&[one("result", &RANKED_TENSOR)])
    .pure()
    .fold("Reshapes a constant, and drops a reshape that keeps the type or undoes the one before it.", fold);

const OF_CONSTANT: &str = "Replaces the reshape of a constant splat by a constant.";
const OF_SPLAT: &str = "Replaces the reshape of a splat by a splat of the new shape.";
const OF_ELEMENTS: &str = "Makes a tensor of listed elements in its new shape at once.";

ops! {
    EXPAND_SHAPE = REGROUPING.named("tensor.expand_shape", "Splits dimensions of a tensor into several.")
        .operands(&[one("src", &RANKED_TENSOR), variadic("output_shape", &INDEX)])
        .attrs(&[REASSOCIATION, attr("static_output_shape", &I64_LIST_ATTR)])
        .interfaces(&[&RESHAPES, &ResultSizes(expanded_sizes), &KeepsElementCount])
        .directives(&[&DYNAMIC_INDEX_LIST])
        .format("$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
                 attr-dict `:` type($src) `into` type($result)")
        .result_names(&["expanded"])
        .verify(|ir, op| {
            reshape::verify_output_counts(ir, op)?;
            verify_types(ir, op, ir.result_type(op), ir.operand_type(op, 0))
        })
        .extra_checks(&[
            ExtraCheck::Gap(&defects::RANK_ZERO_RESHAPE, verify_rank_zero),
            ExtraCheck::Gap(&defects::OUTPUT_SHAPE_UNCHECKED, verify_output_sizes),
        ])
        .patterns(&[
            Pattern::new("ComposeReassociativeReshapeOps<ExpandShapeOp, kExpand>", "Merges two expansions.", reshape::compose_alike),
            Pattern::new("ComposeExpandOfCollapseOp<ExpandShapeOp, CollapseShapeOp>", "Merges a collapse and an expansion into one reshape.", reshape::compose_expand_of_collapse),
            Pattern::new("ConvertToStaticExpandShape", "Moves constant sizes into the type, where a cast hid that the source's size is static.", make_expansion_static),
            Pattern::new("FoldReshapeWithConstant<ExpandShapeOp>", OF_CONSTANT, of_constant),
            Pattern::new("FoldReshapeWithSplat<ExpandShapeOp>", OF_SPLAT, of_splat),
            Pattern::new("FoldReshapeWithFromElements<ExpandShapeOp>", OF_ELEMENTS, of_elements),
        ])
        .semantics(&sized(evaluate::regroup).encoding(move_first));

    COLLAPSE_SHAPE = REGROUPING.named("tensor.collapse_shape", "Merges neighbouring dimensions of a tensor.")
        .operands(&[one("src", &RANKED_TENSOR)])
        .attrs(&[REASSOCIATION])
        .interfaces(&[&RESHAPES, &ResultSizes(collapsed_sizes), &KeepsElementCount])
        .format("$src $reassociation attr-dict `:` type($src) `into` type($result)")
        .result_names(&["collapsed"])
        .verify(|ir, op| verify_types(ir, op, ir.operand_type(op, 0), ir.result_type(op)))
        .extra_checks(&[ExtraCheck::Gap(&defects::RANK_ZERO_RESHAPE, verify_rank_zero)])
        .patterns(&[
            Pattern::new("ComposeReassociativeReshapeOps<CollapseShapeOp, kCollapse>", "Merges two collapses.", reshape::compose_alike),
            Pattern::new(
                "ComposeCollapseOfExpandOp<CollapseShapeOp, ExpandShapeOp, CastOp, DimOp, RankedTensorType>",
                "Merges an expansion and a collapse into one reshape or cast.",
                reshape::compose_collapse_of_expand,
            ),
            Pattern::new("FoldReshapeWithConstant<CollapseShapeOp>", OF_CONSTANT, of_constant),
            Pattern::new("FoldReshapeWithSplat<CollapseShapeOp>", OF_SPLAT, of_splat),
            Pattern::new("FoldReshapeWithFromElements<CollapseShapeOp>", OF_ELEMENTS, of_elements),
            Pattern::new("FoldCollapseOfCastOp", "Collapses the source of a cast that only forgets sizes.", collapse_before_cast),
        ])
        .semantics(&sized(evaluate::regroup).encoding(move_first));
}

fn verify_types(ir: &Ir, op: Op, expanded: Type, collapsed: Type) -> Fallible {
    require!(!reassociation(ir, op).iter().any(Vec::is_empty), "reassociation", "no group may be empty");
    reshape::verify_groups(ir, op, expanded, collapsed)?;
    let fits = expanded.element() == collapsed.element();
    require!(fits, "element-type", "{expanded} and {collapsed} must have one element type");
    Ok(())
}

fn verify_rank_zero(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    let has_one_element = |ty: Type| ty.shape().iter().all(|&size| shape::sizes_are_compatible(size, 1));
    require!(
        from.rank().min(to.rank()) > 0 || (has_one_element(from) && has_one_element(to)),
        "reshape-size",
        "a tensor of rank 0 has one element, so {from} cannot become {to}"
    );
    Ok(())
}

fn verify_output_sizes(ir: &Ir, op: Op) -> Fallible {
    let sizes = ir.ints(op, "static_output_shape");
    let ty = ir.result_type(op);
    require!(
        shape::are_compatible(sizes, ty.shape()),
        "output-size",
        "'output_shape' is {}, which is not the shape of {ty}",
        shape::describe(sizes)
    );
    Ok(())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let literal = rw.operand_constant(op, 0);
    let ty = rw.result_type(op);
    match literal.filter(|_| rw.operand_type(op, 0) != ty) {
        Some(literal) => reshaped_literal(rw, literal, ty).map(Folded::from),
        None => reshape::fold_reshape(rw, op),
    }
}

fn of_constant(rw: &mut Rewriter, op: Op) -> Match {
    let splat = rw.operand_constant(op, 0).filter(|&literal| is_splat(literal));
    let literal = splat.and_then(|splat| reshaped_literal(rw, splat, rw.result_type(op)));
    rw.replace_with(op, arith::constant(literal.ok_or("the source is not a constant splat")?));
    Ok(())
}

fn of_splat(rw: &mut Rewriter, op: Op) -> Match {
    let splat = rw.made_by(rw.operand(op, 0), &SPLAT).ok_or("the source is not a splat")?;
    ensure!(rw.result_type(splat).has_static_shape(), "the splat has a dynamic shape");
    rw.may_break(&defects::DYNAMIC_SPLAT);
    rw.replace_with(op, SPLAT.draft().operand(rw.operand(splat, 0)).result(rw.result_type(op)));
    Ok(())
}

fn of_elements(rw: &mut Rewriter, op: Op) -> Match {
    let maker = rw.made_by(rw.operand(op, 0), &FROM_ELEMENTS).ok_or("the source is not made of listed elements")?;
    ensure!(rw.result_type(op).has_static_shape(), "the result has a dynamic shape");
    rw.replace_with(op, FROM_ELEMENTS.draft().group(&rw.operands(maker)).result(rw.result_type(op)));
    Ok(())
}

fn collapse_before_cast(rw: &mut Rewriter, op: Op) -> Match {
    let source = source_before_cast(rw, op)?;
    let groups = reassociation(rw, op);
    let ty = Type::tensor(&collapsed_shape(rw.ty(source).shape(), &groups), rw.ty(source).element());
    rw.may_break(&defects::COLLAPSE_CAST);
    if ty == rw.result_type(op) {
        rw.set_operand(op, 0, source);
    } else {
        let new = rw.create(RESHAPES.collapsing(source, ty, &groups));
        replace_with_cast_of(rw, op, new);
    }
    Ok(())
}

fn make_expansion_static(rw: &mut Rewriter, op: Op) -> Match {
    let known = rw.ty(source_before_cast(rw, op)?);
    let groups = reassociation(rw, op);
    let ty = rw.result_type(op);
    let operands = rw.group(op, "output_shape");
    if operands.len() < ty.dynamic_dim_count() {
        return Err(rw.crash(&defects::EXPANSION_OPERANDS, "it reads more size operands than the op has"));
    }
    // MLIR deals the operands out to the dynamic dimensions of the type, not to those of `output_shape`.
    let mut sizes = mixed::merge(ty.shape(), &operands);
    for (group, _) in groups.iter().zip(known.shape()).filter(|&(_, &size)| size != DYNAMIC) {
        if let Some(parts) = group.first().and_then(|&first| sizes.get_mut(first..=*group.last()?)) {
            mixed::make_static(rw, parts, |_| true);
        }
    }
    ensure!(mixed::dynamics(&sizes).len() != operands.len(), "no part of a static size is a constant operand");
    rw.may_break(&defects::STATIC_EXPANSION);
    let expanded = Type::tensor(&mixed::statics(&sizes), ty.element());
    let source = rw.value(cast(rw.operand(op, 0), expanded.with_shape(&collapsed_shape(expanded.shape(), &groups))));
    let new = rw.create(RESHAPES.expansion(source, expanded, &groups, &sizes));
    replace_with_cast_of(rw, op, new);
    Ok(())
}
