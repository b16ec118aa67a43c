//! Holds local proofs to the interpreter: a function with one random change must not be proved if a run shows a difference.

use crease_core::api::{self, Behavior, BreakKind};
use crease_engine::ir::Ir;
use crease_engine::problem::Span;
use crease_engine::prove::{Budget, refines_locally};
use crease_engine::syntax;

use crate::programs::{Program, Random, miscompiled};
use crate::proofs::CONFLICTS;
use crate::properties::{Outcome, Syntax, failure, is_valid, opt, settings};

const TRIES: usize = 12;

fn is_proved(earlier: &str, later: &str) -> bool {
    let parsed = |text: &str| syntax::parse(text, Span::new(0, text.len()), Default::default()).unwrap().ir;
    let function = |ir: &Ir| ir.children(ir.root).next().unwrap();
    let [earlier, later] = [earlier, later].map(parsed);
    refines_locally((&earlier, function(&earlier)), (&later, function(&later)), &mut Budget { conflicts: CONFLICTS })
}

/// How the meaning check tells the two apart, if it does.
fn difference(earlier: &str, later: &str) -> Option<String> {
    let dump = |when, text| format!("// -----// IR Dump {when} Mine (mine) //----- //\n{text}\n");
    let report = api::explain(&(dump("Before", earlier) + &dump("After", later)), &settings("", Behavior::Fixed));
    report.unwrap().breaks.into_iter().find(|found| found.kind == BreakKind::Meaning).map(|found| found.message)
}

/// The change is made to the program itself, or to what the passes make of it. `None` if it is not valid.
pub fn examine(Program { text, pipeline }: &Program) -> Option<Outcome> {
    if !is_valid(text, Behavior::Fixed) {
        return None;
    }
    let [earlier, result] = ["", pipeline].map(|it| opt(text, &settings(it, Behavior::Fixed), Syntax::Custom).output);
    let mut random = Random::new(text.bytes().map(u64::from).sum());
    let mut outcome = Outcome::default();
    for _ in 0..TRIES {
        let base = if random.one_in(3) { &result } else { &earlier };
        let Some(later) = miscompiled(base, &mut random).filter(|it| is_valid(it, Behavior::Fixed)) else { continue };
        outcome.steps += 1;
        if !is_proved(&earlier, &later) {
            outcome.headings.push("changes not proved".into());
            continue;
        }
        outcome.headings.push("changes proved".into());
        let wrong = |how| failure("a wrong change is proved", format!("{how}\n{earlier}\n{later}"));
        outcome.findings.extend(difference(&earlier, &later).map(wrong));
    }
    Some(outcome)
}
