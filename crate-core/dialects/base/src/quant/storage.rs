//! The integers that hold quantized values: `i8`, `u4<1:15>`.

use crease_engine::ir::Signedness;
use crease_engine::syntax::NEWER_HERE;

use super::releases::NEWER_STORAGE_TYPES;
use crate::prelude::*;

const MAX_WIDTH: u32 = 32;

fn full_range(storage: Type) -> [i64; 2] {
    let count = 1i64 << storage.width().unwrap_or(1);
    if storage.is_unsigned_int() { [0, count - 1] } else { [-count / 2, count / 2 - 1] }
}

fn parse_type(p: &mut AttrParser) -> Fallible<Type> {
    let start = p.span();
    let (width, is_unsigned) = match p.spelling().strip_prefix('u').and_then(|digits| digits.parse().ok()) {
        Some(width) => p.word().map(|_| (width, true))?,
        None => match *p.ty()?.kind() {
            TypeKind::Int(width, signedness) => (width, signedness == Signedness::Unsigned),
            _ => (0, false),
        },
    };
    if !(1..=MAX_WIDTH).contains(&width) {
        let expected = "a storage type such as 'i8' or 'u8'";
        let is_newer = NEWER_STORAGE_TYPES.contains(&p.slice(start));
        let code = if is_newer { NEWER_HERE } else { "quant-storage" };
        return Err(problem!(code, "expected {expected}, of 1 to {MAX_WIDTH} bits").at(p.span_from(start)));
    }
    Ok(Type::new(TypeKind::Int(width, if is_unsigned { Signedness::Unsigned } else { Signedness::Signless })))
}

/// Gives the type and the range that is used of it.
pub fn parse(p: &mut AttrParser) -> Fallible<(Type, Attr)> {
    let storage = parse_type(p)?;
    let [least, greatest] = full_range(storage);
    let start = p.span();
    if !p.eat("<") {
        return Ok((storage, Attr::i64s(&[least, greatest])));
    }
    let min = p.integer()?;
    p.expect(":")?;
    let max = p.integer()?;
    p.expect(">")?;
    if least <= min && min < max && max <= greatest {
        return Ok((storage, Attr::i64s(&[min, max])));
    }
    Err(problem!("quant-range", "the range must rise, within {least}:{greatest}, but is {min}:{max}")
        .at(p.span_from(start)))
}

pub fn print(p: &mut AttrPrinter, storage: Attr, range: Attr) -> &mut AttrPrinter {
    let (Some(storage), Some(&[min, max])) = (storage.as_type(), range.as_ints()) else { return p };
    p.text(if storage.is_unsigned_int() { "u" } else { "i" }).show(storage.width().unwrap_or(0));
    if [min, max] == full_range(storage) { p } else { p.show(format_args!("<{min}:{max}>")) }
}
