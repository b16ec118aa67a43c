//! Simplifying `cf.switch`. MLIR logs these patterns without names; they go by those of its functions.

use rustc_hash::FxHashMap;

use super::branch_patterns::{Target, always_take, deciding_predecessor};
use super::defects::DUPLICATE_CASE;
use super::switch::{SWITCH, case_values, case_values_attr, successor_for};
use crate::prelude::*;

pub const PATTERNS: &[Pattern] = &[
    Pattern::new("simplifySwitchWithOnlyDefault", "Turns a switch without cases into a branch.", |rw, op| {
        ensure!(rw.successor_count(op) == 1, "the switch has cases");
        always_take(rw, op, 0)
    }),
    Pattern::new(
        "dropSwitchCasesThatMatchDefault",
        "Drops the cases that do what the default does.",
        drop_default_cases,
    ),
    Pattern::new("simplifyConstSwitchValue", "Takes the case that a constant flag picks.", |rw, op| {
        let flag = rw.operand_constant(op, 0).and_then(Attr::as_int).ok_or("the flag is not a constant")?;
        always_take(rw, op, successor_for(rw, op, flag))
    }),
    Pattern::new("simplifyPassThroughSwitch", "Jumps past successors that only branch on.", jump_past),
    Pattern::new(
        "simplifySwitchFromSwitchOnSameCondition",
        "Takes the case by which the only predecessor, a switch on the same flag, got here.",
        follow_case,
    ),
    Pattern::new(
        "simplifySwitchFromDefaultSwitchOnSameCondition",
        "Drops the cases that the only predecessor, a switch on the same flag, has ruled out.",
        follow_default,
    ),
];

fn cases(ir: &Ir, op: Op) -> Vec<(Int, Target)> {
    case_values(ir, op).into_iter().zip((1..).map(|successor| Target::of(ir, op, successor))).collect()
}

fn rebuild(rw: &mut Rewriter, op: Op, default: Target, cases: Vec<(Int, Target)>) {
    let (values, targets): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let operands: Values = targets.iter().flat_map(|target| target.operands.clone()).collect();
    let lengths: Vec<_> = targets.iter().map(|target| target.operands.len() as i64).collect();
    let mut draft = SWITCH.draft().operand(rw.operand(op, 0)).group(&default.operands).group(&operands);
    draft.set_attr("case_values", case_values_attr(rw.operand_type(op, 0), values));
    draft.set_attr("case_operand_segments", Attr::i32s(&lengths));
    draft.successors = [&default].into_iter().chain(&targets).map(|target| target.block).collect();
    rw.replace_with(op, draft);
}

/// `None` if no case passes the test.
fn drop_cases(rw: &mut Rewriter, op: Op, is_dropped: &dyn Fn(&Int, &Target) -> bool) -> Option<()> {
    let (dropped, kept): (Vec<_>, _) = cases(rw, op).into_iter().partition(|(value, target)| is_dropped(value, target));
    (!dropped.is_empty()).then(|| rebuild(rw, op, Target::of(rw, op, 0), kept))
}

fn drop_default_cases(rw: &mut Rewriter, op: Op) -> Match {
    let default = Target::of(rw, op, 0);
    let all = cases(rw, op);
    let mut taken = FxHashMap::default();
    all.iter().for_each(|(value, target)| _ = taken.entry(value).or_insert(target));
    let is_hidden = |value: &Int, target: &Target| *target != default && taken.get(value) == Some(&&default);
    let drops_hidden = all.iter().any(|(value, target)| is_hidden(value, target)) && rw.avoids(&DUPLICATE_CASE);
    let is_dropped = |value: &Int, target: &Target| *target == default || drops_hidden && is_hidden(value, target);
    drop_cases(rw, op, &is_dropped).ok_or("no case does what the default does")
}

fn jump_past(rw: &mut Rewriter, op: Op) -> Match {
    let mut default = Target::of(rw, op, 0);
    let mut cases = cases(rw, op);
    let mut changed = default.skip_forwarding_block(rw);
    for (_, target) in &mut cases {
        changed |= target.skip_forwarding_block(rw);
    }
    ensure!(changed, "every successor does more than branch on");
    rebuild(rw, op, default, cases);
    Ok(())
}

fn follow_case(rw: &mut Rewriter, op: Op) -> Match {
    let (earlier, successor) = deciding_predecessor(rw, op)?;
    let flag = successor.checked_sub(1).and_then(|case| case_values(rw, earlier).into_iter().nth(case));
    always_take(rw, op, successor_for(rw, op, &flag.ok_or("the predecessor gets here by its default")?))
}

fn follow_default(rw: &mut Rewriter, op: Op) -> Match {
    let (earlier, successor) = deciding_predecessor(rw, op)?;
    ensure!(successor == 0, "the predecessor gets here by one of its cases");
    let ruled_out = case_values(rw, earlier);
    drop_cases(rw, op, &|value, _| ruled_out.contains(value)).ok_or("the predecessor rules out none of the cases")
}
