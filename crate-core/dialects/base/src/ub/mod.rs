//! The ub dialect: poison, and code that must not run.

mod tablegen;

use crease_engine::eval::{CONSTANT, fault};

use super::prelude::*;
use crate::common::encode;

pub static DIALECT: Dialect = Dialect {
    ops: &[OPS],
    attrs: &[&POISON_ATTR],
    materialize,
    tablegen: &tablegen::TABLEGEN,
    releases: &ReleaseSyntax {
        added_ops: &[AddedOps { lacked_by: Releases::UNTIL_21, names: &["ub.unreachable"] }],
        ..ReleaseSyntax::SAME
    },
    ..Dialect::named("ub")
};

static POISON_ATTR: AttrClass =
    AttrClass { is_poison: true, ..AttrClass::new("ub", "poison", |_| Ok(poison_attr()), |_, _| {}) };
static POISON_RULE: AttrRule = AttrRule::new("#ub.poison", is_poison);

ops! {
    POISON = OpDef::new("ub.poison", "Gives a value that nothing may depend on.")
        .results(&[one("result", &ANY)])
        .attrs(&[attr("value", &POISON_RULE).default(poison_attr)])
        .pure()
        .format("attr-dict (`<` $value^ `>`)? `:` type($result)")
        .constant(|_, _| Some(poison_attr()))
        .semantics(&Semantics { encoding: Some(encode::poison), ..CONSTANT });

    UNREACHABLE = OpDef::new("ub.unreachable", "Ends a block that must never run.")
        .traits(Traits::TERMINATOR)
        .format("attr-dict")
        .semantics(&Semantics::new(|_, _| Err(fault("it was reached"))).encoding(|p, _| p.unreachable()));
}

/// `#ub.poison`
pub fn poison_attr() -> Attr {
    Attr::dialect(&POISON_ATTR, &[])
}

pub fn is_poison(value: Attr) -> bool {
    value.params(&POISON_ATTR).is_some()
}

pub fn poison(ty: Type) -> Draft {
    POISON.draft().result(ty)
}

pub fn materialize(value: Attr, ty: Type) -> Option<Draft> {
    is_poison(value).then(|| poison(ty))
}
