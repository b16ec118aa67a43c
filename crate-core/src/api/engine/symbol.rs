//! What stands at a place in the input, for hovers and jumps.

use super::session::Program;
use super::source::Source;
use crate::api::page::Symbol;
use crate::ir::{Ir, Op, Value};
use crate::problem::Span;

/// The program must be in the state of its input.
pub fn at(program: &Program, source: &Source, offset: u32) -> Option<Symbol> {
    let (ir, is_here) =
        (&*program.rw, |span: Span| span.start <= offset && offset <= span.end && span.start < span.end);
    let ops = ir.pre_order(ir.root);
    let defined = |&op: &Op| ir.results(op).into_iter().chain(ir.child_blocks(op).flat_map(|block| ir.args(block)));
    let definitions = ops.iter().flat_map(defined).filter_map(|value| Some((ir.name_span(value)?, value)));
    if let Some((span, value)) = definitions.chain(program.mentions.iter().copied()).find(|mention| is_here(mention.0))
    {
        let definition = ir.name_span(value);
        // The results of `%r:2` share their name.
        let uses = program
            .mentions
            .iter()
            .filter(|mention| mention.1 == value || definition.is_some() && ir.name_span(mention.1) == definition);
        return Some(Symbol {
            place: source.place(span),
            title: format!("{} : {}", &source.text[span.range()], ir.ty(value)),
            summary: origin(ir, value),
            definition: definition.map(|span| source.place(span)),
            uses: uses.map(|mention| source.place(mention.0)).collect(),
        });
    }
    let op = ops.into_iter().find(|&op| is_here(ir.span(op)))?;
    let (title, summary) = (ir.name(op).into(), ir.def(op).summary.into());
    Some(Symbol { place: source.place(ir.span(op)), title, summary, definition: None, uses: Vec::new() })
}

fn origin(ir: &Ir, value: Value) -> String {
    let holder = ir.argument_of(value).and_then(|block| ir.block_parent(block));
    match (ir.defining_op(value), holder) {
        (Some(op), _) => format!("A result of '{}'.", ir.name(op)),
        (None, Some(op)) => format!("An argument of a block in '{}'.", ir.name(op)),
        (None, None) => String::new(),
    }
}
