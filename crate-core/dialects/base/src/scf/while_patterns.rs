//! Simplifying `scf.while`.

use super::defects::{WHILE_IF_LOCAL_VALUE, WHILE_IF_RESULT_TWICE};
use super::flow_patterns::{BYPASS, MERGE_DUPLICATES, REMOVE_UNUSED, move_regions};
use super::if_patterns::has_idle_else;
use super::{CONDITION, IF, WHILE};
use crate::arith::{self, Predicate};
use crate::prelude::*;

pub const PATTERNS: &[Pattern] = &[
    Pattern::new(
        "WhileConditionTruth",
        "Replaces the condition by true where it is passed to the body.",
        assume_condition,
    ),
    Pattern::new(
        "WhileCmpCond",
        "Decides a comparison in the body that repeats or inverts the condition.",
        assume_comparison,
    ),
    Pattern::new(
        "WhileOpAlignBeforeArgs",
        "Has 'scf.condition' pass on the first region's arguments in their own order.",
        align_arguments,
    ),
    Pattern::new("WhileMoveIfDown", "Moves an 'scf.if' on the loop's condition into the body.", move_if_down),
    BYPASS,
    MERGE_DUPLICATES,
    REMOVE_UNUSED,
];

/// The `scf.condition`, and each value that it passes with the body's argument for it.
fn handover(ir: &Ir, op: Op) -> Match<(Op, Vec<(Value, Value)>)> {
    let end = ir.terminator(ir.body(op));
    ensure!(ir.is(end, &CONDITION), "the first region does not end with 'scf.condition'");
    Ok((end, ir.group(end, "args").into_iter().zip(ir.args(ir.body_at(op, 1))).collect()))
}

fn assume_condition(rw: &mut Rewriter, op: Op) -> Match {
    let (end, mut pairs) = handover(rw, op)?;
    pairs.retain(|&(passed, arg)| passed == rw.operand(end, 0) && !rw.is_unused(arg));
    ensure!(!pairs.is_empty(), "the body does not use the condition");
    let truth = rw.value(arith::constant(Attr::bool(true)));
    pairs.into_iter().for_each(|(_, arg)| rw.replace_uses(arg, truth));
    Ok(())
}

fn assume_comparison(rw: &mut Rewriter, op: Op) -> Match {
    let (end, pairs) = handover(rw, op)?;
    let test = rw.made_by(rw.operand(end, 0), &arith::CMPI).ok_or("the condition is not an integer comparison")?;
    let known = Predicate::of(rw, test);
    let mut changed = false;
    for ((passed, arg), side) in pairs.into_iter().flat_map(|pair| [(pair, 0), (pair, 1)]) {
        let other = |cmp: Op| rw.operand(cmp, 1 - side);
        let is_alike =
            |&cmp: &Op| rw.is(cmp, &arith::CMPI) && passed == rw.operand(test, side) && other(cmp) == other(test);
        for cmp in rw.users(arg).filter(is_alike).collect::<Vec<_>>() {
            let predicate = Predicate::of(rw, cmp);
            if predicate == known || predicate == known.inverted() {
                rw.replace_with(cmp, arith::constant(Attr::bool(predicate == known)));
                changed = true;
            }
        }
    }
    ensure!(changed, "the body does not compare the same values again");
    Ok(())
}

fn align_arguments(rw: &mut Rewriter, op: Op) -> Match {
    let (end, _) = handover(rw, op)?;
    let args = rw.args(rw.body(op));
    let passed = rw.group(end, "args");
    ensure!(args != passed, "the arguments are passed on in order already");
    let is_permutation = args.len() == passed.len() && args.iter().all(|arg| passed.contains(arg));
    ensure!(is_permutation, "the values that are passed on are not just the arguments");
    let places: Vec<_> = passed.iter().map(|&arg| rw.position(arg)).collect();
    let reordered = |values: Values| places.iter().map(|&place| values[place]).collect::<Values>();
    rw.insert_at(rw.before(end));
    rw.replace_with(end, CONDITION.draft().operand(rw.operand(end, 0)).group(&args));
    rw.insert_at(rw.before(op));
    let types = rw.types(&args);
    let new = rw.create(WHILE.draft().group(&rw.operands(op)).results(&types));
    let [before, after] = [0, 1].map(|region| rw.create_block(rw.region(new, region), &types));
    rw.locate_args_at(&rw.args(before), &rw.operands(op));
    rw.inline_block(rw.body(op), rw.end_of(before), &rw.args(before));
    rw.inline_block(rw.body_at(op, 1), rw.end_of(after), &reordered(rw.args(after)));
    rw.replace(op, &reordered(rw.results(new)));
    Ok(())
}

fn move_if_down(rw: &mut Rewriter, op: Op) -> Match {
    let (end, pairs) = handover(rw, op)?;
    let guard = rw.prev_op(end).filter(|&prev| rw.is(prev, &IF) && rw.operand(prev, 0) == rw.operand(end, 0));
    let guard = guard.ok_or("no 'scf.if' on the loop's condition comes just before 'scf.condition'")?;
    ensure!(has_idle_else(rw, guard), "the else region does more than yield");
    let before = rw.body(op);
    let after = rw.body_at(op, 1);
    let then = rw.body(guard);
    let yielded = |ir: &Ir, side, result| ir.operand(ir.terminator(ir.body_at(guard, side)), ir.position(result));
    let mut seen = Values::new();
    for (result, arg) in pairs {
        if rw.defining_op(result) != Some(guard) {
            continue;
        }
        let is_repeat = seen.contains(&result);
        let matters = !rw.is_unused(arg) && yielded(rw, 0, result) != yielded(rw, 1, result);
        if !is_repeat || matters && rw.avoids(&WHILE_IF_RESULT_TWICE) {
            rw.replace_uses(result, yielded(rw, 1, result));
            rw.replace_uses(arg, yielded(rw, 0, result));
            seen.push(result);
        }
    }
    let used = rw.ops(then).flat_map(|inner| rw.post_order(inner)).flat_map(|inner| rw.operands(inner));
    let borrowed: indexmap::IndexSet<_, rustc_hash::FxBuildHasher> =
        used.filter(|&value| rw.defining_block(value) == Some(before)).collect();
    let borrowed: Values = borrowed.into_iter().collect();
    let types = rw.types(&borrowed);
    let new = rw.create(WHILE.draft().group(&rw.operands(op)).results(&rw.result_types(op)).results(&types));
    move_regions(rw, op, new);
    let args = rw.add_args(after, &types);
    rw.splice_operands(end, rw.operand_count(end)..rw.operand_count(end), &borrowed);
    for (value, arg) in borrowed.into_iter().zip(args) {
        rw.replace_uses_if(value, arg, &|ir, slot| ir.ancestor_in(ir.user(slot), ir.region(guard, 0)).is_some());
    }
    rw.may_break(&WHILE_IF_LOCAL_VALUE);
    rw.erase(rw.terminator(then));
    rw.inline_block(then, rw.start_of(after), &[]);
    rw.erase(guard);
    rw.replace(op, &rw.results(new)[..rw.result_count(op)]);
    Ok(())
}
