//! What stands at a place in the input, for hovers and jumps.

use crate::data::views::Symbol;
use crate::input::source::Source;
use crate::ir::{Ir, Op, Type, Value};
use crate::problem::Span;
use crate::registry;
use crate::syntax::AttrParser;
use crate::timeline::StateView;

/// How many types before an offset are read again.
const MOST_TYPES: usize = 16;

/// The state must be the one that the text spells out there.
pub fn at(state: &StateView, offset: u32) -> Option<Symbol> {
    let StateView { ir, source, mentions, .. } = *state;
    let is_here = |span: Span| span.start <= offset && offset <= span.end && span.start < span.end;
    let ops = ir.pre_order(ir.root);
    let defined = |&op: &Op| ir.results(op).into_iter().chain(ir.child_blocks(op).flat_map(|block| ir.args(block)));
    let definitions = ops.iter().flat_map(defined).filter_map(|value| Some((ir.name_span(value)?, value)));
    if let Some((span, value)) = definitions.chain(mentions.iter().copied()).find(|&(span, _)| is_here(span)) {
        return Some(of_value(state, span, value));
    }
    let symbol =
        |span, title, summary| Symbol { place: source.place(span), title, summary, definition: None, uses: Vec::new() };
    if let Some(&op) = ops.iter().find(|&&op| is_here(ir.span(op))) {
        return Some(symbol(ir.span(op), ir.name(op).into(), described(ir, op, None, ir.def(op).summary.into())));
    }
    let op = ops.into_iter().filter(|&op| ir.span(op).start <= offset).max_by_key(|&op| ir.span(op).start)?;
    types_around(source, offset)
        .find_map(|(span, ty)| Some(symbol(span, ty.to_string(), registry::describe(ir, op, Some(ty))?)))
}

/// For a value that is defined or used at `span`.
fn of_value(&StateView { ir, source, mentions, .. }: &StateView, span: Span, value: Value) -> Symbol {
    let definition = ir.name_span(value);
    let holder = ir.defining_op(value).or_else(|| ir.block_parent(ir.argument_of(value)?)).unwrap_or(ir.root);
    // The results of `%r:2` share their name.
    let has_same_name = |other: Value| other == value || definition.is_some() && ir.name_span(other) == definition;
    let uses = mentions.iter().filter(|&&(_, used)| has_same_name(used));
    Symbol {
        place: source.place(span),
        title: format!("{} : {}", &source.text[span.range()], ir.ty(value)),
        summary: described(ir, holder, Some(ir.ty(value)), described(ir, holder, None, origin(ir, value))),
        definition: definition.map(|span| source.place(span)),
        uses: uses.map(|&(span, _)| source.place(span)).collect(),
    }
}

/// The summary, with what a dialect has to add about the op or about one of its types.
fn described(ir: &Ir, op: Op, ty: Option<Type>, summary: String) -> String {
    registry::describe(ir, op, ty).into_iter().fold(summary, |summary, more| format!("{summary}\n{more}"))
}

/// The dialect types that are spelt out around an offset, innermost first. The parser keeps no spans of types.
fn types_around<'a>(source: &'a Source, offset: u32) -> impl Iterator<Item = (Span, Type)> + 'a {
    let text = source.code();
    let before = text.bytes().enumerate().take(offset as usize + 1).rev().take_while(|&(_, byte)| byte != b'\n');
    before.filter(|&(_, byte)| byte == b'!').take(MOST_TYPES).filter_map(move |(start, _)| {
        let mut reader = AttrParser::new(text, Span { start: start as u32, ..source.whole() }, true);
        reader.reads_other_releases = true;
        let first = reader.span();
        let ty = reader.ty().ok()?;
        let span = reader.span_from(first);
        (offset <= span.end).then_some((span, ty))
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
