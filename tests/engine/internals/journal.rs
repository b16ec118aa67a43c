//! The journal and incremental verification, held to their promises on generated programs.

#[expect(dead_code, unused_imports, reason = "tests/generator uses the rest")]
#[path = "../../generator/programs/mod.rs"]
pub mod programs;

use std::rc::Rc;

use crease_engine::define::Guards;
use crease_engine::input::source::Source;
use crease_engine::ir::{Ir, Op};
use crease_engine::syntax::{self, ParseOptions, PrintOptions};
use crease_engine::timeline::Timeline;
use crease_engine::verify::{Finding, IncrementalVerifier, UnknownOps, Verifier};

/// The IR as it prints, and the order of each value's uses.
fn snapshot(ir: &Ir) -> String {
    let mut text = syntax::print(ir, ir.root, PrintOptions { generic: true, ..PrintOptions::default() });
    for op in ir.pre_order(ir.root) {
        let of_blocks = ir.child_blocks(op).flat_map(|block| ir.args(block).into_iter().chain([ir.label(block)]));
        for value in ir.results(op).into_iter().chain(of_blocks) {
            text += &format!("{op:?} {value:?}: {:?}\n", ir.uses(value).collect::<Vec<_>>());
        }
    }
    text
}

fn sorted<'a>(findings: impl Iterator<Item = &'a Finding>) -> Vec<(Op, &'static str)> {
    let mut all: Vec<_> = findings.map(|found| (found.op, found.problem.code)).collect();
    all.sort();
    all
}

#[test]
fn steps_are_verified_in_full_and_undone_exactly() {
    super::register_dialects();
    let generator = programs::Generator::new(Vec::new());
    let mut invalid_states = 0;
    for seed in programs::chosen_seeds().unwrap().unwrap_or(0..600) {
        let programs::Program { text, pipeline } = generator.program(seed);
        let settings = crate::support::settings(pipeline);
        let mut timeline = Timeline::of_run(Source::new(&text), &settings, Rc::new(drop)).unwrap();
        let (_, run) = timeline.run().unwrap();
        let Some(recording) = run.recording().filter(|recording| !recording.steps.is_empty()) else { continue };
        let context = format!("seed {seed}, {pipeline}\n{text}");
        let options = ParseOptions { allows_unregistered: true, is_lenient: true, ..Default::default() };
        let input = syntax::parse(&text, Source::new(&text).whole(), options).unwrap().ir;
        let result = snapshot(recording);
        recording.seek_state(0);
        assert_eq!(snapshot(recording), snapshot(&input), "undone, {context}");
        // A verifier of its own, which no full verification at the end of a pass sets right.
        let mut incremental = IncrementalVerifier::default();
        let mut verifier = Verifier::new(Guards::None, UnknownOps::Trusted);
        for state in 1..=recording.steps.len() {
            let mark = recording.mark();
            recording.seek_state(state);
            incremental.accept(incremental.review(recording, &mut verifier, mark));
            let full = recording.rw.problems(recording.root);
            let rule = recording.rule_name(state);
            assert_eq!(sorted(incremental.findings()), sorted(full.iter()), "step {state}, {rule}, {context}");
            invalid_states += usize::from(!full.is_empty());
        }
        assert_eq!(snapshot(recording), result, "redone, {context}");
    }
    assert!(invalid_states > 0, "no step gave the verifier anything to find");
}
