//! What holds for the text of any other release, whichever dialect shows it.

use crease_core::api::{self, Settings, Verdict};

use crate::support::{ask, crease, served, settings};

const TRUNK: &str = "%sign = memref.alloc() alignment = 64 : memref<4xf32>\n";

fn in_function(body: &str) -> String {
    format!("func.func @f(%a: i32, %t: tensor<4xf32>) {{\n{body}\nreturn\n}}\n")
}

fn checked(body: &str) -> (Option<i32>, String) {
    let ran = crease(&["check"], in_function(body));
    (ran.status, ran.stderr)
}

/// What Copy gives after `canonicalize`.
fn copied(text: &str) -> String {
    let (mut server, run) = served(text, settings("canonicalize"));
    ask!(server, Text { state: run.report.steps })
}

#[test]
fn opt_refuses_it_and_names_the_release() {
    for (op, cause) in [
        (TRUNK, "this is the syntax of LLVM trunk"),
        ("%0 = tosa.const values(dense<1> : tensor<i32>) : () -> tensor<i32>", "this is the syntax of LLVM trunk"),
        ("%0 = vector.splat %a : vector<4xi32>", "this is the syntax of MLIR 19, 20 or 21"),
        ("%0 = \"tosa.const\"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>", "syntax of MLIR 19 or 20"),
        ("%0:2 = arith.subui_extended %a, %a : i32, i1", "is newer than MLIR 22, and seems to be from LLVM trunk"),
    ] {
        let ran = crease(&["opt"], in_function(op));
        let error = ran.stderr.lines().next().unwrap();
        assert_eq!(ran.status, Some(1));
        assert!(error.starts_with("<stdin>:2:") && error.contains(cause), "{error}");
    }
}

#[test]
fn opt_keeps_an_error_that_has_another_cause() {
    let ran = crease(&["opt"], in_function(&format!("%0 = arith.addi %a %a : i32\n{TRUNK}")));
    assert!(ran.stderr.starts_with("<stdin>:2:20: error: expected ','"), "{}", ran.stderr);
}

#[test]
fn each_style_of_clause_gives_the_same_attribute_and_comes_back() {
    for clause in ["axis(0)", "axis = 0", "<axis = 0>", "<{axis = 0 : i32}>"] {
        let text = format!(
            "func.func @f(%t: tensor<4xf32>) -> tensor<1xf32> {{
               %0 = tosa.reduce_sum %t {clause} : (tensor<4xf32>) -> tensor<1xf32>
               return %0 : tensor<1xf32>
             }}"
        );
        let ran = crease(&["run", "--arg", "dense<2.0> : tensor<4xf32>"], &text);
        assert_eq!(ran.stdout, "dense<8.000000e+00> : tensor<1xf32>\n", "{}", ran.stderr);
        assert!(copied(&text).contains(&format!("%arg0 {clause} :")), "{}", copied(&text));
    }
}

#[test]
fn a_wrong_clause_is_an_error() {
    for (clause, error) in [
        ("alignment = 63", "positive power of two"),
        ("alignment = ", "expected an attribute"),
        ("alignmnt = 64", "found 'alignmnt'"),
        ("alignment = 8 alignment = 16", "found 'alignment'"),
    ] {
        let (status, stderr) = checked(&format!("{TRUNK}%0 = memref.alloc() {clause} : memref<4xf32>"));
        assert!(status == Some(1) && stderr.contains(error), "{clause}: {stderr}");
    }
}

#[test]
fn an_unheard_of_name_may_be_newer_only_beside_a_sign_of_trunk() {
    for op in ["%0 = arith.frobnicate %a : i32", "%0 = memref.alloc() shiny = 3 : memref<4xf32>"] {
        assert_eq!(checked(op).0, Some(1));
        for body in [format!("{op}\n{TRUNK}"), format!("{TRUNK}{op}")] {
            let (status, stderr) = checked(&body);
            assert!(status == Some(0) && stderr.contains("may be newer, so it is unchecked"), "{stderr}");
        }
    }
    let (status, stderr) = checked(&format!("{TRUNK}%0 = arith.adi %a, %a : i32"));
    assert!(status == Some(1) && stderr.contains("did you mean 'arith.addi'"), "{stderr}");
}

#[test]
fn a_newer_op_is_not_run_and_says_why() {
    let text = "func.func @f(%a: f16) -> bf16 {\n%0 = arith.convertf %a : f16 to bf16\nreturn %0 : bf16\n}";
    let ran = crease(&["run", "--arg", "1.0"], text);
    assert!(ran.stderr.contains("cannot run 'arith.convertf': it is newer than MLIR 22"), "{}", ran.stderr);
}

#[test]
fn a_property_that_mlir_22_lacks_is_kept_and_keeps_its_op_from_being_folded() {
    let text = "func.func @f(%a: i32) -> i32 {
      %0 = arith.constant 0 : i32
      %1 = \"arith.addi\"(%a, %0) <{saturates}> : (i32, i32) -> i32
      return %1 : i32
    }";
    assert_eq!(api::explain(text, &settings("canonicalize")).unwrap().verdict, Verdict::Inconclusive);
    assert!(copied(text).contains("saturates}>"), "{}", copied(text));
}

#[test]
fn a_lost_operand_does_not_pass_for_an_older_form() {
    let negate = "%0 = tosa.negate %t : (tensor<4xf32>) -> tensor<4xf32>";
    let constant = |name| format!("%c = \"tosa.const\"() <{{{name} = dense<1> : tensor<i32>}}> : () -> tensor<i32>");
    assert_eq!(checked(&format!("{negate}\n{}", constant("value"))).0, Some(0));
    let (status, stderr) = checked(&format!("{negate}\n{}", constant("values")));
    assert!(status == Some(1) && stderr.starts_with("<stdin>:2:"), "{stderr}");
}

#[test]
fn a_commit_that_changed_only_some_ops_gets_each_back_as_it_wrote_it() {
    let text = "func.func @f(%t: tensor<4xf32>) -> (memref<4xf32>, tensor<1xf32>) {
      %0 = memref.alloc() alignment = 64 : memref<4xf32>
      %1 = tosa.reduce_sum %t {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
      return %0, %1 : memref<4xf32>, tensor<1xf32>
    }";
    let copy = copied(text);
    assert!(copy.contains("alignment = 64 :") && copy.contains("{axis = 0 : i32}"), "{copy}");
}

#[test]
fn a_dialect_that_the_text_has_only_in_generic_syntax_stays_so() {
    let text = "func.func @f() -> i1 {
      %0 = \"index.constant\"() <{value = 1 : index}> : () -> index
      %1 = \"index.cmp\"(%0, %0) <{pred = #index<cmp_predicate eq>}> : (index, index) -> i1
      return %1 : i1
    }";
    assert!(copied(text).contains("\"index.bool.constant\"()"), "{}", copied(text));
}

#[test]
fn an_alias_in_an_unknown_attribute_is_not_left_undefined() {
    let text = "#map = affine_map<(d0) -> (d0)>\nfunc.func private @f(tensor<4xf32, #other.encoding<maps = [#map]>>)
                func.func @g(%t: tensor<4xf32, #other.encoding<maps = [#map]>>) {\nreturn\n}";
    assert!(copied(text).contains("#other.encoding<maps = [affine_map<(d0) -> (d0)>]>"), "{}", copied(text));
}

#[test]
fn an_op_that_the_release_cannot_express_is_named_above_the_text() {
    let text = "func.func @f(%m: memref<f32>, %a: f32) -> (tensor<f32>, i1) {
      %0 = bufferization.to_tensor %m : memref<f32>
      %1 = arith.cmpf uno, %a, %a : f32
      return %0, %1 : tensor<f32>, i1
    }";
    let mut settings = Settings::default();
    settings.rules = "Pattern => replace op<arith.cmpf>(a: Value, a) with op<math.isnan>(a);".into();
    let (mut server, run) = served(text, settings);
    assert!(!ask!(server, Text { state: 0 }).starts_with("//"));
    let after = ask!(server, Text { state: run.report.steps });
    assert!(after.starts_with("// MLIR 19 cannot express one 'math.isnan' below"), "{after}");
}
