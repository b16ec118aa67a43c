//! What reports and exports say of other releases: where a text is from, and whether trunk still has a defect.

use crease_core::api::page::{DefectEntry, Server};
use crease_core::api::{self, TrunkStatus};
use serde_json::json;

use crate::support::{ADDS_ZERO, BREAKS, across, ask, crease, example, json_of, served, settings};

fn defect(id: &str) -> DefectEntry {
    ask!(Server::default(), Catalog).defects.into_iter().find(|defect| defect.id == id).unwrap()
}

#[test]
fn each_defect_has_its_own_status_on_trunk() {
    let expected = [
        ("pack-cast", TrunkStatus::Present, "Trunk makes invalid IR of the example."),
        ("dynamic-constant", TrunkStatus::NotReproduced, "Trunk does not rewrite the example."),
        ("index-cmp-difference", TrunkStatus::Unknown, "iree-opt lacks the index dialect."),
    ];
    for (id, status, reason) in expected {
        let defect = defect(id);
        let report = api::explain(&defect.example, &settings(&defect.pipeline)).unwrap();
        assert_eq!((defect.trunk.status, &*defect.trunk.reason), (status, reason));
        assert_eq!(report.breaks[0].trunk, Some(defect.trunk));
    }
}

#[test]
fn the_status_on_trunk_stands_wherever_a_defect_is_named() {
    let status = "On LLVM trunk: still there. Trunk makes invalid IR of the example. Recorded with iree-opt 3.";
    let example = defect("memref-cast-chain").example;
    for command in [&["explain"][..], &["reduce", "--format=lit"], &["reduce", "--format=markdown"]] {
        let ran = crease(&[command, &["--canonicalize"]].concat(), &example);
        assert!(ran.stdout.contains(status), "{}", ran.stdout);
    }
    let (_, report) = json_of(&["explain", "--canonicalize"], &example);
    assert_eq!(report["breaks"][0]["trunk"]["status"], "present");

    let gap = crease(&["check"], defect("tensor-output-shape").example).stderr;
    assert!(gap.contains("On LLVM trunk: the example no longer shows it. Trunk refuses the faulty op."), "{gap}");
    let without_break = crease(&["explain", "--canonicalize"], defect("shape-failed-witness").example).stderr;
    assert!(without_break.contains("On LLVM trunk: still there."), "{without_break}");
}

fn on_trunk() -> String {
    example("42-trunk-syntax")
}

/// What Copy gives after the last step.
fn copied(source: &str) -> String {
    let (mut server, run) = served(source, settings("canonicalize"));
    ask!(server, Text { state: run.report.steps })
}

fn in_generic_syntax(source: &str) -> String {
    crease(&["opt", "--mlir-print-op-generic"], source).stdout
}

#[test]
fn reports_name_the_release_only_where_it_is_not_22() {
    let trunk = json!({"name": "LLVM trunk", "candidates": ["trunk"]});
    for command in [&["check"][..], &["explain", "--canonicalize"]] {
        assert_eq!(json_of(command, &on_trunk()).1["release"], trunk);
        assert_eq!(json_of(command, &format!("{ADDS_ZERO}// -----\n{}", on_trunk())).1["release"], trunk);
        assert_eq!(json_of(command, ADDS_ZERO).1.get("release"), None);
    }
    assert_eq!(crease(&["check"], on_trunk()).stdout, "No error in 10 ops. The text seems to be from LLVM trunk.\n");
}

#[test]
fn explain_says_whose_steps_they_are() {
    let told = crease(&["explain", "--canonicalize", "--step=1"], on_trunk()).stdout;
    assert!(told.contains("seems to be from LLVM trunk. These steps are still MLIR 22's."), "{told}");
    assert!(
        told.contains("\n  crease bisect -- mlir-opt --pass-pipeline='builtin.module(canonicalize)' -\n"),
        "{told}"
    );
    assert!(told.contains(" offsets = [") && !told.contains("{offsets"), "{told}");
    assert!(!crease(&["explain", "--canonicalize"], ADDS_ZERO).stdout.contains("MLIR 22"));
}

#[test]
fn a_copy_keeps_generic_syntax_where_the_text_has_it() {
    let whole = copied(&in_generic_syntax(ADDS_ZERO));
    assert!(whole.starts_with("\"builtin.module\"()") && !whole.contains("arith.addi"), "{whole}");

    let one_op = "func.func @f() -> memref<2xi32> {
  %m = \"memref.alloc\"() <{alignment = 64 : i64, operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<2xi32>
  return %m : memref<2xi32>
}";
    let partly = copied(one_op);
    assert!(partly.contains("func.func @f()") && partly.contains("\"memref.alloc\"() <{alignment = 64"), "{partly}");
}

#[test]
fn a_reduction_keeps_generic_syntax() {
    let reduced = crease(&["reduce", "--canonicalize"], in_generic_syntax(BREAKS)).stdout;
    assert!(reduced.contains("\"arith.xori\"(") && reduced.contains("\"func.func\"("), "{reduced}");
}

#[test]
fn an_export_of_another_release_asks_for_that_compiler() {
    let exported = |source: &str| crease(&["reduce", "--format=lit", "--canonicalize"], source).stdout;
    let passes = "mlir-opt --pass-pipeline='builtin.module(canonicalize)' %s";
    let slice = "vector.extract_strided_slice %wide offsets = [0], sizes = [3], strides = [1]";
    let wrong_result = exported(&format!(
        "func.func @f(%v: vector<8xi32>, %a: vector<4xi32>, %b: vector<2xi32>) -> vector<3xi32> {{
  %first = vector.insert_strided_slice %a, %v offsets = [0], strides = [1] : vector<4xi32> into vector<8xi32>
  %wide = vector.insert_strided_slice %b, %first offsets = [2], strides = [1] : vector<2xi32> into vector<8xi32>
  %r = {slice} : vector<8xi32> to vector<3xi32>
  return %r : vector<3xi32>
}}"
    ));
    assert!(wrong_result.starts_with(&format!("// RUN: crease bisect -- {passes}\n")), "{wrong_result}");
    assert!(
        wrong_result.contains(slice) && wrong_result.contains("from LLVM trunk, and needs that release's mlir-opt")
    );

    let invalid = exported(
        "func.func @f(%a: vector<4x4xi32>, %b: vector<3x2xi32>) -> vector<2x4xi32> {
  %x = vector.insert_strided_slice %b, %a offsets = [0, 0], strides = [1, 1] : vector<3x2xi32> into vector<4x4xi32>
  %y = vector.extract_strided_slice %x offsets = [0], sizes = [2], strides = [1] : vector<4x4xi32> to vector<2x4xi32>
  return %y : vector<2x4xi32>
}",
    );
    assert!(invalid.starts_with(&format!("// RUN: {passes} | mlir-opt")), "{invalid}");
    assert!(
        invalid.contains(" offsets = [0], sizes") && invalid.contains("needs that release's mlir-opt"),
        "{invalid}"
    );
}

#[test]
fn a_hover_says_why_an_op_is_unchecked() {
    let source = "func.func @f(%h: f16, %i: i8) {
  %first = arith.convertf %h : f16 to bf16
  %second = arith.convertf %h : f16 to bf16
  %wide = arith.extui %i nneg : i8 to i32
  return
}";
    let (mut server, _) = served(source, settings(""));
    let mut hover = |name: &str| ask!(server, Symbol { offset: source.rfind(name).unwrap() as u32 }).unwrap().summary;
    assert_eq!(hover("convertf"), "Unchecked: 'arith.convertf' is newer than MLIR 22.");
    assert_eq!(hover("extui"), "Unchecked: the attribute 'nonNeg' of 'arith.extui' is newer than MLIR 22.");
}

#[test]
fn a_log_has_the_release_that_any_of_its_dumps_shows() {
    let before = "func.func @f() {\n  return\n}";
    let after = "func.func @f() {\n  %m = memref.alloca() alignment = 64 : memref<2xi32>\n  return\n}";
    assert_eq!(across(before, after).release.unwrap().name, "LLVM trunk");
    assert_eq!(across(before, before).release, None);
}

#[test]
fn a_later_part_narrows_the_release_down() {
    let until_20 = r#"%c = "tosa.const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>"#;
    let until_21 = "func.func @f(%a: i32) {\n  %v = vector.splat %a : vector<2xi32>\n  return\n}";
    let candidates = |source: &str| api::check(source, &settings("")).unwrap().release.unwrap().candidates;
    assert_eq!(candidates(until_21), ["19", "20", "21"]);
    assert_eq!(candidates(&format!("{until_21}\n// -----\n{until_20}")), ["19", "20"]);
}

#[test]
fn steps_and_hints_go_by_the_ops_that_an_older_text_has() {
    let source = "func.func @f(%x: tensor<2x3xi32>) -> tensor<6xi32> {
  %q = tosa.int_div %x, %x : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %n = tosa.negate %q : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = tosa.reshape %n {new_shape = array<i64: 6>} : (tensor<2x3xi32>) -> tensor<6xi32>
  return %r : tensor<6xi32>
}";
    let (mut server, _) = served(source, settings("canonicalize"));
    let hinted: Vec<_> = ask!(server, Inferences).into_iter().map(|hint| hint.op).collect();
    assert_eq!(hinted, ["tosa.int_div", "tosa.negate", "tosa.reshape"]);
    let first = ask!(server, Step { step: 1, filter: String::new() });
    assert!(first.explanation.contains("Your text does not have this op"), "{first:?}");
}

#[test]
fn a_copy_adds_no_property_that_an_older_release_would_refuse() {
    let truncation = r#""arith.trunci"(%arg0) : (i16) -> i8"#;
    let function = |op: &str| format!("func.func @f(%arg0: i16) -> i8 {{\n  %0 = {op}\n  return %0 : i8\n}}");
    assert!(copied(&function(truncation)).contains(truncation));
    let as_in_22 = truncation.replace(" : (", " <{overflowFlags = #arith.overflow<none>}> : (");
    assert!(copied(&function(&as_in_22)).contains(&as_in_22));

    let branch = r#"func.func @f(%i: index, %m: memref<index>) {
  "affine.if"(%i) ({
    memref.store %i, %m[] : memref<index>
    affine.yield
  }, {
  }) {condition = affine_set<()[s0] : (s0 >= 0)>} : (index) -> ()
  return
}"#;
    assert!(copied(branch).contains("}) {condition = #set} : (index) -> ()"), "{}", copied(branch));
}

#[test]
fn a_copy_names_no_alias_that_it_does_not_define() {
    let source = "#map = affine_map<(d0) -> (d0)>\nfunc.func private @f(tensor<4xf32, #acme.layout<[#map]>>)";
    assert!(copied(source).contains("#acme.layout<[affine_map<(d0) -> (d0)>]>"), "{}", copied(source));
}
