//! The greedy driver, which visits ops in exactly MLIR's order.

use smallvec::SmallVec;

use super::constants::KnownConstants;
use super::loops::{Cutoff, LoopWatch};
use super::rewriter::Event;
use super::worklist::Worklist;
use super::{Action, Rewriter, Rule, UserRule, effects, fold, regions};
use crate::define::{OpDef, Pattern};
use crate::ir::{Ir, Op, Region};

pub static ERASE_DEAD: Action =
    Action { name: "erase-dead", summary: "Erases an op that has no effect and whose results are not used." };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Simplification {
    Disabled,
    Normal,
    Aggressive,
}

pub struct Greedy<'a> {
    pub top_down: bool,
    pub simplification: Simplification,
    pub max_iterations: Option<u64>,
    /// Of patterns, in one iteration.
    pub max_rewrites: Option<u64>,
    pub patterns: &'a dyn Fn(&'static OpDef) -> &'static [&'static Pattern],
}

impl Greedy<'_> {
    /// Rewrites what is in an op, and says whether it got to a state where nothing applies.
    pub fn run(&self, rw: &mut Rewriter, root: Op) -> bool {
        self.run_with(rw, root, &[])
    }

    /// Tries the user's rules too.
    pub fn run_with(&self, rw: &mut Rewriter, root: Op, own: &[UserRule]) -> bool {
        let outer = rw.scope.replace(root);
        let mut converged = true;
        for region in rw.regions(root) {
            converged &= self.simplify(rw, root, region, own);
        }
        rw.scope = outer;
        converged
    }

    fn simplify(&self, rw: &mut Rewriter, root: Op, region: Region, own: &[UserRule]) -> bool {
        // Without a limit of the user's, iterations that never settle must still end.
        let cutoff = if self.max_iterations.is_some() { Cutoff::Always } else { Cutoff::None };
        let mut loops = LoopWatch::new(rw, 0, cutoff);
        let mut simplified_at = None;
        for _ in 0..self.max_iterations.unwrap_or(u64::MAX) {
            let mut worklist = std::mem::take(&mut rw.spare.worklist);
            let ops = self.seed(rw, region, &mut worklist);
            let mut changed = regions::erase_unreachable_blocks(rw, region);
            changed |= self.work(rw, root, &mut worklist, ops, own);
            worklist.clear();
            rw.spare.worklist = worklist;
            // With no step since it last began, it would find nothing again.
            if self.simplification != Simplification::Disabled && simplified_at != Some(rw.trace.count) {
                simplified_at = Some(rw.trace.count);
                let merges = self.simplification == Simplification::Aggressive;
                changed |= rw.silently(|rw| regions::simplify(rw, region, merges));
            }
            if !changed || rw.is_halted() {
                return !changed;
            }
            if let Some(halt) = loops.after_step(rw, root, None) {
                rw.halt_after(Rule::Fold, root, halt);
            }
        }
        self.max_iterations == Some(0)
    }

    /// Gives the number of ops.
    fn seed(&self, rw: &mut Rewriter, region: Region, worklist: &mut Worklist) -> usize {
        let (mut ops, mut constants) = (Vec::new(), KnownConstants::new(rw));
        if self.top_down {
            rw.push_in_pre_order(region, &mut ops);
        } else {
            rw.blocks(region).for_each(|block| rw.ops(block).for_each(|op| ops.append(&mut rw.post_order(op))));
        }
        for &op in &ops {
            let is_there = rw.def(op).constant.is_none() || constants.admit(rw, op);
            take_events(rw, worklist);
            // From the top down, the ops around this one are on the list already.
            if is_there && self.top_down {
                worklist.push(op);
            } else if is_there {
                rw.touch(op);
                take_events(rw, worklist);
            }
        }
        if self.top_down {
            worklist.reverse();
        }
        ops.len()
    }

    fn work(&self, rw: &mut Rewriter, root: Op, worklist: &mut Worklist, ops: usize, own: &[UserRule]) -> bool {
        let cutoff = if self.max_rewrites.is_some() { Cutoff::Patterns } else { Cutoff::None };
        let mut loops = LoopWatch::new(rw, ops, cutoff);
        let (mut changed, mut rewrites) = (false, 0);
        loop {
            take_events(rw, worklist);
            let may_go_on = !rw.is_halted() && self.max_rewrites.is_none_or(|limit| rewrites < limit);
            let Some(op) = worklist.pop().filter(|_| may_go_on) else { return changed };
            if let Some(rule) = self.visit(rw, op, own) {
                changed = true;
                rewrites += u64::from(matches!(rule, Rule::Pattern(_) | Rule::User(..)));
                if let Some(halt) = loops.after_step(rw, root, Some((rule, op))) {
                    rw.halt_after(rule, op, halt);
                }
                rw.ir.collect_constants();
            }
        }
    }

    /// Gives the rule that applied.
    fn visit(&self, rw: &mut Rewriter, op: Op, own: &[UserRule]) -> Option<Rule> {
        let def = rw.def(op);
        let applies = |rw: &mut Rewriter, rule: Rule| rw.step(rule, op, &mut |rw| apply(rw, rule, op)).is_ok();
        if !own.is_empty() {
            return rules_at(rw, op, (self.patterns)(def), own).into_iter().find(|&rule| applies(rw, rule));
        }
        // The same order as `rules`, without a transaction for what plainly does not apply.
        if rw.is_unchecked(op) {
            return None;
        }
        if rw.has_unused_results_only(op) && effects::would_be_dead(rw, op) && applies(rw, Rule::Action(&ERASE_DEAD)) {
            return Some(Rule::Action(&ERASE_DEAD));
        }
        if fold::can_fold(def) && applies(rw, Rule::Fold) {
            return Some(Rule::Fold);
        }
        (self.patterns)(def).iter().map(|&pattern| Rule::Pattern(pattern)).find(|&rule| applies(rw, rule))
    }
}

/// What the driver tries on an op, in order.
pub fn rules(def: &'static OpDef, patterns: &'static [&'static Pattern]) -> impl Iterator<Item = Rule> {
    let first = [Rule::Action(&ERASE_DEAD)].into_iter().chain(fold::can_fold(def).then_some(Rule::Fold));
    first.chain(patterns.iter().map(|&pattern| Rule::Pattern(pattern)))
}

/// Those, unless the op is unchecked, with the user's rules among them. A built-in pattern wins a tie of benefits.
pub fn rules_at(ir: &Ir, op: Op, patterns: &'static [&'static Pattern], own: &[UserRule]) -> SmallVec<[Rule; 16]> {
    let mut all = SmallVec::new();
    if !ir.is_unchecked(op) {
        all.extend(rules(ir.def(op), patterns));
    }
    for own in own.iter().filter(|own| own.is_for(ir, op)) {
        let is_weaker =
            |rule: &Rule| matches!(rule, Rule::Pattern(pattern) if u16::from(pattern.benefit) < own.benefit);
        all.insert(all.iter().position(is_weaker).unwrap_or(all.len()), own.rule);
    }
    all
}

/// Applies one of [`rules_at`].
pub fn apply(rw: &mut Rewriter, rule: Rule, op: Op) -> crate::define::Match {
    match rule {
        Rule::Fold => rw.fold(op),
        Rule::Pattern(pattern) => (pattern.apply)(rw, op),
        Rule::Converter(_) => Err("it belongs to a conversion"),
        Rule::User(index, _) => rw.user_rules.clone().apply(rw, index, op),
        Rule::Action(_) => {
            crate::define::ensure!(rw.has_unused_results_only(op), "a result is used");
            crate::define::ensure!(effects::would_be_dead(rw, op), "it may have an effect, or holds the IR together");
            rw.erase(op);
            Ok(())
        }
    }
}

fn take_events(rw: &mut Rewriter, worklist: &mut Worklist) {
    for &event in &rw.events {
        match event {
            Event::Touched(op) => worklist.push(op),
            Event::Erased(op) => worklist.remove(op),
        }
    }
    rw.events.clear();
}
