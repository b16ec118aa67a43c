//! How other releases write the linalg dialect.

use crease_base::prelude::*;

use crate::elementwise::ELEMENTWISE;
use crate::enums::ELEMENTWISE_KIND;
use crate::named;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    forms: &[Form::of(&[&ELEMENTWISE], Releases::TRUNK).custom(parse_short_kind, print_short_kind)],
    newer_ops: &["linalg.scaled_contract"],
    newer_words: &["sin", "cos", "tan", "acos", "acosh", "asin", "asinh", "atan", "atanh", "log10", "log1p", "log2"],
    ..ReleaseSyntax::SAME
};

/// `<add>`, for `kind=#linalg.elementwise_kind<add>`.
fn parse_short_kind(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    p.expect("<")?;
    draft.set_attr("kind", ELEMENTWISE_KIND.attr(p.case(&ELEMENTWISE_KIND)?));
    p.expect(">")?;
    named::parse(p, draft)
}

fn print_short_kind(p: &mut OpPrinter, op: Op) {
    let kind = ELEMENTWISE_KIND.spell(p.ir.case(op, "kind"));
    named::print(p.text(" <").text(&kind).text(">"), op);
}
