//! Where the tensor dialect of mlir-opt 22 goes wrong.

use crease_engine::define::Defect;

use crate::common::mixed::POISON_MADE_STATIC;
use crate::common::reshape::COLLAPSE_OF_EXPANSION;

pub static ALL: &[&Defect] = &[
    &POISON_MADE_STATIC,
    &BITCAST_CHAIN,
    &DESTINATION_CAST,
    &DIM_OF_RANK_ZERO,
    &ELEMENTS_NOT_NUMBERS,
    &EMPTY_ENCODING,
    &STALE_GENERATE,
    &CONCAT_OVERFLOW,
    &SCATTER_RESULT,
    &RESHAPE_CHAIN,
    &RESHAPED_STRINGS,
    &RANK_ZERO_RESHAPE,
    &OUTPUT_SHAPE_UNCHECKED,
    &EXPANSION_OPERANDS,
    &STATIC_EXPANSION,
    &DYNAMIC_SPLAT,
    &COLLAPSE_CAST,
    &COLLAPSE_OF_EXPANSION,
    &SLICE_DROPPED_DIMS,
    &SLICE_RESULT_CAST,
    &SLICE_STRIDE,
    &SLICE_BELOW_ZERO,
    &INSERTED_SOURCE_CAST,
    &PAD_UNCHECKED,
    &PAD_SOURCE_CAST,
    &ZERO_PADDING,
    &STATIC_PADDING,
    &MERGED_PADDING,
    &ORTHOGONAL_PADDING,
];

pub static BITCAST_CHAIN: Defect = Defect::new(
    "tensor-bitcast-chain",
    "ChainedTensorBitcast",
    "Two bitcasts are merged although only the dynamic type between them kept their sizes from contradicting each \
     other. The guard keeps both.",
    "func.func @f(%a: tensor<2xf16>) -> tensor<7xsi16> {
  %x = tensor.bitcast %a : tensor<2xf16> to tensor<?xi16>
  %y = tensor.bitcast %x : tensor<?xi16> to tensor<7xsi16>
  return %y : tensor<7xsi16>
}",
);

pub static DESTINATION_CAST: Defect = Defect::new(
    "destination-cast",
    "FoldTensorCastProducerOp",
    "A destination-style op absorbs casts without checking that the sizes they hid agree with each other, or that \
     there is room for the cast back, which a vector.mask lacks. The guard keeps the casts.",
    "func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<?xf32> {
  %x = tensor.cast %a : tensor<2xf32> to tensor<?xf32>
  %y = tensor.cast %b : tensor<3xf32> to tensor<?xf32>
  %r = linalg.copy ins(%x : tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}",
);

pub static DIM_OF_RANK_ZERO: Defect = Defect::new(
    "tensor-dim-rank-zero",
    "DimOfCastOp",
    "tensor.dim looks through a cast even if its source has rank 0, which tensor.dim does not accept. The guard keeps \
     the cast.",
    "func.func @f(%a: tensor<i8>, %i: index) -> index {
  %c = tensor.cast %a : tensor<i8> to tensor<*xi8>
  %d = tensor.dim %c, %i : tensor<*xi8>
  return %d : index
}",
);

pub static ELEMENTS_NOT_NUMBERS: Defect = Defect::new(
    "from-elements-poison",
    "fold(tensor.from_elements), and fold(tensor.splat) of a !shape.size",
    "Any constant operands are packed into a dense literal, even poison or a vector, which no literal can hold. \
     mlir-opt reads memory that holds no number, and may die. The guard leaves the op alone.",
    "func.func @f() -> tensor<1xcomplex<f32>> {
  %p = ub.poison : complex<f32>
  %t = tensor.from_elements %p : tensor<1xcomplex<f32>>
  return %t : tensor<1xcomplex<f32>>
}",
);

pub static EMPTY_ENCODING: Defect = Defect::new(
    "empty-cast-encoding",
    "FoldEmptyTensorWithCastOp",
    "The new empty tensor lacks the encoding of the cast's type, so its users get another type. The guard keeps the \
     cast.",
    "func.func @f(%n: index) -> tensor<4xf32, \"tiled\"> {
  %e = tensor.empty(%n) : tensor<?xf32, \"tiled\">
  %r = tensor.cast %e : tensor<?xf32, \"tiled\"> to tensor<4xf32, \"tiled\">
  return %r : tensor<4xf32, \"tiled\">
}",
);

pub static STALE_GENERATE: Defect = Defect::new(
    "generate-stale-read",
    "ExtractFromTensorGenerate",
    "The body of a tensor.generate is run again where an element is read, although the memory that it loads from may \
     have been written since. The guard reads the element from the tensor.",
    "func.func @f(%old: i32, %new: i32, %at: index) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %old, %m[] : memref<i32>
  %t = tensor.generate {
  ^bb0(%i: index):
    %x = memref.load %m[] : memref<i32>
    tensor.yield %x : i32
  } : tensor<2xi32>
  memref.store %new, %m[] : memref<i32>
  %r = tensor.extract %t[%at] : tensor<2xi32>
  return %r : i32
}",
);

pub static CONCAT_OVERFLOW: Defect = Defect::new(
    "concat-size-overflow",
    "InferConcatResultType",
    "The sum of the inputs' sizes overflows, and becomes a negative size in the result type. The guard keeps the size \
     dynamic.",
    "func.func @f(%a: tensor<5000000000000000000xi8>) -> tensor<?xi8> {
  %r = tensor.concat dim(0) %a, %a : (tensor<5000000000000000000xi8>, tensor<5000000000000000000xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}",
);

pub static SCATTER_RESULT: Defect = Defect::new(
    "scatter-result-type",
    "the verifier of tensor.scatter",
    "The result may have any type. The guard requires that it fits the destination's.",
    "func.func @f(%a: tensor<2xf32>, %d: tensor<4xf32>, %i: tensor<2x1xindex>) -> tensor<9xi1> {
  %r = tensor.scatter %a into %d[%i] scatter_dims([0]) unique
    : (tensor<2xf32>, tensor<4xf32>, tensor<2x1xindex>) -> tensor<9xi1>
  return %r : tensor<9xi1>
}",
)
.pipeline("");

pub static RESHAPE_CHAIN: Defect = Defect::new(
    "tensor-reshape-chain",
    "fold(tensor.reshape)",
    "An earlier reshape is skipped although only its dynamic result kept two element counts from contradicting each \
     other. The guard keeps it.",
    "func.func @f(%a: tensor<6xf32>, %s: tensor<1xindex>) -> tensor<5xf32> {
  %x = tensor.reshape %a(%s) : (tensor<6xf32>, tensor<1xindex>) -> tensor<?xf32>
  %y = tensor.reshape %x(%s) : (tensor<?xf32>, tensor<1xindex>) -> tensor<5xf32>
  return %y : tensor<5xf32>
}",
);

pub static RESHAPED_STRINGS: Defect = Defect::new(
    "tensor-reshaped-strings",
    "the folds that reshape or slice a constant tensor",
    "A dense literal of strings is reshaped as if it held numbers. The guard leaves the op alone.",
    "func.func @f() -> tensor<2x1x!llvm.ptr> {
  %c = arith.constant dense<[\"a\", \"b\"]> : tensor<2x!llvm.ptr>
  %r = tensor.expand_shape %c [[0, 1]] output_shape [2, 1] : tensor<2x!llvm.ptr> into tensor<2x1x!llvm.ptr>
  return %r : tensor<2x1x!llvm.ptr>
}",
);

pub static RANK_ZERO_RESHAPE: Defect = Defect::new(
    "tensor-rank-zero-reshape",
    "the verifiers of tensor.collapse_shape and tensor.expand_shape",
    "A tensor of any size may be collapsed to rank 0, or expanded from it. The guard requires that it can have one \
     element.",
    "func.func @f(%a: tensor<2x3xf32>) -> tensor<f32> {
  %r = tensor.collapse_shape %a [] : tensor<2x3xf32> into tensor<f32>
  return %r : tensor<f32>
}",
)
.pipeline("");

pub static OUTPUT_SHAPE_UNCHECKED: Defect = Defect::new(
    "tensor-output-shape",
    "the verifier of tensor.expand_shape",
    "The static sizes in output_shape are never compared with the result type. The guard requires that they agree.",
    "func.func @f(%a: tensor<4xf32>) -> tensor<2x2xf32> {
  %r = tensor.expand_shape %a [[0, 1]] output_shape [3, 7] : tensor<4xf32> into tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}",
)
.pipeline("");

pub static EXPANSION_OPERANDS: Defect = Defect::new(
    "expand-shape-missing-operand",
    "ConvertToStaticExpandShape",
    "The pattern takes one operand for each dynamic size of the result, but output_shape may give such a size \
     statically. The guard leaves the op alone.",
    "func.func @f(%a: tensor<6xf32>) -> tensor<?x?xf32> {
  %c = tensor.cast %a : tensor<6xf32> to tensor<?xf32>
  %r = tensor.expand_shape %c [[0, 1]] output_shape [2, 3] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}",
);

pub static STATIC_EXPANSION: Defect = Defect::new(
    "expand-shape-static-sizes",
    "ConvertToStaticExpandShape",
    "Constant sizes move into the type even if they are negative. mlir-opt exits 0, and its output does not parse. \
     The guard keeps them as operands.",
    "func.func @f(%a: tensor<6xf32>) -> tensor<?x2xf32> {
  %n = arith.constant -3 : index
  %c = tensor.cast %a : tensor<6xf32> to tensor<?xf32>
  %r = tensor.expand_shape %c [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}",
);

pub static DYNAMIC_SPLAT: Defect = Defect::new(
    "reshape-splat-dynamic",
    "FoldReshapeWithSplat",
    "A splat of rank 0 that is expanded to a dynamic shape becomes a splat of that shape, with no sizes. The guard \
     keeps the expansion.",
    "func.func @f(%v: f32, %n: index) -> tensor<?xf32> {
  %s = tensor.splat %v : tensor<f32>
  %r = tensor.expand_shape %s [] output_shape [%n] : tensor<f32> into tensor<?xf32>
  return %r : tensor<?xf32>
}",
);

pub static COLLAPSE_CAST: Defect = Defect::new(
    "tensor-collapse-cast",
    "FoldCollapseOfCastOp",
    "The product of the sizes that a cast hid overflows, and becomes a negative size. The guard keeps the cast.",
    "func.func @f(%a: tensor<2x5000000000000000000xi8>) -> tensor<?xi8> {
  %c = tensor.cast %a : tensor<2x5000000000000000000xi8> to tensor<?x?xi8>
  %r = tensor.collapse_shape %c [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  return %r : tensor<?xi8>
}",
);

pub static SLICE_DROPPED_DIMS: Defect = Defect::in_gallery(
    "A sound slice loses the wrong dimension",
    "tensor-slice-dropped-dims",
    "OpWithOffsetSizesAndStridesConstantArgumentFolder and InsertSliceOpConstantArgumentFolder",
    "The slice's new type drops the first dimensions of size 1, whichever the op dropped, so the cast to the old type \
     is invalid, or fails at run time. The guard drops those that the op did.",
    "func.func @f(%a: tensor<4x4x4xf32>) -> tensor<1x?xf32> {
  %two = arith.constant 2 : index
  %r = tensor.extract_slice %a[0, 0, 0] [1, %two, 1] [1, 1, 1] : tensor<4x4x4xf32> to tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}",
);

pub static SLICE_RESULT_CAST: Defect = Defect::new(
    "extract-slice-result-cast",
    "TensorCastExtractSlice",
    "A slice takes its sizes from a cast of its result, with no check that it stays in bounds. The guard keeps the \
     cast.",
    "func.func @f(%a: tensor<4xf32>, %n: index) -> tensor<3xf32> {
  %s = tensor.extract_slice %a[2] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %r = tensor.cast %s : tensor<?xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}",
);

pub static SLICE_STRIDE: Defect = Defect::new(
    "tensor-slice-stride",
    "OpWithOffsetSizesAndStridesConstantArgumentFolder and InsertSliceOpConstantArgumentFolder",
    "A constant stride of -2^63 is made static, where that number marks a dynamic stride that has an operand. The \
     guard keeps the operand.",
    "func.func @f(%a: tensor<4xf32>) -> tensor<1xf32> {
  %min = arith.constant -9223372036854775808 : index
  %r = tensor.extract_slice %a[0] [1] [%min] : tensor<4xf32> to tensor<1xf32>
  return %r : tensor<1xf32>
}",
);

pub static SLICE_BELOW_ZERO: Defect = Defect::new(
    "tensor-slice-below-zero",
    "the verifiers of the tensor slice ops",
    "A slice with a negative stride may reach indices below 0. The guard refuses it.",
    "func.func @f(%a: tensor<4xf32>) -> tensor<3xf32> {
  %r = tensor.extract_slice %a[1] [3] [-1] : tensor<4xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}",
)
.pipeline("");

pub static INSERTED_SOURCE_CAST: Defect = Defect::new(
    "insert-slice-source-cast",
    "InsertSliceOpSourceCastInserter",
    "The inserted tensor is cast to a constant size that stays an operand, so its type no longer fits the slice. The \
     guard leaves the op alone.",
    "func.func @f(%a: tensor<?xf32>, %d: tensor<4xf32>) -> tensor<4xf32> {
  %n = arith.constant 7 : index
  %r = tensor.insert_slice %a into %d[0] [%n] [1] : tensor<?xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}",
);

pub static PAD_UNCHECKED: Defect = Defect::new(
    "pad-unchecked",
    "the verifier of tensor.pad",
    "The source and the result may have different element types, and there may be operands that no padding uses. The \
     guard refuses both.",
    "func.func @f(%a: tensor<2xi8>, %v: f32) -> tensor<3xf32> {
  %r = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xi8> to tensor<3xf32>
  return %r : tensor<3xf32>
}",
)
.pipeline("");

pub static PAD_SOURCE_CAST: Defect = Defect::in_gallery(
    "An absorbed cast exposes a wrong size",
    "pad-source-cast",
    "FoldSourceTensorCast",
    "A pad absorbs a cast without checking that the size it hid, plus the padding, is the size of the result. The \
     guard keeps the cast.",
    "func.func @f(%a: tensor<2xf32>, %v: f32) -> tensor<9xf32> {
  %c = tensor.cast %a : tensor<2xf32> to tensor<?xf32>
  %r = tensor.pad %c low[3] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<9xf32>
  return %r : tensor<9xf32>
}",
);

pub static ZERO_PADDING: Defect = Defect::new(
    "pad-by-zero",
    "FoldStaticZeroPadding",
    "A pad by constant zeros becomes a cast even if its result has other static sizes than its source. The guard \
     keeps the pad.",
    "func.func @f(%a: tensor<2xf32>, %v: f32) -> tensor<3xf32> {
  %zero = arith.constant 0 : index
  %r = tensor.pad %a low[%zero] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}",
);

pub static STATIC_PADDING: Defect = Defect::new(
    "pad-static-padding",
    "FoldStaticPadding",
    "Constant padding becomes static even if it gives a negative size, or contradicts a size that the result already \
     has. The guard keeps the operands.",
    "func.func @f(%a: tensor<2xf32>, %v: f32) -> tensor<?xf32> {
  %n = arith.constant -5 : index
  %r = tensor.pad %a low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}",
);

pub static MERGED_PADDING: Defect = Defect::new(
    "pad-chain",
    "FoldConsecutiveConstantPadding",
    "Merging two pads makes their constant padding static but keeps the result type, which may then be too dynamic or \
     wrong. The guard keeps both pads.",
    "func.func @f(%a: tensor<2xf32>, %v: f32) -> tensor<9xf32> {
  %one = arith.constant 1 : index
  %p = tensor.pad %a low[%one] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<5xf32>
  %r = tensor.pad %p low[4] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<5xf32> to tensor<9xf32>
  return %r : tensor<9xf32>
}",
);

pub static ORTHOGONAL_PADDING: Defect = Defect::new(
    "padded-slice-chain",
    "FoldOrthogonalPaddings",
    "Two padded slices are merged with no check that the new slice is in bounds and that the new pad fits its type. \
     The guard keeps both.",
    "func.func @f(%a: tensor<4x4xf32>, %n: index) -> tensor<4x7xf32> {
  %v = arith.constant 0.0 : f32
  %s = tensor.extract_slice %a[0, 0] [3, %n] [1, 1] : tensor<4x4xf32> to tensor<3x?xf32>
  %p = tensor.pad %s low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<3x?xf32> to tensor<4x?xf32>
  %t = tensor.extract_slice %p[0, 0] [4, 6] [1, 1] : tensor<4x?xf32> to tensor<4x6xf32>
  %r = tensor.pad %t low[0, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x6xf32> to tensor<4x7xf32>
  return %r : tensor<4x7xf32>
}",
);
