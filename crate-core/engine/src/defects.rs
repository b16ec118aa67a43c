//! The defects that belong to no one dialect. Each dialect lists its own.

use crate::define::Defect;

pub static GENERAL: &[&Defect] = &[
    &NONLOCAL_VERIFIERS,
    &DYNAMIC_CONSTANT,
    &REPLACEMENT_TYPE,
    &SUM_AS_REMAINDER,
    &SCCP_STALE_FOLD,
    &SCCP_UNVISITED_VALUE,
    &INVALID_RESULT,
];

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

pub static SCCP_STALE_FOLD: Defect = Defect::new(
    "sccp-stale-fold",
    "propagate-constant",
    "When an op folds to a value that is not its operand, sccp copies what it knows of that value so far, and never \
     looks again. So what a loop carries in its first iteration is taken for a constant. The guard looks again.",
    "func.func @f(%a: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %zero, %last = %zero) -> (i32, i32) {
    %sum = arith.addi %x, %a : i32
    %again = arith.subi %sum, %a : i32
    %next = arith.index_cast %i : index to i32
    scf.yield %next, %again : i32, i32
  }
  return %r#1 : i32
}",
)
.pipeline("sccp");

pub static SCCP_UNVISITED_VALUE: Defect = Defect::new(
    "sccp-unvisited-value",
    "propagate-constant",
    "sccp never looks at the results of scf.forall, at a constant that a fold has made, or at the rest of a block that \
     now starts with one. It takes a path that passes such a value on for one that never runs, and so a constant from \
     another path for the only value. The guard looks at them all.",
    "func.func @f(%t: tensor<2xi32>, %c: i1) -> tensor<2xi32> {
  %ones = arith.constant dense<1> : tensor<2xi32>
  %r = scf.if %c -> tensor<2xi32> {
    %same = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xi32> {
    }
    scf.yield %same : tensor<2xi32>
  } else {
    scf.yield %ones : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}",
)
.pipeline("sccp");

pub static INVALID_RESULT: Defect = Defect::new(
    "invalid-result",
    "any other rule",
    "A rule leaves invalid IR in a way that has no entry of its own. The guard verifies each step and takes back one \
     that brings an error.",
    "",
);
