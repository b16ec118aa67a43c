//! Stand-ins for the symbols that a function refers to, where it is shown without its module.

use crate::ir::{Attr, Ir, Op, Type};

/// The text of an op that declares `symbol` as `user` needs it.
pub fn declaration(ir: &Ir, user: Op, symbol: Attr) -> Option<String> {
    let function = |ty| format!("func.func private {symbol}{ty}");
    match ir.name(user) {
        "func.call" => Some(function(Type::function(&ir.operand_types(user), &ir.result_types(user)))),
        "func.constant" => Some(function(ir.result_type(user))),
        "memref.get_global" => Some(format!("memref.global {symbol} : {}", ir.result_type(user))),
        _ => None,
    }
}
