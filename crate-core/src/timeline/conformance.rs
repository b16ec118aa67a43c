//! Conformance over a run: in which states the module meets the target that it names, and which steps lose that.

use rustc_hash::FxHashMap;

use crate::define::{Guards, Standard};
use crate::ir::{Attr, Ir, Op};
use crate::problem::Span;
use crate::registry;
use crate::timeline::run::Recording;
use crate::verify::{Finding, Watch, has_declared_form};

/// What a module says that it is to conform to.
#[derive(Clone, Copy)]
pub struct Target {
    pub standard: &'static Standard,
    pub attr: Attr,
}

impl Target {
    pub fn of(ir: &Ir) -> Option<Target> {
        registry::standards()
            .find_map(|standard| Some(Target { standard, attr: ir.attr(ir.root, standard.target_attr)? }))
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
pub struct Lapse {
    pub step: usize,
    pub found: Finding,
    pub healed_at: Option<usize>,
}

#[derive(Default)]
pub struct Course {
    /// Each state from which on the module conforms, or does not. It has no target before the first.
    pub turns: Vec<(usize, bool)>,
    pub lapses: Vec<Lapse>,
}

/// Replays a run from its last state, and checks only the ops around each step's changes.
pub fn follow(rw: &mut Recording) -> Course {
    let mut course = Course::default();
    if Target::of(rw).is_none() {
        return course;
    }
    let (mut watch, mut open) = (Watch::default(), FxHashMap::<Span, Vec<usize>>::default());
    let (mut held_to, mut has_conformed) = (None, false);
    for state in 0..=rw.steps.len() {
        let mark = rw.mark();
        rw.seek_state(state);
        let Some(target) = Target::of(rw) else { continue };
        // What a new target finds is no step's fault.
        let is_new = held_to.replace(target.attr) != Some(target.attr);
        has_conformed &= !is_new;
        let ops = if is_new { rw.pre_order(rw.root) } else { affected(rw, mark) };
        let review =
            watch.review_by(rw, &ops, &mut |op| target.violation(rw, op, rw.rw.all_guards()).into_iter().collect());
        let (brought, cleared) = watch.accept(review);
        for healed in cleared.iter().filter_map(|span| open.remove(span)).flatten() {
            course.lapses[healed].healed_at = Some(state);
        }
        for found in brought.into_iter().filter(|_| has_conformed) {
            open.entry(found.problem.span.unwrap_or_default()).or_default().push(course.lapses.len());
            course.lapses.push(Lapse { step: state, found, healed_at: None });
        }
        let conforms = watch.findings().next().is_none();
        has_conformed |= conforms;
        if course.turns.last().is_none_or(|turn| turn.1 != conforms) {
            course.turns.push((state, conforms));
        }
    }
    course
}

/// Unlike a verifier, a standard may look at all that is in an op, however deep.
fn affected(ir: &Ir, mark: usize) -> Vec<Op> {
    let around = |op| [op].into_iter().chain(ir.ancestors(op));
    let mut ops: Vec<_> = Watch::affected_by(ir, mark).into_iter().flat_map(around).collect();
    crate::order::sort(&mut ops);
    ops.dedup();
    ops
}
