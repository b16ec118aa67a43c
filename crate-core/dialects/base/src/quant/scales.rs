//! The scales and zero points of `!quant.uniform`, kept as four parameters: the granularity, the shape of the list of
//! scales, the bits of the scales as doubles, and the zero points.

use super::real;
use crate::prelude::*;

/// What one scale applies to.
pub enum Granularity {
    Tensor,
    Axis(i64),
    /// Pairs of an axis and a block size.
    Blocks(&'static [i64]),
}

impl Granularity {
    pub fn of(layout: Attr) -> Granularity {
        let blocks = layout.as_ints().map(Granularity::Blocks);
        blocks.or(layout.as_i64().map(Granularity::Axis)).unwrap_or(Granularity::Tensor)
    }
}

fn at_least(p: &mut AttrParser, least: i64, what: &str) -> Fallible<i64> {
    let start = p.span();
    let value = p.integer()?;
    if value >= least {
        return Ok(value);
    }
    Err(problem!("quant-layout", "{what} must be at least {least}, but is {value}").at(p.span_from(start)))
}

fn parse_layout(p: &mut AttrParser) -> Fallible<Attr> {
    if !p.eat(":") {
        return Ok(Attr::unit());
    }
    if !p.at("{") {
        return Ok(Attr::i64(at_least(p, 0, "the quantized axis")?));
    }
    let blocks = p.delimited("{}", |p| {
        let axis = at_least(p, 0, "a quantized axis")?;
        p.expect(":")?;
        Ok([axis, at_least(p, 1, "a block size")?])
    })?;
    Ok(Attr::i64s(blocks.as_flattened()))
}

/// Reads `scale:zero_point` or a nested list of them, and gives the list's shape.
fn parse_entries(p: &mut AttrParser, format: FloatFormat, entries: &mut Vec<(f64, i64)>) -> Fallible<Vec<i64>> {
    let start = p.span();
    if p.eat("{") {
        let shapes = p.nested(|p| p.separated(|p| parse_entries(p, format, entries)))?;
        p.expect("}")?;
        if shapes.iter().any(|shape| *shape != shapes[0]) {
            return Err(problem!("quant-scales", "the items of this list differ in shape").at(p.span_from(start)));
        }
        return Ok([&[shapes.len() as i64], &shapes[0][..]].concat());
    }
    let scale = real(p)?;
    let [least, greatest] = [Float::smallest(format, false), Float::largest(format, false)].map(Float::to_f64);
    if scale < least || scale > greatest {
        let span = p.span_from(start);
        let name = format.name();
        return Err(problem!("quant-scales", "a scale must be a positive {name}, but is {}", p.slice(span)).at(span));
    }
    entries.push((scale, if p.eat(":") { p.integer()? } else { 0 }));
    Ok(Vec::new())
}

/// Starts after the expressed type.
pub fn parse(p: &mut AttrParser, storage: Type, format: FloatFormat) -> Fallible<[Attr; 4]> {
    let layout = parse_layout(p)?;
    let mut entries = Vec::new();
    p.expect(",")?;
    let start = p.span();
    let shape = parse_entries(p, format, &mut entries)?;
    let (fits, expected) = match Granularity::of(layout) {
        Granularity::Tensor => (shape.is_empty(), "a single scale"),
        Granularity::Axis(_) => (shape.len() == 1, "a flat list of scales"),
        Granularity::Blocks(_) => {
            // These are kept in the expressed type and the storage type.
            for (scale, zero_point) in &mut entries {
                *scale = Float::from_f64(format, *scale).to_f64();
                *zero_point = Int::new(storage.width().unwrap_or(64), *zero_point).to_i64();
            }
            (!shape.is_empty(), "a list of scales")
        }
    };
    if !fits {
        return Err(problem!("quant-scales", "expected {expected}").at(p.span_from(start)));
    }
    let (scales, zero_points): (Vec<_>, Vec<_>) =
        entries.into_iter().map(|(scale, zero_point)| (scale.to_bits() as i64, zero_point)).unzip();
    Ok([layout, Attr::i64s(&shape), Attr::i64s(&scales), Attr::i64s(&zero_points)])
}

fn print_entries(
    p: &mut AttrPrinter,
    shape: &[i64],
    separator: &str,
    entries: &mut dyn Iterator<Item = (Float, &i64)>,
) {
    if let [length, inner @ ..] = shape {
        for index in 0..*length {
            print_entries(p.text(if index == 0 { "{" } else { separator }), inner, separator, entries);
        }
        p.text("}");
    } else if let Some((scale, &zero_point)) = entries.next() {
        scale.write_literal(&mut p.out);
        if zero_point != 0 {
            p.text(":").show(zero_point);
        }
    }
}

pub fn print(p: &mut AttrPrinter, expressed: Attr, [layout, lists @ ..]: [Attr; 4]) -> &mut AttrPrinter {
    let [shape, scales, zero_points] = lists.map(|list| list.as_ints().unwrap_or_default());
    let mut separator = ",";
    let mut format = FloatFormat::F64;
    match Granularity::of(layout) {
        Granularity::Tensor => {}
        Granularity::Axis(axis) => _ = p.text(":").show(axis),
        Granularity::Blocks(blocks) => {
            (separator, format) = (", ", expressed.as_type().and_then(Type::float_format).unwrap_or(format));
            p.text(":{").separated(blocks.as_chunks().0, |p, [axis, size]| _ = p.show(axis).text(":").show(size));
            p.text("}");
        }
    }
    let scales = scales.iter().map(|&bits| Float::from_f64(format, f64::from_bits(bits as u64)));
    print_entries(p.text(", "), shape, separator, &mut scales.zip(zero_points));
    p
}
