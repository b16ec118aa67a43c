//! The pairs of functions in `tests/proofs`, whose README describes them.

use crease_engine::eval::{Datum, Machine, StopKind};
use crease_engine::ir::{Ir, Op};
use crease_engine::limits::PROOF_CONFLICTS;
use crease_engine::problem::Span;
use crease_engine::prove::{Budget, Proof, refines, refines_locally};
use crease_engine::syntax::{self, ParseOptions};

use crate::support::{fixed, repository};

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Proved,
    Refuted,
    Undecided,
}

fn valid(source: &str) -> Ir {
    let mut settings = fixed("");
    settings.no_meaning = true;
    let report = crease_core::api::explain(source, &settings).unwrap();
    assert_ne!(report.verdict, crease_core::api::Verdict::InvalidInput, "{source}\n{report:?}");
    let options = ParseOptions { allows_unregistered: true, is_lenient: true, ..Default::default() };
    syntax::parse(source, Span::new(0, source.len()), options).unwrap().ir
}

pub fn function(ir: &Ir) -> (&Ir, Op) {
    (ir, ir.children(ir.root).find(|&op| ir.symbol_name(op) == Some(b"f")).unwrap())
}

/// Whether the interpreter shows that the later function does not refine the earlier.
fn differ(earlier: &Ir, later: &Ir, input: &[Datum]) -> bool {
    let [old, new] = [(earlier, false), (later, true)].map(|(ir, has_exact_maps)| {
        let mut machine = Machine::new(ir, 100_000);
        machine.has_exact_maps = has_exact_maps;
        machine.call(function(ir).1, input)
    });
    match (old, new) {
        (Ok(old), Ok(new)) => old.iter().zip(&new).any(|(old, new)| *old != Datum::Poison && old != new),
        (Ok(_), Err(new)) => new.kind == StopKind::Fault,
        (Err(old), new) => old.is_abort && !new.is_err_and(|new| new.is_abort),
    }
}

pub fn differ_on(earlier: &str, later: &str, inputs: &[[i64; 3]]) -> bool {
    let [earlier, later] = [earlier, later].map(valid);
    inputs.iter().any(|input| differ(&earlier, &later, &input.map(Datum::index)))
}

fn decide(earlier: &Ir, later: &Ir, conflicts: u64) -> Outcome {
    let confirm = &mut |arguments: &Vec<Option<Datum>>| {
        differ(earlier, later, &arguments.iter().cloned().collect::<Option<Vec<_>>>()?).then_some(())
    };
    match refines(function(earlier), function(later), &mut Budget { conflicts }, confirm) {
        Proof::Proved => Outcome::Proved,
        Proof::Refuted(()) => Outcome::Refuted,
        Proof::Undecided(_) => Outcome::Undecided,
    }
}

pub fn outcome_of(earlier: &str, later: &str) -> Outcome {
    decide(&valid(earlier), &valid(later), PROOF_CONFLICTS)
}

/// With a budget that is enough for what the normal forms and the simplifier show.
pub fn is_proved_quickly(earlier: &str, later: &str) -> bool {
    decide(&valid(earlier), &valid(later), 10) == Outcome::Proved
}

/// In the text, `«old¦new»` is a part that the step changes.
pub fn versions(text: &str) -> [Ir; 2] {
    [0, 1].map(|side| {
        let parts = text.split(['«', '»']).enumerate();
        let parts = parts.map(|(at, part)| if at % 2 == 0 { part } else { part.split('¦').nth(side).unwrap() });
        valid(&parts.collect::<String>())
    })
}

fn check(file: &str) {
    let text = std::fs::read_to_string(repository().join(format!("tests/proofs/{file}.pairs"))).unwrap();
    let mut wrong = Vec::new();
    for pair in text.split("\n\n") {
        let title = pair.lines().next().unwrap();
        let [earlier, later] = versions(pair);
        let outcome = decide(&earlier, &later, PROOF_CONFLICTS);
        let is_right = match title.split_once(':').unwrap().0 {
            "// PROVED" => outcome == Outcome::Proved,
            "// REFUTED" => outcome == Outcome::Refuted,
            "// UNDECIDED" => outcome == Outcome::Undecided,
            "// WRONG" => {
                let budget = &mut Budget { conflicts: PROOF_CONFLICTS };
                outcome != Outcome::Proved && !refines_locally(function(&earlier), function(&later), budget)
            }
            other => panic!("{other} is no outcome"),
        };
        if !is_right {
            wrong.push(format!("{title}: {outcome:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn pairs_with_branches_and_loops() {
    check("flow");
}

#[test]
fn pairs_with_calls() {
    check("calls");
}

#[test]
fn pairs_with_affine_maps() {
    check("affine");
}

#[test]
fn pairs_with_uninterpreted_ops() {
    check("uninterpreted");
}
