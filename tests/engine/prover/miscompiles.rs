//! Steps that the interpreter shows to be wrong, put to the prover alone. In `explain` it is seldom asked about those.

use crease_core::api::{BreakKind, Settings};
use crease_engine::define::Function;
use crease_engine::ir::{Ir, Op};
use crease_engine::limits::PROOF_CONFLICTS;
use crease_engine::problem::Span;
use crease_engine::prove::{Budget, Proof, refines, refines_locally};
use crease_engine::{registry, syntax};

use crate::support::{ask, served, settings};

fn function_named(ir: &Ir, name: &str) -> Option<Op> {
    let has_name = |op| Function::of(ir, op).is_some_and(|function| function.name(ir) == Some(name.as_bytes()));
    ir.pre_order(ir.root).into_iter().find(|&op| has_name(op))
}

/// Gives how many of the text's meaning breaks were put to the prover.
fn assert_breaks_are_not_proved(name: &str, text: &str, settings: Settings) -> usize {
    let (mut server, _) = served(text, settings);
    let mut report = ask!(server, Meaning).report;
    if report.breaks.is_empty() {
        report = ask!(server, Proofs).report;
    }
    let mut tried = 0;
    for found in report.breaks.iter().filter(|found| found.kind == BreakKind::Meaning) {
        // Such a break lies somewhere between two states that are not neighbours.
        let Some(difference) = found.difference.as_ref().filter(|_| !found.message.contains("any of steps")) else {
            continue;
        };
        let texts = [found.step - 1, found.step].map(|state| ask!(server, Text { state }));
        let [earlier, later] = texts.map(|text| syntax::parse(&text, Span::new(0, text.len()), Default::default()));
        let (Ok(earlier), Ok(later)) = (earlier, later) else { continue };
        let function = &difference.input.function;
        let Some(old) = function_named(&earlier.ir, function) else { continue };
        let Some(new) = function_named(&later.ir, function) else { continue };
        let budget = Budget { conflicts: PROOF_CONFLICTS };
        let whole: Proof<()> = refines((&earlier.ir, old), (&later.ir, new), &mut { budget }, &mut |_| Some(()));
        assert!(!matches!(whole, Proof::Proved), "{name}: @{function} is proved across step {}", found.step);
        let is_proved = refines_locally((&earlier.ir, old), (&later.ir, new), &mut { budget });
        assert!(!is_proved, "{name}: @{function} is proved on the ops that step {} touched", found.step);
        tried += 1;
    }
    tried
}

#[test]
fn no_miscompile_of_the_catalogue_is_proved() {
    crease_core::api::passes();
    let mut tried = 0;
    for defect in registry::defects().filter(|defect| !defect.hangs) {
        let mut settings = settings(defect.pipeline);
        // A few examples have loops that would burn all of the usual budget.
        settings.fuel = Some(2_000_000);
        tried += assert_breaks_are_not_proved(defect.id, defect.example, settings);
    }
    assert!(tried >= 50, "{tried}");
}

#[test]
#[ignore = ".ci/miscompiles writes the logs"]
fn no_miscompile_of_a_folder_is_proved() {
    let folder = std::env::var("CREASE_MISCOMPILES").expect("CREASE_MISCOMPILES names a folder of logs");
    let paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    let mut left_out = Vec::new();
    for path in &paths {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if assert_breaks_are_not_proved(name, &std::fs::read_to_string(path).unwrap(), settings("")) == 0 {
            left_out.push(name);
        }
    }
    println!("None of {} miscompiles is proved. Left out: {left_out:?}", paths.len() - left_out.len());
    assert!(left_out.len() * 10 < paths.len());
}
