//! `arith.constant`.

use std::fmt::Write;

use crate::prelude::*;

ops! {
    CONSTANT = OpDef::new("arith.constant", "Gives a number, or a vector or tensor of numbers.")
        .results(&[one("result", &ANY)])
        .attrs(&[attr("value", &TYPED_ATTR)])
        .ties(&[Tie::Same(&["value", "result"])])
        .pure()
        .format("attr-dict $value")
        .name_value(name)
        .constant(|ir, op| ir.attr(op, "value"))
        .verify(verify);
}

pub fn constant(value: Attr) -> Draft {
    CONSTANT.draft().attr("value", value)
}

pub fn index_constant(value: i64) -> Draft {
    constant(Attr::index(value))
}

fn is_literal(value: Attr) -> bool {
    value.as_scalar().is_some() || value.is_elements()
}

pub fn materialize(value: Attr, ty: Type) -> Option<Draft> {
    (value.ty() == Some(ty) && is_literal(value) && (!ty.is_int() || ty.is_signless_int())).then(|| constant(value))
}

fn name(ir: &Ir, op: Op, result: Value) -> Option<String> {
    let (Some(number), ty) = (ir.attr(op, "value")?.as_int(), ir.ty(result)) else { return Some("cst".into()) };
    if ty.is_i(1) {
        return Some((!number.is_zero()).to_string());
    }
    let mut name = String::with_capacity(24);
    name.push('c');
    number.write_decimal(true, &mut name);
    if let Some(width) = ty.width().filter(|_| ty.is_signless_int()) {
        name.extend(["_i", itoa::Buffer::new().format(i64::from(width))]);
    } else if !ty.is_index() {
        let _ = write!(name, "_{ty}");
    }
    Some(name)
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let (Some(value), ty) = (ir.attr(op, "value"), ir.result_type(op)) else { return Ok(()) };
    require!(
        !ty.is_int() || ty.is_signless_int(),
        "signless",
        "an integer constant must be signless, but this is {ty}"
    );
    require!(
        is_literal(value),
        "constant-kind",
        "a constant must be a number or a literal of elements, but is {value}"
    );
    let is_splat = value.as_dense().is_some_and(|dense| dense.is_splat());
    require!(
        is_splat || !ty.scalable_dims().contains(&true),
        "scalable-constant",
        "a scalable vector can only be a splat"
    );
    Ok(())
}
