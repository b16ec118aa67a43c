//! Proofs in logs, and between two versions.

use crease_core::api::{self, Verdict};

use super::claims::{assert_only_tested, assert_proved, functions, proved_functions, proved_steps};
use crate::support::{
    DOUBLE, SHIFT, across, assert_agrees, assert_breaks, breaks, crease, edited, explained, function, gaps, log,
    settings, through, without_proofs,
};

/// As [`DOUBLE`], but for an `%arg0` of 613566758.
const RARELY_WRONG: &str = "  %seven = arith.constant 7 : i32
  %ten = arith.constant 10 : i32
  %product = arith.muli %arg0, %seven : i32
  %is = arith.cmpi eq, %product, %ten : i32
  %sum = arith.addi %arg0, %arg0 : i32
  %0 = arith.select %is, %ten, %sum : i32
  return %0 : i32";

fn versions(bodies: &[&str]) -> Vec<String> {
    bodies.iter().map(|body| function("f", body)).collect()
}

fn pair(before: &str, after: &str) -> String {
    log(&[("Before Mine (mine)", before), ("After Mine (mine)", after)])
}

#[test]
fn each_dump_that_changed_the_function_is_proved() {
    let report = through(&versions(&[DOUBLE, SHIFT, SHIFT, DOUBLE]));
    assert_agrees(&report);
    assert_eq!((proved_functions(&report), proved_steps(&report)), (vec!["f"], vec![2, 4]));
}

#[test]
fn a_rare_input_is_followed_to_the_dump_at_fault() {
    let later = RARELY_WRONG
        .replace("addi %arg0, %arg0", "addi %arg0, %arg0 overflow<none>")
        .replace("%ten, %sum", "%seven, %sum");
    let report = through(&versions(&[DOUBLE, SHIFT, RARELY_WRONG, &later]));
    assert_breaks(&report, 3, "@f(613566758 : i32)");
    assert_eq!((proved_functions(&report), proved_steps(&report)), (vec![], vec![2]));
}

#[test]
fn a_dump_that_is_refuted_between_ends_that_agree_has_healed() {
    let report = through(&versions(&[DOUBLE, RARELY_WRONG, SHIFT]));
    assert_eq!(breaks(&report), [(2, "meaning", Some(3))]);
    assert_eq!((report.verdict, proved_functions(&report), proved_steps(&report)), (Verdict::Ok, vec![], vec![]));
}

#[test]
fn a_memref_comes_from_the_tests() {
    let stores = |body: &str| {
        let body = body.replace("return %0 : i32", "memref.store %0, %m[] : memref<i32>\n  return");
        format!("func.func @f(%m: memref<i32>, %arg0: i32) {{\n{body}\n}}")
    };
    assert_breaks(&across(&stores(DOUBLE), &stores(RARELY_WRONG)), 2, " : tensor<i32>, 613566758 : i32)");
    assert_proved(&across(&stores(DOUBLE), &stores(SHIFT)), "proved for every input");
}

#[test]
fn a_lane_of_poison_is_shown_replayed_and_taken_as_an_argument() {
    let function = |body: &str| {
        let ty = "vector<2xi32>";
        format!("func.func @f(%v: {ty}) -> i32 {{\n%a = vector.extract %v[0] : i32 from {ty}\n{body}\n}}")
    };
    let after = "%b = vector.extract %v[1] : i32 from vector<2xi32>\n%z = arith.subi %b, %b : i32\n\
                 %r = arith.addi %a, %z : i32\nreturn %r : i32";
    let log = pair(&function("return %a : i32"), &function(after));
    let report = explained(&log);
    assert_breaks(&report, 2, ", #ub.poison] : vector<2xi32>)");
    let replayed = crease(&["run", "--replay=2"], &log);
    assert!(replayed.stdout.contains("#ub.poison"), "{}{}", replayed.stdout, replayed.stderr);
    let given = |argument| crease(&["explain", "--no-proofs", "--arg", argument], &log);
    assert_eq!(given(&report.breaks[0].difference.as_ref().unwrap().input.arguments[0].value).status, Some(3));
    assert_eq!(given("[1, 2] : vector<2xi32>").status, Some(0));
    assert!(given("[#ub.poison] : vector<2xi32>").stderr.contains("vector<2xi32> does not have 1 element"));
    assert!(given("[1, #ub.poison] : vector<2xi8>").stderr.contains("does not fit vector<2xi32>"));
}

#[test]
fn a_private_function_is_proved_only_through_callers_that_reach_it() {
    let inner = |body| function("inner", body).replace("func.func", "func.func private");
    let outer = |callee| {
        let call =
            format!("  %small = arith.constant 255 : i32\n  %low = arith.andi %arg0, %small : i32\n  %0 = {callee}");
        function("outer", &format!("{call}\n  return %0 : i32"))
    };
    let calls = outer("call @inner(%low) : (i32) -> i32");
    let report = across(&(inner(DOUBLE) + &calls), &(inner(RARELY_WRONG) + &calls));
    assert_proved(&report, "proved for every input of its callers");

    let [adds, shifts] = [DOUBLE, SHIFT].map(|body| function("outer", body));
    let report = across(&(inner(DOUBLE) + &adds), &(inner(RARELY_WRONG) + &shifts));
    assert_eq!((breaks(&report), proved_functions(&report), proved_steps(&report)), (vec![], vec!["outer"], vec![]));
    assert_eq!(gaps(&report), [(2, "the function is private, and the runs of its callers do not cover it")]);
}

#[test]
fn a_change_to_a_global_is_not_proved_away() {
    let source = "memref.global \"private\" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @f(%x: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %ten = arith.constant 10 : i32
  %product = arith.muli %x, %seven : i32
  %is = arith.cmpi eq, %product, %ten : i32
  %at = arith.index_castui %is : i1 to index
  %table = memref.get_global @table : memref<2xi32>
  %r = memref.load %table[%at] : memref<2xi32>
  return %r : i32
}";
    let report = edited(source, "[1, 2]", "[1, 3]");
    assert_eq!((proved_functions(&report), proved_steps(&report)), (vec![], vec![]));
}

#[test]
fn an_elided_constant_stands_in_the_way() {
    let weights = "  %w = arith.constant dense_resource<__elided__> : tensor<4xi32>\n";
    let report = across(&function("f", &format!("{weights}{DOUBLE}")), &function("f", &format!("{weights}{SHIFT}")));
    assert_eq!((proved_functions(&report), proved_steps(&report)), (vec![], vec![]));
}

#[test]
fn a_proof_checks_a_change_that_no_input_reaches() {
    let guarded = |op: &str| {
        let branch = format!(
            "%0 = scf.if %is -> i32 {{\n%1 = {op} : i32\nscf.yield %1 : i32\n}} else {{\nscf.yield %arg0 : i32\n}}"
        );
        function("f", &RARELY_WRONG.replace("%0 = arith.select %is, %ten, %sum : i32", &branch))
    };
    let log = pair(&guarded("arith.addi %ten, %arg0"), &guarded("arith.addi %arg0, %ten"));
    let tests_only = without_proofs("");
    assert_eq!(
        gaps(&api::explain(&log, &tests_only).unwrap()),
        [(2, "no input that was tried reaches the ops that changed")]
    );
    assert_proved(&explained(&log), "proved for every input");
}

#[test]
fn running_out_of_budget_is_tested_and_spares_the_other_functions() {
    let divides = "%c = arith.constant 3 : i64\n%p = arith.remui %a, %c : i64\n%q = arith.remui %b, %c : i64\n\
                   %s = arith.addi %p, %q : i64\n%r = arith.remui %s, %c : i64";
    let direct = "%c = arith.constant 3 : i65\n%p = arith.extui %a : i64 to i65\n%q = arith.extui %b : i64 to i65\n\
                  %s = arith.addi %p, %q : i65\n%m = arith.remui %s, %c : i65\n%r = arith.trunci %m : i65 to i64";
    let hard = |body| format!("func.func @hard(%a: i64, %b: i64) -> i64 {{\n{body}\nreturn %r : i64\n}}\n");
    let module = |hard: String, easy| format!("module {{\n{hard}{}\n}}", function("easy", easy));
    let mut little = settings("");
    little.fuel = Some(4_000_000);
    let report = api::explain(&pair(&module(hard(divides), DOUBLE), &module(hard(direct), SHIFT)), &little).unwrap();
    assert_agrees(&report);
    assert_eq!((proved_functions(&report), proved_steps(&report)), (vec!["easy"], vec![]));
    let message = &functions(&report)[0].message;
    assert!(message.contains("; tested, not proved, as ") && message.ends_with("budget ran out"), "{message}");
    assert_only_tested(&api::explain(&pair(&hard(divides), &hard(direct)), &little).unwrap());
}
