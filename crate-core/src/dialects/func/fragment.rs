//! Functions whose types follow from their bodies: one around a pasted fragment, and one that is being reduced.

use super::signature::{ARG_ATTRS, RES_ATTRS};
use super::{FUNC, RETURN};
use crate::dialects::prelude::*;
use crate::problem::Span;

/// Makes `body` that of a new function at the end of `module`. It returns what the fragment returns or yields, or else
/// all that the fragment leaves unused, so that none of it counts as dead.
pub fn function_around(ir: &mut Ir, body: Block, module: Block) -> Op {
    let start = ir.first_op(body).map_or(0, |first| ir.span(first).start);
    let (last, nowhere) = (ir.terminator(body), Span { start, end: start });
    let (results, span) = if ir.has(last, Traits::RETURN_LIKE) {
        let yielded = ir.operands(last);
        ir.remove_op(last);
        (yielded, ir.span(last))
    } else {
        let unused = ir.ops(body).flat_map(|op| ir.results(op)).filter(|&value| ir.is_unused(value));
        (unused.filter(|&value| !ir.ty(value).is_unknown()).collect(), nowhere)
    };
    let ty = Type::function(&ir.types(&ir.args(body)), &ir.types(&results));
    let end = ir.create(RETURN.draft().operands(results), span);
    ir.place_op(end, ir.end_of(body));
    let mut name = String::from("fragment");
    while ir.ops(module).any(|op| ir.symbol_name(op) == Some(name.as_bytes())) {
        name.push('_');
    }
    let mut draft = FUNC.draft().attr("sym_name", Attr::string(name)).attr("function_type", Attr::of_type(ty));
    draft.fill_in_regions(ir);
    ir.place_block(body, draft.regions[0], None);
    let function = ir.create(draft, nowhere);
    ir.place_op(function, ir.end_of(module));
    function
}

/// Makes a function's type that of its body, after the body was changed.
pub fn update_signature(ir: &mut Ir, function: Op) {
    let ends = ir.child_blocks(function).map(|block| ir.terminator(block)).find(|&last| ir.is(last, &RETURN));
    let results =
        ends.map_or_else(|| super::function_type(ir, function).results().into(), |last| ir.operand_types(last));
    let ty = Type::function(&ir.types(&ir.args(ir.body(function))), &results);
    if ty != super::function_type(ir, function) {
        let attrs = ir.attrs(function).with_entry(ARG_ATTRS.name.into(), None).with_entry(RES_ATTRS.name.into(), None);
        ir.set_attrs(function, attrs.with_entry("function_type".into(), Some(Attr::of_type(ty))));
    }
}
