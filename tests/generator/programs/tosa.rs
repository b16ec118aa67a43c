//! Chains of TOSA ops, whose result types may say less than their operands tell.

use super::builder::{Builder, Value, type_list};
use super::tensors::{self, Link, picked};
use super::types::{self, Dim, Kind, Ty, list};

const ELEMENTS: &[&str] = &["f32", "f32", "i32", "i32", "i8", "i1", "f16", "ui8", "i16", "i48"];
const LINKS: &[Link] =
    &[unary, binary, binary, compare, select, convert, clamp, reduce, reshape, transpose, slice, pad, tile, concat];

pub fn program(b: &mut Builder) {
    b.budget = 0;
    let ty = Ty::shaped(Kind::Tensor, b.random.pick(ELEMENTS), &mut b.random);
    let ty = ty.with_dims(ty.dims.iter().map(|dim| Dim { size: dim.size.max(1), ..*dim }).collect());
    let first = operand(b, &ty);
    let last = tensors::linked(b, first, LINKS, |b, from| {
        if from.ty.is_ranked && !b.random.one_in(4) { from.clone() } else { tensors::cast(b, from) }
    });
    b.keep(last);
}

fn constant(b: &mut Builder, ty: &Ty, literal: &str) -> Value {
    b.op(&format!("\"tosa.const\"() <{{values = {literal} : @T}}> : () -> @T"), ty)
}

fn operand(b: &mut Builder, ty: &Ty) -> Value {
    if b.random.one_in(2) {
        return b.argument(ty);
    }
    let ty = ty.with_dims(ty.dims.iter().map(|dim| Dim::fixed(dim.size.clamp(1, 64))).collect());
    let literal = ty.literal(&mut b.random);
    constant(b, &ty, &literal)
}

/// An operand that broadcasts to `ty`.
fn partner(b: &mut Builder, ty: &Ty) -> Value {
    let ty = ty.with_dims(ty.dims.iter().map(|&dim| if b.random.one_in(4) { Dim::fixed(1) } else { dim }).collect());
    operand(b, &ty)
}

/// A constant of one element that is mostly zero.
fn single(b: &mut Builder, ty: &Ty) -> Value {
    let ty = ty.with_dims(vec![Dim::fixed(1)]);
    let zero = if types::is_float(ty.element) { "dense<0.0>" } else { "dense<0>" };
    let literal = if b.random.one_in(5) { ty.literal(&mut b.random) } else { zero.into() };
    constant(b, &ty, &literal)
}

fn shape(b: &mut Builder, sizes: &[i64]) -> Value {
    const TYPES: [&str; 7] = [
        "!tosa.shape<0>",
        "!tosa.shape<1>",
        "!tosa.shape<2>",
        "!tosa.shape<3>",
        "!tosa.shape<4>",
        "!tosa.shape<5>",
        "!tosa.shape<6>",
    ];
    let values = if sizes.is_empty() {
        String::new()
    } else {
        format!("[{}]", list(sizes.iter().map(|&size| b.random.nearly(size))))
    };
    let op = format!("tosa.const_shape {{values = dense<{values}> : tensor<{}xindex>}} : () -> @T", sizes.len());
    b.op(&op, &Ty::scalar(TYPES[sizes.len().min(6)]))
}

fn apply(b: &mut Builder, op: &str, operands: &[&Value], attributes: &str, ty: &Ty) -> Option<Value> {
    let ty = if b.random.one_in(3) { ty.recast(&mut b.random) } else { ty.clone() };
    let operands: Vec<_> = operands.iter().copied().cloned().collect();
    Some(b.op(&format!("tosa.{op} {} {{{attributes}}} : ({}) -> @T", list(&operands), type_list(&operands)), &ty))
}

fn unary(b: &mut Builder, from: &Value) -> Option<Value> {
    if b.random.one_in(4) {
        let (input, output) = (single(b, &from.ty), single(b, &from.ty));
        return apply(b, "negate", &[from, &input, &output], "", &from.ty);
    }
    let op = match from.ty.element {
        "i1" => "logical_not",
        element if types::is_float(element) => "`abs|exp|log|reciprocal|identity|floor`",
        _ => "`abs|bitwise_not|clz|identity`",
    };
    apply(b, op, &[from], "", &from.ty)
}

fn binary(b: &mut Builder, from: &Value) -> Option<Value> {
    let other = if b.random.one_in(6) { from.clone() } else { partner(b, &from.ty) };
    let (left, right) = if b.random.one_in(3) { (&other, from) } else { (from, &other) };
    let op = match from.ty.element {
        "i1" => "`logical_and|logical_or|logical_xor`",
        _ if b.random.one_in(3) => {
            let shift = single(b, &from.ty.of("i8"));
            return apply(b, "mul", &[left, right, &shift], "", &from.ty);
        }
        "i32" => "`add|sub|intdiv|intdiv|bitwise_and|maximum`",
        _ => "`add|add|sub|sub|maximum|minimum`",
    };
    apply(b, op, &[left, right], "", &from.ty)
}

fn compare(b: &mut Builder, from: &Value) -> Option<Value> {
    let other = if b.random.one_in(4) { from.clone() } else { partner(b, &from.ty) };
    apply(b, "`equal|greater|greater_equal`", &[from, &other], "", &from.ty.of("i1"))
}

fn select(b: &mut Builder, from: &Value) -> Option<Value> {
    let condition = partner(b, &from.ty.of("i1"));
    let condition = if b.random.one_in(3) { unary(b, &condition)? } else { condition };
    let other = partner(b, &from.ty);
    let (chosen, otherwise) = b.random.pick(&[(from, &other), (&other, from), (from, from)]);
    apply(b, "select", &[&condition, chosen, otherwise], "", &from.ty)
}

fn convert(b: &mut Builder, from: &Value) -> Option<Value> {
    let ty = from.ty.of(b.random.pick(ELEMENTS));
    apply(b, "cast", &[from], "", &ty)
}

fn clamp(b: &mut Builder, from: &Value) -> Option<Value> {
    let element = from.ty.element;
    let mut bounds = [(); 2].map(|()| types::number(element, &mut b.random));
    bounds.sort_by(|a, b| a.parse().unwrap_or(f64::MAX).total_cmp(&b.parse().unwrap_or(f64::MAX)));
    let [least, most] = bounds;
    apply(b, "clamp", &[from], &format!("min_val = {least} : @E, max_val = {most} : @E"), &from.ty)
}

fn reduce(b: &mut Builder, from: &Value) -> Option<Value> {
    let (axis, mut ty) = (b.random.below(from.ty.dims.len()), from.ty.clone());
    let attributes = format!("axis = {axis} : i32");
    *ty.dims.get_mut(axis)? = Dim::fixed(1);
    match b.random.below(5) {
        0 => apply(b, "reverse", &[from], &attributes, &from.ty),
        1 => {
            ty.dims.remove(axis);
            apply(b, "argmax", &[from], &attributes, &ty.of("i32"))
        }
        _ if ty.element == "i1" => apply(b, "reduce_`all|any`", &[from], &attributes, &ty),
        _ => apply(b, "reduce_`sum|product|max|min`", &[from], &attributes, &ty),
    }
}

fn reshape(b: &mut Builder, from: &Value) -> Option<Value> {
    let dims =
        if b.random.one_in(2) { tensors::factored(b, &from.ty).concat() } else { vec![Dim::product(&from.ty.dims)] };
    let open = b.random.below(2 * dims.len());
    let sizes: Vec<_> = dims.iter().enumerate().map(|(axis, dim)| if axis == open { -1 } else { dim.size }).collect();
    let shape = shape(b, &sizes);
    apply(b, "reshape", &[from, &shape], "", &from.ty.with_dims(dims))
}

fn transpose(b: &mut Builder, from: &Value) -> Option<Value> {
    let order = Some(b.random.permutation(from.ty.dims.len())).filter(|order| !order.is_empty())?;
    let ty = from.ty.with_dims(picked(&from.ty.dims, &order));
    apply(b, "transpose", &[from], &format!("perms = array<i32: {}>", list(order)), &ty)
}

fn slice(b: &mut Builder, from: &Value) -> Option<Value> {
    from.ty.dims.first()?;
    let slice = tensors::Slice::within(b, &from.ty);
    let starts: Vec<_> = slice.offsets.iter().map(|offset| offset.size).collect();
    let sizes: Vec<_> =
        slice.sizes.iter().map(|dim| if !dim.is_static && b.random.one_in(2) { -1 } else { dim.size }).collect();
    let (starts, sizes) = (shape(b, &starts), shape(b, &sizes));
    apply(b, "slice", &[from, &starts, &sizes], "", &from.ty.with_dims(slice.sizes))
}

fn pad(b: &mut Builder, from: &Value) -> Option<Value> {
    from.ty.dims.first()?;
    let margins: Vec<_> = (0..2 * from.ty.dims.len()).map(|_| b.random.pick(&[0, 0, 1, 2])).collect();
    let dims = from.ty.dims.iter().zip(margins.chunks(2)).map(|(dim, both)| dim.plus(Dim::fixed(both[0] + both[1])));
    let (margins, filler) = (shape(b, &margins), single(b, &from.ty));
    apply(b, "pad", &[from, &margins, &filler], "", &from.ty.with_dims(dims.collect()))
}

fn tile(b: &mut Builder, from: &Value) -> Option<Value> {
    from.ty.dims.first()?;
    let multiples: Vec<_> = from.ty.dims.iter().map(|_| b.random.pick(&[1, 1, 2])).collect();
    let dims = from.ty.dims.iter().zip(&multiples).map(|(dim, &multiple)| dim.times(Dim::fixed(multiple)));
    let multiples = shape(b, &multiples);
    apply(b, "tile", &[from, &multiples], "", &from.ty.with_dims(dims.collect()))
}

fn concat(b: &mut Builder, first: &Value) -> Option<Value> {
    let (axis, other, both) = tensors::beside(b, &first.ty)?;
    let other = operand(b, &other);
    apply(b, "concat", &[first, &other], &format!("axis = {axis} : i32"), &both)
}
