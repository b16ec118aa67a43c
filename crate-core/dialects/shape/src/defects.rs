//! Where the shape dialect of mlir-opt 22 goes wrong.

use crease_engine::define::Defect;

pub static ALL: &[&Defect] = &[
    &POISON_SHAPE,
    &SPARSE_SHAPE,
    &POISON_NUMBER,
    &NO_OPERANDS,
    &CONSTANT_TYPE,
    &CAST_TO_SHAPE,
    &SCALABLE_EXTENT,
    &RESHAPE_EXTENTS,
    &EXTRACT_TO_DIM,
    &DIV_ROUNDING,
    &NEGATIVE_POSITION,
    &EQUAL_LITERALS,
    &FORWARDED_RANK,
    &UNRANKED_EXTENTS,
    &EMPTY_CONSTRAINT,
    &VALUE_SHAPE_RANK,
    &LOST_REQUIREMENT,
    &FAILED_WITNESS,
    &LOST_CONSTRAINT,
    &ERASED_TWICE,
    &LOST_WITNESS,
    &ERASED_LIBRARY,
    &LITERAL_TYPE,
    &MIXED_MEET,
    &ASSUMING_ARGUMENTS,
    &REDUCE_RESULTS,
    &RETURN_UNCHECKED,
];

pub static POISON_SHAPE: Defect = Defect::new(
    "shape-poison-extents",
    "the folds of shape.broadcast, concat, cstr_broadcastable, num_elements, split_at and to_extent_tensor",
    "These folds take any constant shape for a dense literal, and mlir-opt crashes on one that is poison. The guard \
     leaves the op alone.",
    "func.func @f(%a: !shape.shape) -> !shape.shape {
  %p = ub.poison : !shape.shape
  %r = shape.broadcast %p, %a : !shape.shape, !shape.shape -> !shape.shape
  return %r : !shape.shape
}",
);

pub static SPARSE_SHAPE: Defect = Defect::new(
    "shape-sparse-extents",
    "the folds of shape.broadcast, concat, cstr_broadcastable, num_elements, split_at and to_extent_tensor",
    "These folds read a sparse or resource literal as a dense one, so that mlir-opt crashes or takes addresses for \
     extents. The guard leaves the op alone.",
    "func.func @f() -> index {
  %s = arith.constant sparse<[[0], [1]], [5, 7]> : tensor<2xindex>
  %r = shape.num_elements %s : tensor<2xindex> -> index
  return %r : index
}",
);

pub static POISON_NUMBER: Defect = Defect::new(
    "shape-poison-number",
    "the folds of shape.assuming_all, from_extents and split_at",
    "These folds read poison as an integer or a boolean, so that mlir-opt crashes or goes on with whatever was in \
     memory. The guard leaves the op alone.",
    "func.func @f() -> !shape.shape {
  %p = ub.poison : index
  %r = shape.from_extents %p : index
  return %r : !shape.shape
}",
);

pub static NO_OPERANDS: Defect = Defect::new(
    "shape-no-operands",
    "the folds of shape.any, broadcast and shape_eq",
    "These ops verify without operands, and their folds then read one that is not there. The guard leaves the op \
     alone.",
    "func.func @f() -> !shape.shape {
  %r = \"shape.broadcast\"() : () -> !shape.shape
  return %r : !shape.shape
}",
);

pub static CONSTANT_TYPE: Defect = Defect::new(
    "shape-constant-type",
    "any rule that builds a shape.const_shape",
    "A constant shape gets the type of the value that it replaces, even if that is dynamic, of another length or \
     encoded, which shape.const_shape does not allow. The guard leaves the op alone.",
    "func.func @f() -> tensor<?xindex> {
  %s = shape.const_shape [6, 5] : !shape.shape
  %r = shape.to_extent_tensor %s : !shape.shape -> tensor<?xindex>
  return %r : tensor<?xindex>
}",
);

pub static CAST_TO_SHAPE: Defect = Defect::new(
    "shape-cast-to-shape",
    "ShapeOfOpToConstShapeOp",
    "The shape of a static value becomes a constant tensor with a tensor.cast to !shape.shape, on which the next \
     pattern crashes. The guard makes a constant of type !shape.shape.",
    "func.func @f(%a: tensor<6x5xf32>) -> !shape.shape {
  %r = shape.shape_of %a : tensor<6x5xf32> -> !shape.shape
  return %r : !shape.shape
}",
);

pub static SCALABLE_EXTENT: Defect = Defect::new(
    "shape-scalable-extent",
    "ShapeOfOpToConstShapeOp, and the folds of shape.dim and cstr_broadcastable",
    "The extent of a scalable dimension is taken to be the number in the vector's type, as if vscale were 1. The \
     guard leaves the op alone.",
    "func.func @f(%a: vector<[4]xf32>) -> tensor<1xindex> {
  %r = shape.shape_of %a : vector<[4]xf32> -> tensor<1xindex>
  return %r : tensor<1xindex>
}",
);

pub static RESHAPE_EXTENTS: Defect = Defect::new(
    "shape-reshape-extents",
    "ShapeOfFromReshape",
    "The shape operand of a reshape is converted to the result's type by one cast, even if their lengths differ in a \
     way that this cast does not allow. The guard leaves the op alone.",
    "func.func @f(%a: tensor<?xf32>, %s: tensor<2xi32>) -> tensor<?xindex> {
  %b = tensor.reshape %a(%s) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %r = shape.shape_of %b : tensor<?x?xf32> -> tensor<?xindex>
  return %r : tensor<?xindex>
}",
);

pub static EXTRACT_TO_DIM: Defect = Defect::new(
    "shape-extract-to-dim",
    "ExtractFromShapeOfExtentTensor",
    "An element of a value's shape becomes a tensor.dim, even of a memref, a vector or a tensor of rank 0. The guard \
     leaves the op alone.",
    "func.func @f(%a: memref<?x?xf32>, %i: index) -> index {
  %s = shape.shape_of %a : memref<?x?xf32> -> tensor<2xindex>
  %r = tensor.extract %s[%i] : tensor<2xindex>
  return %r : index
}",
);

pub static DIV_ROUNDING: Defect = Defect::in_gallery(
    "A negative quotient is rounded up",
    "shape-div-rounding",
    "fold(shape.div)",
    "A quotient between -1 and 0 is folded to 0, though the op rounds down. The guard folds it to -1.",
    "func.func @f() -> index {
  %a = arith.constant -2 : index
  %b = arith.constant 5 : index
  %r = shape.div %a, %b : index, index -> index
  return %r : index
}",
);

pub static NEGATIVE_POSITION: Defect = Defect::new(
    "shape-negative-position",
    "fold(shape.get_extent)",
    "A negative position is not refused. mlir-opt reads before the constant's elements, or gives the extent of a \
     splat where the result is an error. The guard leaves the op alone.",
    "func.func @f() -> !shape.size {
  %s = shape.const_shape [6, 5] : !shape.shape
  %i = arith.constant -1 : index
  %r = shape.get_extent %s, %i : !shape.shape, index -> !shape.size
  return %r : !shape.size
}",
);

pub static EQUAL_LITERALS: Defect = Defect::new(
    "shape-equal-literals",
    "fold(shape.shape_eq)",
    "Constant shapes are compared as attributes, so equal extents count as different if one literal is sparse, a \
     resource or encoded. The guard compares the extents.",
    "func.func @f() -> i1 {
  %a = arith.constant sparse<[[0], [1]], [6, 5]> : tensor<2xindex>
  %b = shape.const_shape [6, 5] : tensor<2xindex>
  %r = shape.shape_eq %a, %b : tensor<2xindex>, tensor<2xindex>
  return %r : i1
}",
);

pub static FORWARDED_RANK: Defect = Defect::new(
    "shape-forwarded-rank",
    "BroadcastForwardSingleOperandPattern",
    "A broadcast of one extent tensor becomes a tensor.cast, even to a type of another length. The guard leaves the \
     op alone.",
    "func.func @f(%a: tensor<2xindex>) -> tensor<3xindex> {
  %r = shape.broadcast %a : tensor<2xindex> -> tensor<3xindex>
  return %r : tensor<3xindex>
}",
);

pub static UNRANKED_EXTENTS: Defect = Defect::new(
    "shape-unranked-extents",
    "CanonicalizeCastExtentTensorOperandsPattern",
    "A cast to an extent tensor is skipped even if its source is unranked, which the op does not accept. The guard \
     keeps the casts.",
    "func.func @f(%a: tensor<*xindex>, %b: tensor<?xindex>) -> !shape.witness {
  %c = tensor.cast %a : tensor<*xindex> to tensor<?xindex>
  %r = shape.cstr_broadcastable %c, %b : tensor<?xindex>, tensor<?xindex>
  return %r : !shape.witness
}",
);

pub static EMPTY_CONSTRAINT: Defect = Defect::new(
    "shape-empty-constraint",
    "RemoveEmptyShapeOperandsPattern<CstrBroadcastableOp>",
    "Dropping shapes of rank 0 leaves a constraint with one operand, or with none a shape.const_shape of the witness \
     type. The guard makes a passing witness.",
    "func.func @f(%a: tensor<0xindex>, %b: tensor<0xindex>) -> !shape.witness {
  %r = shape.cstr_broadcastable %a, %b : tensor<0xindex>, tensor<0xindex>
  return %r : !shape.witness
}",
);

pub static VALUE_SHAPE_RANK: Defect = Defect::new(
    "shape-value-shape-rank",
    "fold(shape.cstr_broadcastable)",
    "The fold looks through shape.shape_of for a rank, and mlir-opt crashes if it finds a !shape.value_shape. The \
     guard leaves the op alone.",
    "func.func @f(%a: !shape.value_shape, %b: !shape.shape) -> !shape.witness {
  %s = shape.shape_of %a : !shape.value_shape -> !shape.shape
  %r = shape.cstr_broadcastable %s, %b : !shape.shape, !shape.shape
  return %r : !shape.witness
}",
);

pub static LOST_REQUIREMENT: Defect = Defect::new(
    "shape-lost-requirement",
    "fold(shape.cstr_require)",
    "A requirement that is sure to fail becomes a constant witness, which asserts nothing, so the program goes on \
     where it stopped. The guard keeps the requirement.",
    "func.func @f(%wrong: i1) {
  %false = arith.constant false
  scf.if %wrong {
    %w = shape.cstr_require %false, \"the input is wrong\"
  }
  return
}",
);

pub static FAILED_WITNESS: Defect = Defect::new(
    "shape-failed-witness",
    "AssumingWithTrue",
    "The body of shape.assuming is inlined for any constant witness, so code runs whose constraint is known to fail. \
     The guard keeps the op.",
    "func.func @f(%a: index) -> index {
  %w = shape.const_witness false
  %r = shape.assuming %w -> (index) {
    shape.assuming_yield %a : index
  }
  return %r : index
}",
);

pub static LOST_CONSTRAINT: Defect = Defect::new(
    "shape-lost-constraint",
    "AssumingAllOfCstrBroadcastable",
    "A constraint is erased because a wider one implies it, even if that one is checked on only some paths. The \
     guard keeps it.",
    "func.func @f(%a: !shape.shape, %b: !shape.shape, %c: !shape.shape, %go: i1, %other: !shape.witness) -> !shape.witness {
  %always = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  %r = scf.if %go -> !shape.witness {
    %wider = shape.cstr_broadcastable %a, %b, %c : !shape.shape, !shape.shape, !shape.shape
    %both = shape.assuming_all %always, %wider
    scf.yield %both : !shape.witness
  } else {
    scf.yield %other : !shape.witness
  }
  return %r : !shape.witness
}",
);

pub static ERASED_TWICE: Defect = Defect::new(
    "shape-erased-twice",
    "AssumingAllOfCstrBroadcastable",
    "The pattern erases the constraints at the end of its list rather than those that it dropped, and may come upon \
     one twice. The guard erases it once.",
    "func.func @f(%a: !shape.shape, %b: !shape.shape, %c: !shape.shape) -> !shape.witness {
  %ab = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  %ba = shape.cstr_broadcastable %b, %a : !shape.shape, !shape.shape
  %ac = shape.cstr_broadcastable %a, %c : !shape.shape, !shape.shape
  %ca = shape.cstr_broadcastable %c, %a : !shape.shape, !shape.shape
  %r = shape.assuming_all %ab, %ba, %ac, %ca
  return %r : !shape.witness
}",
);

pub static LOST_WITNESS: Defect = Defect::new(
    "shape-lost-witness",
    "fold(shape.assuming_all), as sccp tries it",
    "The fold erases a witness that sccp takes for a constant so far, and the witness stays erased when it turns out \
     to be none. The guard keeps it.",
    "func.func @f(%first: !shape.witness, %later: !shape.witness) -> !shape.witness {
  %passing = shape.const_witness true
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %r:2 = scf.for %i = %zero to %two step %one iter_args(%carried = %passing, %last = %first)
      -> (!shape.witness, !shape.witness) {
    %both = shape.assuming_all %first, %carried
    scf.yield %later, %both : !shape.witness, !shape.witness
  }
  return %r#1 : !shape.witness
}",
)
.pipeline("sccp");

pub static ERASED_LIBRARY: Defect = Defect::new(
    "shape-erased-library",
    "symbol-dce",
    "A private library that shape.lib names is erased, and so is a private function that a library's mapping names. \
     The guard keeps them.",
    "module attributes {shape.lib = @shapes} {
  shape.function_library @shapes attributes {sym_visibility = \"private\"} {
    func private @same(!shape.value_shape) -> !shape.shape
  } mapping {shop.twice = @same}
}",
)
.pipeline("symbol-dce");

pub static LITERAL_TYPE: Defect = Defect::new(
    "shape-literal-type",
    "the verifier of shape.const_shape",
    "The extents may be a literal of any rank, a vector or an encoded tensor. Custom syntax drops that type, and \
     folds that compare it go wrong. The guard refuses such a literal.",
    "%s = \"shape.const_shape\"() <{shape = dense<[[6], [5]]> : tensor<2x1xindex>}> : () -> !shape.shape",
)
.pipeline("");

pub static MIXED_MEET: Defect = Defect::new(
    "shape-mixed-meet",
    "the verifier of shape.meet",
    "An index may meet an extent tensor of unknown length, if it stands first. Moving a constant index to the right \
     then leaves invalid IR. The guard refuses the op.",
    "func.func @f(%a: index, %b: tensor<?xindex>) -> tensor<?xindex> {
  %r = shape.meet %a, %b : index, tensor<?xindex> -> tensor<?xindex>
  return %r : tensor<?xindex>
}",
)
.pipeline("");

pub static ASSUMING_ARGUMENTS: Defect = Defect::new(
    "shape-assuming-arguments",
    "the verifier of shape.assuming",
    "The region may have arguments, which get no values and are not printed. The guard refuses them.",
    "func.func @f(%w: !shape.witness) -> index {
  %r = shape.assuming %w -> (index) {
  ^bb0(%i: index):
    shape.assuming_yield %i : index
  }
  return %r : index
}",
)
.pipeline("");

pub static REDUCE_RESULTS: Defect = Defect::new(
    "shape-reduce-results",
    "the verifier of shape.reduce",
    "The results need not have the types of the initial values, though each step passes them on as those. The guard \
     refuses the op.",
    "func.func @f(%s: tensor<?xindex>, %start: f32) -> index {
  %r = \"shape.reduce\"(%s, %start) ({
  ^bb0(%i: index, %extent: index, %carried: f32):
    shape.yield %extent : index
  }) : (tensor<?xindex>, f32) -> index
  return %r : index
}",
)
.pipeline("");

pub static RETURN_UNCHECKED: Defect = Defect::new(
    "shape-return-unchecked",
    "the verifier of shape.return",
    "The operands need not match the results that the function declares. The guard refuses the op.",
    "shape.func @f(%a: !shape.size) -> !shape.shape {
  shape.return %a : !shape.size
}",
)
.pipeline("");
