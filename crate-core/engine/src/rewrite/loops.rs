//! Noticing that the rules will never be done, or that Crease cannot wait for them.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::{Halt, Limit, Rule, effects};
use crate::ir::{Ir, Op};
use crate::{limits, order};

/// How many of the latest steps are searched for a cycle.
const REMEMBERED: usize = 64;

/// Whether an option of the pass, such as `max-num-rewrites`, ends mlir-opt's run even if the rules go in a circle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cutoff {
    None,
    /// It counts the patterns that apply, and not the folds.
    Patterns,
    Always,
}

/// Once a worklist has taken suspiciously many steps, compares the IR with earlier states now and then.
pub struct LoopWatch {
    cutoff: Cutoff,
    steps: usize,
    ops: usize,
    next_comparison: usize,
    most_records: usize,
    /// Each fingerprint, with how many ops there last were.
    seen: FxHashMap<u64, usize>,
    /// The rule and the op of the latest steps, newest first.
    latest: VecDeque<(Rule, Op)>,
}

impl LoopWatch {
    /// `ops` is the number of ops that the worklist started with.
    pub fn new(ir: &Ir, ops: usize, cutoff: Cutoff) -> LoopWatch {
        LoopWatch {
            cutoff,
            steps: 0,
            ops,
            // Few runs that end take this many steps, so few pay for a fingerprint.
            next_comparison: 8 * ops + 200,
            most_records: limits::steps(ir.records()).saturating_add(limits::GROWTH),
            seen: FxHashMap::default(),
            latest: VecDeque::new(),
        }
    }

    /// Counts a step, and says why to stop if it is time to.
    pub fn after_step(&mut self, ir: &Ir, scope: Op, step: Option<(Rule, Op)>) -> Option<Halt> {
        self.steps += 1;
        self.latest.truncate(REMEMBERED - 1);
        if let Some(step) = step {
            self.latest.push_front(step);
        }
        if let Some(limit) = self.passed_limit(ir) {
            return Some(Halt::Limit { limit, rules: listed_after(", while applying", self.latest_rules(ir)) });
        }
        if self.steps <= self.next_comparison || self.will_be_cut_off() {
            return None;
        }
        let mut ops = ir.pre_order(scope);
        let count = ops.len();
        // A fingerprint visits every op, so this spacing keeps the cost for each step constant.
        self.next_comparison = self.steps + count;
        if self.latest.iter().any(|(rule, _)| matches!(rule, Rule::User(..))) {
            drop_dead(ir, &mut ops);
        }
        let is_back = self.seen.insert(fingerprint(ir, ops), count).is_some_and(|earlier| earlier <= count);
        if !is_back {
            return None;
        }
        Some(Halt::Loop(format!("the rules keep returning to an earlier state{}", self.cycle(ir))))
    }

    fn passed_limit(&self, ir: &Ir) -> Option<Limit> {
        let most_steps = limits::steps(self.ops);
        if self.steps > most_steps {
            return Some(Limit::Steps(most_steps));
        }
        if ir.records() > self.most_records {
            return Some(Limit::Growth(self.most_records));
        }
        None
    }

    fn will_be_cut_off(&self) -> bool {
        match self.cutoff {
            Cutoff::None => false,
            Cutoff::Patterns => self.latest.iter().any(|(rule, _)| matches!(rule, Rule::Pattern(_) | Rule::User(..))),
            Cutoff::Always => true,
        }
    }

    /// The rules that the latest steps repeat, or else just those that they apply.
    fn cycle(&self, ir: &Ir) -> String {
        let names = self.latest_rules(ir);
        if let Some(period) = (1..=names.len() / 2).find(|&period| names[period..] == names[..names.len() - period]) {
            return format!(", in the cycle {}", names[names.len() - period - 1..].join(" → "));
        }
        listed_after(", by way of", names)
    }

    fn latest_rules(&self, ir: &Ir) -> Vec<String> {
        self.latest.iter().rev().map(|&(rule, op)| rule.name(ir.name(op))).collect()
    }
}

/// Each name once, or nothing if there are none.
fn listed_after(opening: &str, mut names: Vec<String>) -> String {
    order::sort_by(&mut names, Ord::cmp);
    names.dedup();
    if names.is_empty() { String::new() } else { format!("{opening} {}", names.join(", ")) }
}

/// Rules that undo each other may leave dead ops behind, which the driver never gets to.
fn drop_dead(ir: &Ir, ops: &mut Vec<Op>) {
    let mut dead = FxHashSet::default();
    for &op in ops.iter().rev() {
        let is_unused = ir.results(op).iter().flat_map(|&result| ir.users(result)).all(|user| dead.contains(&user));
        if is_unused && effects::would_be_dead(ir, op) {
            dead.insert(op);
        }
    }
    ops.retain(|op| !dead.contains(op));
}

/// A hash that is equal for states that differ only in the identity of their ops and values.
fn fingerprint(ir: &Ir, ops: Vec<Op>) -> u64 {
    let mut hasher = FxHasher::default();
    let mut numbers = FxHashMap::default();
    for op in ops {
        (ir.name(op), ir.attrs(op)).hash(&mut hasher);
        let labels = ir.successors(op).into_iter().map(|block| ir.label(block));
        let args = ir.child_blocks(op).flat_map(|block| ir.args(block).into_iter().chain([ir.label(block)]));
        for value in ir.operands(op).into_iter().chain(ir.results(op)).chain(labels).chain(args) {
            let next = numbers.len();
            (*numbers.entry(value).or_insert(next), ir.ty(value)).hash(&mut hasher);
        }
    }
    hasher.finish()
}
