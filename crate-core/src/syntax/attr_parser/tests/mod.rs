//! Reading attributes and writing them back.

mod files;
mod round_trip;
mod spellings;

use crate::ir::Attr;
use crate::problem::{Fallible, Span};
use crate::syntax::{AttrParser, AttrPrintOptions, AttrPrinter, TokenKind};

fn reader(text: &str) -> AttrParser<'_> {
    AttrParser::new(text, Span::new(0, text.len()), true)
}

/// One attribute, with any definitions around it.
fn read_with(reader: &mut AttrParser) -> Fallible<Attr> {
    while reader.source[reader.span().start as usize..].contains('\n') && reader.top_level_definition()? {}
    let attr = reader.attr()?;
    while reader.top_level_definition()? {}
    if reader.kind() == TokenKind::End { Ok(attr) } else { Err(reader.unexpected("the end")) }
}

fn read(text: &str) -> Fallible<Attr> {
    read_with(&mut reader(text))
}

fn write(attr: Attr, options: AttrPrintOptions) -> String {
    let mut writer = AttrPrinter::new(options);
    writer.attr(attr);
    writer.out
}
