//! The core, linalg and vector ops that only other releases have: what they compute, and how rewrites of them print.
//!
//! tests/releases has their syntax.

use crate::run::{assert_gives, assert_stops};
use crate::support::{crease, listing};

fn assert_invalid(source: &str, words: &str) {
    let ran = crease(&["check"], source);
    assert!(ran.status == Some(1) && ran.stderr.contains(words), "{}", ran.stderr);
}

/// The expected values are what LLVM 21 computes for the intrinsics that these lower to.
#[test]
fn flattened_matrices_are_stored_by_columns() {
    let source = "func.func @f(%a: vector<6xi32>, %b: vector<6xi32>) -> (vector<4xi32>, vector<6xi32>) {
  %p = vector.matrix_multiply %a, %b {lhs_rows = 2 : i32, lhs_columns = 3 : i32, rhs_columns = 2 : i32}
      : (vector<6xi32>, vector<6xi32>) -> vector<4xi32>
  %t = vector.flat_transpose %a {rows = 2 : i32, columns = 3 : i32} : vector<6xi32> -> vector<6xi32>
  return %p, %t : vector<4xi32>, vector<6xi32>
}";
    let arguments = ["dense<[1, 2, 3, 4, 5, 6]> : vector<6xi32>", "dense<[1, 0, 2, 0, 1, 10]> : vector<6xi32>"];
    let results = ["dense<[11, 14, 53, 64]> : vector<4xi32>", "dense<[1, 3, 5, 2, 4, 6]> : vector<6xi32>"];
    assert_gives(source, &arguments, &results);
    assert_stops(&source.replace("{rows = 2", "{rows = 0"), &arguments, 3, "a matrix of 0 rows and 3 columns");
}

#[test]
fn an_element_at_an_integer_is_poison_past_the_end() {
    let source = "func.func @f(%v: vector<3xi32>, %at: i8) -> (i32, i32) {
  %old = vector.extractelement %v[%at : i8] : vector<3xi32>
  %twice = arith.addi %old, %old : i32
  %w = vector.insertelement %twice, %v[%at : i8] : vector<3xi32>
  %sum = vector.reduction <add>, %w : vector<3xi32> into i32
  return %old, %sum : i32, i32
}";
    assert_gives(source, &["dense<[5, 6, 7]> : vector<3xi32>", "2"], &["7 : i32", "25 : i32"]);
    assert_gives(source, &["dense<[5, 6, 7]> : vector<3xi32>", "3"], &["#ub.poison", "#ub.poison"]);
    assert_invalid(&source.replace("%v[%at : i8]", "%v[]"), "vector<3xi32> needs 1 position");
}

#[test]
fn a_reshape_moves_the_data_and_not_the_padding() {
    let source = "func.func @f(%v: vector<2x2x2xi32>) -> vector<3x2xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %r = vector.reshape %v, [%c2, %c3], [%c6], [2] : vector<2x2x2xi32> to vector<3x2xi32>
  return %r : vector<3x2xi32>
}";
    let padded = "dense<[[[1, 2], [3, 0]], [[4, 5], [6, 0]]]> : vector<2x2x2xi32>";
    assert_gives(source, &[padded], &["dense<[[1, 2], [3, 4], [5, 6]]> : vector<3x2xi32>"]);
    assert_invalid(&source.replace("[%c6]", "[%c3]"), "has 6 elements, but the output's has 3");
}

#[test]
fn a_warp_shares_a_vector_out_among_all_its_lanes() {
    let source = "func.func @f(%lane: index, %v: vector<64xf32>) {
  %r = vector.warp_execute_on_lane_0(%lane)[32] -> (vector<4xf32>) {
    vector.yield %v : vector<64xf32>
  }
  return
}";
    assert_invalid(source, "cannot be shared out among 32 lanes");
    assert_eq!(crease(&["check"], source.replace("[32]", "[16]")).status, Some(0));
}

#[test]
fn elemwise_ops_convert_their_inputs_first() {
    let source = "func.func @f(%bytes: tensor<2xi8>, %x: f32, %out: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.elemwise_binary {fun = #linalg.binary_fn<sub>, cast = #linalg.type_fn<cast_unsigned>}
      ins(%bytes, %x : tensor<2xi8>, f32) outs(%out : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}";
    let arguments = ["dense<[-1, 2]> : tensor<2xi8>", "0.5", "dense<0.0> : tensor<2xf32>"];
    assert_gives(source, &arguments, &["dense<[2.545000e+02, 1.500000e+00]> : tensor<2xf32>"]);
    let signed = source.replace("cast_unsigned", "cast_signed");
    assert_gives(&signed, &arguments, &["dense<[-1.500000e+00, 1.500000e+00]> : tensor<2xf32>"]);
}

#[test]
fn a_transposed_matmul_reads_its_input_by_columns() {
    let source = "!t = tensor<2x2xi32>
func.func @f(%a: !t, %b: !t, %zeros: !t) -> (!t, !t) {
  %0 = linalg.matmul_transpose_a ins(%a, %b : !t, !t) outs(%zeros : !t) -> !t
  %1 = linalg.matmul_transpose_b ins(%a, %b : !t, !t) outs(%zeros : !t) -> !t
  return %0, %1 : !t, !t
}";
    let arguments = [
        "dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>",
        "dense<[[1, 10], [0, 1]]> : tensor<2x2xi32>",
        "dense<0> : tensor<2x2xi32>",
    ];
    let results = ["dense<[[1, 13], [2, 24]]> : tensor<2x2xi32>", "dense<[[21, 2], [43, 4]]> : tensor<2x2xi32>"];
    assert_gives(source, &arguments, &results);
}

#[test]
fn maps_that_mlir_20_prints_last_are_put_where_it_reads_them() {
    let maps = "indexing_maps = [affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, \
                affine_map<(d0, d1, d2) -> (d0, d1)>]";
    let operands = "ins(%a, %b : memref<2xi32>, memref<2x2xi32>) outs(%b : memref<2x2xi32>)";
    let source =
        format!("func.func @f(%a: memref<2xi32>, %b: memref<2x2xi32>) {{\nlinalg.matmul {operands} {maps}\nreturn\n}}");
    assert!(listing(&source, "cse").contains(&format!("linalg.matmul {maps} {operands}\n")));
}

#[test]
fn trunk_packs_and_unpacks_memrefs() {
    let source = "func.func @f(%t: tensor<3xi32>) -> (tensor<2x2xi32>, tensor<3xi32>) {
  %pad = arith.constant 9 : i32
  %plain = bufferization.to_buffer %t : tensor<3xi32> to memref<3xi32>
  %tiles = memref.alloc() : memref<2x2xi32>
  %again = memref.alloc() : memref<3xi32>
  linalg.pack %plain padding_value(%pad : i32) inner_dims_pos = [0] inner_tiles = [2] into %tiles
      : memref<3xi32> -> memref<2x2xi32>
  \"linalg.unpack\"(%tiles, %again) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: 2>}>
      {operandSegmentSizes = array<i32: 1, 1, 0, 0>} : (memref<2x2xi32>, memref<3xi32>) -> ()
  %0 = bufferization.to_tensor %tiles : memref<2x2xi32> to tensor<2x2xi32>
  %1 = bufferization.to_tensor %again : memref<3xi32> to tensor<3xi32>
  return %0, %1 : tensor<2x2xi32>, tensor<3xi32>
}";
    let results = ["dense<[[1, 2], [3, 9]]> : tensor<2x2xi32>", "dense<[1, 2, 3]> : tensor<3xi32>"];
    assert_gives(source, &["dense<[1, 2, 3]> : tensor<3xi32>"], &results);
    assert_invalid(&source.replace("inner_tiles = [2]", "inner_tiles = [3]"), "packing the shape [3] gives [1, 3]");
}

#[test]
fn the_number_of_a_reduction_kind_goes_by_the_release() {
    let with_sign = |sign: &str| {
        format!(
            "func.func @f(%x: f32) -> f32 {{
  %m = memref.alloc() : memref<f32>
  %five = arith.constant 5.0 : f32
  memref.store %five, %m[] : memref<f32>
  %old = \"memref.atomic_rmw\"(%x, %m) <{{kind = 3 : i64}}> : (f32, memref<f32>) -> f32
  {sign}
  %new = memref.load %m[] : memref<f32>
  return %new : f32
}}"
        )
    };
    assert_gives(&with_sign(""), &["1.0"], &["1.000000e+00 : f32"]);
    assert_gives(&with_sign("%v = vector.splat %x : vector<2xf32>"), &["1.0"], &["5.000000e+00 : f32"]);
}

#[test]
fn a_literal_may_start_with_its_type() {
    let giving = |ty: &str, elements: &str| {
        format!("func.func @f() -> {ty} {{\n%0 = arith.constant dense<{ty} : {elements}>\nreturn %0 : {ty}\n}}")
    };
    assert_gives(&giving("tensor<2x1xi8>", "[[1 : i8], [2 : i8]]"), &[], &["dense<[[1], [2]]> : tensor<2x1xi8>"]);
    assert_gives(&giving("vector<3xi8>", "7 : i8"), &[], &["dense<7> : vector<3xi8>"]);
    assert_invalid(&giving("tensor<2xi8>", "[1 : i8]"), "expected a list of 2 items");
    assert_invalid(&giving("tensor<1xi8>", "[1 : i32]"), "expected an element of type 'i8'");
}

/// What canonicalization leaves of a function, in a text that only MLIR 19 reads.
fn canonicalized_for_19(function: &str) -> String {
    let sign = "func.func @sign(%m: memref<f32>) -> tensor<f32> {
  %t = bufferization.to_tensor %m : memref<f32>
  return %t : tensor<f32>
}";
    listing(&format!("{function}\n{sign}"), "canonicalize")
}

/// The value that a line with these words defines.
fn name_of<'a>(printed: &'a str, words: &str) -> &'a str {
    let line = printed.lines().find(|line| line.contains(words));
    line.and_then(|line| line.split_whitespace().next()).unwrap_or_else(|| panic!("no '{words}' in:\n{printed}"))
}

#[test]
fn a_basis_that_became_static_goes_back_to_mlir_19_as_operands() {
    let printed = canonicalized_for_19(
        "func.func @f(%i: index, %n: index) -> (index, index) {
  %c4 = arith.constant 4 : index
  %r:2 = affine.delinearize_index %i into (%n, %c4) : index, index
  return %r#0, %r#1 : index, index
}",
    );
    let four = name_of(&printed, "= arith.constant 4 : index");
    assert!(printed.contains(&format!("into (%n, {four})")), "{printed}");
}

#[test]
fn merged_shape_casts_go_back_to_mlir_19_through_a_flat_vector() {
    let printed = canonicalized_for_19(
        "func.func @f(%v: vector<2x6xf32>) -> vector<3x2x2xf32> {
  %0 = vector.shape_cast %v : vector<2x6xf32> to vector<2x3x2xf32>
  %1 = vector.shape_cast %0 : vector<2x3x2xf32> to vector<3x2x2xf32>
  return %1 : vector<3x2x2xf32>
}",
    );
    let casts = ["vector<2x6xf32> to vector<12xf32>", "vector<12xf32> to vector<3x2x2xf32>"];
    assert!(casts.iter().all(|cast| printed.contains(cast)), "{printed}");
}

#[test]
fn elements_go_back_to_mlir_19_as_extracts() {
    let printed = canonicalized_for_19(
        "func.func @f(%v: vector<2xf32>, %x: f32, %dest: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = vector.insert %v, %dest[0] : vector<2xf32> into vector<2x2xf32>
  %1 = vector.insert %x, %0[1, 0] : f32 into vector<2x2xf32>
  %2 = vector.insert %x, %1[1, 1] : f32 into vector<2x2xf32>
  return %2 : vector<2x2xf32>
}",
    );
    let lines = ["%v[0] : f32 from vector<2xf32>", "%v[1] : f32 from vector<2xf32>"];
    let name_of =
        |end: &&str| printed.lines().find(|line| line.ends_with(end)).unwrap().split_whitespace().next().unwrap();
    let joined = format!("vector.from_elements {}, {}, %x, %x", name_of(&lines[0]), name_of(&lines[1]));
    assert!(printed.contains(&joined) && !printed.contains("vector.to_elements"), "{printed}");
}
