//! How other releases write the scf dialect.

use super::parallel::{self, PARALLEL};
use crate::prelude::*;

const UNSIGNED: AttrDef = attr("unsignedCmp", &UNIT_ATTR).optional();

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    forms: &[Form::of(&[&PARALLEL], Releases::TRUNK).adds(&[UNSIGNED]).custom(parse_parallel, print_parallel)],
    ..ReleaseSyntax::SAME
};

fn parse_parallel(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    // Without the keyword this would only repeat MLIR 22's parser, and its error.
    p.expect("unsigned")?;
    draft.set_attr(UNSIGNED.name, Attr::unit());
    parallel::parse(p, draft)
}

fn print_parallel(p: &mut OpPrinter, op: Op) {
    if p.ir.flag(op, UNSIGNED.name) {
        p.text(" unsigned");
    }
    parallel::print(p, op);
}
