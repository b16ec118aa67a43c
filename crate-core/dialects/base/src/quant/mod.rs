//! The types of the quant dialect. Its ops are carried along unchecked.

mod scales;
mod storage;

use self::scales::Granularity;
use super::prelude::*;

pub static DIALECT: Dialect =
    Dialect { types: &[&UNIFORM, &ANY_QUANTIZED, &CALIBRATED], allows_unknown_ops: true, ..Dialect::named("quant") };

/// Its parameters are the storage type, its range and the expressed type, then those of [`scales`].
static UNIFORM: TypeClass =
    TypeClass { storage_type, ..TypeClass::new("quant", "uniform", parse_uniform, print_uniform) };

/// Its parameters are the storage type, its range, and the expressed type if there is one.
static ANY_QUANTIZED: TypeClass = TypeClass { storage_type, ..TypeClass::new("quant", "any", parse_any, print_any) };

/// Its parameters are the expressed type, and the least and the greatest value.
static CALIBRATED: TypeClass = TypeClass::new("quant", "calibrated", parse_calibrated, print_calibrated);

/// The integer type that holds a quantized value: unsigned, or else signless.
pub fn storage_type(ty: Type) -> Option<Type> {
    ty.params(&UNIFORM).or(ty.params(&ANY_QUANTIZED))?.first()?.as_type()
}

/// Whether it is `!quant.uniform` with one scale for the whole tensor.
pub fn is_per_tensor(ty: Type) -> bool {
    matches!(ty.params(&UNIFORM), Some([_, _, _, layout, ..]) if matches!(Granularity::of(*layout), Granularity::Tensor))
}

fn expressed_type(p: &mut AttrParser) -> Fallible<(Attr, FloatFormat)> {
    let start = p.span();
    let ty = p.ty()?;
    let wrong = || problem!("type-kind", "a quantized type expresses floats, not {ty}").at(p.span_from(start));
    Ok((Attr::of_type(ty), ty.float_format().ok_or_else(wrong)?))
}

fn real(p: &mut AttrParser) -> Fallible<f64> {
    if !p.at_integer() && p.kind() != TokenKind::Float {
        return Err(p.unexpected("a float"));
    }
    Ok(p.attr_of_type(Type::float(FloatFormat::F64))?.as_float().map_or(0.0, Float::to_f64))
}

fn parse_uniform(p: &mut AttrParser) -> Fallible<Type> {
    p.expect("<")?;
    let (storage, range) = storage::parse(p)?;
    p.expect(":")?;
    let (expressed, format) = expressed_type(p)?;
    let [layout, shape, scales, zero_points] = scales::parse(p, storage, format)?;
    p.expect(">")?;
    Ok(Type::dialect(&UNIFORM, &[Attr::of_type(storage), range, expressed, layout, shape, scales, zero_points]))
}

fn print_uniform(p: &mut AttrPrinter, ty: Type) {
    let Some(&[storage, range, expressed, layout, shape, scales, zero_points]) = ty.params(&UNIFORM) else { return };
    storage::print(p.text("<"), storage, range).text(":").attr(expressed);
    scales::print(p, expressed, [layout, shape, scales, zero_points]).text(">");
}

fn parse_any(p: &mut AttrParser) -> Fallible<Type> {
    p.expect("<")?;
    let (storage, range) = storage::parse(p)?;
    let mut params = vec![Attr::of_type(storage), range];
    if p.eat(":") {
        params.push(expressed_type(p)?.0);
    }
    p.expect(">")?;
    Ok(Type::dialect(&ANY_QUANTIZED, &params))
}

fn print_any(p: &mut AttrPrinter, ty: Type) {
    let Some([storage, range, expressed @ ..]) = ty.params(&ANY_QUANTIZED) else { return };
    storage::print(p.text("<"), *storage, *range);
    expressed.iter().fold(p, |p, &expressed| p.text(":").attr(expressed)).text(">");
}

fn parse_calibrated(p: &mut AttrParser) -> Fallible<Type> {
    p.expect("<")?;
    let (expressed, _) = expressed_type(p)?;
    p.expect("<")?;
    let min = real(p)?;
    p.expect(":")?;
    let max = real(p)?;
    p.expect(">")?;
    p.expect(">")?;
    let is_empty = max <= min;
    require!(!is_empty, "quant-range", "the calibrated range {min}:{max} is empty");
    let bound = |value| Attr::float(Float::from_f64(FloatFormat::F64, value));
    Ok(Type::dialect(&CALIBRATED, &[expressed, bound(min), bound(max)]))
}

fn print_calibrated(p: &mut AttrPrinter, ty: Type) {
    let Some(&[expressed, min, max]) = ty.params(&CALIBRATED) else { return };
    p.text("<").attr(expressed).text("<").attr_without_type(min).text(":").attr_without_type(max).text(">>");
}
