//! Simplifying `cf.br` and `cf.cond_br`.

use rustc_hash::FxHashSet;

use super::defects::UNREACHABLE_LOOP;
use super::{BR, COND_BR};
use crate::prelude::*;
use crate::{arith, ub};

pub const BR_PATTERNS: &[Pattern] = &[Pattern::method(
    "Joins a block to its only predecessor, or jumps past a block that only branches on.",
    |rw, op| join_blocks(rw, op).or_else(|_| jump_past(rw, op)),
)];

pub const COND_BR_PATTERNS: &[Pattern] = &[
    Pattern::new("SimplifyConstCondBranchPred", "Takes the side that a constant condition picks.", |rw, op| {
        let holds = rw.operand_constant(op, 0).and_then(Attr::as_bool).ok_or("the condition is not a constant")?;
        always_take(rw, op, usize::from(!holds))
    }),
    Pattern::new("SimplifyPassThroughCondBranch", "Jumps past successors that only branch on.", jump_past_either),
    Pattern::new(
        "SimplifyCondBranchIdenticalSuccessors",
        "Branches without a condition when both sides are one block, selecting the operands that differ.",
        join_sides,
    ),
    Pattern::new(
        "SimplifyCondBranchFromCondBranchOnSameCondition",
        "Takes the side that the only predecessor took on the same condition.",
        follow_predecessor,
    ),
    Pattern::new(
        "CondBranchTruthPropagation",
        "Replaces the condition by true or false in a block that only this branch leads to.",
        propagate_condition,
    ),
    Pattern::new("DropUnreachableCondBranch", "Avoids a side that holds only 'ub.unreachable'.", avoid_unreachable),
];

/// A successor with the values that it is given.
#[derive(Clone, PartialEq)]
pub struct Target {
    pub block: Block,
    pub operands: Values,
}

impl Target {
    pub fn of(ir: &Ir, branch: Op, successor: usize) -> Target {
        Target { block: ir.successor(branch, successor), operands: ir.forwarded_values(branch, successor) }
    }

    pub fn branch(&self) -> Draft {
        BR.draft().group(&self.operands).successor(self.block)
    }

    /// Moves on by one block if this one only branches on, and says whether it did.
    pub fn skip_forwarding_block(&mut self, ir: &Ir) -> bool {
        let branch = ir.terminator(self.block);
        let args = ir.args(self.block);
        let only_forwards = ir.has_one_op(self.block)
            && ir.is(branch, &BR)
            && args.iter().all(|&arg| ir.users(arg).all(|user| user == branch));
        if !only_forwards || branches_forever(ir, self.block) {
            return false;
        }
        let mut given = Mapping::default();
        given.map_all(&args, &self.operands);
        self.block = ir.successor(branch, 0);
        self.operands = ir.operands(branch).into_iter().map(|value| given.get(value)).collect();
        true
    }
}

/// Whether unconditional branches lead from the block into a cycle.
fn branches_forever(ir: &Ir, mut block: Block) -> bool {
    let mut seen = FxHashSet::default();
    while ir.is(ir.terminator(block), &BR) {
        if !seen.insert(block) {
            return true;
        }
        block = ir.successor(ir.terminator(block), 0);
    }
    false
}

pub fn always_take(rw: &mut Rewriter, op: Op, successor: usize) -> Match {
    rw.replace_with(op, Target::of(rw, op, successor).branch());
    Ok(())
}

/// The only branch to the op's block, if it is of the op's kind and decides on the same value, and its successor number.
pub fn deciding_predecessor(ir: &Ir, op: Op) -> Match<(Op, usize)> {
    let block = ir.block(op).filter(|&block| ir.single_predecessor(block).is_some());
    let (earlier, successor) =
        block.and_then(|block| ir.incoming(block).next()).ok_or("the block does not have just one predecessor")?;
    let is_alike = ir.is(earlier, ir.def(op)) && ir.operand(earlier, 0) == ir.operand(op, 0);
    ensure!(is_alike, "the predecessor does not branch on the same value");
    Ok((earlier, successor))
}

fn join_blocks(rw: &mut Rewriter, op: Op) -> Match {
    let next = Target::of(rw, op, 0);
    let block = rw.single_predecessor(next.block).filter(|&block| block != next.block);
    let block = block.ok_or("the successor has other predecessors")?;
    ensure!(
        !(closes_loop(rw, block, next.block) && rw.avoids(&UNREACHABLE_LOOP)),
        "the blocks form an unreachable loop"
    );
    rw.erase(op);
    rw.inline_block(next.block, rw.end_of(block), &next.operands);
    Ok(())
}

/// Whether `next` has arguments, and its only predecessor uses what it defines.
fn closes_loop(ir: &Ir, block: Block, next: Block) -> bool {
    let defined = ir.args(next).into_iter().chain(ir.ops(next).flat_map(|op| ir.results(op)));
    ir.arg_count(next) > 0 && defined.flat_map(|value| ir.users(value)).any(|user| ir.block(user) == Some(block))
}

fn jump_past(rw: &mut Rewriter, op: Op) -> Match {
    let mut target = Target::of(rw, op, 0);
    ensure!(target.skip_forwarding_block(rw), "the successor has other predecessors, and does more than branch on");
    rw.replace_with(op, target.branch());
    Ok(())
}

fn jump_past_either(rw: &mut Rewriter, op: Op) -> Match {
    let [mut yes, mut no] = [0, 1].map(|successor| Target::of(rw, op, successor));
    ensure!(yes.skip_forwarding_block(rw) | no.skip_forwarding_block(rw), "both successors do more than branch on");
    let draft = COND_BR.draft().operand(rw.operand(op, 0)).group(&yes.operands).group(&no.operands);
    let weights = rw.attr(op, "branch_weights").filter(|_| !rw.ints(op, "branch_weights").is_empty());
    rw.replace_with(op, draft.successor(yes.block).successor(no.block).attr("branch_weights", weights));
    Ok(())
}

fn join_sides(rw: &mut Rewriter, op: Op) -> Match {
    let [mut yes, no] = [0, 1].map(|successor| Target::of(rw, op, successor));
    ensure!(yes.block == no.block, "the successors differ");
    let is_only_way_in = rw.incoming(yes.block).all(|(branch, _)| branch == op);
    ensure!(yes == no || is_only_way_in, "the operands differ, and the successor has other predecessors");
    for (value, other) in yes.operands.iter_mut().zip(no.operands).filter(|(value, other)| **value != *other) {
        *value = rw.value(arith::SELECT.draft().operands([rw.operand(op, 0), *value, other]));
    }
    rw.replace_with(op, yes.branch());
    Ok(())
}

fn follow_predecessor(rw: &mut Rewriter, op: Op) -> Match {
    let (_, successor) = deciding_predecessor(rw, op)?;
    always_take(rw, op, successor)
}

fn propagate_condition(rw: &mut Rewriter, op: Op) -> Match {
    let condition = rw.operand(op, 0);
    let mut changed = false;
    for (block, holds) in rw.successors(op).into_iter().zip([true, false]) {
        let is_there = |ir: &Ir, user: Op| ir.block(user) == Some(block);
        if rw.single_predecessor(block).is_some() && rw.users(condition).any(|user| is_there(rw, user)) {
            let known = rw.value(arith::constant(Attr::bool(holds)));
            rw.replace_uses_if(condition, known, &|ir, slot| is_there(ir, ir.user(slot)));
            changed = true;
        }
    }
    ensure!(changed, "no block that only this branch leads to uses the condition");
    Ok(())
}

fn avoid_unreachable(rw: &mut Rewriter, op: Op) -> Match {
    let is_dead_end = |block: Block| rw.has_one_op(block) && rw.is(rw.terminator(block), &ub::UNREACHABLE);
    let dead_end = rw.successors(op).into_iter().position(is_dead_end);
    always_take(rw, op, usize::from(dead_end.ok_or("neither successor holds only 'ub.unreachable'")? == 0))
}
