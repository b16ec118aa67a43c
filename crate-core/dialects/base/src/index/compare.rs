//! `index.cmp`.

use std::cmp::Ordering;

use super::arithmetic::{MAXS, MAXU, MINS, MINU, SUB};
use super::defects::COMPARED_DIFFERENCE;
use super::{NARROW, constant_operand};
use crate::arith::Predicate::{self, *};
use crate::arith::{kernels, sides, sides_of};
use crate::common::evaluate::BY_KERNEL;
use crate::prelude::*;

pub static PREDICATE: EnumDef = EnumDef {
    description: "an index comparison, such as eq or slt",
    cases: Predicate::CASES,
    separator: None,
    storage: EnumStorage::Spaced { dialect: "index", mnemonic: "cmp_predicate" },
};

static PREDICATE_RULE: AttrRule = AttrRule::of_enum(&PREDICATE);

ops! {
    CMP = OpDef::new("index.cmp", "Compares indices.")
        .operands(&[one("lhs", &INDEX), one("rhs", &INDEX)])
        .results(&[one("result", &I1)])
        .attrs(&[attr("pred", &PREDICATE_RULE)])
        .pure()
        .format("$pred `(` $lhs `,` $rhs `)` attr-dict")
        .interfaces(&[&kernels::COMPARE])
        .fold("Decides constants, equal operands, and a minimum or maximum that a constant bounds.", fold)
        .patterns(&[Pattern::method("Compares x with y instead of x - y with zero.", compare_directly)])
        .semantics(&BY_KERNEL);
}

fn predicate(ir: &Ir, op: Op) -> Predicate {
    Predicate::from_case(ir.case(op, "pred"))
}

/// The least and the greatest that a value can be at some width, read as signed or as unsigned.
fn bounds(ir: &Ir, value: Value, width: u32, signed: bool) -> Option<[Int; 2]> {
    let whole = |signed| match signed {
        true => [Int::signed_min(width), Int::signed_max(width)],
        false => [Int::zero(width), Int::all_ones(width)],
    };
    let op = ir.defining_op(value)?;
    let kinds = [(&MAXS, 0, true), (&MAXU, 0, false), (&MINS, 1, true), (&MINU, 1, false)];
    let (_, end, is_op_signed) = kinds.into_iter().find(|kind| ir.is(op, kind.0))?;
    let mut range = whole(is_op_signed);
    range[end] = constant_operand(ir, op, 1)?.trunc(width);
    let reads_alike = is_op_signed == signed || range[0].is_negative() == range[1].is_negative();
    Some(if reads_alike { range } else { whole(signed) })
}

/// The answer, if it is the same for all that the left operand can be at this width.
fn decide(ir: &Ir, op: Op, predicate: Predicate, width: u32) -> Option<bool> {
    let rhs = constant_operand(ir, op, 1)?.trunc(width);
    if let Some(lhs) = constant_operand(ir, op, 0) {
        return Some(predicate.holds(&lhs.trunc(width), &rhs));
    }
    let orders = |signed| Some(bounds(ir, ir.operand(op, 0), width, signed)?.map(|end| end.compare(&rhs, signed)));
    let signed = orders(true)?;
    let unsigned = orders(false)?;
    let [least, most] = match predicate {
        Eq | Ne if signed[0] != signed[1] || unsigned[0] != unsigned[1] => return None,
        Slt | Sle | Sgt | Sge => signed,
        _ => unsigned,
    };
    (predicate.accepts(least) == predicate.accepts(most)).then(|| predicate.accepts(least))
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let (lhs, rhs) = sides(rw, op);
    let predicate = predicate(rw, op);
    let decided = decide(rw, op, predicate, 64).filter(|&wide| decide(rw, op, predicate, NARROW) == Some(wide));
    decided.or((lhs == rhs).then(|| predicate.accepts(Ordering::Equal))).map(|answer| Attr::bool(answer).into())
}

fn compare_directly(rw: &mut Rewriter, op: Op) -> Match {
    let zero_side = [1, 0].into_iter().find(|&side| constant_operand(rw, op, side).is_some_and(Int::is_zero));
    let zero_side = zero_side.ok_or("neither operand is zero")?;
    let (x, y) = sides_of(rw, rw.operand(op, 1 - zero_side), &SUB).ok_or("the other operand is not a difference")?;
    let is_equality = matches!(predicate(rw, op), Eq | Ne);
    ensure!(is_equality || !rw.avoids(&COMPARED_DIFFERENCE), "the difference may wrap");
    let operands = if zero_side == 1 { [x, y] } else { [y, x] };
    rw.replace_with(op, CMP.draft().attr("pred", rw.attr(op, "pred")).operands(operands));
    Ok(())
}
