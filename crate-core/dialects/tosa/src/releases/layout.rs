//! The shapes, permutations and paddings of MLIR 20 and before.

use crease_base::prelude::*;
use crease_engine::ir::Dense;

use super::constants::{insert_constant, literal, take_ints, unused_constant};
use super::zero_points::{QUANTIZATION_INFO, zero_point, zero_points_in};
use crate::attrs::PAD_QUANT;
use crate::data::constant;
use crate::reshape::RESHAPE;
use crate::shapes::shape_constant;
use crate::types::{is_shape, shape_length, stored_element};

/// The operands after the first are shapes in MLIR 22, and were attributes of the same names.
pub fn read_shapes(c: &mut Conversion) -> Option<()> {
    for slot in &c.reference.operands[1..] {
        let entries = c.take_attr(slot.name)?.as_ints()?;
        give_shape(c, slot.name, entries);
    }
    Some(())
}

pub fn write_shapes(c: &mut Conversion) -> Option<()> {
    for slot in &c.reference.operands[1..] {
        let entries = take_shape(c, slot.name)?;
        c.set_attr(slot.name, Attr::i64s(&entries));
    }
    Some(())
}

fn give_shape(c: &mut Conversion, slot: &'static str, entries: &[i64]) {
    let shape = c.insert(shape_constant(entries));
    c.set_operands(slot, &[shape]);
}

fn take_shape(c: &mut Conversion, slot: &str) -> Option<Vec<i64>> {
    let length = shape_length(c.ir.ty(c.operand(slot)?));
    let mut entries = take_ints(c, slot)?;
    // An empty shape may be written with one entry.
    entries.truncate(length);
    Some(entries)
}

/// Fills a slot with the text's own constant of these integers, or else with a new one.
fn give_tensor(c: &mut Conversion, slot: &'static str, ty: Type, numbers: &[i64]) -> Option<()> {
    let is_wanted = |own: Type, dense: Dense| {
        let element = own.element();
        let is_alike = own.is_tensor() && own.shape() == ty.shape() && (element.is_i(32) || element.is_i(64));
        is_alike && dense.to_i64s().is_some_and(|own| own == numbers)
    };
    let value = unused_constant(c, &is_wanted).or_else(|| insert_constant(c, Attr::dense_ints(ty, numbers)))?;
    c.set_operands(slot, &[value]);
    Some(())
}

pub fn read_perms(c: &mut Conversion) -> Option<()> {
    let is_list = c.ir.ty(c.operand("perms")?).rank() == 1;
    let perms = take_ints(c, "perms")?;
    c.set_attr("perms", Attr::i32s(&perms));
    (is_list && perms.iter().all(|&dim| i32::try_from(dim).is_ok())).then_some(())
}

pub fn write_perms(c: &mut Conversion) -> Option<()> {
    let perms = c.take_attr("perms")?.as_ints()?;
    give_tensor(c, "perms", Type::tensor(&[perms.len() as i64], Type::i32()), perms)
}

pub fn has_padding_tensor(&Written { ir, draft, .. }: &Written) -> Evidence {
    Evidence::for_if(draft.operands.get(1).is_some_and(|&padding| ir.ty(padding).is_tensor()))
}

pub fn has_old_pad_const(&Written { ir, draft, .. }: &Written) -> Evidence {
    Evidence::for_if(match draft.operands[..] {
        [_, padding] => is_shape(ir.ty(padding)),
        [_, padding, pad_const] => is_shape(ir.ty(padding)) && is_scalar(ir.ty(pad_const)),
        _ => false,
    })
}

fn is_scalar(ty: Type) -> bool {
    ty.is_ranked_tensor() && ty.rank() == 0
}

/// MLIR 19 has a tensor with a row for each dimension.
pub fn read_padding(c: &mut Conversion) -> Option<()> {
    let padding = take_ints(c, "padding")?;
    give_shape(c, "padding", &padding);
    Some(())
}

pub fn write_padding(c: &mut Conversion) -> Option<()> {
    let padding = take_shape(c, "padding")?;
    give_tensor(c, "padding", Type::tensor(&[padding.len() as i64 / 2, 2], Type::i64()), &padding)
}

/// What a `tosa.pad` without `pad_const` pads with.
fn default_filler(c: &Conversion) -> Option<Attr> {
    let [number, _] = zero_points_in(c.attr(QUANTIZATION_INFO), &PAD_QUANT);
    zero_point(stored_element(c.result_type()), number)
}

/// `pad_const` was optional, and of rank 0.
pub fn read_pad_const(c: &mut Conversion) -> Option<()> {
    let filler = match c.take_operand("pad_const") {
        Some(given) if is_scalar(c.ir.ty(given)) => reshaped(c, given, &[1]),
        Some(_) => return None,
        None => {
            let ty = Type::tensor(&[1], c.result_type().element());
            c.insert(constant(default_filler(c)?, ty))
        }
    };
    c.set_operands("pad_const", &[filler]);
    Some(())
}

pub fn write_pad_const(c: &mut Conversion) -> Option<()> {
    let filler = c.take_operand("pad_const")?;
    let ir = &*c.ir;
    let original = match literal(ir, filler) {
        Some(values) => {
            let element = ir.ty(filler).element();
            let is_wanted =
                |ty: Type, own: Dense| is_scalar(ty) && ty.element() == element && own.bytes() == values.bytes();
            unused_constant(c, &is_wanted)
        }
        None => {
            ir.made_by(filler, &RESHAPE).map(|reshape| ir.operand(reshape, 0)).filter(|&input| is_scalar(ir.ty(input)))
        }
    };
    let is_default = ir.constant(filler).is_some_and(|values| Some(values) == default_filler(c));
    if original.is_some() || !is_default {
        let scalar = original.unwrap_or_else(|| reshaped(c, filler, &[]));
        c.set_operands("pad_const", &[scalar]);
    }
    Some(())
}

/// A tensor of one element, in another shape.
fn reshaped(c: &mut Conversion, tensor: Value, sizes: &[i64]) -> Value {
    let ty = Type::tensor(sizes, c.ir.ty(tensor).element());
    if let Some(values) = literal(c.ir, tensor) {
        return c.insert(constant(Attr::dense(values.ty().with_shape(sizes), values.bytes().into()), ty));
    }
    let shape = c.insert(shape_constant(sizes));
    c.insert(RESHAPE.draft().operands([tensor, shape]).result(ty))
}
