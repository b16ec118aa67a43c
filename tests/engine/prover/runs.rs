//! Proofs in runs of Crease's own passes.

use crease_core::api::page::Server;
use crease_core::api::{self, Report, Settings, Verdict};

use super::claims::{functions, proved_functions, proved_steps};
use crate::support::{
    ADDS_ZERO, ask, assert_agrees, assert_breaks, breaks, crease, gaps, served, settings, without_proofs,
};
use crate::user_rules::with_rules;

/// Only for an `%x` of 613566758 is the product 10.
const RARE: &str = "func.func @f(%x: i32, %y: i32) -> (i1, i32) {
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %ten = arith.constant 10 : i32
  %sum = arith.addi %y, %zero : i32
  %product = arith.muli %x, %seven : i32
  %r = arith.cmpi eq, %product, %ten : i32
  return %r, %sum : i1, i32
}
";
const NEVER_TEN: &str = "Pattern NeverTen => replace op<arith.cmpi>(op<arith.muli>, _: Value) with op<arith.constant> {value = attr<\"false\">};";

fn explain(source: &str, settings: &Settings) -> Report {
    api::explain(source, settings).unwrap()
}

fn never_ten() -> Settings {
    with_rules("canonicalize", NEVER_TEN)
}

#[test]
fn a_sound_run_is_proved_in_each_step_and_part() {
    let report = explain(&format!("{ADDS_ZERO}// -----\n{ADDS_ZERO}"), &settings("canonicalize"));
    assert_agrees(&report);
    assert_eq!((proved_functions(&report), proved_steps(&report)), (vec!["f", "f"], vec![1, 2, 3, 4]));
    let told = crease(&["explain", "--canonicalize"], ADDS_ZERO).stdout;
    assert_eq!(told, "No break in 2 steps.\nProved for every input: 1 changed function, and 2 steps.\n");
    let tested = crease(&["explain", "--canonicalize", "--no-proofs"], ADDS_ZERO).stdout;
    assert_eq!(
        tested,
        "No break in 2 steps.\nNo result differed in 1 changed function, on the inputs that were tried.\n"
    );
}

#[test]
fn a_rare_input_names_its_step_and_leaves_the_others_proved() {
    let report = explain(RARE, &never_ten());
    let step = report.breaks[0].step;
    assert_breaks(&report, step as usize, "@f(613566758 : i32, ");
    assert_eq!((report.breaks.len(), &*report.breaks[0].rule), (1, "NeverTen"));
    assert_eq!(proved_steps(&report), Vec::from_iter((1..=report.steps).filter(|&other| other != step)));
    assert_eq!(proved_functions(&report), [""; 0]);
}

#[test]
fn the_page_gets_the_tests_first_and_then_the_same_report_as_the_api() {
    let (mut server, _) = served(RARE, never_ten());
    let tested = ask!(server, Meaning).report;
    assert_eq!((tested.verdict, proved_steps(&tested)), (Verdict::Ok, vec![]));
    assert_eq!(ask!(server, Proofs).report, explain(RARE, &never_ten()));
    let rows = ask!(server, Steps { filter: String::new(), offset: 0, limit: 100 }).steps;
    assert!(rows.iter().all(|row| row.is_proved != row.is_break), "{rows:?}");
}

fn checked(source: &str, settings: Settings) -> (Server, Report) {
    let (mut server, _) = served(source, settings);
    let report = ask!(server, Proofs).report;
    (server, report)
}

#[test]
fn a_break_that_only_a_proof_finds_is_reduced() {
    let (mut server, _) = checked(RARE, never_ten());
    let reduction = ask!(server, Reduce { step: None });
    assert!(!reduction.source.contains("addi"), "{}", reduction.source);
    assert_eq!(explain(&reduction.source, &never_ten()).breaks[0].rule, "NeverTen");
}

#[test]
fn a_refuted_step_heals_where_a_later_one_undoes_it() {
    let rules = "Pattern Unsigned => replace op<arith.divsi>(a: Value, b: Value) with op<arith.divui>(a, b);
                 Pattern Back => replace op<arith.divui>(a: Value, b: Value) with op<llvm.sdiv>(a, b);";
    let source = "func.func @f(%a: i8, %b: i8) -> i8 {\n  %r = arith.divsi %a, %b : i8\n  return %r : i8\n}";
    let report = explain(source, &with_rules("apply-rules", rules));
    assert_eq!((breaks(&report), report.verdict), (vec![(1, "meaning", Some(2))], Verdict::Ok));
    assert_eq!((proved_functions(&report), proved_steps(&report)), (vec![], vec![]));
}

#[test]
fn a_caller_is_not_proved_by_its_own_steps_if_its_callee_broke() {
    let caller = "func.func @g(%x: i32) -> i1 {\n  %zero = arith.constant 0 : i32\n  %y = arith.addi %x, %zero : i32\n  \
                  %r:2 = call @f(%y, %y) : (i32, i32) -> (i1, i32)\n  return %r#0 : i1\n}\n";
    let report = explain(&format!("{caller}{RARE}"), &never_ten());
    assert_eq!(proved_functions(&report), [""; 0]);
    assert!(!report.breaks.is_empty() && report.breaks.iter().all(|found| found.rule == "NeverTen"), "{report:?}");
}

#[test]
fn a_private_function_may_be_changed_to_suit_its_callers() {
    let source = "func.func private @inner(%k: i32, %x: i32) -> i32 {
  %square = arith.muli %k, %k : i32
  %r = arith.addi %square, %x : i32
  return %r : i32
}
func.func @outer(%x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %r = call @inner(%three, %x) : (i32, i32) -> i32
  return %r : i32
}";
    let report = explain(source, &settings("sccp"));
    assert_agrees(&report);
    assert_eq!((proved_functions(&report), report.proved_steps()), (vec!["outer"], report.steps));
}

#[test]
fn a_proof_settles_a_function_whose_runs_give_only_poison() {
    let source =
        "func.func @f(%x: i32) -> i32 {\n  %p = ub.poison : i32\n  %r = arith.addi %x, %p : i32\n  return %r : i32\n}";
    let tests_only = without_proofs("canonicalize");
    assert_eq!(gaps(&explain(source, &tests_only))[0].1, "every run that ended gave only empty, NaN or poison results");
    let report = explain(source, &settings("canonicalize"));
    assert_agrees(&report);
    assert_eq!(functions(&report)[0].message, "proved for every input");
}
