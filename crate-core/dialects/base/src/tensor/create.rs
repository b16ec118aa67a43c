//! Ops that make a tensor from sizes and scalars.

use super::cast::replace_with_cast_of;
use super::{can_fold_into_producer, defects, evaluate, preconditions};
use crate::common::encode::{move_all, move_first, on_constants};
use crate::common::mixed;
use crate::common::preconditions::{ResultSizes, sized};
use crate::prelude::*;

static STATIC_TENSOR: Constraint =
    Constraint::new("a tensor of static shape", |ty| ty.is_tensor() && ty.has_static_shape());

ops! {
    EMPTY = OpDef::new("tensor.empty", "Gives a tensor of some shape, with unspecified contents.")
        .operands(&[variadic("dynamicSizes", &INDEX)])
        .results(&[one("result", &RANKED_TENSOR)])
        .pure()
        .format("`(` $dynamicSizes `)` attr-dict `:` type($result)")
        .verify(|ir, op| verify_size_count(ir, op, "dynamicSizes"))
        .patterns(&[Pattern::new("ReplaceEmptyTensorStaticShapeDims", STATIC_SIZES, make_sizes_static)])
        .semantics(&sized(evaluate::empty).encoding(on_constants))
        .interfaces(&[&ResultSizes(preconditions::dynamic_sizes)]);

    FROM_ELEMENTS = OpDef::new("tensor.from_elements", "Makes a tensor of its operands, in row-major order.")
        .operands(&[variadic("elements", &ANY)])
        .results(&[one("result", &STATIC_TENSOR)])
        .ties(&[Tie::derived("elements", "result", Type::element)])
        .pure()
        .format("$elements attr-dict `:` type($result)")
        .result_names(&["from_elements"])
        .verify(verify_from_elements)
        .fold("Makes a constant tensor of constant elements.", fold_from_elements)
        .semantics(&Semantics::new(evaluate::from_elements).encoding(move_all));

    GENERATE = OpDef::new("tensor.generate", "Makes a tensor by computing each element from its indices.")
        .traits(Traits::ANY_ORDER)
        .operands(&[variadic("dynamicExtents", &INDEX)])
        .results(&[one("result", &RANKED_TENSOR)])
        .regions(&[RegionDef::one_block("body")])
        .traits(Traits::RECURSIVE_EFFECTS)
        .implicit_terminator(&YIELD)
        .format("$dynamicExtents $body attr-dict `:` type($result)")
        .result_names(&["generated"])
        .verify(|ir, op| verify_size_count(ir, op, "dynamicExtents"))
        .verify_regions(verify_element_body)
        .patterns(&[Pattern::new("StaticTensorGenerate", STATIC_SIZES, make_sizes_static)])
        .semantics(&sized(evaluate::generate).deduction(preconditions::claim_shape_or_index).encoding(super::encode::generate))
        .interfaces(&[&ResultSizes(preconditions::dynamic_extents)]);

    SPLAT = OpDef::new("tensor.splat", "Makes a tensor with one value in every element.")
        .operands(&[one("input", &ANY), variadic("dynamicSizes", &INDEX)])
        .results(&[one("aggregate", &RANKED_TENSOR)])
        .ties(&[Tie::derived("input", "aggregate", Type::element)])
        .pure()
        .format("$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)")
        .result_names(&["splat"])
        .verify(|ir, op| verify_size_count(ir, op, "dynamicSizes"))
        .fold("Makes a constant tensor of a constant number, if the shape is static.", |rw, op| {
            let number = rw.operand_constant(op, 0)?.as_scalar()?;
            let ty = rw.result_type(op);
            if ty.has_static_shape() && ty.element().width().is_none() {
                rw.undefined(&defects::ELEMENTS_NOT_NUMBERS, "it stores a number as an element of another type");
                return None;
            }
            ty.has_static_shape().then(|| Attr::uniform(ty, number).into())
        })
        .semantics(&sized(evaluate::splat).encoding(move_first))
        .interfaces(&[&ResultSizes(preconditions::dynamic_sizes)]);

    YIELD = OpDef::new("tensor.yield", "Gives one element to the op around it.")
        .operands(&[one("value", &ANY)])
        .traits(Traits::TERMINATOR.union(Traits::RETURN_LIKE))
        .parents(&["tensor.generate", "tensor.pad"])
        .pure()
        .format("$value attr-dict `:` type($value)");
}

const STATIC_SIZES: &str = "Moves constant sizes into the type, and casts the result back.";

pub fn empty(sizes: &[Mixed], element: Type) -> Draft {
    EMPTY.draft().group(&mixed::dynamics(sizes)).result(Type::tensor(&mixed::statics(sizes), element))
}

fn verify_size_count(ir: &Ir, op: Op, slot: &str) -> Fallible {
    let ty = ir.result_type(op);
    let given = ir.group_range(op, slot).len();
    require!(
        ty.dynamic_dim_count() == given,
        "dynamic-count",
        "{ty} has {}, but the op gives {}",
        counted(ty.dynamic_dim_count(), "dynamic dimension"),
        counted(given, "size")
    );
    Ok(())
}

fn verify_from_elements(ir: &Ir, op: Op) -> Fallible {
    let ty = ir.result_type(op);
    let given = ir.operand_count(op);
    let fits = ty.element_count() == Some(given as i64);
    require!(fits, "element-count", "{ty} cannot be made of {}", counted(given, "element"));
    Ok(())
}

/// Checks a region that takes an element's indices and yields the element.
pub(super) fn verify_element_body(ir: &Ir, op: Op) -> Fallible {
    let ty = ir.result_type(op);
    let args = ir.types(&ir.args(ir.body(op)));
    require!(
        args.len() == ty.rank() && args.iter().all(|arg| arg.is_index()),
        "body-arguments",
        "the body must take an index for each dimension of {ty}, but takes {}",
        listed(&args)
    );
    let yielded = ir.ty(yielded_element(ir, op));
    require!(yielded == ty.element(), "yield-type", "the body must yield an element of {ty}, but yields {yielded}");
    Ok(())
}

pub(super) fn yielded_element(ir: &Ir, op: Op) -> Value {
    ir.operand(ir.terminator(ir.body(op)), 0)
}

fn fold_from_elements(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let elements: Vec<_> = rw.operands(op).into_iter().map(|value| rw.constant(value)).collect::<Option<_>>()?;
    let literal = Attr::dense_elements(rw.result_type(op), &elements);
    if literal.is_none() {
        rw.undefined(&defects::ELEMENTS_NOT_NUMBERS, "it reads a constant that is not a number as one");
    }
    literal.map(Folded::from)
}

fn make_sizes_static(rw: &mut Rewriter, op: Op) -> Match {
    let ty = rw.result_type(op);
    let mut sizes = mixed::merge(ty.shape(), &rw.operands(op));
    ensure!(mixed::make_static(rw, &mut sizes, |size| size >= 0), "no size is a constant of at least 0");
    let new =
        rw.create(rw.def(op).draft().group(&mixed::dynamics(&sizes)).result(ty.with_shape(&mixed::statics(&sizes))));
    for (from, to) in rw.regions(op).into_iter().zip(rw.regions(new)) {
        rw.move_region(from, to);
    }
    replace_with_cast_of(rw, op, new);
    Ok(())
}

pub(super) fn cast_into_empty(rw: &mut Rewriter, cast: Op) -> Match {
    let maker = rw.made_by(rw.operand(cast, 0), &EMPTY).ok_or("the source is not an empty tensor")?;
    let from = rw.result_type(maker);
    let to = rw.result_type(cast);
    ensure!(can_fold_into_producer(rw, cast) && from.has_compatible_shape(to), "the cast does not only add sizes");
    let sizes = mixed::merge(from.shape(), &rw.operands(maker)).into_iter().zip(to.shape());
    let sizes: Vec<_> = sizes.map(|(old, &new)| if new == DYNAMIC { old } else { Mixed::index(new) }).collect();
    rw.may_break(&defects::EMPTY_ENCODING);
    rw.replace_with(cast, empty(&sizes, to.element()));
    Ok(())
}
