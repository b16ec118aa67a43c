//! Reading the bits of a vector or a number as elements of another width.

use crease_engine::eval::{Datum, Evaluated, Machine, fault, unsupported};
use smallvec::smallvec;

use crate::prelude::*;

pub fn bits_of(number: &Scalar) -> Int {
    match number {
        Scalar::Int(value) => value.clone(),
        Scalar::Float(value) => Int::from_u128(value.format().width(), value.bits()),
    }
}

/// `bits` starts with the lowest.
pub fn from_bits(ty: Type, bits: &mut dyn Iterator<Item = bool>) -> Scalar {
    let mut bytes = vec![0; ty.width().unwrap_or(0).div_ceil(8) as usize];
    for (position, bit) in bits.enumerate() {
        bytes[position / 8] |= u8::from(bit) << (position % 8);
    }
    Scalar::from_le_bytes(ty, &bytes)
}

/// As on a little-endian target, the first element has the lowest bits. An element with a bit of poison is poison.
pub fn regroup_bits(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.get(m.ir.operand(op, 0))?;
    let ty = m.ir.result_type(op);
    let (Some(source_width), Some(width)) = (m.ir.operand_type(op, 0).element().width(), ty.element().width()) else {
        return Err(unsupported("the elements are not numbers"));
    };
    let source_width = u64::from(source_width);
    let width = u64::from(width);
    let sizes = m.scaled_shape(ty);
    let count = m.reserve(&sizes)? as u64;
    if count * width != source.elements().len() as u64 * source_width {
        return Err(fault("the source and the result differ in their number of bits"));
    }
    let numbers: Vec<_> = source.elements().iter().map(|element| element.numbers().first().map(bits_of)).collect();
    let bit = |position: u64| {
        Some(numbers[(position / source_width) as usize].as_ref()?.bit((position % source_width) as u32))
    };
    let element = |index: u64| match (index * width..(index + 1) * width).map(bit).collect::<Option<Vec<_>>>() {
        Some(bits) => Datum::Number(from_bits(ty.element(), &mut bits.into_iter())),
        None => Datum::Poison,
    };
    Ok(smallvec![if ty.is_vector() { Datum::tensor(sizes, (0..count).map(element).collect()) } else { element(0) }])
}
