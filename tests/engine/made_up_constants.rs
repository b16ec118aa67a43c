//! Constants whose elements a log does not show get seeded values, which cause neither false breaks nor false agreement.

use crease_core::api::{MeaningOutcome, Report};

use crate::support::{across, assert_agrees, assert_breaks, assert_no_suspect, assert_suspect, crease, edited};

fn layer(resource: &str) -> String {
    format!(
        r#"func.func @f(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {{
  %w = "tosa.const"() <{{values = dense_resource<{resource}> : tensor<3x3xf32>}}> : () -> tensor<3x3xf32>
  %t = tosa.transpose %w {{perms = array<i32: 1, 0>}} : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %s = tosa.sub %x, %t : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %r = tosa.floor %s : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}}"#
    )
}

fn outcome(report: &Report) -> MeaningOutcome {
    report.meaning.as_ref().unwrap()[0].outcome
}

#[test]
fn a_fault_beside_elided_weights_is_a_break() {
    for resource in ["__elided__", "weights"] {
        assert_breaks(&edited(&layer(resource), "floor", "ceil"), 2, "result 0");
    }
    assert_breaks(&edited(&layer("weights"), "%x, %t", "%x, %w"), 2, "result 0");
}

#[test]
fn weights_are_the_same_in_every_op_that_may_hold_them() {
    let weights = "dense_resource<weights> : tensor<2x3xf32>";
    let read =
        |holder: &str, element: &str| format!("{holder}\nfunc.func @f() -> f32 {{\n{element}\nreturn %r : f32\n}}");
    let extracted = |constant: &str| {
        let indices = "%i = arith.constant 1 : index\n%j = arith.constant 2 : index";
        read("", &format!("{indices}\n%w = {constant}\n%r = tensor.extract %w[%i, %j] : tensor<2x3xf32>"))
    };
    let tosa = extracted(&format!(r#""tosa.const"() <{{values = {weights}}}> : () -> tensor<2x3xf32>"#));
    let global = read(
        r#"memref.global "private" constant @w : memref<2x3xf32> = dense_resource<weights>"#,
        "%w = memref.get_global @w : memref<2x3xf32>\n%r = affine.load %w[1, 2] : memref<2x3xf32>",
    );
    let lowered = read(
        &format!("llvm.mlir.global private constant @w({weights}) : !llvm.array<2 x array<3 x f32>>"),
        "%w = llvm.mlir.addressof @w : !llvm.ptr\n%p = llvm.getelementptr %w[5] : (!llvm.ptr) -> !llvm.ptr, f32
%r = llvm.load %p : !llvm.ptr -> f32",
    );
    for later in [&extracted(&format!("arith.constant {weights}")), &global, &lowered] {
        assert_agrees(&across(&tosa, later));
    }
    assert_breaks(&across(&tosa, &lowered.replace("%w[5]", "%w[4]")), 2, "result 0");
}

#[test]
fn a_fold_into_elided_weights_is_no_break() {
    let before = layer("__elided__");
    let transpose = before.lines().nth(2).unwrap();
    let folded = before.replace(transpose, "").replace("%x, %t", "%x, %w");
    assert_suspect(&across(&before, &folded), 2, "the elements of elided constants");
    // The new constant is plainly another one.
    let named = layer("weights");
    let folded = named.replace(transpose, "").replace("%x, %t", "%x, %w").replace("weights", "transposed");
    assert_no_suspect(&across(&named, &folded), "elided or held in a resource");
}

#[test]
fn elided_constants_that_cannot_be_told_apart_do_not_agree() {
    let two = "func.func @f(%x: tensor<4xi8>) -> tensor<4xi8> {
  %a = arith.constant dense_resource<__elided__> : tensor<4xi8>
  %b = arith.constant dense_resource<__elided__> : tensor<4xi8>
  %s = arith.muli %x, %a : tensor<4xi8>
  %r = arith.addi %s, %b : tensor<4xi8>
  return %r : tensor<4xi8>
}";
    let report = across(two, &two.replace("%x, %a", "%x, %b").replace("%s, %b", "%s, %a"));
    assert_eq!(outcome(&report), MeaningOutcome::NotChecked);
    assert_no_suspect(&report, "cannot be told apart");
    assert_eq!(outcome(&edited(&layer("__elided__"), "%x, %t", "%x, %t {tag}")), MeaningOutcome::Agrees);
}

#[test]
fn made_up_elements_give_no_warning_of_a_latent_fault() {
    let indexed = "func.func @f(%t: tensor<0xf32>, %x: i32) -> i32 {
  %w = arith.constant dense_resource<__elided__> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %d = tensor.extract %w[%c0] : tensor<1xi32>
  %c8 = arith.constant 8 : i32
  %z = arith.divui %d, %c8 : i32
  %r = arith.divui %x, %z : i32
  return %r : i32
}";
    let ran = crease(&["check", "-"], indexed);
    assert!(ran.status == Some(0) && !ran.stdout.contains("sure to fault") && !ran.stderr.contains("sure to fault"));
}
