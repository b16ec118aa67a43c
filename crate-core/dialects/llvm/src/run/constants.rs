//! What a constant holds.

use crease_base::prelude::*;
use crease_engine::eval::compiled::Compiler;
use crease_engine::eval::{Datum, Evaluated, Machine, pointer, unsupported};

use super::single;
use crate::constants::integer_value;
use crate::{attrs, encode, types};

pub static CONSTANT: Semantics = Semantics::new(evaluate).compile(compile).encoding(encode::values::constant);

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let value = m.ir.constant(m.ir.result(op)).ok_or_else(|| unsupported("the constant has no value"))?;
    single(literal(m, value, m.ir.result_type(op))?)
}

fn compile(c: &mut Compiler, op: Op) -> Option<()> {
    let result = c.ir.result(op);
    let value = c.ir.constant(result)?;
    let ty = c.ir.ty(result);
    let datum = match value.as_scalar() {
        Some(number) => retyped(&number, value.ty()?, ty),
        None if attrs::ZERO.is(value) => zero_scalar(ty)?,
        None => return None,
    };
    c.preset(result, &datum)
}

/// The value of a type that an attribute stands for, in a constant or as the initial value of a global.
pub fn literal(m: &mut Machine, value: Attr, ty: Type) -> Evaluated<Datum> {
    if attrs::POISON.is(value) || attrs::UNDEF.is(value) {
        return Ok(Datum::Poison);
    }
    if attrs::ZERO.is(value) {
        return zero(m, ty);
    }
    if let Some(bytes) = value.as_bytes() {
        m.reserve(&[bytes.len() as i64])?;
        return Ok(Datum::Aggregate(bytes.iter().map(|&byte| Int::from_u64(8, byte.into()).into()).collect()));
    }
    if let Some(items) = value.as_array() {
        return build(m, ty, &mut |m, index, member| match items.get(index) {
            Some(&item) => literal(m, item, member),
            None => Err(unsupported("the constant has too few members")),
        });
    }
    let written_as = value.ty().unwrap_or(ty);
    let written = m.constant(value, written_as)?;
    let written_as = written_as.element().complex_part().unwrap_or(written_as.element());
    // One number stands for all the elements of an array or a vector. A complex one fills a struct of two.
    let mut numbers = written.elements().iter().flat_map(Datum::numbers).cycle();
    fill(m, ty, &mut |leaf| Some(retyped(numbers.next()?, written_as, leaf)))
}

pub fn zero(m: &mut Machine, ty: Type) -> Evaluated<Datum> {
    fill(m, ty, &mut zero_scalar)
}

fn zero_scalar(ty: Type) -> Option<Datum> {
    if types::is_pointer(ty) {
        return Some(pointer::datum(0));
    }
    Attr::uniform_number(ty, 0)?.as_scalar().map(Datum::Number)
}

/// A constant of integers may be written with integers of another width, or with floats that stand for their bits.
fn retyped(number: &Scalar, written_as: Type, ty: Type) -> Datum {
    match (number, ty.float_format(), ty.width()) {
        _ if written_as == ty => Datum::Number(number.clone()),
        (Scalar::Int(_), None, Some(width)) => {
            integer_value(number.to_attr(written_as), width).map_or(Datum::Poison, Datum::from)
        }
        (Scalar::Float(float), None, Some(width)) => Int::from_u128(width, float.bits()).into(),
        (Scalar::Float(float), Some(format), _) => float.in_format(format).into(),
        _ => Datum::Number(number.clone()),
    }
}

/// A value whose scalars are made one by one, in the order of memory. `scalar` is given the type of each.
fn fill(m: &mut Machine, ty: Type, scalar: &mut dyn FnMut(Type) -> Option<Datum>) -> Evaluated<Datum> {
    if types::is_aggregate(ty) {
        return build(m, ty, &mut |m, _, member| fill(m, member, scalar));
    }
    let mut next = || scalar(ty.element()).ok_or_else(|| unsupported(format!("a run has no values of type {ty}")));
    if ty.is_vector() { m.generate(&m.scaled_shape(ty), &mut |_, _| next()) } else { next() }
}

/// A struct or an array whose members are made one by one, from their positions and types.
pub fn build(
    m: &mut Machine,
    ty: Type,
    member: &mut dyn FnMut(&mut Machine, usize, Type) -> Evaluated<Datum>,
) -> Evaluated<Datum> {
    let count = super::aggregates::member_count(m, ty)?;
    let members = (0..count).map(|index| member(m, index, types::member(ty, index as i64).unwrap_or(ty)));
    Ok(Datum::Aggregate(members.collect::<Evaluated<_>>()?))
}
