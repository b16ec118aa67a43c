//! The func dialect: functions and calls.

mod calls;
mod fragment;
mod function;
pub mod signature;

pub use calls::CALL;
pub use fragment::function_around;
pub use function::{FUNC, RETURN};

use super::prelude::*;

pub static DIALECT: Dialect = Dialect { ops: &[function::OPS, calls::OPS], materialize, ..Dialect::named("func") };

fn materialize(value: Attr, ty: Type) -> Option<Draft> {
    (FLAT_SYMBOL_ATTR.accepts(value) && ty.is_function())
        .then(|| calls::CONSTANT.draft().attr("value", value).result(ty))
}
