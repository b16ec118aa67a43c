//! What branches and assertions do.

use super::switch::successor_for;
use crate::dialects::prelude::*;
use crate::eval::{Data, Evaluator, Precondition};

pub fn evaluator(def: &OpDef) -> Option<Evaluator> {
    Some(match def.name {
        "cf.br" => |m, _| m.jump(0),
        "cf.cond_br" => |m, op| m.jump(m.integer(m.ir.operand(op, 0))?.is_zero().into()),
        "cf.switch" => |m, op| m.jump(successor_for(m.ir, op, &m.integer(m.ir.operand(op, 0))?)),
        "cf.assert" => |m, op| m.integer(m.ir.operand(op, 0)).map(|_| Data::new()),
        _ => return None,
    })
}

pub fn precondition(def: &OpDef) -> Option<Precondition> {
    (def.name == "cf.assert").then_some(|ir, op, known| {
        let text = ir.attr(op, "msg").unwrap_or_else(Attr::unit);
        require!(known.int(ir.operand(op, 0)) != Some(0), "assertion", "the assertion {text} fails");
        Ok(())
    })
}
