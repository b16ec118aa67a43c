//! Which messages in a log mean that the compiler failed or died.

use crease_core::api::{BreakKind, Verdict};

use crate::support::{DOUBLE, breaks, explained, function, gaps, log};

const UNNAMED: &str = "a pass that the log does not name";

fn stack_dump(command: &str) -> String {
    format!("PLEASE submit a bug report.\nStack dump:\n0.\tProgram arguments: {command}\n #0 0x1 main\n")
}

/// A complete log of one pass, which these lines follow.
fn after_a_pass(lines: &str) -> String {
    let ir = function("f", DOUBLE);
    log(&[("Before A (a)", &ir), ("After A (a)", &ir)]) + lines
}

#[test]
fn a_death_after_the_last_dump_is_a_step_of_its_own() {
    let deaths =
        [&stack_dump("my-opt a.mlir"), "LLVM ERROR: out of ideas\n", "Segmentation fault (core dumped)\n", "Killed\n"];
    for death in deaths {
        let report = explained(&after_a_pass(death));
        let [one] = &report.breaks[..] else { panic!("{report:?}") };
        assert_eq!((report.verdict, one.step, one.kind, &*one.rule), (Verdict::Broken, 3, BreakKind::Crash, UNNAMED));
        assert!(one.message.contains("The log does not tell in which pass"), "{}", one.message);
    }
}

#[test]
fn a_death_in_the_first_pass_needs_no_dump() {
    let report = explained(&format!("my-opt: a.cpp:3: Assertion `ok' failed.\n{}", stack_dump("my-opt a.mlir")));
    assert_eq!(breaks(&report), [(1, "crash", None)]);
    assert!(report.breaks[0].message.contains("Assertion `ok' failed"));
}

#[test]
fn a_death_between_dumps_is_a_break_too() {
    assert_eq!(breaks(&explained(&after_a_pass(&(stack_dump("my-opt") + &after_a_pass(""))))), [(3, "crash", None)]);
}

#[test]
fn an_error_after_the_last_dump_is_a_break_of_the_pass_that_it_names() {
    let error = "a.mlir:1:1: error: Failures have been detected while processing an MLIR pass pipeline\n";
    let note =
        "a.mlir:1:1: note: Pipeline failed while executing [`Inliner` on 'builtin.module' operation]: see a.mlir\n";
    for (lines, pass) in [(error.to_string(), UNNAMED), (format!("{error}{note}"), "Inliner")] {
        let report = explained(&after_a_pass(&lines));
        assert_eq!((breaks(&report), &*report.breaks[0].rule), (vec![(3, "pass-failed", None)], pass));
    }
    assert_eq!(explained(&after_a_pass("model.py:3:1: error: 'acme.op' op is unhappy\n")).verdict, Verdict::Broken);
}

#[test]
fn remarks_warnings_and_other_programs_do_not_count() {
    let note = "a.mlir:3:8: note: see current operation: %0 = arith.addi %arg0, %arg0 : i32\n";
    for lines in [
        format!("a.mlir:3:8: remark: no error: fine\n{note}"),
        format!("a.mlir:3:8: warning: odd\n{note}"),
        "main.c:9:1: error: expected ';'\n".into(),
        "clang: error: linker command failed\n".into(),
        "a.mlir:3:11: error: CHECK: expected string not found in input\n".into(),
        stack_dump("/usr/bin/llc-22 a.ll"),
    ] {
        assert_eq!(explained(&after_a_pass(&lines)).verdict, Verdict::Ok, "{lines}");
        assert_eq!(breaks(&explained(&(log(&[("Before A", &function("f", DOUBLE))]) + &lines))), [], "{lines}");
        assert_eq!(explained(&lines).verdict, Verdict::InvalidInput, "{lines}");
    }
}

#[test]
fn an_error_of_unknown_origin_is_no_all_clear() {
    let report = explained(&after_a_pass("error: it went wrong\n"));
    assert_eq!(gaps(&report), [(2, "the log does not tell whose failure this is: error: it went wrong")]);
}
