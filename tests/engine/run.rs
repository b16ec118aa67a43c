//! `crease run`. tests/run has more cases.

use crease_core::api::page::CallOutcome;

use crate::support::{Ran, ask, crease, served, settings};

pub fn run(source: &str, arguments: &[&str]) -> Ran {
    let flags = arguments.iter().flat_map(|argument| ["--arg", argument]);
    crease(&Vec::from_iter(["run", "--entry", "f", "--behavior=fixed"].into_iter().chain(flags)), source)
}

pub fn assert_gives(source: &str, arguments: &[&str], results: &[&str]) {
    let ran = run(source, arguments);
    assert_eq!((ran.status, Vec::from_iter(ran.stdout.lines())), (Some(0), results.to_vec()), "{}", ran.stderr);
}

pub fn assert_stops(source: &str, arguments: &[&str], status: i32, message: &str) {
    let ran = run(source, arguments);
    assert!(
        ran.status == Some(status) && ran.stderr.contains(message),
        "{:?}\n{}{}",
        ran.status,
        ran.stdout,
        ran.stderr
    );
}

const DIVIDE: &str = "func.func @f(%a: i8, %b: i8) -> i8 {\n  %q = arith.divsi %a, %b : i8\n  return %q : i8\n}";

#[test]
fn arguments_go_with_or_without_their_type() {
    assert_gives(DIVIDE, &["-100 : i8", "7"], &["-14 : i8"]);
    assert_gives(DIVIDE, &["#ub.poison", "7"], &["#ub.poison"]);
    assert_stops(DIVIDE, &["1 : i32", "7"], 2, "in argument 0: 1 : i32 is not a value of type i8");
    assert_stops(DIVIDE, &["1"], 2, "takes 2 arguments (i8, i8), but got 1");
}

#[test]
fn a_fault_names_the_op_and_the_values() {
    assert_stops(DIVIDE, &["5", "0"], 3, "<stdin>:2:8: error: 'arith.divsi' faults: the divisor is zero");
    assert_stops(DIVIDE, &["-128", "-1"], 3, "note: %a is -128 : i8");
}

#[test]
fn unsupported_and_out_of_fuel_are_no_faults() {
    assert_stops("func.func @f() {\n  shop.ring\n  return\n}", &[], 1, "Crease cannot run 'shop.ring'");
    assert_stops("func.func @f() {\n  shop.jump ^end\n^end:\n  return\n}", &[], 1, "Crease cannot run 'shop.jump'");
    assert_stops("func.func @f() {\n  call @f() : () -> ()\n  return\n}", &[], 1, "the run was given up");
    let huge = "func.func @f() {\n  %c = arith.constant dense<1> : tensor<1000000000000xi8>\n  return\n}";
    assert_stops(huge, &[], 1, "would hold more than");
}

#[test]
fn an_endless_loop_runs_out_of_fuel() {
    let (mut server, _) = served("func.func @f() {\n  cf.br ^again\n^again:\n  cf.br ^again\n}", settings(""));
    let ran = ask!(
        server,
        Execute {
            state: 0,
            function: "f".into(),
            arguments: vec![],
            vscale: "".into(),
            with_values: false,
            fuel: Some(1000)
        }
    );
    assert!(matches!(ran.outcome, CallOutcome::OutOfFuel(why) if why.message.ends_with("the fuel ran out")));
}

#[test]
fn a_narrow_counter_does_not_wrap() {
    let source = "func.func @f(%from: i8, %to: i8, %step: i8) -> index {
  %zero = index.constant 0
  %one = index.constant 1
  %count = scf.for %i = %from to %to step %step iter_args(%n = %zero) -> index : i8 {
    %next = index.add %n, %one
    scf.yield %next : index
  }
  return %count : index
}";
    assert_gives(source, &["-100", "100", "100"], &["2 : index"]);
    assert_gives(source, &["100", "127", "100"], &["1 : index"]);
    assert_stops(source, &["0", "9", "0"], 3, "the step must be positive, but is 0");
}

#[test]
fn branches_calls_and_while_loops_run() {
    let source = "func.func @gcd(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r:2 = scf.while (%x = %a, %y = %b) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %y, %zero : i32
    scf.condition(%more) %x, %y : i32, i32
  } do {
  ^bb0(%x: i32, %y: i32):
    %rest = arith.remui %x, %y : i32
    scf.yield %y, %rest : i32, i32
  }
  return %r#0 : i32
}
func.func @f(%a: i32, %b: i32) -> i32 {
  cf.switch %a : i32, [default: ^work, 0: ^done(%b : i32), 1: ^never]
^work:
  %callee = constant @gcd : (i32, i32) -> i32
  %g = call_indirect %callee(%a, %b) : (i32, i32) -> i32
  cf.br ^done(%g : i32)
^never:
  ub.unreachable
^done(%r: i32):
  return %r : i32
}";
    assert_gives(source, &["84", "36"], &["12 : i32"]);
    assert_gives(source, &["0", "5"], &["5 : i32"]);
    assert_stops(source, &["1", "5"], 3, "'ub.unreachable' faults");
    assert_stops(source, &["#ub.poison", "5"], 3, "'cf.switch' faults: it depends on poison");
}

#[test]
fn poison_stays_in_its_element() {
    let source = "func.func @f(%a: tensor<?xi8>) -> tensor<?xi8> {
  %r = arith.addi %a, %a overflow<nsw> : tensor<?xi8>
  return %r : tensor<?xi8>
}";
    assert_gives(source, &["dense<[1, 2]> : tensor<2xi8>"], &["dense<[2, 4]> : tensor<2xi8>"]);
    assert_gives(source, &["dense<[1, 100]> : tensor<2xi8>"], &["[2, #ub.poison] : tensor<2xi8>"]);
}
