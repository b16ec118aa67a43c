//! What calls do.

use crease_engine::eval::{Datum, Evaluated, Machine, fault, unsupported};

use crate::prelude::*;

pub(super) fn call(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let operands = m.all(&m.ir.operands(op))?;
    let (symbol, arguments) = match (ir.probe(op).attr("callee"), &operands[..]) {
        (Some(symbol), arguments) => (symbol, arguments),
        (None, [Datum::Symbol(symbol), arguments @ ..]) => (*symbol, arguments),
        _ => return Err(fault("the callee is no function")),
    };
    let callee = ir.locate_symbol(op, symbol).ok_or_else(|| unsupported(format!("{symbol} is not defined here")))?;
    m.call(callee, arguments)
}
