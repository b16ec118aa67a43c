//! What running TOSA ops does where mlir-runner cannot tell: faults, poison, and ops that MLIR does not lower.
//! tests/runs has the rest.

use crease_core::api::page::Server;
use crease_core::api::{self, BreakKind};

use crate::run::{assert_gives, assert_stops};
use crate::support::{ask, served, settings};

/// A function that hands its arguments to one op. The types are those of tensors, without `tensor<>`.
fn applying(op: &str, attributes: &str, operands: &[&str], result: &str) -> String {
    let list = |item: &dyn Fn(usize) -> String| Vec::from_iter((0..operands.len()).map(item)).join(", ");
    let (names, types) = (list(&|at| format!("%a{at}")), list(&|at| format!("tensor<{}>", operands[at])));
    let arguments = list(&|at| format!("%a{at}: tensor<{}>", operands[at]));
    let op = format!("tosa.{op} {names} {{{attributes}}} : ({types}) -> tensor<{result}>");
    format!("func.func @f({arguments}) -> tensor<{result}> {{\n  %r = {op}\n  return %r : tensor<{result}>\n}}")
}

#[test]
fn sizes_must_broadcast_and_an_overflow_is_poison() {
    let add = applying("add", "", &["?xi32", "?xi32"], "?xi32");
    let pair = "dense<[1, 2147483647]> : tensor<2xi32>";
    assert_gives(&add, &[pair, "dense<1> : tensor<1xi32>"], &["[2, #ub.poison] : tensor<2xi32>"]);
    assert_stops(&add, &[pair, "dense<1> : tensor<3xi32>"], 3, "do not broadcast");
    assert_stops(&add, &[pair, "dense<> : tensor<0xi32>"], 3, "'input2' has a size of 0");
}

#[test]
fn indices_must_be_rows_and_no_row_is_written_twice() {
    let scatter = applying("scatter", "", &["1x2x1xi8", "1x2xi32", "1x2x1xi8"], "1x2x1xi8");
    let rows = "dense<5> : tensor<1x2x1xi8>";
    assert_stops(&scatter, &[rows, "dense<[[0, 2]]> : tensor<1x2xi32>", rows], 3, "the index 2 is not a row");
    assert_stops(&scatter, &[rows, "dense<1> : tensor<1x2xi32>", rows], 3, "row 1 is written twice");
}

#[test]
fn a_rescale_checks_its_shift_and_its_values() {
    let modes = "rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false, input_unsigned = false, \
                 output_unsigned = false";
    let rescale = applying("rescale", modes, &["2xi32", "1xi32", "1xi8", "1xi32", "1xi8"], "2xi8");
    let with = |shift| {
        let zero_points = ["dense<0> : tensor<1xi32>", "dense<1> : tensor<1xi8>"];
        ["dense<[7, 8]> : tensor<2xi32>", "dense<32> : tensor<1xi32>", shift, zero_points[0], zero_points[1]]
    };
    assert_gives(&rescale, &with("dense<4> : tensor<1xi8>"), &["[15, #ub.poison] : tensor<2xi8>"]);
    assert_stops(&rescale, &with("dense<63> : tensor<1xi8>"), 3, "'shift' must be from 2 to 62, but holds 63");
}

#[test]
fn a_quantized_element_is_the_integer_that_stores_it() {
    let ty = "2x!quant.uniform<u8:f32, 0.5>";
    let maximum = applying("maximum", "", &[ty, ty], ty);
    let arguments = ["dense<[200, 1]> : tensor<2xui8>", "dense<3> : tensor<2xui8>"];
    assert_gives(&maximum, &arguments, &["dense<[200, 3]> : tensor<2xui8>"]);
}

#[test]
fn shapes_are_computed() {
    let source = "func.func @f(%x: tensor<?xi8>) -> tensor<?x?xi8> {
  %length = tosa.dim %x {axis = 0 : i32} : (tensor<?xi8>) -> !tosa.shape<1>
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %half = tosa.div_ceil_shape %length, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %shape = tosa.concat_shape %half, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %pairs = tosa.reshape %x, %shape : (tensor<?xi8>, !tosa.shape<2>) -> tensor<?x?xi8>
  return %pairs : tensor<?x?xi8>
}";
    assert_gives(source, &["dense<[1, 2, 3, 4]> : tensor<4xi8>"], &["dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>"]);
    assert_stops(source, &["dense<1> : tensor<3xi8>"], 3, "3 elements do not make the shape");
}

#[test]
fn a_variable_starts_from_its_resource_and_keeps_what_is_written() {
    let source = r#"tosa.variable @total = dense_resource<start> : tensor<2xi8>
func.func @f() -> tensor<2xi8> {
  %old = tosa.variable_read @total : tensor<2xi8>
  %new = tosa.add %old, %old : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  tosa.variable_write @total, %new : tensor<2xi8>
  %read = tosa.variable_read @total : tensor<2xi8>
  return %read : tensor<2xi8>
}
{-# dialect_resources: { builtin: { start: "0x010000000102" } } #-}"#;
    assert_gives(source, &[], &["dense<[2, 4]> : tensor<2xi8>", "// @total holds dense<[2, 4]> : tensor<2xi8>"]);
}

#[test]
fn block_scaled_numbers_keep_their_value() {
    let source = "!data = tensor<1x1x32xf4E2M1FN>
!scale = tensor<1x1x1xf8E8M0FNU>
func.func @f(%x: tensor<1x1x32xf32>) -> (tensor<1x1x32xf32>, tensor<1x1x1xf32>) {
  %d, %s = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<1x1x32xf32>) -> (!data, !scale)
  %back = tosa.cast_from_block_scaled %d, %s {block_size = BLOCK_SIZE_32} : (!data, !scale) -> tensor<1x1x32xf32>
  %dot = tosa.matmul_t_block_scaled %d, %s, %d, %s {block_size = BLOCK_SIZE_32}
    : (!data, !scale, !data, !scale) -> tensor<1x1x1xf32>
  return %back, %dot : tensor<1x1x32xf32>, tensor<1x1x1xf32>
}";
    let block = "dense<2.400000e+01> : tensor<1x1x32xf32>";
    assert_gives(source, &[block], &[block, "dense<1.843200e+04> : tensor<1x1x1xf32>"]);
}

#[test]
fn each_defect_that_changes_a_result_is_caught_at_it() {
    let ids = [
        "tosa-lost-broadcast",
        "tosa-float-zero",
        "tosa-narrow-product",
        "tosa-negate-saturates",
        "tosa-signed-order",
        "tosa-bool-cast",
        "tosa-clamp-not-noop",
        "tosa-pool-pad-lowest",
        "tosa-low-64-bits",
        "tosa-slice-to-end",
        "tosa-infer-bias",
        "tosa-infer-batch-as-channels",
        "tosa-infer-loop",
    ];
    let defects = ask!(Server::default(), Catalog).defects;
    for id in ids {
        let defect = defects.iter().find(|defect| defect.id == id).unwrap();
        let breaks = api::explain(&defect.example, &settings(&defect.pipeline)).unwrap().breaks;
        let is_caught = breaks.iter().any(|one| one.kind == BreakKind::Meaning && one.defect.as_deref() == Some(id));
        assert!(is_caught, "{id}: {breaks:?}");
    }
}

#[test]
fn a_hint_keeps_an_element_type_that_is_valid() {
    let hints = |result| {
        let source = applying("argmax", "axis = 0 : i32", &["2x3xf32"], result);
        Vec::from_iter(served(&source, settings("")).1.hints.into_iter().map(|hint| hint.inferred))
    };
    assert!(hints("3xi64").is_empty());
    assert_eq!(hints("?xi64"), ["tensor<3xi64>"]);
}
