//! The func dialect: functions and calls.

mod calls;
pub mod encode;
mod evaluate;
mod fragment;
mod function;
mod releases;
pub mod signature;
mod tablegen;

pub use function::{FUNC, FUNCTION_TYPE_ATTR, RETURN, verify_return};

use super::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[function::OPS, calls::OPS],
    materialize,
    fragment_host: Some(&fragment::FRAGMENT_HOST),
    releases: &releases::SYNTAX,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("func")
};

fn materialize(value: Attr, ty: Type) -> Option<Draft> {
    (FLAT_SYMBOL_ATTR.accepts(value) && ty.is_function())
        .then(|| calls::CONSTANT.draft().attr("value", value).result(ty))
}
