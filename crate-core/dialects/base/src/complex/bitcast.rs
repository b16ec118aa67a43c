//! `complex.bitcast`.

use super::defects::MERGED_BITCASTS;
use super::part_type;
use crate::arith::{self, input_of};
use crate::common::evaluate::BY_KERNEL;
use crate::prelude::*;

pub const FOR_ARITH_BITCAST: ExternalPatterns = ExternalPatterns {
    to: |def| *def == arith::BITCAST,
    rank: 1,
    patterns: &[Pattern::new(
        "MergeArithBitcast",
        "Merges an arith.bitcast into the complex.bitcast before it.",
        absorb,
    )],
};

ops! {
    BITCAST = OpDef::new("complex.bitcast", "Reads the bits of a complex number as one number, or the reverse.")
        .operands(&[one("operand", &ANY)])
        .results(&[one("result", &ANY)])
        .pure()
        .traits(Traits::CAST)
        .format("$operand attr-dict `:` type($operand) `to` type($result)")
        .verify(verify)
        .interfaces(&[&arith::REINTERPRET])
        .patterns(&[Pattern::new("MergeComplexBitcast", "Merges two bitcasts.", merge)])
        .semantics(&BY_KERNEL);
}

fn is_complex(ty: Type) -> bool {
    ty.complex_part().is_some()
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    if from == to {
        return Ok(());
    }
    let (complex, plain) = if is_complex(from) { (from, to) } else { (to, from) };
    require!(
        is_complex(complex) && (plain.is_int() || plain.is_float()),
        "cast-types",
        "one of {from} and {to} must be complex, and the other an integer or float"
    );
    let width = part_type(complex).width().map(|part| 2 * part);
    require!(width == plain.width(), "cast-types", "{from} and {to} do not have the same number of bits");
    Ok(())
}

fn cast_directly(rw: &mut Rewriter, op: Op, def: &'static OpDef, source: Value) -> Match {
    rw.may_break(&MERGED_BITCASTS);
    rw.replace_with(op, def.draft().operand(source).result(rw.result_type(op)));
    Ok(())
}

fn merge(rw: &mut Rewriter, op: Op) -> Match {
    let operand = rw.operand(op, 0);
    let Some(source) = input_of(rw, operand, &BITCAST) else {
        let source = input_of(rw, operand, &arith::BITCAST).ok_or("the operand is not a bitcast")?;
        return cast_directly(rw, op, &BITCAST, source);
    };
    let stays_complex = is_complex(rw.ty(source)) || is_complex(rw.result_type(op));
    cast_directly(rw, op, if stays_complex { &BITCAST } else { &arith::BITCAST }, source)
}

fn absorb(rw: &mut Rewriter, op: Op) -> Match {
    let source = input_of(rw, rw.operand(op, 0), &BITCAST).ok_or("the operand is not a complex.bitcast")?;
    cast_directly(rw, op, &BITCAST, source)
}
