//! What stands at a place in the input, for hovers and jumps.

use crate::data::views::Symbol;
use crate::input::source::Source;
use crate::ir::{Ir, Op, Type, Value};
use crate::problem::Span;
use crate::registry;
use crate::syntax::AttrParser;
use crate::timeline::session::Program;

/// How many types before an offset are read again.
const MOST_TYPES: usize = 16;

/// The program must be in the state of its input.
pub fn at(program: &Program, source: &Source, offset: u32) -> Option<Symbol> {
    let (ir, is_here) =
        (&*program.rw.rw, |span: Span| span.start <= offset && offset <= span.end && span.start < span.end);
    let ops = ir.pre_order(ir.root);
    let defined = |&op: &Op| ir.results(op).into_iter().chain(ir.child_blocks(op).flat_map(|block| ir.args(block)));
    let definitions = ops.iter().flat_map(defined).filter_map(|value| Some((ir.name_span(value)?, value)));
    if let Some((span, value)) = definitions.chain(program.mentions.iter().copied()).find(|mention| is_here(mention.0))
    {
        let definition = ir.name_span(value);
        let holder = ir.defining_op(value).or_else(|| ir.block_parent(ir.argument_of(value)?)).unwrap_or(ir.root);
        // The results of `%r:2` share their name.
        let uses = program
            .mentions
            .iter()
            .filter(|mention| mention.1 == value || definition.is_some() && ir.name_span(mention.1) == definition);
        return Some(Symbol {
            place: source.place(span),
            title: format!("{} : {}", &source.text[span.range()], ir.ty(value)),
            summary: described(ir, holder, Some(ir.ty(value)), described(ir, holder, None, origin(ir, value))),
            definition: definition.map(|span| source.place(span)),
            uses: uses.map(|mention| source.place(mention.0)).collect(),
        });
    }
    let (span, title, summary) = match ops.iter().find(|&&op| is_here(ir.span(op))) {
        Some(&op) => (ir.span(op), ir.name(op).into(), described(ir, op, None, ir.def(op).summary.into())),
        None => {
            let op = ops.into_iter().filter(|&op| ir.span(op).start <= offset).max_by_key(|&op| ir.span(op).start)?;
            types_around(source, offset)
                .find_map(|(span, ty)| Some((span, ty.to_string(), registry::describe(ir, op, Some(ty))?)))?
        }
    };
    Some(Symbol { place: source.place(span), title, summary, definition: None, uses: Vec::new() })
}

fn described(ir: &Ir, op: Op, ty: Option<Type>, summary: String) -> String {
    registry::describe(ir, op, ty).into_iter().fold(summary, |summary, more| format!("{summary}\n{more}"))
}

/// The dialect types that are spelt out around an offset, innermost first. The parser keeps no spans of types.
fn types_around<'a>(source: &'a Source, offset: u32) -> impl Iterator<Item = (Span, Type)> + 'a {
    let (text, whole) = (source.code(), source.whole());
    let before = text.bytes().enumerate().take(offset as usize + 1).rev().take_while(|byte| byte.1 != b'\n');
    before.filter(|byte| byte.1 == b'!').take(MOST_TYPES).filter_map(move |(start, _)| {
        let mut reader = AttrParser::new(text, Span { start: start as u32, ..whole }, true);
        reader.reads_older = true;
        let (first, ty) = (reader.span(), reader.ty().ok()?);
        Some((reader.span_from(first), ty)).filter(|found| offset <= found.0.end)
    })
}

fn origin(ir: &Ir, value: Value) -> String {
    let holder = ir.argument_of(value).and_then(|block| ir.block_parent(block));
    match (ir.defining_op(value), holder) {
        (Some(op), _) => format!("A result of '{}'.", ir.name(op)),
        (None, Some(op)) => format!("An argument of a block in '{}'.", ir.name(op)),
        (None, None) => String::new(),
    }
}
