//! Functions whose inputs are tried in full.

use super::claims::{assert_only_tested, assert_proved, functions};
use crate::support::{across, assert_breaks};

/// A function of `%x` that returns `%r`.
fn unary(ty: &str, body: &str) -> String {
    format!("func.func @f(%x: {ty}) -> {ty} {{\n{}\nreturn %r : {ty}\n}}", body.replace('$', ty))
}

const DOUBLES: &str = "%two = arith.constant 2.0 : $\n%r = arith.mulf %x, %two : $";
const ADDS_ITSELF: &str = "%r = arith.addf %x, %x : $";

#[test]
fn a_float_identity_is_proved_for_a_small_type_and_tested_for_a_large_one() {
    let doubling = |ty| across(&unary(ty, DOUBLES), &unary(ty, ADDS_ITSELF));
    assert_proved(&doubling("f8E5M2"), "proved by trying all 256 inputs");
    let large = doubling("f32");
    assert_only_tested(&large);
    assert_eq!(functions(&large)[0].why_not_proved, None);
}

#[test]
fn the_one_float_that_differs_is_found() {
    let after = "%bits = arith.bitcast %x : f16 to i16\n%odd = arith.constant 37 : i16\n\
                 %hash = arith.muli %bits, %odd : i16\n%rare = arith.constant 11137 : i16\n\
                 %is = arith.cmpi eq, %hash, %rare : i16\n%sum = arith.addf %x, %x : f16\n\
                 %r = arith.select %is, %x, %sum : f16";
    assert_breaks(&across(&unary("f16", DOUBLES), &unary("f16", after)), 2, "@f(1.794100e-05 : f16)");
}

#[test]
fn a_loop_without_a_constant_bound_is_proved() {
    let counts = "%zero = arith.constant 0 : $\n%one = arith.constant 1 : $\n\
                  %r = scf.for %i = %zero to %x step %one iter_args(%n = %zero) -> $ : $ {\n\
                  %next = arith.addi %n, %one : $\nscf.yield %next : $\n}";
    let closed = "%zero = arith.constant 0 : $\n%r = arith.maxsi %x, %zero : $";
    assert_proved(&across(&unary("i8", counts), &unary("i8", closed)), "proved by trying all 256 inputs");
}

#[test]
fn poison_is_among_the_inputs() {
    let function = |body: &str| format!("func.func @f(%c: i1, %x: f8E5M2) -> i1 {{\n{body}\nreturn %r : i1\n}}");
    let before =
        "%is = arith.cmpf uno, %x, %x : f8E5M2\n%no = arith.constant false\n%r = arith.select %c, %is, %no : i1";
    let after = "%is = arith.cmpf une, %x, %x : f8E5M2\n%r = arith.andi %c, %is : i1";
    assert_breaks(&across(&function(before), &function(after)), 2, "@f(false, #ub.poison)");
}

#[test]
fn a_later_state_may_drop_a_choice_but_not_add_one() {
    let ty = "f8E5M2";
    let loose = ADDS_ITSELF.replace(" :", " fastmath<nsz> :");
    assert_proved(&across(&unary(ty, &loose), &unary(ty, DOUBLES)), "proved by trying all 256 inputs");
    let report = across(&unary(ty, DOUBLES), &unary(ty, &loose));
    assert_only_tested(&report);
    assert_eq!(
        functions(&report)[0].why_not_proved.as_deref(),
        Some("its ops may now choose results that they could not")
    );
}

#[test]
fn agreement_within_the_leeway_of_an_unknown_pass_is_no_proof() {
    let ty = "f8E4M3FN";
    let stepwise = "%c = arith.constant 0.375 : $\n%s = arith.addf %x, %c : $\n%r = arith.addf %s, %c : $";
    let at_once = "%c = arith.constant 0.75 : $\n%r = arith.addf %x, %c : $";
    assert_only_tested(&across(&unary(ty, stepwise), &unary(ty, at_once)));
}

#[test]
fn frozen_poison_is_not_the_zero_that_a_run_gives() {
    let function = |body: &str| format!("func.func @f() -> i8 {{\n{body}\nreturn %r : i8\n}}");
    let frozen = "%p = llvm.mlir.poison : i8\n%r = llvm.freeze %p : i8";
    assert_only_tested(&across(&function("%r = arith.constant 0 : i8"), &function(frozen)));
}

#[test]
fn a_function_without_arguments_is_proved_unless_it_reads_a_global() {
    let folded = "func.func @f() -> f32 {\n%r = arith.constant 2.0 : f32\nreturn %r : f32\n}";
    let global = |kind: &str| format!("memref.global {kind} @g : memref<f32> = dense<2.0>\n");
    let loads = "func.func @f() -> f32 {\n%g = memref.get_global @g : memref<f32>\n\
                 %r = memref.load %g[] : memref<f32>\nreturn %r : f32\n}";
    let folding = |kind| across(&(global(kind) + loads), &(global(kind) + folded));
    assert_proved(&folding("\"private\" constant"), "proved by running it, as it has only one input");
    assert_only_tested(&folding("\"private\""));
}
