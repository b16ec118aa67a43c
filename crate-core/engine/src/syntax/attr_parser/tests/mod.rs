//! Parsing attributes and printing them back.

mod files;
mod round_trip;
mod spellings;

use crate::ir::Attr;
use crate::problem::{Fallible, Span};
use crate::syntax::{AttrParser, AttrPrintOptions, AttrPrinter, TokenKind};

fn parser(text: &str) -> AttrParser<'_> {
    // These tests are of builtin attributes alone.
    crate::registry::register(&[]);
    AttrParser::new(text, Span::new(0, text.len()), true)
}

/// One attribute, with any definitions around it.
fn parse_with(parser: &mut AttrParser) -> Fallible<Attr> {
    while parser.source[parser.span().start as usize..].contains('\n') && parser.top_level_definition()? {}
    let attr = parser.attr()?;
    while parser.top_level_definition()? {}
    if parser.kind() == TokenKind::End { Ok(attr) } else { Err(parser.unexpected("the end")) }
}

fn parse(text: &str) -> Fallible<Attr> {
    parse_with(&mut parser(text))
}

fn print(attr: Attr, options: AttrPrintOptions) -> String {
    let mut printer = AttrPrinter::new(options);
    printer.attr(attr);
    printer.out
}
