//! The meaning check on what a program prints, and on scalable vectors.

use crease_core::api::{self, Report, Verdict};

use crate::support::{crease, log, settings};

/// Of a pass that turns one body of `@f` into another.
fn check(before: &str, after: &str) -> Report {
    let function = |body| format!("func.func @f() {{\n{body}\n  return\n}}");
    let log = log(&[("Before Shop (shop)", &function(before)), ("After Shop (shop)", &function(after))]);
    api::explain(&log, &settings("")).unwrap()
}

fn assert_differs(before: &str, after: &str, message: &str) {
    assert_eq!(Vec::from_iter(check(before, after).breaks.into_iter().map(|found| found.message)), [message]);
}

fn printing(literal: &str, ty: &str) -> String {
    format!("%c = arith.constant {literal} : {ty}\nvector.print %c : {ty}")
}

#[test]
fn another_printed_line_is_a_break() {
    let pair = |literal| printing(literal, "vector<2xi32>");
    let message = "this changes what @f() does: printed line 1 was '( 1, 2 )', but is now '( 2, 1 )'";
    assert_differs(&pair("dense<[1, 2]>"), &pair("dense<[2, 1]>"), message);
    assert_differs(&printing("1", "i8"), "", "this changes what @f() does: printed line 1 was '1', but is now absent");
}

#[test]
fn a_vector_may_be_printed_in_pieces_of_a_wider_type() {
    let pieces = "%a = arith.constant -1 : i8
%b = arith.constant 2 : i8
vector.print punctuation <open>
vector.print %a : i8 punctuation <comma>
vector.print %b : i8 punctuation <close>
vector.print";
    assert_eq!(check(&printing("dense<[-1, 2]>", "vector<2xi4>"), pieces).verdict, Verdict::Ok);
}

#[test]
fn printed_poison_may_become_any_number_but_not_the_reverse() {
    let poison = "%p = ub.poison : i32\nvector.print %p : i32";
    let refined = check(poison, &printing("7", "i32"));
    assert_eq!((refined.verdict, refined.proved_steps()), (Verdict::Ok, 1));
    assert_eq!(check(&printing("7", "i32"), poison).verdict, Verdict::Broken);
}

#[test]
fn a_parallel_loop_may_print_in_another_order() {
    let parallel = "scf.forall (%i) in (2) {\nvector.print %i : index\n}";
    let backwards = "vector.print str \"1\\n0\\n\"";
    assert_eq!(check(parallel, backwards).verdict, Verdict::Inconclusive);
    assert_eq!(check("vector.print str \"0\\n1\\n\"", backwards).verdict, Verdict::Broken);
}

#[test]
fn vscale_is_an_input_whichever_state_depends_on_it() {
    let fixed = printing("dense<3>", "vector<1xi32>");
    let scalable = printing("dense<3>", "vector<[1]xi32>");
    let start = "this changes what @f() with vscale 2 does: printed line 1";
    assert_differs(&fixed, &scalable, &format!("{start} was '( 3 )', but is now '( 3, 3 )'"));
    assert_differs(&scalable, &fixed, &format!("{start} was '( 3, 3 )', but is now '( 3 )'"));
}

#[test]
fn run_says_what_is_wrong_with_a_vscale_or_a_scalable_argument() {
    let source = "func.func @f(%v: vector<[2]xi8>) {\n  return\n}";
    let error = |vscale, argument| crease(&["run", "--vscale", vscale, "--arg", argument], source).stderr;
    assert!(error("0", "dense<1> : vector<[2]xi8>").contains("vscale must be a whole number from 1 to 1024"));
    assert!(error("2", "dense<[1, 2]> : vector<2xi8>").contains("for a vscale of 2, a value of type vector<4xi8>"));
}
