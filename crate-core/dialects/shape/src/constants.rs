//! The three constant ops, and how folds read and make constants.

use crease_base::prelude::*;
use crease_base::{arith, tensor, ub};

use crate::defects;
use crate::types::{SHAPE_OR_EXTENTS, SIZE, WITNESS, extent_tensor_type, is_shape, is_shape_or_extents};
use crate::types::{is_size, is_witness};

static EXTENTS_ATTR: AttrRule = AttrRule::new("a dense literal of indices", |attr| {
    attr.as_dense().is_some_and(|dense| dense.ty().element().is_index())
});

ops! {
    CONST_SHAPE = OpDef::new("shape.const_shape", "Gives a shape whose extents are all known.")
        .attrs(&[attr("shape", &EXTENTS_ATTR)])
        .results(&[one("result", &SHAPE_OR_EXTENTS)])
        .pure()
        .custom(parse, print)
        .infer(|ir, op| Ok([extent_tensor_type(literal_type(ir, op).element_count().unwrap_or(0))][..].into()))
        .fits_inferred(|declared, inferred| is_shape(declared) || declared == inferred)
        .extra_checks(&[ExtraCheck::Gap(&defects::LITERAL_TYPE, verify_literal_type)])
        .constant(|ir, op| ir.attr(op, "shape"));

    CONST_SIZE = OpDef::new("shape.const_size", "Gives a known size.")
        .attrs(&[attr("value", &INDEX_ATTR)])
        .results(&[one("result", &SIZE)])
        .pure()
        .format("$value attr-dict")
        .name_value(|ir, op, _| Some(format!("c{}", ir.int_attr(op, "value")?)))
        .constant(|ir, op| ir.attr(op, "value"));

    CONST_WITNESS = OpDef::new("shape.const_witness", "Gives a witness that is known to pass, or to fail.")
        .attrs(&[attr("passing", &BOOL_ATTR)])
        .results(&[one("result", &WITNESS)])
        .pure()
        .format("$passing attr-dict")
        .constant(|ir, op| ir.attr(op, "passing"));
}

pub const FOR_CASTS: ExternalPatterns = ExternalPatterns {
    to: |def| def == &tensor::CAST,
    rank: 0,
    patterns: &[Pattern::new(
        "TensorCastConstShape",
        "Gives a constant shape the static type that it is cast to.",
        absorb_cast,
    )
    .benefit(2)],
};

/// The dense literal of a shape.
pub fn literal(extents: &[i64]) -> Attr {
    Attr::dense_ints(extent_tensor_type(extents.len() as i64), extents)
}

/// A constant extent tensor.
pub fn const_shape(extents: &[i64]) -> Draft {
    CONST_SHAPE.draft().attr("shape", literal(extents))
}

pub fn passing_witness() -> Draft {
    CONST_WITNESS.draft().attr("passing", Attr::bool(true))
}

pub fn materialize(value: Attr, ty: Type) -> Option<Draft> {
    let draft = match ty {
        _ if ub::is_poison(value) => return ub::materialize(value, ty),
        _ if is_shape_or_extents(ty) => CONST_SHAPE.draft().attr("shape", value),
        _ if is_size(ty) => CONST_SIZE.draft().attr("value", value),
        _ if is_witness(ty) => CONST_WITNESS.draft().attr("passing", value),
        _ => return arith::materialize(value, ty),
    };
    Some(draft.result(ty))
}

/// What a fold gives for constant shapes, one for each result. MLIR does not ask if their types are the results'.
pub fn folded_shapes(rw: &mut Rewriter, shapes: &[&[i64]]) -> Option<Folded> {
    rw.may_break(&defects::CONSTANT_TYPE);
    Some(Folded::all(shapes.iter().map(|extents| literal(extents))))
}

/// The extents of a constant that MLIR takes for a dense literal without asking. On `None` the rule must give up.
pub fn read_extents(rw: &mut Rewriter, constant: Attr) -> Option<Vec<i64>> {
    let Some(dense) = constant.as_dense() else {
        misread(rw, constant);
        return None;
    };
    let extents = dense.to_i64s();
    if extents.is_none() {
        rw.past_limit(Limit::ConstantBytes);
    }
    extents
}

/// Declares that MLIR reads a constant of another kind as a dense literal.
pub fn misread(rw: &mut Rewriter, constant: Attr) -> Why {
    if ub::is_poison(constant) {
        rw.crash(&defects::POISON_SHAPE, "it reads the extents of poison")
    } else {
        rw.undefined(&defects::SPARSE_SHAPE, "it reads a sparse or resource literal as a dense one")
    }
}

/// The number of a constant that MLIR takes for an integer without asking. On `None` the rule must give up.
pub fn read_number(rw: &mut Rewriter, constant: Attr) -> Option<i64> {
    let number = constant.as_i64();
    if number.is_none() {
        rw.undefined(&defects::POISON_NUMBER, "it reads poison as an integer");
    }
    number
}

/// The attribute of the constant op that defines a value. Some folds look there, and miss what `sccp` has found out.
pub fn defining_constant(ir: &Ir, value: Value) -> Option<Attr> {
    let op = ir.defining_op(value)?;
    ir.def(op).constant?(ir, op)
}

/// The position of an extent. MLIR knows only two constant ops here, and so does not fold with an `index.constant`.
pub fn constant_position(ir: &Ir, value: Value) -> Option<i64> {
    ir.made_by(value, &CONST_SIZE).or_else(|| ir.made_by(value, &arith::CONSTANT))?;
    defining_constant(ir, value)?.as_i64()
}

fn literal_type(ir: &Ir, op: Op) -> Type {
    ir.attr(op, "shape").and_then(Attr::ty).unwrap_or_else(Type::unknown)
}

fn verify_literal_type(ir: &Ir, op: Op) -> Fallible {
    let ty = literal_type(ir, op);
    let plain = extent_tensor_type(ty.element_count().unwrap_or(0));
    require!(ty == plain, "literal-type", "the extents of a constant shape must be a {plain}, but are a {ty}");
    Ok(())
}

/// Sets an attribute that the op's syntax spells out, and that its dictionary must not have.
pub fn set_spelled(draft: &mut Draft, name: &'static str, value: Attr) -> Fallible {
    require!(draft.get_attr(name).is_none(), "syntax", "'{name}' has its own place, and cannot be in the dictionary");
    draft.set_attr(name, value);
    Ok(())
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    p.attr_dict(draft)?;
    let start = p.span();
    let items = p.attr()?.as_array();
    let extents: Option<Vec<i64>> = items.and_then(|items| items.iter().map(|item| item.as_i64()).collect());
    let extents =
        extents.ok_or_else(|| problem!("syntax", "expected extents such as '[2, 3]'").at(p.span_from(start)))?;
    set_spelled(draft, "shape", literal(&extents))?;
    draft.results.push(p.colon_type()?);
    Ok(())
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let literal = ir.attr(op, "shape").unwrap_or_else(Attr::unit);
    // MLIR puts two spaces before the dictionary, and none after it.
    p.text(" ").attr_dict(op, &["shape"]);
    match literal.as_dense().and_then(|dense| dense.to_i64s()) {
        Some(extents) => p.text("[").separated(extents, OpPrinter::integer).text("]"),
        // Generic syntax can give a splat that is too long to write out.
        None => p.attr(literal),
    };
    p.text(" : ").type_of(ir.result(op));
}

fn absorb_cast(rw: &mut Rewriter, op: Op) -> Match {
    let constant = rw.made_by(rw.operand(op, 0), &CONST_SHAPE).ok_or("the source is not a constant shape")?;
    let ty = rw.result_type(op);
    if !ty.is_shaped() {
        return Err(rw.crash(&defects::CAST_TO_SHAPE, "it asks if !shape.shape has a static shape"));
    }
    ensure!(ty.has_static_shape(), "the result has no static shape");
    rw.may_break(&defects::CONSTANT_TYPE);
    rw.fuse_locations(op, &[rw.result(constant)]);
    rw.replace_with(op, CONST_SHAPE.draft().attr("shape", rw.attr(constant, "shape")).result(ty));
    Ok(())
}
