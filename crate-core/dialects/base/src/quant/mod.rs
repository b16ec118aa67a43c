//! The quant dialect: quantized types, and the casts to and from them.

mod casts;
mod evaluate;
mod relaxations;
mod releases;
mod scales;
mod storage;
mod tablegen;

use std::ops::RangeInclusive;

use self::scales::Granularity;
use super::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[casts::OPS],
    types: &[&UNIFORM, &ANY_QUANTIZED, &CALIBRATED],
    releases: &releases::SYNTAX,
    defects: &[&casts::ROUND_TRIP],
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("quant")
};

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
    Uniform::of(ty).is_some_and(|uniform| matches!(uniform.granularity, Granularity::Tensor))
}

fn is_quantized(ty: Type) -> bool {
    [&UNIFORM, &ANY_QUANTIZED, &CALIBRATED].into_iter().any(|class| ty.params(class).is_some())
}

/// The float type that a quantized type stands for. `!quant.any` need not name one.
fn expressed_type_of(ty: Type) -> Option<Type> {
    match ty.params(&CALIBRATED) {
        Some(params) => params.first()?.as_type(),
        None => ty.params(&UNIFORM).or(ty.params(&ANY_QUANTIZED))?.get(2)?.as_type(),
    }
}

/// The parameters of a `!quant.uniform`.
struct Uniform {
    storage: Type,
    range: RangeInclusive<i64>,
    expressed: FloatFormat,
    granularity: Granularity,
    /// The shape of the two lists below, which are in row-major order.
    shape: &'static [i64],
    /// The bits of doubles.
    scales: &'static [i64],
    zero_points: &'static [i64],
}

impl Uniform {
    fn of(ty: Type) -> Option<Uniform> {
        let &[storage, range, expressed, layout, shape, scales, zero_points] = ty.params(&UNIFORM)? else {
            return None;
        };
        let &[min, max] = range.as_ints()? else { return None };
        Some(Uniform {
            storage: storage.as_type()?,
            range: min..=max,
            expressed: expressed.as_type()?.float_format()?,
            granularity: Granularity::of(layout),
            shape: shape.as_ints()?,
            scales: scales.as_ints()?,
            zero_points: zero_points.as_ints()?,
        })
    }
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
