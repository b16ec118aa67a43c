//! Reading the same bits as other elements.

use crease_base::common::bits::{bits_of, from_bits, regroup_bits};
use crease_base::common::encode;
use crease_base::prelude::*;

use crate::constraints::VECTOR;
use crate::defects::layout::{BITCAST_OF_INDEX_SPLAT, BITCAST_SCALABILITY};
use crate::rearrange::dense_constant;

ops! {
    BITCAST = OpDef::new("vector.bitcast", "Reads the bits of each innermost row of a vector as elements of another type.")
        .operands(&[one("source", &VECTOR)])
        .results(&[one("result", &VECTOR)])
        .pure()
        .format("$source attr-dict `:` type($source) `to` type($result)")
        .verify(verify)
        .extra_checks(&[ExtraCheck::Gap(&BITCAST_SCALABILITY, verify_scalability)])
        .fold("Drops a cast to the same type, skips an earlier bitcast, and packs a splat into wider elements.", fold)
        .semantics(&Semantics::new(regroup_bits).encoding(encode::regroup_bits));
}

/// The size of an element in the default data layout. The only ones without a width are two types of the LLVM dialect.
fn element_bits(vector: Type) -> u32 {
    match vector.element().kind() {
        TypeKind::Dialect(class, _) if class.mnemonic == "ppc_fp128" => 128,
        _ => vector.element().width().unwrap_or(64),
    }
}

/// Whether a data layout around the op may give indices or pointers another size. Crease does not read such layouts.
fn may_have_other_size(ir: &Ir, op: Op, element: Type) -> bool {
    !element.is_int() && !element.is_float() && ir.ancestors(op).any(|outer| ir.probe(outer).flag("dlti.dl_spec"))
}

fn row_bits(vector: Type) -> u64 {
    u64::from(element_bits(vector)).wrapping_mul(vector.shape().last().map_or(1, |&size| size as u64))
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    require!(from.rank() == to.rank(), "rank", "a bitcast keeps the rank, but goes from {from} to {to}");
    let outer = ..from.rank().saturating_sub(1);
    require!(
        from.shape()[outer] == to.shape()[outer],
        "result-shape",
        "a bitcast may resize only the last dimension, but goes from {from} to {to}"
    );
    if may_have_other_size(ir, op, from.element()) || may_have_other_size(ir, op, to.element()) {
        return Ok(());
    }
    require!(
        row_bits(from) == row_bits(to),
        "bit-width",
        "an innermost row has {} bits in {from}, but {} in {to}",
        row_bits(from),
        row_bits(to)
    );
    Ok(())
}

fn verify_scalability(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    require!(
        from.scalable_dims() == to.scalable_dims(),
        "scalable-dims",
        "a bitcast cannot change which dimensions are scalable, but goes from {from} to {to}"
    );
    Ok(())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let ty = rw.result_type(op);
    if rw.ty(source) == ty {
        return Some(source.into());
    }
    let Some(earlier) = rw.made_by(source, &BITCAST) else { return pack_splat(rw, source, ty).map(Folded::from) };
    let origin = rw.operand(earlier, 0);
    if rw.ty(origin) == ty {
        return Some(origin.into());
    }
    rw.set_operand(op, 0, origin);
    Some(Folded::InPlace)
}

/// MLIR packs only integers into wider integers, and `f16` into `f32`.
fn pack_splat(rw: &mut Rewriter, source: Value, ty: Type) -> Option<Attr> {
    if !rw.constant(source)?.as_dense()?.is_splat() {
        return None;
    }
    let from = rw.ty(source).element();
    let to = ty.element();
    if from.is_index() && to.is_int() {
        rw.crash(&BITCAST_OF_INDEX_SPLAT, "it asks for the bit width of index");
        return None;
    }
    let packs_halves = from.float_format() == Some(FloatFormat::F16) && to.float_format() == Some(FloatFormat::F32);
    let part_width = from.width()?;
    let width = to.width()?;
    let packs_integers = from.is_int() && to.is_int() && part_width < width && width.is_multiple_of(part_width);
    if !packs_halves && !packs_integers {
        return None;
    }
    let part = bits_of(&dense_constant(rw, source)?.scalar(0)?);
    Some(Attr::uniform(ty, from_bits(to, &mut (0..width).map(|position| part.bit(position % part_width)))))
}
