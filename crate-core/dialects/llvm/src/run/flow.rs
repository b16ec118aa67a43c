//! Calls, and the ways in which a run ends early.

use crease_base::func::encode::inline;
use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Machine, Stop, fault, unsupported};
use crease_engine::prove::{Encoded, Encoder, Unmodelled};

use crate::calls::{CALLEE, pointer_and_arguments};
use crate::function::{self, FUNC};

/// Ends the run in a defined way, as a failed assertion does.
pub fn abort(why: &str) -> Box<Stop> {
    problem!("assertion", "{why}").into()
}

pub fn call(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let (pointer, arguments) = pointer_and_arguments(ir, op);
    let callee = match pointer {
        Some(pointer) => m.function_at(m.integer(pointer)?.to_u64())?,
        None => named_callee(ir, op)?,
    };
    let signature = function::signature(ir, callee);
    let given = ir.types(&arguments);
    let takes = if signature.is_variadic { given.starts_with(signature.inputs) } else { *given == *signature.inputs };
    if !takes || *ir.result_types(op) != *signature.results {
        return Err(fault("the callee has another type than the call"));
    }
    // Only `llvm.intr.vastart` could reach a body's further arguments.
    let count = if function::has_body(ir, callee) { signature.inputs.len() } else { arguments.len() };
    m.call(callee, &m.all(&arguments[..count])?)
}

pub fn encode_call(p: &mut Encoder, op: Op) -> Encoded {
    let callee = named_callee(p.ir, op).map_err(|_| Unmodelled::at(p.ir, op))?;
    inline(p, op, callee)
}

fn named_callee(ir: &Ir, op: Op) -> Evaluated<Op> {
    let symbol = ir.attr(op, CALLEE.name).ok_or_else(|| unsupported("the call has no callee"))?;
    let callee = ir.locate_symbol(op, symbol).filter(|&callee| ir.is(callee, &FUNC));
    callee.ok_or_else(|| unsupported(format!("{symbol} is not a function that is defined here")))
}
