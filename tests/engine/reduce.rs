//! `crease reduce`.

use crease_core::api::{self, Report};

use crate::support::{crease, example, repository, settings};

fn reduced(source: &str) -> (String, Report) {
    let ran = crease(&["reduce", "--canonicalize"], source);
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    let report = api::explain(&ran.stdout, &settings("canonicalize")).unwrap();
    (ran.stdout, report)
}

/// `length` ops that lead from `%{name}0` to `%{name}{length}`.
fn chain(name: &str, length: usize, ty: &str) -> String {
    let link = |index: usize| {
        format!("  %{name}{} = arith.{} %{name}{index}, %{name}0 : {ty}\n", index + 1, ["muli", "shli"][index % 2])
    };
    (0..length).map(link).collect()
}

#[test]
fn a_defect_in_two_thousand_ops_reduces_to_a_handful() {
    let ty = "tensor<?xi32>";
    let source = format!(
        "func.func @other(%w0: i32) -> i32 {{\n{}  return %w600 : i32\n}}
func.func @f(%u0: {ty}, %c: i1) -> {ty} {{\n{}
  %v0 = scf.if %c -> {ty} {{
    %x = arith.xori %u700, %u700 {{note = \"unrelated\"}} : {ty}
    scf.yield %x : {ty}
  }} else {{
    %y = arith.muli %u0, %u1 : {ty}
    scf.yield %y : {ty}
  }}\n{}  return %v700 : {ty}\n}}",
        chain("w", 600, "i32"),
        chain("u", 700, ty),
        chain("v", 700, ty)
    );
    let (text, report) = reduced(&source);
    assert_eq!((report.ops, &*report.breaks[0].rule), (4, "fold(arith.xori)"), "{text}");
    assert!(!text.contains("unrelated"), "{text}");
}

#[test]
fn a_wrong_result_stays_wrong_as_the_input_shrinks() {
    let source = std::fs::read_to_string(repository().join("tests/defects/for-i8-trip-count-overflow.mlir")).unwrap();
    let (before, (text, after)) = (api::explain(&source, &settings("canonicalize")).unwrap(), reduced(&source));
    assert!(after.ops < before.ops, "{text}");
    assert_eq!((after.breaks[0].kind, &after.breaks[0].rule), (before.breaks[0].kind, &before.breaks[0].rule));
}

#[test]
fn the_result_comes_as_a_lit_test_or_a_report() {
    let export = |format| crease(&["reduce", "--canonicalize", "--format", format], example("10-zero-tile")).stdout;
    let command = "mlir-opt --pass-pipeline='builtin.module(canonicalize)'";
    assert!(export("lit").starts_with(&format!("// RUN: {command} %s | mlir-opt")));
    assert_eq!(crease(&["explain", "--canonicalize"], export("lit")).status, Some(3));
    assert!(export("markdown").contains(&format!("```sh\n{command} input.mlir\n```")));
    assert_eq!(crease(&["explain", "--canonicalize"], export("markdown")).status, Some(3));
}

#[test]
fn an_input_without_a_break_is_refused() {
    let ran = crease(&["reduce", "--canonicalize"], "func.func @f() { return }");
    assert!(ran.status == Some(1) && ran.stderr.contains("nothing to reduce"), "{}", ran.stderr);
}

fn export(flags: &[&str], source: &str) -> String {
    let ran = crease(&[&["reduce", "--format=lit"], flags].concat(), source);
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    ran.stdout
}

/// What the stand-in for mlir-opt says to the first command of a lit test.
fn complaint_of_opt(test: &str) -> String {
    let line = test.strip_prefix("// RUN: mlir-opt ").and_then(|rest| rest.split_once(" %s")).expect(test).0;
    let flags = shlex::split(line).unwrap();
    let ran = crease(&["opt"].into_iter().chain(flags.iter().map(String::as_str)).collect::<Vec<_>>(), test);
    assert_eq!(ran.status, Some(1), "{test}");
    ran.stderr
}

#[test]
fn the_test_of_a_lost_conformance_validates_the_result() {
    let target = "--tosa-attach-target=level=8k profiles=pro_fp extensions=controlflow";
    let healing = example("24-lost-conformance").replace("func.func", "func.func private");
    for source in [example("24-lost-conformance"), healing] {
        let test = export(&[target, "--canonicalize", "--symbol-dce"], &source);
        assert!(test.contains("canonicalize,tosa-validate{strict-op-spec-alignment})'"), "{test}");
        assert!(complaint_of_opt(&test).contains("uses a value from outside"));
    }
}

#[test]
fn the_test_of_a_healed_break_stops_before_the_healing() {
    let source = "func.func @f(%m: memref<9xindex>) {
  affine.for %i = 0 to 9 {
    %r = affine.min affine_map<()[s0] -> (s0 + 1)>()[%i]
    affine.store %r, %m[%i] : memref<9xindex>
  }
  return
}";
    let test = export(&["--canonicalize"], source);
    assert!(test.contains("max-num-rewrites=") && complaint_of_opt(&test).contains("cannot be a symbol"), "{test}");
}

#[test]
fn an_input_that_is_valid_only_under_a_guard_is_not_given_to_mlir_opt() {
    let test = export(&["--fix=nonlocal-verifiers", "--canonicalize"], &example("11-constant-zero-tile"));
    assert!(test.starts_with("// RUN: crease explain") && test.contains(" --fix=nonlocal-verifiers %s"), "{test}");
    assert!(test.contains("mlir-opt 22 may refuse this input"), "{test}");
}
