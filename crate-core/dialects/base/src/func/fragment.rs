//! The function around a pasted fragment.

use crease_engine::problem::Span;

use super::{FUNC, RETURN};
use crate::prelude::*;

pub static FRAGMENT_HOST: FragmentHost = FragmentHost { function: &FUNC, wrap: function_around };

/// Makes `body` that of a new function at the end of `module`. It returns what the fragment returns or yields, or else
/// all that the fragment leaves unused, so that none of it counts as dead.
fn function_around(ir: &mut Ir, body: Block, module: Block) -> Op {
    let start = ir.first_op(body).map_or(0, |first| ir.span(first).start);
    let last = ir.terminator(body);
    let nowhere = Span { start, end: start };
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
