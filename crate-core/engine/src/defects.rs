//! The defects that belong to no one dialect. Each dialect lists its own.

use crate::define::Defect;

pub static GENERAL: &[&Defect] =
    &[&NONLOCAL_VERIFIERS, &DYNAMIC_CONSTANT, &REPLACEMENT_TYPE, &SUM_AS_REMAINDER, &INVALID_RESULT];

pub static NONLOCAL_VERIFIERS: Defect = Defect::in_gallery(
    "A correct fold faults a distant op",
    "nonlocal-verifiers",
    "any fold to a constant",
    "Some verifiers look through constant operands, so a correct fold can make an op that it never touched invalid. \
     The guard has verifiers judge only the op itself, and turns those findings into warnings.",
    "func.func @f(%a: tensor<12xf32>, %e: tensor<3x?xf32>, %n: index) -> tensor<3x?xf32> {
  %t = arith.subi %n, %n : index
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%t] into %e : tensor<12xf32> -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}",
);

pub static DYNAMIC_CONSTANT: Defect = Defect::in_gallery(
    "A constant of dynamic shape",
    "dynamic-constant",
    "any rule that builds a constant",
    "A rule builds a dense constant whose type has no static shape. mlir-opt exits 0, and its output does not parse. \
     The guard leaves the op alone.",
    "func.func @f(%a: tensor<?xi32>) -> tensor<?xi32> {
  %x = arith.xori %a, %a : tensor<?xi32>
  return %x : tensor<?xi32>
}",
);

pub static REPLACEMENT_TYPE: Defect = Defect::in_gallery(
    "A no-op fold changes the type",
    "replacement-type",
    "any rule that replaces a value",
    "A rule replaces a value by one of another type, which its users do not accept. The guard leaves the op alone.",
    "func.func @f(%a: tensor<3xf32>) -> tensor<?xf32> {
  %x = tosa.abs %a : (tensor<3xf32>) -> tensor<3xf32>
  %r = tosa.abs %x : (tensor<3xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}",
);

pub static SUM_AS_REMAINDER: Defect = Defect::new(
    "affine-sum-as-remainder",
    "SimplifyAffineOp, and the parser of affine maps and sets",
    "Wherever it builds the affine sum e + (e floordiv q * q - 1), mlir-opt takes the subtraction of 1 for a negation \
     and makes e mod q of it. The guard keeps the sum.",
    "func.func @f(%x: index) -> index {
  %before = affine.apply affine_map<(d0) -> (d0 floordiv 8 * 8 - 1)>(%x)
  %r = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%x, %before)
  return %r : index
}",
);

pub static INVALID_RESULT: Defect = Defect::new(
    "invalid-result",
    "any other rule",
    "A rule leaves invalid IR in a way that has no entry of its own. The guard verifies each step and takes back one \
     that brings an error.",
    "",
);
