//! The greedy driver, which visits ops in exactly MLIR's order.
//!
//! An iteration puts all ops on a worklist, works the list off and then simplifies regions. Iterations go on until one
//! changes nothing. `mlir-opt --mlir-disable-threading --canonicalize --log-actions-to=-` shows MLIR's order.

use smallvec::SmallVec;

use super::constants::KnownConstants;
use super::loops::{Cutoff, LoopWatch};
use super::rewriter::Event;
use super::worklist::Worklist;
use super::{Action, Rewriter, Rule, UserRule, effects, fold, regions};
use crate::define::{Match, OpDef, Pattern, ensure};
use crate::ir::{Ir, Op, Region};

pub static ERASE_DEAD: Action =
    Action { name: "erase-dead", summary: "Erases an op that has no effect and whose results are not used." };

/// The values of the `region-simplify` option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Simplification {
    Disabled,
    /// Erases unreachable blocks and dead values.
    Normal,
    /// Also merges blocks.
    Aggressive,
}

/// MLIR's `GreedyRewriteConfig`, with the patterns.
pub struct Greedy<'a> {
    pub top_down: bool,
    pub simplification: Simplification,
    pub max_iterations: Option<u64>,
    /// How many patterns may apply in one iteration. As in MLIR, folds and erasures of dead ops do not count.
    pub max_rewrites: Option<u64>,
    pub patterns: &'a dyn Fn(&'static OpDef) -> &'static [&'static Pattern],
}

impl Greedy<'_> {
    /// Rewrites what is in an op, and says whether it got to a state where nothing applies.
    pub fn run(&self, rw: &mut Rewriter, root: Op) -> bool {
        self.run_with(rw, root, &[])
    }

    /// Tries the user's rules too.
    pub fn run_with(&self, rw: &mut Rewriter, root: Op, user_rules: &[UserRule]) -> bool {
        let outer = rw.scope.replace(root);
        let mut converged = true;
        for region in rw.regions(root) {
            converged &= self.run_on_region(rw, root, region, user_rules);
        }
        rw.scope = outer;
        converged
    }

    fn run_on_region(&self, rw: &mut Rewriter, root: Op, region: Region, user_rules: &[UserRule]) -> bool {
        // Without a limit of the user's, iterations that never settle must still end.
        let cutoff = if self.max_iterations.is_some() { Cutoff::Always } else { Cutoff::None };
        let mut loops = LoopWatch::new(rw, 0, cutoff);
        let mut simplified_at = None;
        for _ in 0..self.max_iterations.unwrap_or(u64::MAX) {
            let mut worklist = std::mem::take(&mut rw.spare.worklist);
            let ops = self.fill_worklist(rw, region, &mut worklist);
            let mut changed = regions::erase_unreachable_blocks(rw, region);
            changed |= self.process_worklist(rw, root, &mut worklist, ops, user_rules);
            worklist.clear();
            rw.spare.worklist = worklist;
            // If no step was taken since simplification last began, it would find nothing again.
            if self.simplification != Simplification::Disabled && simplified_at != Some(rw.trace.count) {
                simplified_at = Some(rw.trace.count);
                changed |= rw.silently(|rw| regions::simplify(rw, region, self.simplification));
            }
            if !changed || rw.is_halted() {
                return !changed;
            }
            if let Some(halt) = loops.after_step(rw, root, None) {
                rw.halt_after(Rule::Fold, root, halt);
            }
        }
        // MLIR asks only whether the last iteration changed anything, so `max-iterations=0 test-convergence` succeeds.
        self.max_iterations == Some(0)
    }

    /// Puts all ops on the worklist, merging and hoisting constants on the way. Gives the number of ops.
    fn fill_worklist(&self, rw: &mut Rewriter, region: Region, worklist: &mut Worklist) -> usize {
        let mut ops = Vec::new();
        let mut constants = KnownConstants::new(rw);
        if self.top_down {
            rw.push_in_pre_order(region, &mut ops);
        } else {
            for op in rw.blocks(region).flat_map(|block| rw.ops(block)) {
                ops.append(&mut rw.post_order(op));
            }
        }
        for &op in &ops {
            let is_there = rw.def(op).constant.is_none() || constants.insert(rw, op);
            take_events(rw, worklist);
            if !is_there {
                continue;
            }
            // MLIR adds each op with the ops around it. From the top down, those are on the list already.
            if self.top_down {
                worklist.push(op);
            } else {
                rw.notify_modified(op);
                take_events(rw, worklist);
            }
        }
        if self.top_down {
            // The list is a stack, and the first op is to come off first.
            worklist.reverse();
        }
        ops.len()
    }

    /// Says whether anything changed.
    fn process_worklist(
        &self,
        rw: &mut Rewriter,
        root: Op,
        worklist: &mut Worklist,
        ops: usize,
        user_rules: &[UserRule],
    ) -> bool {
        let cutoff = if self.max_rewrites.is_some() { Cutoff::Patterns } else { Cutoff::None };
        let mut loops = LoopWatch::new(rw, ops, cutoff);
        let mut changed = false;
        let mut rewrites = 0;
        loop {
            take_events(rw, worklist);
            if rw.is_halted() || self.max_rewrites.is_some_and(|limit| rewrites >= limit) {
                return changed;
            }
            let Some(op) = worklist.pop() else { return changed };
            if let Some(rule) = self.visit(rw, op, user_rules) {
                changed = true;
                rewrites += u64::from(matches!(rule, Rule::Pattern(_) | Rule::User(..)));
                if let Some(halt) = loops.after_step(rw, root, Some((rule, op))) {
                    rw.halt_after(rule, op, halt);
                }
                rw.ir.collect_constants();
            }
        }
    }

    /// Tries the rules on an op until one applies, and gives that one.
    fn visit(&self, rw: &mut Rewriter, op: Op, user_rules: &[UserRule]) -> Option<Rule> {
        let def = rw.def(op);
        let applies = |rw: &mut Rewriter, rule: Rule| rw.step(rule, op, &mut |rw| apply(rw, rule, op)).is_ok();
        if !user_rules.is_empty() {
            return rules_at(rw, op, (self.patterns)(def), user_rules).into_iter().find(|&rule| applies(rw, rule));
        }
        // This is the order of `rules`, written out to spare a transaction for what plainly does not apply.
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

static BEFORE_PATTERNS: [Rule; 2] = [Rule::Action(&ERASE_DEAD), Rule::Fold];

/// What the driver tries on an op, in order.
pub fn rules(def: &'static OpDef, patterns: &'static [&'static Pattern]) -> impl Iterator<Item = Rule> {
    let first: &[Rule] = if fold::can_fold(def) { &BEFORE_PATTERNS } else { &BEFORE_PATTERNS[..1] };
    first.iter().copied().chain(patterns.iter().map(|&pattern| Rule::Pattern(pattern)))
}

/// The [`rules`] for an op, with the user's rules sorted in by benefit. A built-in pattern wins a tie.
/// An unchecked op gets only the user's rules.
pub fn rules_at(
    ir: &Ir,
    op: Op,
    patterns: &'static [&'static Pattern],
    user_rules: &[UserRule],
) -> SmallVec<[Rule; 16]> {
    let mut all = SmallVec::new();
    if !ir.is_unchecked(op) {
        all.extend(rules(ir.def(op), patterns));
    }
    for user_rule in user_rules.iter().filter(|user_rule| user_rule.is_for(ir, op)) {
        let is_weaker =
            |rule: &Rule| matches!(rule, Rule::Pattern(pattern) if u16::from(pattern.benefit) < user_rule.benefit);
        all.insert(all.iter().position(is_weaker).unwrap_or(all.len()), user_rule.rule);
    }
    all
}

/// Applies one of [`rules_at`].
pub fn apply(rw: &mut Rewriter, rule: Rule, op: Op) -> Match {
    match rule {
        Rule::Fold => rw.fold(op),
        Rule::Pattern(pattern) => (pattern.apply)(rw, op),
        Rule::ConversionPattern(_) => Err("it belongs to a conversion"),
        Rule::User(index, _) => rw.user_rules.clone().apply(rw, index, op),
        Rule::Action(_) => {
            ensure!(rw.has_unused_results_only(op), "a result is used");
            ensure!(effects::would_be_dead(rw, op), "it may have an effect, or holds the IR together");
            rw.erase(op);
            Ok(())
        }
    }
}

/// Brings the worklist up to date with what the rewriter has done, as MLIR's listener does.
fn take_events(rw: &mut Rewriter, worklist: &mut Worklist) {
    for &event in &rw.events {
        match event {
            Event::Touched(op) => worklist.push(op),
            Event::Erased(op) => worklist.remove(op),
        }
    }
    rw.events.clear();
}
