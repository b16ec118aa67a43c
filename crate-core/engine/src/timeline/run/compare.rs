//! Comparing two states of a run. In large IR only the ops that may differ are printed, and the others once they come
//! into view.

use rustc_hash::FxHashSet;

use super::conformance::Target;
use super::{PassRun, Recording, changes, key};
use crate::data::views::{DiffRow, DiffWindow, Health};
use crate::data::{Break, BreakKind, Severity, Verdict};
use crate::ir::Op;
use crate::syntax::Names;
use crate::timeline::diff::{Comparison, Listing, OpError, Spelling};
use crate::timeline::{Answer, Session};
use crate::verify::{Finding, has_declared_form};

/// Up to this many ops, all are printed at once, which numbers `distinct` attributes throughout.
const SMALL: usize = 2000;

/// What it takes to print one state.
pub struct ComparedState {
    number: usize,
    errors: Vec<OpError>,
    malformed: FxHashSet<Op>,
    names: Names,
}

fn located(session: &Session, findings: Vec<Finding>) -> Vec<OpError> {
    let error = |found: Finding| OpError {
        op: found.op,
        diagnostic: session.source.diagnostic(Severity::Error, &found.problem),
    };
    findings.into_iter().map(error).collect()
}

impl PassRun {
    pub(super) fn compare_states(&mut self, session: &Session, from: usize, to: usize) -> Answer<Comparison> {
        self.compared = None;
        let before = if from == to { None } else { Some(self.prepare(session, from)?) };
        let after = self.prepare(session, to)?;
        let recording = &mut self.seek(to)?.recording;
        let is_alike = after.ops_alike(recording, before.as_ref().unwrap_or(&after));
        let new = after.listing(recording, &is_alike);
        let comparison = match before {
            Some(before) => {
                let old = before.listing(recording, &is_alike);
                Comparison::new(old, new, &changes::predecessors(recording, from, to))
            }
            None => Comparison::of_one(new),
        };
        self.compared = Some(after);
        Ok(comparison)
    }

    fn prepare(&mut self, session: &Session, number: usize) -> Answer<ComparedState> {
        let mut errors = self.verifier_errors(session, number)?;
        errors.extend(self.violations_of_steps(session, number)?);
        let name_cache = self.name_cache.clone();
        let program = self.seek(number)?;
        let ir = &program.recording;
        let names = Names::with(&name_cache, ir, ir.root, program.naming(session), false);
        let malformed = errors.iter().map(|error| error.op).filter(|&op| !has_declared_form(ir, op)).collect();
        Ok(ComparedState { number, errors, malformed, names })
    }

    pub(super) fn verifier_errors(&mut self, session: &Session, state: usize) -> Answer<Vec<OpError>> {
        let Recording { rw, steps, .. } = &mut self.seek(state)?.recording;
        if session.report.verdict == Verdict::InvalidInput {
            return Ok(located(session, rw.problems(rw.root)));
        }
        if session.health_of(state) != Health::Broken {
            return Ok(Vec::new());
        }
        // The run has verified every state, and an op that takes over an error takes over its source position too.
        let diagnostics = steps[..state].iter().filter_map(|step| step.diagnostics.as_ref());
        let places: FxHashSet<_> = diagnostics.flat_map(|one| &one.new_errors).map(|found| rw.span(found.op)).collect();
        let mut findings = Vec::new();
        for op in rw.pre_order(rw.root) {
            if places.contains(&rw.span(op)) {
                findings.extend(rw.problems_of(op));
            }
        }
        Ok(located(session, findings))
    }

    /// What does not conform in a state, if a step is to blame for it.
    fn violations_of_steps(&mut self, session: &Session, state: usize) -> Answer<Vec<OpError>> {
        let rw = &self.seek(state)?.recording.rw;
        let is_open =
            |one: &Break| one.step as usize <= state && one.healed_at.is_none_or(|step| state < step as usize);
        let has_any = session.report.breaks.iter().any(|one| one.kind == BreakKind::Nonconforming && is_open(one));
        Ok(match Target::of(rw) {
            Some(target) if has_any => located(session, target.violations(rw, rw.all_guards())),
            _ => Vec::new(),
        })
    }
}

impl ComparedState {
    fn spelling<'a>(&'a self, recording: &'a mut Recording) -> Spelling<'a> {
        recording.seek_state(self.number);
        Spelling::new(recording, &self.names, &self.malformed)
    }

    fn listing(&self, recording: &mut Recording, may_be_blank: &[bool]) -> Listing {
        let is_large = recording.op_capacity() > SMALL;
        Listing::new(self.spelling(recording), self.errors.clone(), &key, &|op| is_large && may_be_blank[op.index()])
    }

    /// By the index of the op: whether it is in this state and is sure to read as in the other. A branch is not, as its
    /// blocks may have other numbers.
    fn ops_alike(&self, recording: &mut Recording, other: &ComparedState) -> Vec<bool> {
        recording.seek_state(self.number);
        let mut is_alike = vec![false; recording.op_capacity()];
        for op in recording.pre_order(recording.root) {
            is_alike[op.index()] = recording.next_op(op).is_some() || recording.successor_count(op) == 0;
        }
        let states = self.number.min(other.number)..self.number.max(other.number);
        let mut changed = recording.edited_ops(states.clone());
        changed.extend(self.errors.iter().chain(&other.errors).map(|error| error.op));
        let renamed = recording.all_values().filter(|&value| self.names.differ(&other.names, value));
        for value in renamed.chain(recording.retyped_values(states)) {
            changed.extend(recording.users(value).chain(recording.defining_op(value)));
        }
        for op in changed {
            is_alike[op.index()] = false;
        }
        is_alike
    }

    pub fn fill_in_blank_lines(&self, recording: &mut Recording, window: &mut DiffWindow) {
        let spelling = self.spelling(recording);
        for row in &mut window.rows {
            let lines = match row {
                DiffRow::Same { after, .. } => [None, Some(after)],
                DiffRow::Changed { before, after } => [before.as_mut(), after.as_mut()],
                _ => continue,
            };
            for line in lines.into_iter().flatten().filter(|line| line.text.trim().is_empty()) {
                if let Some(op) = line.op.and_then(|key| spelling.ir.op_at(key as usize)) {
                    let (text, _) = spelling.lines(op, &|_| false);
                    line.text += &text;
                    line.unchecked = spelling.ir.is_unchecked(op);
                }
            }
        }
    }
}
