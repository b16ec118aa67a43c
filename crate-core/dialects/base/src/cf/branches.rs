//! `cf.br`, `cf.cond_br` and `cf.assert`.

use super::branch_patterns::{BR_PATTERNS, COND_BR_PATTERNS};
use super::{encode, evaluate};
use crate::prelude::*;

ops! {
    ASSERT = OpDef::new("cf.assert", "Stops the program with a message unless its operand is true.")
        .operands(&[one("arg", &I1)])
        .attrs(&[attr("msg", &STRING_ATTR)])
        .effects(|_, _| vec![Effect { kind: EffectKind::WRITE, on: None }])
        .format("$arg `,` $msg attr-dict")
        .patterns(&[Pattern::method("Erases an assertion of the constant true.", |rw, op| {
            ensure!(rw.operand_constant(op, 0).and_then(Attr::as_bool) == Some(true), "the operand is not the constant true");
            rw.erase(op);
            Ok(())
        })])
        .semantics(&Semantics::new(evaluate::assert).precondition(evaluate::assertion_may_hold).encoding(encode::assert));

    BR = OpDef::new("cf.br", "Goes on at another block.")
        .operands(&[variadic("destOperands", &ANY)])
        .successors(&[("dest", Arity::One)])
        .pure()
        .traits(Traits::TERMINATOR)
        .forwards(|_| Forwarded::slot("destOperands"))
        .format("$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict")
        .patterns(BR_PATTERNS)
        .semantics(&Semantics::new(|m, _| m.jump(0)).compile(|c, op| c.jump(op, 0)).encoding(encode::br));

    COND_BR = OpDef::new("cf.cond_br", "Goes on at the first block if the condition is true, and else at the second.")
        .operands(&[one("condition", &I1), variadic("trueDestOperands", &ANY), variadic("falseDestOperands", &ANY)])
        .attrs(&[attr("branch_weights", &I32_LIST_ATTR).optional()])
        .successors(&[("trueDest", Arity::One), ("falseDest", Arity::One)])
        .pure()
        .traits(Traits::TERMINATOR)
        .forwards(|successor| Forwarded::slot(if successor == 0 { "trueDestOperands" } else { "falseDestOperands" }))
        .interfaces(&[&TakenSuccessor(|ir, op, constants| Some(usize::from(!constants(ir.operand(op, 0))?.as_bool()?)))])
        .format(
            "$condition (`weights` `(` $branch_weights^ `)`)? `,` \
             $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` \
             $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
        )
        .verify(verify_weights)
        .patterns(COND_BR_PATTERNS)
        .semantics(&Semantics::new(evaluate::cond_br).compile(|c, op| c.branch(op)).encoding(encode::cond_br));
}

pub fn verify_weights(ir: &Ir, op: Op) -> Fallible {
    let weights = ir.ints(op, "branch_weights");
    if weights.is_empty() {
        return Ok(());
    }
    let successors = counted(ir.successor_count(op), "successor");
    let has = counted(weights.len(), "weight");
    require!(weights.len() == ir.successor_count(op), "branch-weights", "the branch has {successors}, but {has}");
    require!(weights.iter().any(|&weight| weight != 0), "branch-weights", "at least one weight must not be zero");
    Ok(())
}
