//! How other releases write the linalg dialect.

mod elemwise;
mod matmul;
mod relayout;
mod winograd;

use crease_base::prelude::*;

use crate::elementwise::ELEMENTWISE;
use crate::enums::{CAST, ELEMENTWISE_KIND};
use crate::loops::element_of;
use crate::map_reduce::MAP;
use crate::named;
use crate::pack::{PACK, UNPACK};

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    forms: &[
        Form::of(&[&ELEMENTWISE], Releases::TRUNK).custom(parse_short_kind, print_short_kind),
        relayout::OF_MEMREFS,
        relayout::UNPACK_WITH_SEGMENTS,
        Form::of(&[&MAP], Releases::UNTIL_21)
            .evidence(lacks_init_argument)
            .converts(add_init_argument, drop_init_argument),
        matmul::TRANSPOSED_A,
        matmul::TRANSPOSED_B,
        matmul::BATCH_TRANSPOSED_A,
        matmul::BATCH_TRANSPOSED_B,
        matmul::WITH_TRAILING_MAPS,
        matmul::WITHOUT_MAPS,
        matmul::BATCH_WITHOUT_MAPS,
        Form::of(&[&PACK], Releases::UNTIL_20).named("tensor.pack"),
        Form::of(&[&UNPACK], Releases::UNTIL_20).named("tensor.unpack"),
        elemwise::UNARY,
        elemwise::BINARY,
        elemwise::CONVERTING,
        winograd::FILTER,
        winograd::INPUT,
        winograd::OUTPUT,
    ],
    // An op's region already has the conversions that this asks for.
    hints: &[CAST.name],
    added_ops: &[
        AddedOps {
            lacked_by: Releases::MLIR_19,
            names: &["linalg.conv_2d_nchw_fchw_q", "linalg.conv_2d_nhwgc_gfhwc*"],
        },
        AddedOps { lacked_by: Releases::UNTIL_20, names: &["linalg.contract", "linalg.elementwise"] },
    ],
    newer_ops: &["linalg.scaled_contract"],
    newer_words: &["sin", "cos", "tan", "acos", "acosh", "asin", "asinh", "atan", "atanh", "log10", "log1p", "log2"],
    relaxations: crate::relaxations::ALL,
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

fn mapper(ir: &Ir, draft: &Draft) -> Option<Block> {
    ir.entry(*draft.regions.first()?)
}

fn lacks_init_argument(op: &Written) -> Evidence {
    match mapper(op.ir, op.draft) {
        Some(block) if op.spells_regions => Evidence::for_if(op.ir.args(block).len() + 1 == op.draft.operands.len()),
        _ => Evidence::Neutral,
    }
}

fn add_init_argument(c: &mut Conversion) -> Option<()> {
    let block = mapper(c.ir, &c.draft)?;
    let element = element_of(c.ir.ty(c.operand("init")?));
    if c.ir.args(block).len() < c.draft.operands.len() {
        c.ir.add_args(block, &[element]);
    }
    Some(())
}

fn drop_init_argument(c: &mut Conversion) -> Option<()> {
    let block = mapper(c.ir, &c.draft)?;
    let mut args = c.ir.args(block);
    let init = args.pop()?;
    c.ir.is_unused(init).then(|| c.ir.set_args(block, args))
}
