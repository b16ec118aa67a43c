//! Calls of functions without a body and failed assertions are part of what a function does.
//! `tests/signatures/record tests/events` writes the logs that are read here.

use crease_core::api::{Report, Verdict};

use crate::support::{
    across, assert_agrees, assert_breaks, assert_no_suspect, crease, edited, explained, log, recorded_states, through,
};

const CALLS: &str = r#"func.func private @g(i32) -> i32
func.func private @h(i32) -> i32
func.func @f(%x: i32, %y: i32) -> i32 {
  %a = call @g(%x) : (i32) -> i32
  %b = call @h(%y) : (i32) -> i32
  %r = arith.subi %a, %b : i32
  return %r : i32
}"#;

/// The same text with the line that starts so moved below the next.
fn sunk(ir: &str, start: &str) -> String {
    let mut lines: Vec<_> = ir.lines().collect();
    let position = lines.iter().position(|line| line.trim_start().starts_with(start)).unwrap();
    lines.swap(position, position + 1);
    lines.join("\n")
}

fn touched(declaration: &str, body: &str) -> String {
    format!("func.func private @touch{declaration}\nfunc.func @f(%m: memref<i32>, %x: i32) -> i32 {{\n{body}\n}}")
}

const TOUCH: &str = "call @touch(%m) : (memref<i32>) -> ()";
const LOAD: &str = "%r = memref.load %m[] : memref<i32>";
const STORE: &str = "memref.store %x, %m[] : memref<i32>";

#[test]
fn calls_are_compared_in_order_with_their_arguments_and_results() {
    assert_agrees(&edited(
        CALLS,
        "%r = arith.subi %a, %b : i32",
        "%r = arith.subi %a, %b : i32\n%s = arith.xori %a, %b : i32",
    ));
    assert_breaks(&edited(CALLS, "@h(%y)", "@h(%x)"), 2, "argument 0 of the call of @h (event 2) was");
    assert_breaks(&edited(CALLS, "subi %a, %b", "subi %b, %a"), 2, "result 0 was");
    assert_breaks(&across(CALLS, &sunk(CALLS, "%a =")), 2, "event 1 was @g(");
    let twice = CALLS.replace("@h(%y)", "@g(%x)");
    assert_breaks(
        &edited(&twice, "%b = call @g(%x) : (i32) -> i32", "%b = arith.ori %a, %a : i32"),
        2,
        "is now absent",
    );
    assert_breaks(&edited(CALLS, "  return", "%c = call @g(%x) : (i32) -> i32\nreturn"), 2, "is a new event");
}

#[test]
fn a_log_without_a_module_finds_the_callees_in_their_own_dumps() {
    let [first, second, caller] = CALLS.splitn(3, '\n').collect::<Vec<_>>()[..] else { unreachable!() };
    let with = |later: &str| {
        let dumps =
            [first, first, caller, later, second, second].into_iter().zip(["Before A (a)", "After A (a)"].repeat(3));
        explained(&log(&dumps.map(|(ir, title)| (title, ir)).collect::<Vec<_>>()))
    };
    assert_breaks(&with(&sunk(caller, "%a =")), 4, "event 1 was @g(");
    assert_agrees(&with(&caller.replace("%a, %b : i32", "%a, %b {tag} : i32")));
}

#[test]
fn a_call_keeps_its_place_among_the_prints() {
    let printing = CALLS.replace("  %b =", "vector.print %x : i32\n%b =");
    assert_breaks(
        &across(&printing, &sunk(&printing, "vector.print")),
        2,
        "after printed line 1, but now after line 0",
    );
}

#[test]
fn a_callee_reads_and_writes_what_it_is_given_unless_it_promises_not_to() {
    let moved = |declaration, first: &str, second: &str, result| {
        let ir = touched(declaration, &format!("{first}\n{second}\nreturn {result} : i32"));
        across(&ir, &sunk(&ir, first))
    };
    assert_breaks(&moved("(memref<i32>)", STORE, TOUCH, "%x"), 2, "argument 0 of the call of @touch");
    assert_breaks(&moved("(memref<i32>)", TOUCH, LOAD, "%r"), 2, "result 0");
    for read_only in [r#"(memref<i32> {bufferization.access = "read"})"#, "(memref<i32>) attributes {llvm.readonly}"] {
        assert_agrees(&moved(read_only, TOUCH, LOAD, "%r"));
    }
    assert_breaks(
        &moved(r#"(memref<i32> {bufferization.access = "read"})"#, STORE, TOUCH, "%x"),
        2,
        "the call of @touch",
    );
    assert_agrees(&moved(r#"(memref<i32> {bufferization.access = "none"})"#, STORE, TOUCH, "%x"));
}

#[test]
fn a_pure_call_may_be_merged_or_dropped_but_its_result_follows_its_arguments() {
    let pure = r#"llvm.func @g(i32) -> i32 attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none,
  inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>}
llvm.func @f(%x: i32, %y: i32) -> i32 {
  %a = llvm.call @g(%x) : (i32) -> i32
  %b = llvm.call @g(%x) : (i32) -> i32
  %unused = llvm.call @g(%y) : (i32) -> i32
  %r = llvm.add %a, %b : i32
  llvm.return %r : i32
}"#;
    assert_agrees(&edited(pure, "%b = llvm.call @g(%x) : (i32) -> i32", "%b = llvm.or %a, %a : i32"));
    assert_agrees(&edited(pure, "%unused = llvm.call @g(%y) : (i32) -> i32", ""));
    assert_breaks(&edited(pure, "%b = llvm.call @g(%x)", "%b = llvm.call @g(%y)"), 2, "result 0");
}

#[test]
fn an_argument_that_is_rounded_otherwise_leaves_the_made_up_results_alone() {
    for attributes in ["", "attributes {llvm.readnone}"] {
        let sum = format!(
            "func.func private @g(f32) -> i32 {attributes}
func.func @f(%x: f32, %y: f32, %z: f32) -> i32 {{
  %s = arith.addf %x, %y : f32
  %t = arith.addf %s, %z : f32
  %r = call @g(%t) : (f32) -> i32
  return %r : i32
}}"
        );
        assert_agrees(&across(&sum, &sum.replace("%x, %y : f32", "%z, %y : f32").replace("%s, %z", "%s, %x")));
        assert_eq!(edited(&sum, "addf %s, %z", "subf %s, %z").verdict, Verdict::Broken);
    }
}

#[test]
fn the_calls_of_a_parallel_loop_may_come_in_any_order_but_must_all_be_made() {
    let looping = |head: &str, index: &str| {
        format!(
            "func.func private @g(i32) -> i32
func.func private @log(i32)
func.func @f(%m: memref<4xi32>) {{
  {head} {{
    %x = affine.load %m[{index}] : memref<4xi32>
    %y = func.call @g(%x) : (i32) -> i32
    func.call @log(%y) : (i32) -> ()
    affine.store %y, %m[{index}] : memref<4xi32>
  }}
  return
}}"
        )
    };
    let parallel = looping("affine.parallel (%i) = (0) to (4)", "%i");
    let backwards = looping("affine.for %i = 0 to 4", "3 - %i");
    assert_agrees(&across(&parallel, &backwards));
    assert_breaks(&across(&looping("affine.for %i = 0 to 4", "%i"), &backwards), 2, "the call of @g (event 1)");
    assert_breaks(&edited(&parallel, "@log(%y)", "@log(%x)"), 2, "the call of @log");
    assert_breaks(&edited(&parallel, "func.call @log(%y) : (i32) -> ()", ""), 2, "@log had 4 calls, but now has 0");
    let again = "%z = func.call @g(%x) : (i32) -> i32\naffine.store %z";
    assert_no_suspect(&edited(&parallel, "affine.store %y", again), "more or less often");
}

#[test]
fn a_function_without_arguments_is_given_many_results() {
    let clamped = "func.func private @next() -> i32
func.func @f() -> i32 {
  %x = call @next() : () -> i32
  %c = arith.constant 100 : i32
  %r = arith.minsi %x, %c : i32
  return %r : i32
}";
    let report = edited(clamped, "minsi", "minui");
    assert_breaks(&report, 2, "result 0");
    let report = edited(clamped, "return %r", "return %x");
    assert!(report.breaks[0].difference.as_ref().unwrap().input.variant > 0, "{report:?}");
}

fn miscompiled(state: &str) -> String {
    let wrong =
        ["arith.subf", "llvm.fsub", "arith.subi", "llvm.sub "].into_iter().find(|name| state.contains(name)).unwrap();
    state.replacen(wrong, &wrong.replace("sub", "add"), 1)
}

#[test]
fn a_call_is_the_same_event_at_every_level() {
    for name in ["events/calls", "events/bare-pointers"] {
        let states = recorded_states(name);
        assert_agrees(&through(&states));
        for at in 1..states.len() {
            let report = through(&[states[0].clone(), miscompiled(&states[at])]);
            assert_breaks(
                &report,
                2,
                if name.ends_with("calls") { "result 0" } else { "argument 0 of the call of @next" },
            );
        }
    }
}

#[test]
fn a_buffer_that_bufferization_did_not_copy_is_written_by_the_callee() {
    let states = recorded_states("events/calls");
    let in_place = states[1].replace("call @touch(%cast_0)", "call @touch(%arg0)");
    assert_breaks(&through(&[&states[0], &in_place]), 2, "result 0");
}

#[test]
fn a_log_that_starts_at_llvm_compares_what_pointers_reach() {
    let nested = "llvm.func @show(!llvm.ptr)
llvm.func @f(%x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %cell = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %box = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %x, %cell : i32, !llvm.ptr
  llvm.store %cell, %box : !llvm.ptr, !llvm.ptr
  llvm.call @show(%box) : (!llvm.ptr) -> ()
  llvm.return
}";
    assert_agrees(&across(nested, &sunk(nested, "%cell =")));
    assert_breaks(&edited(nested, "store %x", "store %y"), 2, "argument 0 of the call of @show");
}

#[test]
fn a_call_that_takes_the_place_of_an_op_or_gains_a_body_is_not_judged() {
    let inlined = CALLS
        .replace("func.func private @h(i32) -> i32\n", "")
        .replace("call @h(%y) : (i32) -> i32", "arith.muli %y, %y : i32");
    let report = across(&inlined, CALLS);
    assert_no_suspect(&report, "only one of the two states calls @h");
    let report = edited(CALLS, "@h(i32) -> i32", "@h(%x: i32) -> i32 { return %x : i32 }");
    assert_no_suspect(&report, "only one of the two states calls @h");
    let report = across(CALLS, &inlined);
    assert!(report.breaks.is_empty() && report.unchecked[0].suspect, "{report:?}");
}

#[test]
fn a_global_that_is_defined_elsewhere_holds_seeded_values() {
    let read = "memref.global @table : memref<2xi32>
func.func @f() -> i32 {
  %table = memref.get_global @table : memref<2xi32>
  %r = affine.load %table[0] : memref<2xi32>
  return %r : i32
}";
    assert_agrees(&edited(read, "%table[0]", "%table[2 - 2] {tag}"));
    assert_breaks(&edited(read, "%table[0]", "%table[1]"), 2, "result 0");
}

const GUARDED: &str = r#"func.func @f(%x: i32, %y: i32) -> i32 {
  %bad = arith.constant 12345 : i32
  %d = arith.subi %y, %bad : i32
  %ok = arith.cmpi ne, %y, %bad : i32
  cf.assert %ok, "no divisor"
  %r = arith.divui %x, %d : i32
  return %r : i32
}"#;

fn without_assertion(ir: &str) -> Report {
    edited(ir, r#"cf.assert %ok, "no divisor""#, "")
}

#[test]
fn an_assertion_that_few_inputs_fail_must_be_kept() {
    assert_breaks(&without_assertion(&GUARDED.replace("divui", "addi")), 2, "an assertion failed, but now none does");
    assert_breaks(&without_assertion(GUARDED), 2, "an assertion failed, but now 'arith.divui' faults");
    assert_breaks(
        &across(GUARDED, &sunk(GUARDED, "cf.assert")),
        2,
        "an assertion failed, but now 'arith.divui' faults",
    );
}

#[test]
fn a_function_that_always_aborts_must_still_do_so() {
    let failing = "func.func @f() {\n%ok = arith.constant false\ncf.assert %ok, \"no divisor\"\nreturn\n}";
    assert_breaks(&without_assertion(failing), 2, "an assertion failed, but now none does");
    assert_agrees(&edited(failing, "arith.constant false", "llvm.mlir.constant(false) : i1"));
}

#[test]
fn a_run_says_what_it_made_up() {
    let ran = crease(&["run", "-", "--entry", "f", "--arg", "3", "--arg", "4"], CALLS);
    let lines: Vec<_> = ran.stdout.lines().collect();
    assert_eq!(lines[..2], ["// made up: the effects of @g(3 : i32)", "// made up: the effects of @h(4 : i32)"]);
    assert!(ran.status == Some(0) && lines.len() == 3 && lines[2].ends_with(" : i32"), "{}", ran.stdout);
}
