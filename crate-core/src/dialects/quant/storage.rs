//! The integers that hold quantized values: `i8`, `u4<1:15>`.

use crate::dialects::prelude::*;
use crate::ir::Signedness;

const MAX_WIDTH: u32 = 32;

fn full_range(storage: Type) -> [i64; 2] {
    let count = 1i64 << storage.width().unwrap_or(1);
    if storage.is_unsigned_int() { [0, count - 1] } else { [-count / 2, count / 2 - 1] }
}

fn parse_type(r: &mut Reader) -> Fallible<Type> {
    let start = r.span();
    let (width, is_unsigned) = match r.spelling().strip_prefix('u').and_then(|digits| digits.parse().ok()) {
        Some(width) => r.word().map(|_| (width, true))?,
        None => match *r.ty()?.kind() {
            TypeKind::Int(width, signedness) => (width, signedness == Signedness::Unsigned),
            _ => (0, false),
        },
    };
    if !(1..=MAX_WIDTH).contains(&width) {
        let expected = "a storage type such as 'i8' or 'u8'";
        return Err(problem!("quant-storage", "expected {expected}, of 1 to {MAX_WIDTH} bits").at(r.span_from(start)));
    }
    Ok(Type::new(TypeKind::Int(width, if is_unsigned { Signedness::Unsigned } else { Signedness::Signless })))
}

/// Gives the type and the range that is used of it.
pub fn parse(r: &mut Reader) -> Fallible<(Type, Attr)> {
    let storage = parse_type(r)?;
    let [least, greatest] = full_range(storage);
    let start = r.span();
    if !r.eat("<") {
        return Ok((storage, Attr::i64s(&[least, greatest])));
    }
    let min = r.integer()?;
    r.expect(":")?;
    let max = r.integer()?;
    r.expect(">")?;
    if least <= min && min < max && max <= greatest {
        return Ok((storage, Attr::i64s(&[min, max])));
    }
    Err(problem!("quant-range", "the range must rise, within {least}:{greatest}, but is {min}:{max}")
        .at(r.span_from(start)))
}

pub fn print(w: &mut Writer, storage: Attr, range: Attr) -> &mut Writer {
    let (Some(storage), Some(&[min, max])) = (storage.as_type(), range.as_ints()) else { return w };
    w.text(if storage.is_unsigned_int() { "u" } else { "i" }).show(storage.width().unwrap_or(0));
    if [min, max] == full_range(storage) { w } else { w.show(format_args!("<{min}:{max}>")) }
}
