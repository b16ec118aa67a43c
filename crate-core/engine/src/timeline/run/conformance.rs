//! Conformance over a run: in which states the module meets the target that it names, and which steps lose that.

use rustc_hash::FxHashMap;

use super::Recording;
use crate::data::views::{Health, HealthSpan};
use crate::define::{Guards, Standard};
use crate::ir::{Attr, Ir, Op};
use crate::problem::Span;
use crate::registry;
use crate::verify::{Finding, IncrementalVerifier, has_declared_form};

/// What a module says that it is to conform to.
#[derive(Clone, Copy)]
pub struct Target {
    pub standard: &'static Standard,
    pub attr: Attr,
}

impl Target {
    pub fn of(ir: &Ir) -> Option<Target> {
        registry::standards()
            .find_map(|standard| Some(Target { standard, attr: ir.probe(ir.root).attr(standard.target_attr)? }))
    }

    /// An op that is too malformed to be judged is left to the verifier.
    pub fn violation(self, ir: &Ir, op: Op, guards: &Guards) -> Option<Finding> {
        let is_subject = op == ir.root || registry::standard(ir.def(op)).is_some();
        if !is_subject || !has_declared_form(ir, op) {
            return None;
        }
        let problem = (self.standard.check)(ir, op, self.attr, guards).err()?;
        Some(Finding { op, problem: *problem.or_at(ir.span(op)), is_nonlocal: false })
    }

    pub fn violations(self, ir: &Ir, guards: &Guards) -> Vec<Finding> {
        ir.pre_order(ir.root).into_iter().filter_map(|op| self.violation(ir, op, guards)).collect()
    }
}

/// A violation that a step brought to a module that had conformed.
pub struct NewViolation {
    pub step: usize,
    pub found: Finding,
    pub healed_at: Option<usize>,
}

/// A state from which on the module conforms, or does not.
struct Turn {
    state: usize,
    conforms: bool,
}

#[derive(Default)]
pub struct ConformanceHistory {
    /// The module has no target before the first.
    turns: Vec<Turn>,
    pub new_violations: Vec<NewViolation>,
}

impl ConformanceHistory {
    /// Covers the states that have a target.
    pub fn lane(&self, steps: u32) -> Vec<HealthSpan> {
        let mut lane = Vec::new();
        for (index, turn) in self.turns.iter().enumerate() {
            let follows_violation = self.new_violations.first().is_some_and(|first| first.step < turn.state);
            let health = match turn.conforms {
                false => Health::Broken,
                true if follows_violation => Health::Healed,
                true => Health::Valid,
            };
            let last_state = self.turns.get(index + 1).map_or(steps, |next| next.state as u32 - 1);
            lane.push(HealthSpan { first_state: turn.state as u32, last_state, health });
        }
        lane
    }
}

/// Replays a run, which must be in its last state, and checks only the ops around each step's changes.
pub fn follow(recording: &mut Recording) -> ConformanceHistory {
    let mut history = ConformanceHistory::default();
    if Target::of(recording).is_none() {
        return history;
    }
    let mut incremental = IncrementalVerifier::default();
    // The new violations that have not healed, by their position.
    let mut open = FxHashMap::<Span, Vec<usize>>::default();
    let mut previous_target = None;
    let mut has_conformed = false;
    for state in 0..=recording.steps.len() {
        let mark = recording.mark();
        recording.seek_state(state);
        let rw = &recording.rw;
        let Some(target) = Target::of(rw) else { continue };
        let is_new_target = previous_target.replace(target.attr) != Some(target.attr);
        if is_new_target {
            // What a new target finds is no step's fault.
            has_conformed = false;
        }
        let ops = if is_new_target { rw.pre_order(rw.root) } else { affected(rw, mark) };
        let review =
            incremental.review_by(rw, &ops, &mut |op| target.violation(rw, op, rw.all_guards()).into_iter().collect());
        let (violations, healed) = incremental.accept(review);
        for index in healed.iter().filter_map(|span| open.remove(span)).flatten() {
            history.new_violations[index].healed_at = Some(state);
        }
        if has_conformed {
            for found in violations {
                open.entry(found.problem.span.unwrap_or_default()).or_default().push(history.new_violations.len());
                history.new_violations.push(NewViolation { step: state, found, healed_at: None });
            }
        }
        let conforms = incremental.findings().next().is_none();
        has_conformed |= conforms;
        if history.turns.last().is_none_or(|turn| turn.conforms != conforms) {
            history.turns.push(Turn { state, conforms });
        }
    }
    history
}

/// Unlike a verifier, a standard may look at all that is in an op, however deep.
fn affected(ir: &Ir, mark: usize) -> Vec<Op> {
    let around = |op| [op].into_iter().chain(ir.ancestors(op));
    let mut ops: Vec<_> = IncrementalVerifier::affected_by(ir, mark).into_iter().flat_map(around).collect();
    crate::order::sort(&mut ops);
    ops.dedup();
    ops
}
