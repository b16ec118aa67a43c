//! With no passes given, `explain` follows the RUN lines.

use serde_json::json;

use crate::support::{ADDS_ZERO, BREAKS, INVALID, crease, json_of};

fn script(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("// {line}\n")).collect()
}

/// The pipelines that are run.
fn followed(lines: &[&str]) -> Vec<String> {
    let (_, report) = json_of(&["explain"], &(script(lines) + ADDS_ZERO));
    report["runs"].as_array().into_iter().flatten().map(|run| run["pipeline"].as_str().unwrap().into()).collect()
}

#[test]
fn a_command_gives_its_passes() {
    for (command, pipeline) in [
        ("mlir-opt %s -cse --sccp | FileCheck %s --check-prefix=A -dump-input=always", "cse,sccp"),
        ("not --crash env A=1 /bin/iree-opt --cse %s 2>&1 | FileCheck %s", "cse"),
        ("mlir-opt-22 < %s -cse -o /dev/null", "cse"),
        ("cat %s | triton-opt -cse - > %t", "cse"),
        ("%if linux %{ mlir-opt %s -cse %}", "cse"),
        ("crease opt --cse %s", "cse"),
        ("mlir-opt %s -canonicalize=\"top-down=0 max-iterations=2\"", "canonicalize{top-down=0 max-iterations=2}"),
        ("mlir-opt %s '-canonicalize=top-down=0'", "canonicalize{top-down=0}"),
        ("mlir-opt %s -pass-pipeline 'builtin.module(func.func(cse, sccp))'", "func.func(cse,sccp)"),
        ("iree-opt --iree-target=x --pass-pipeline=\"builtin.module(cse)\" %s", "cse"),
        ("mlir-opt %s -mlir-print-ir-after cse -verify-each=0 -allow-unregistered-dialect -debug-only=x -cse", "cse"),
        ("mlir-opt %s -cse | mlir-opt | mlir-opt -sccp | mlir-runner -e main -O3 | FileCheck %s", "cse,sccp"),
        ("mlir-opt %s -cse -o %t && mlir-opt %t -sccp; FileCheck %s < %t", "cse,sccp"),
        ("mlir-opt %s | mlir-opt | FileCheck %s", ""),
    ] {
        assert_eq!(followed(&[&format!("RUN: {command}")]), [pipeline], "{command}");
    }
    assert_eq!(followed(&["RUN: mlir-translate -mlir-to-llvmir %s | FileCheck %s"]), [""; 0]);
}

#[test]
fn lines_continue_and_definitions_are_expanded() {
    let continued = ["RUN: mlir-opt %s -pass-pipeline='builtin.module( \\", "RUN:   cse)' \\", "RUN: | FileCheck %s"];
    assert_eq!(followed(&continued), ["cse"]);
    let defined = [
        "DEFINE: %{pass} = -cse",
        "DEFINE: %{run} = mlir-opt %s \\",
        "DEFINE:   %{pass}",
        "RUN: %{run}",
        "REDEFINE: %{pass} = -sccp",
        "RUN: %{run}",
    ];
    assert_eq!(followed(&defined), ["cse", "sccp"]);
}

#[test]
fn each_run_line_starts_from_the_input_and_its_steps_count_on() {
    let lines = [
        "RUN: mlir-opt %s | FileCheck %s",
        "RUN: mlir-opt %s -cse",
        "RUN: mlir-opt %s -canonicalize",
        "RUN: mlir-opt %s -canonicalize -mlir-print-op-generic",
        "RUN: mlir-opt %s -canonicalize=top-down=0",
    ];
    let source = script(&lines) + BREAKS;
    let (status, report) = json_of(&["explain"], &source);
    let steps: Vec<_> = report["breaks"].as_array().unwrap().iter().map(|one| &one["step"]).collect();
    assert_eq!((status, steps, &report["ops"]), (3, vec![&json!(1), &json!(2)], &json!(4)));
    let told = crease(&["explain"], &source).stdout;
    assert!(told.starts_with("Passes from the RUN line at line 2: cse\nPasses from the RUN line at line 3: canon"));
    assert!(told.contains("\nStep 2 for the RUN line at line 5: fold(arith.xori)"), "{told}");
    assert_eq!(json_of(&["explain"], &(script(&lines) + INVALID)).1["diagnostics"].as_array().unwrap().len(), 1);
}

#[test]
fn passes_that_are_given_go_before_the_run_lines() {
    let source = script(&["RUN: mlir-opt %s -canonicalize -inline"]) + BREAKS;
    assert_eq!(crease(&["explain", "--cse"], source).stdout, "No break in 0 steps.\n");
}

#[test]
fn run_and_reduce_follow_them_too() {
    let reduced = crease(&["reduce"], script(&["RUN: mlir-opt %s -canonicalize"]) + BREAKS);
    assert!(reduced.status == Some(0) && reduced.stdout.contains("arith.xori"), "{}", reduced.stderr);
    let source = script(&["RUN: mlir-opt %s -canonicalize", "RUN: mlir-opt %s -canonicalize -cse"]) + ADDS_ZERO;
    assert_eq!(crease(&["run", "--step=4", "--arg=7 : i32"], source).stdout, "7 : i32\n");
}

#[test]
fn the_input_is_split_as_the_run_line_says() {
    let status = |flags: &str, ir: &str| json_of(&["explain"], &format!("// RUN: mlir-opt %s {flags}\n{ir}")).0;
    let marked = format!("{ADDS_ZERO}// =====\n{BREAKS}");
    assert_eq!(status("-canonicalize -split-input-file=\"// \"\"=====\"", &marked), 3);
    assert_eq!(status("-canonicalize -split-input-file", &format!("{marked}func.func private @h()")), 1);
    let calls = format!("{ADDS_ZERO}// -----\nfunc.func @h(%a: i32) {{\n  call @f(%a) : (i32) -> i32\n  return\n}}\n");
    assert_eq!(status("-cse", &calls), 0);
    assert_eq!(status("-cse -split-input-file='// ====='", &calls), 0);
    assert_eq!(status("-cse -split-input-file", &calls), 1);
}

#[test]
fn a_part_may_be_invalid_only_if_the_test_expects_it() {
    let expected = format!("// expected-error @+1 {{{{returns}}}}\n{INVALID}");
    let explain = |command: &str, parts: &[&str]| {
        crease(&["explain"], format!("// RUN: {command} %s -split-input-file\n{}", parts.join("// -----\n")))
    };
    let verifying = "mlir-opt -canonicalize -verify-diagnostics";
    let ran = explain(verifying, &[&expected, ADDS_ZERO]);
    assert_eq!((ran.status, &*ran.stderr), (Some(0), ""));
    assert!(ran.stdout.contains("No break in 2 steps.") && ran.stdout.contains("expects, 1 part had an error."));
    assert_eq!(explain(verifying, &[&expected, BREAKS]).status, Some(3));
    assert_eq!(explain(verifying, &[&expected, INVALID]).status, Some(1));
    assert_eq!(explain("mlir-opt -canonicalize", &[&expected, ADDS_ZERO]).status, Some(1));
    assert_eq!(explain("mlir-opt -verify-diagnostics", &[&expected]).status, Some(0));
    assert_eq!(explain("not mlir-opt -cse", &[INVALID]).status, Some(0));
    assert_eq!(explain("not mlir-opt -canonicalize", &[BREAKS]).status, Some(3));
}

#[test]
fn a_run_line_that_is_not_followed_leaves_the_verdict_open() {
    let lines = script(&["RUN: mlir-opt %s -canonicalize", "RUN: my-opt %s -inline"]);
    let (status, report) = json_of(&["explain"], &format!("{lines}{ADDS_ZERO}"));
    assert_eq!((status, &report["steps"], &report["unchecked"][0]["step"]), (4, &json!(2), &json!(0)));
    assert!(report["unchecked"][0]["reason"].as_str().unwrap().contains("`crease bisect -- my-opt --inline -`"));
    assert_eq!(json_of(&["explain"], &format!("{lines}{BREAKS}")).0, 3);
}

#[test]
fn a_script_without_bounds_is_refused() {
    let doubling = (1..40).map(|n| format!("// DEFINE: %{{a{n}}} = %{{a{0}}} %{{a{0}}}\n", n - 1)).collect::<String>();
    let piped = format!("// RUN: mlir-opt %s{}\n", " | mlir-opt -cse".repeat(100));
    for lines in [doubling + "// RUN: mlir-opt %s %{a39}\n", piped, "// RUN: mlir-opt %s -cse\n".repeat(5000)] {
        let ran = crease(&["explain"], lines + ADDS_ZERO);
        assert!(ran.status == Some(2) && ran.stderr.contains("too many or too long"), "{}", ran.stderr);
    }
}
