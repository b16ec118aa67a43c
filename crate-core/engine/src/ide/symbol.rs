//! What stands at a place in the input, for hovers and jumps.

use crate::data::views::Symbol;
use crate::input::source::Source;
use crate::ir::{Ir, Op, Type, Value};
use crate::problem::Span;
use crate::registry;
use crate::syntax::AttrParser;
use crate::syntax::releases::Unchecked;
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
    // Constants that stand for an attribute of another release come before their op, and share its place.
    if let Some(&op) = ops.iter().rfind(|&&op| is_here(ir.span(op))) {
        let summary = why_unchecked(ir, &ops, op).unwrap_or_else(|| described(ir, op, None, ir.def(op).summary.into()));
        return Some(symbol(ir.span(op), written_name(ir, source, op).into(), summary));
    }
    let op = op_before(ir, &ops, offset)?;
    types_around(source, offset)
        .find_map(|(span, ty)| Some(symbol(span, ty.to_string(), registry::describe(ir, op, Some(ty))?)))
}

fn op_before(ir: &Ir, ops: &[Op], offset: u32) -> Option<Op> {
    ops.iter().copied().filter(|&op| ir.span(op).start <= offset).max_by_key(|&op| ir.span(op).start)
}

/// Another release may have another name for the op.
pub(super) fn written_name<'a>(ir: &'a Ir, source: &'a Source, op: Op) -> &'a str {
    let written = source.text[ir.span(op).range()].trim_matches('"');
    if !ir.origin.is_reference() && written.contains('.') { written } else { ir.name(op) }
}

/// What MLIR 22 lacks is noted only where it first stands, so an op may have to go by an earlier one of its name.
fn why_unchecked(ir: &Ir, ops: &[Op], op: Op) -> Option<String> {
    if !ir.is_unchecked(op) {
        return None;
    }
    let holder = |noted: &Unchecked| op_before(ir, ops, noted.span.start);
    let noted = &ir.origin.unchecked;
    let own = noted.iter().find(|noted| holder(noted) == Some(op));
    let found =
        own.or_else(|| noted.iter().find(|noted| holder(noted).is_some_and(|it| ir.name(it) == ir.name(op))))?;
    Some(format!("Unchecked: {}.", found.reason()))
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
        summary: described(ir, holder, Some(ir.ty(value)), described(ir, holder, None, origin(ir, source, value))),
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

fn origin(ir: &Ir, source: &Source, value: Value) -> String {
    let holder = ir.argument_of(value).and_then(|block| ir.block_parent(block));
    match (ir.defining_op(value), holder) {
        (Some(op), _) => format!("A result of '{}'.", written_name(ir, source, op)),
        (None, Some(op)) => format!("An argument of a block in '{}'.", ir.name(op)),
        (None, None) => String::new(),
    }
}
