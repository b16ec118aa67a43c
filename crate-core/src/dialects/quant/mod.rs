//! The types of the quant dialect. Its ops are carried along unchecked.

mod scales;
mod storage;

use self::scales::Granularity;
use super::prelude::*;

pub static DIALECT: Dialect =
    Dialect { types: &[&UNIFORM, &ANY_QUANTIZED, &CALIBRATED], allows_unknown_ops: true, ..Dialect::named("quant") };

/// Its parameters are the storage type, its range and the expressed type, then those of [`scales`].
static UNIFORM: TypeClass = TypeClass::new("quant", "uniform", parse_uniform, print_uniform);

/// Its parameters are the storage type, its range, and the expressed type if there is one.
static ANY_QUANTIZED: TypeClass = TypeClass::new("quant", "any", parse_any, print_any);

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

fn expressed_type(r: &mut Reader) -> Fallible<(Attr, FloatFormat)> {
    let start = r.span();
    let ty = r.ty()?;
    let wrong = || problem!("type-kind", "a quantized type expresses floats, not {ty}").at(r.span_from(start));
    Ok((Attr::of_type(ty), ty.float_format().ok_or_else(wrong)?))
}

fn real(r: &mut Reader) -> Fallible<f64> {
    if !r.at_integer() && r.kind() != TokenKind::Float {
        return Err(r.unexpected("a float"));
    }
    Ok(r.attr_of_type(Type::float(FloatFormat::F64))?.as_float().map_or(0.0, Float::to_f64))
}

fn parse_uniform(r: &mut Reader) -> Fallible<Type> {
    r.expect("<")?;
    let (storage, range) = storage::parse(r)?;
    r.expect(":")?;
    let (expressed, format) = expressed_type(r)?;
    let [layout, shape, scales, zero_points] = scales::parse(r, storage, format)?;
    r.expect(">")?;
    Ok(Type::dialect(&UNIFORM, &[Attr::of_type(storage), range, expressed, layout, shape, scales, zero_points]))
}

fn print_uniform(w: &mut Writer, ty: Type) {
    let Some(&[storage, range, expressed, layout, shape, scales, zero_points]) = ty.params(&UNIFORM) else { return };
    storage::print(w.text("<"), storage, range).text(":").attr(expressed);
    scales::print(w, expressed, [layout, shape, scales, zero_points]).text(">");
}

fn parse_any(r: &mut Reader) -> Fallible<Type> {
    r.expect("<")?;
    let (storage, range) = storage::parse(r)?;
    let mut params = vec![Attr::of_type(storage), range];
    if r.eat(":") {
        params.push(expressed_type(r)?.0);
    }
    r.expect(">")?;
    Ok(Type::dialect(&ANY_QUANTIZED, &params))
}

fn print_any(w: &mut Writer, ty: Type) {
    let Some([storage, range, expressed @ ..]) = ty.params(&ANY_QUANTIZED) else { return };
    storage::print(w.text("<"), *storage, *range);
    expressed.iter().fold(w, |w, &expressed| w.text(":").attr(expressed)).text(">");
}

fn parse_calibrated(r: &mut Reader) -> Fallible<Type> {
    r.expect("<")?;
    let (expressed, _) = expressed_type(r)?;
    r.expect("<")?;
    let min = real(r)?;
    r.expect(":")?;
    let max = real(r)?;
    r.expect(">")?;
    r.expect(">")?;
    let is_empty = max <= min;
    require!(!is_empty, "quant-range", "the calibrated range {min}:{max} is empty");
    let bound = |value| Attr::float(Float::from_f64(FloatFormat::F64, value));
    Ok(Type::dialect(&CALIBRATED, &[expressed, bound(min), bound(max)]))
}

fn print_calibrated(w: &mut Writer, ty: Type) {
    let Some(&[expressed, min, max]) = ty.params(&CALIBRATED) else { return };
    w.text("<").attr(expressed).text("<").attr_without_type(min).text(":").attr_without_type(max).text(">>");
}
