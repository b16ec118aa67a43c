//! Puts each step of a program of integers to the prover, under both behaviours.

use std::rc::Rc;

use crease_core::api::{self, Behavior, BreakKind, Report, Settings};
use crease_engine::define::Function;
use crease_engine::input::source::Source;
use crease_engine::ir::{Ir, Op};
use crease_engine::prove::{Budget, Proof, Undecided, refines, refines_locally};
use crease_engine::timeline::{Timeline, verdict};

use crate::programs::Program;
use crate::properties::{Finding, Outcome, failure, is_valid, settings};

/// Most steps need none, and the few hard ones would take most of the time.
pub const CONFLICTS: u64 = 500;

const FUEL: u64 = 1_000_000;

/// Whether the steps that are proved locally are checked again, on the whole function and by runs. That takes far longer.
fn is_sampled(text: &str) -> bool {
    text.len() < 1000 && text.len().is_multiple_of(16)
}

/// What the prover says of a step, before the interpreter has a word.
#[derive(PartialEq)]
enum Opinion {
    Proved,
    Undecided,
    /// With the input.
    Wrong(String),
}

struct Tried {
    number: usize,
    rule: String,
    has_defect: bool,
    is_proved_locally: bool,
    opinion: Opinion,
}

fn opinion(earlier: (&Ir, Op), later: (&Ir, Op)) -> Opinion {
    let mut input = None;
    let proof = refines::<()>(earlier, later, &mut Budget { conflicts: CONFLICTS }, &mut |arguments| {
        input.get_or_insert_with(|| format!("{arguments:?}"));
        None
    });
    match (proof, input) {
        (Proof::Proved, _) => Opinion::Proved,
        (Proof::Undecided(Undecided::Unconfirmed), Some(input)) => Opinion::Wrong(input),
        _ => Opinion::Undecided,
    }
}

/// The steps inside a public function that lead from one valid state to another.
fn tried_steps(text: &str, settings: &Settings) -> Vec<Tried> {
    let mut timeline = Timeline::of_run(Source::new(text), settings, Rc::new(drop)).unwrap();
    let valid = verdict::valid_states(timeline.report());
    let Some(recording) = timeline.run().unwrap().1.recording() else { return Vec::new() };
    let mut tried = Vec::new();
    for &number in valid.iter().filter(|&&state| state == 1 || valid.contains(&(state - 1))).take(200) {
        recording.seek_state(number - 1);
        let before = recording.copy_of_state();
        recording.seek_state(number);
        let is_subject = |&op: &Op| Function::runnable(&before, op).is_some() && before.is_public_symbol(op);
        let Some(function) = before.ancestors(recording.step(number).op).find(is_subject) else { continue };
        let (earlier, later) = ((&before, function), (&**recording, function));
        let is_proved_locally = refines_locally(earlier, later, &mut Budget { conflicts: CONFLICTS });
        tried.push(Tried {
            number,
            rule: recording.rule_name(number),
            has_defect: !recording.step(number).defects().is_empty(),
            is_proved_locally,
            opinion: if is_proved_locally && !is_sampled(text) { Opinion::Undecided } else { opinion(earlier, later) },
        });
    }
    tried
}

/// Gives the heading that the step is counted under.
fn judge(step: &Tried, report: &Report, behavior: &str, findings: &mut Vec<Finding>) -> &'static str {
    let rule = &step.rule;
    let is_proved = step.is_proved_locally || step.opinion == Opinion::Proved;
    let found = report.breaks.iter().find(|it| it.kind == BreakKind::Meaning && it.step as usize == step.number);
    if let Some(found) = found {
        if is_proved {
            findings.push(failure(format!("{rule} is proved, though it changes a result"), &found.message));
        } else if !step.has_defect {
            findings.push(failure(format!("under {behavior}, {rule} is refuted"), &found.message));
        }
        return "refuted";
    }
    match &step.opinion {
        Opinion::Wrong(_) if step.has_defect => "refuted by the solver alone, with a defect",
        Opinion::Wrong(input) => {
            let local = if is_proved { ", though it is proved locally" } else { "" };
            let kind = format!("under {behavior}, only the solver refutes {rule}{local}");
            findings.push(Finding { is_failure: false, ..failure(kind, format!("step {}: {input}", step.number)) });
            "refuted by the solver alone"
        }
        _ if step.is_proved_locally => "proved on the ops that they touched",
        Opinion::Proved => "proved only on the whole function",
        Opinion::Undecided => "not decided",
    }
}

/// `None` if the program is not valid.
pub fn examine(Program { text, pipeline }: &Program) -> Option<Outcome> {
    if !is_valid(text, Behavior::Fixed) {
        return None;
    }
    let mut outcome = Outcome::default();
    for (behavior, name) in [(Behavior::Mlir22, "mlir-22"), (Behavior::Fixed, "fixed")] {
        let mut settings = settings(pipeline, behavior);
        settings.no_meaning = true;
        let steps = tried_steps(text, &settings);
        let is_proved = |step: &Tried| {
            step.opinion == Opinion::Proved || step.is_proved_locally && step.opinion == Opinion::Undecided
        };
        settings.no_meaning = steps.iter().all(is_proved) && !is_sampled(text);
        settings.fuel = Some(FUEL);
        let report = api::explain(text, &settings).unwrap();
        for step in &steps {
            let heading = judge(step, &report, name, &mut outcome.findings);
            outcome.headings.push(format!("steps under {name} {heading}"));
        }
        outcome.steps = report.steps;
        // Without a defect, the guards change nothing.
        if report.breaks.is_empty() && !steps.iter().any(|step| step.has_defect) {
            break;
        }
    }
    Some(outcome)
}
