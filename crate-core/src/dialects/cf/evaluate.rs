//! What branches and assertions do.

use super::switch::successor_for;
use crate::dialects::prelude::*;
use crate::eval::{Data, Evaluated, Evaluator, Machine, fault};

pub fn evaluator(def: &OpDef) -> Option<Evaluator> {
    Some(match def.name {
        "cf.br" => |m, _| m.jump(0),
        "cf.cond_br" => |m, op| m.jump(m.integer(m.ir.operand(op, 0))?.is_zero().into()),
        "cf.switch" => |m, op| m.jump(successor_for(m.ir, op, &m.integer(m.ir.operand(op, 0))?)),
        "cf.assert" => assert,
        _ => return None,
    })
}

fn assert(m: &mut Machine, op: Op) -> Evaluated {
    if m.integer(m.ir.operand(op, 0))?.is_zero() {
        return Err(fault(format!("the assertion {} fails", m.ir.attr(op, "msg").unwrap_or_else(Attr::unit))));
    }
    Ok(Data::new())
}
