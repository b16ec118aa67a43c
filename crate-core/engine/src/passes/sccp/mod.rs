//! The `sccp` pass: sparse conditional constant propagation.

mod analysis;
mod control;
mod values;

use rustc_hash::FxHashMap;

use crate::defects::REPLACEMENT_TYPE;
use crate::define::{ImplicitRegionFlow, Match, Pass, PassOptions, PassTraits, ShedsOperands, ensure};
use crate::ir::{Attr, Block, Op, Type, Value};
use crate::problem::Fallible;
use crate::rewrite::constants::insertion_block;
use crate::rewrite::{Action, Rewriter, Rule, effects};
use analysis::{Analysis, Lattice};

pub static SCCP: Pass = Pass {
    name: "sccp",
    title: "SCCP",
    summary: "Replaces each value that is one constant on every path that can run, through branches, regions and calls.",
    traits: PassTraits::INTERPROCEDURAL,
    anchor: None,
    options: &[],
    run,
};

pub static PROPAGATE: Action = Action {
    name: "propagate-constant",
    summary: "Replaces the op's results, or its regions' arguments, by the constants that they always hold.",
};

fn run(rw: &mut Rewriter, root: Op, _: &PassOptions) -> Fallible {
    let mut propagation = Propagation { analysis: Analysis::of(rw, root), made: FxHashMap::default() };
    let mut pending = Vec::new();
    // Blocks are visited in MLIR's order, which decides the order of the new constants.
    let push_blocks = |rw: &Rewriter, op: Op, pending: &mut Vec<Block>| {
        for region in rw.regions(op) {
            pending.extend(rw.blocks(region).collect::<Vec<_>>().into_iter().rev());
        }
    };
    push_blocks(rw, root, &mut pending);
    while let Some(block) = pending.pop() {
        for op in rw.ops(block).collect::<Vec<_>>() {
            _ = rw.step(Rule::Action(&PROPAGATE), op, &mut |rw| {
                if propagation.replace(rw, op, &rw.results(op))? && effects::would_be_dead(rw, op) {
                    rw.erase(op);
                }
                Ok(())
            });
            if rw.block(op).is_some() {
                if let Some(&left) = propagation.analysis.operands_left.get(&op) {
                    _ = rw.step(Rule::Fold, op, &mut |rw| propagation.shed_operands(rw, op, left));
                }
                push_blocks(rw, op, &mut pending);
            }
        }
        let parent = rw.block_parent(block).unwrap_or(root);
        let last = rw.terminator(block);
        let mut replace_arguments = |rw: &mut Rewriter| {
            if let Some(ImplicitRegionFlow::InOnly(defect)) = rw.def(parent).interface() {
                rw.may_break(defect);
            }
            propagation.replace(rw, last, &rw.args(block)).map(drop)
        };
        _ = rw.step(Rule::Action(&PROPAGATE), parent, &mut replace_arguments);
    }
    Ok(())
}

struct Propagation {
    analysis: Analysis,
    /// The constants made so far, by their block, dialect, value and type.
    made: FxHashMap<(Block, &'static str, Attr, Type), Op>,
}

impl Propagation {
    /// Replaces those values that are constant, and says whether all are. `near` stands in their block.
    fn replace(&mut self, rw: &mut Rewriter, near: Op, values: &[Value]) -> Match<bool> {
        let mut replaced = 0;
        for &value in values {
            if let Some(constant) = self.constant_for(rw, near, value) {
                rw.pass_on_identity(rw.defining_op(value).unwrap_or(near), value, constant);
                rw.replace_uses(value, constant);
                replaced += 1;
            }
        }
        ensure!(replaced > 0, "no value is known to be constant");
        Ok(replaced == values.len())
    }

    /// Erases the operands that a trial of the op's fold has cost it.
    fn shed_operands(&self, rw: &mut Rewriter, op: Op, left: usize) -> Match {
        let ShedsOperands { is_neutral, defect } = rw.def(op).interface().ok_or("its fold keeps its operands")?;
        let shed = left..rw.operand_count(op);
        let constant = |value| match self.analysis.lattices.get(&value) {
            Some(&Lattice::Constant(attr, _)) if !self.analysis.unfounded.contains_key(&value) => Some(attr),
            _ => rw.constant(value),
        };
        let is_sound =
            rw.operands_in(op, shed.clone()).into_iter().all(|value| constant(value).is_some_and(is_neutral));
        ensure!(is_sound || !rw.avoids(defect), "an operand that it would lose matters");
        rw.may_break(defect);
        rw.splice_operands(op, shed, &[]);
        Ok(())
    }

    fn constant_for(&mut self, rw: &mut Rewriter, near: Op, value: Value) -> Option<Value> {
        let &Lattice::Constant(attr, origin) = self.analysis.lattices.get(&value)? else { return None };
        let draft = rw.constant_draft(origin, attr, rw.ty(value))?;
        if self.analysis.unfounded.get(&value).is_some_and(|defect| rw.avoids(defect)) {
            return None;
        }
        let home = insertion_block(rw, near);
        rw.add_fired_defects(self.analysis.fold_defects.remove(&origin).unwrap_or_default());
        if attr.ty().is_some_and(|ty| ty != rw.ty(value)) {
            rw.may_break(&REPLACEMENT_TYPE);
        }
        let made = self.made.entry((home, draft.def.dialect_name(), attr, rw.ty(value))).or_insert(Op::MISSING);
        // One that a guard took back is made again.
        if rw.block(*made).is_none() {
            rw.insert_at(rw.start_of(home));
            *made = rw.create(draft);
            // It may stand for several places in the source, so MLIR gives it none.
            rw.set_location(*made, Attr::unknown_location());
        }
        Some(rw.result(*made))
    }
}
