//! The index ops without operands.

use smallvec::smallvec;

use crate::common::evaluate::BY_KERNEL;
use crate::common::formula::Formula;
use crate::common::kernel::Kernel;
use crate::prelude::*;

static LITERAL: OpDef = OpDef::FAMILY.pure().format("attr-dict $value").constant(|ir, op| ir.attr(op, "value"));
static WIDTH: Kernel =
    Kernel::General(|_, site| site.width().map(|width| smallvec![Scalar::Int(Int::from_u64(width, width.into()))]))
        .with_terms(Formula::Nullary(|e| e.int(e.width, e.width.into())));

ops! {
    CONSTANT = LITERAL.named("index.constant", "Gives an index.")
        .results(&[one("result", &INDEX)])
        .attrs(&[attr("value", &INDEX_ATTR)])
        .name_value(|ir, op, _| Some(format!("idx{}", ir.int_attr(op, "value")?)));
    BOOL_CONSTANT = LITERAL.named("index.bool.constant", "Gives true or false.")
        .results(&[one("result", &I1)])
        .attrs(&[attr("value", &BOOL_ATTR)])
        .name_value(|ir, op, _| Some(ir.flag(op, "value").to_string()));
    SIZEOF = OpDef::new("index.sizeof", "Gives the number of bits in an index.")
        .results(&[one("result", &INDEX)])
        .pure()
        .format("attr-dict")
        .interfaces(&[&WIDTH])
        .semantics(&BY_KERNEL);
}

pub fn materialize(value: Attr, ty: Type) -> Option<Draft> {
    let def = if ty.is_i(1) { &BOOL_CONSTANT } else { ty.is_index().then_some(&CONSTANT)? };
    (value.as_int().is_some() && value.ty() == Some(ty)).then(|| def.draft().attr("value", value))
}
