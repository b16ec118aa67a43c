//! The search for latent faults, and the causes of breaks.

use crease_core::api::{self, Cause, Diagnostic, Severity, Verdict};

use crate::support::{fixed, settings};

fn warnings(source: &str) -> Vec<Diagnostic> {
    let report = api::check(source, &fixed("")).unwrap();
    assert_eq!(report.verdict, Verdict::Ok, "{:?}", report.diagnostics);
    report.diagnostics.into_iter().filter(|diagnostic| diagnostic.severity == Severity::Warning).collect()
}

fn causes(source: &str) -> Vec<Cause> {
    api::explain(source, &settings("canonicalize")).unwrap().breaks.into_iter().map(|one| one.cause).collect()
}

fn packing_by(tile: &str) -> String {
    format!(
        "func.func @f(%a: tensor<12xf32>, %n: index) -> tensor<?x?xf32> {{
  %two = arith.constant 2 : index
  %z = {tile} : index
  %t = arith.muli %z, %two : index
  %e = tensor.empty(%n, %t) : tensor<?x?xf32>
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%t] into %e : tensor<12xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}}"
    )
}

#[test]
fn the_notes_are_the_chain_of_values_that_matter() {
    let [warning] = &warnings(&packing_by("arith.subi %n, %n"))[..] else { panic!() };
    let notes: Vec<_> = warning.notes.iter().map(|note| (note.place.line, &note.message[..])).collect();
    let wanted = [
        (2, "%two is 2 : index, by 'arith.constant'"),
        (3, "%z is 0 : index, by 'arith.subi' of %n, %n"),
        (4, "%t is 0 : index, by 'arith.muli' of %z, %two"),
    ];
    assert_eq!((&warning.code[..], warning.place.line, &notes[..]), ("zero-tile", 6, &wanted[..]));
}

#[test]
fn a_relaxed_verifier_and_the_analysis_give_one_warning() {
    let source = packing_by("arith.constant 0").replace("[%t]", "[%z]");
    let [warning] = &warnings(&source)[..] else { panic!() };
    assert_eq!((&warning.code[..], &warning.notes[0].message[..7]), ("constant-zero-tile", "%z is 0"));
}

#[test]
fn a_break_is_exposed_where_the_input_was_sure_to_fault() {
    let found = causes(&packing_by("arith.subi %n, %n"));
    assert!(!found.is_empty() && found.iter().all(|&cause| cause == Cause::Exposed), "{found:?}");
}

#[test]
fn a_break_is_introduced_only_if_the_input_runs_through_its_op() {
    let source = "func.func @f(%x: index, %n: index) -> index {
  %d:2 = affine.delinearize_index %x into (8) : index, index
  %size = arith.muli %n, %n : index
  %r = affine.linearize_index disjoint [%x, %d#0, %d#1] by (%size, 8) : index
  return %r : index
}";
    assert_eq!(causes(source), [Cause::Introduced]);
    assert_eq!(causes(&source.replace("  return", "  shop.ring\n  return")), [Cause::Unknown]);
}

#[test]
fn long_chains_deep_nests_and_many_calls_are_searched_to_the_end() {
    let mut source = String::from("func.func @g0(%x: index) -> index { return %x : index }\n");
    for level in 1..40 {
        let call = format!("call @g{}(%x) : (index) -> index", level - 1);
        source +=
            &format!("func.func @g{level}(%x: index) -> index {{\n%a = {call}\n%b = {call}\nreturn %b : index }}\n");
    }
    source += "func.func @f(%n: index) {\n%v0 = arith.subi %n, %n : index\n";
    (1..=3000).for_each(|link| source += &format!("%v{link} = arith.muli %v{}, %n : index\n", link - 1));
    (0..30).for_each(|depth| source += &format!("affine.for %i{depth} = 0 to 9 {{\n"));
    source += &format!("%q = arith.divui %n, %v3000 : index\n{}return }}", "}\n".repeat(30));
    let [warning] = &warnings(&source)[..] else { panic!() };
    assert_eq!((&warning.code[..], warning.notes.len()), ("zero-divisor", 12));
}
