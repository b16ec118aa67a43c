//! Defects in the ops that rearrange a vector.

use crease_engine::define::Defect;

pub static CAST_OF_BROADCAST_ORDER: Defect = Defect::in_gallery(
    "A reshaped broadcast repeats the wrong way",
    "vector-cast-of-broadcast-order",
    "ShapeCastBroadcastFolder",
    "A shape cast of a broadcast becomes one broadcast whenever the types allow it, even if that repeats the elements \
     along another dimension. The guard keeps both ops unless the elements stay in the same order.",
    "func.func @f(%a: vector<2x1xi32>) -> vector<2x2xi32> {
  %x = vector.broadcast %a : vector<2x1xi32> to vector<2x2x1xi32>
  %y = vector.shape_cast %x : vector<2x2x1xi32> to vector<2x2xi32>
  return %y : vector<2x2xi32>
}",
);

pub static CAST_OF_SCALABLE_BROADCAST: Defect = Defect::new(
    "vector-cast-of-scalable-broadcast",
    "ShapeCastBroadcastFolder",
    "A broadcast that only adds dimensions of size [1] is thought to repeat nothing, and is skipped. That leaves a \
     shape cast which changes the number of scalable dimensions. The guard does not skip it.",
    "func.func @f(%a: vector<4xi32>) -> vector<[4]xi32> {
  %x = vector.broadcast %a : vector<4xi32> to vector<[1]x4xi32>
  %y = vector.shape_cast %x : vector<[1]x4xi32> to vector<[4]xi32>
  return %y : vector<[4]xi32>
}",
);

pub static BROADCAST_OF_SCALABLE_CAST: Defect = Defect::new(
    "vector-broadcast-of-scalable-cast",
    "fold(vector.broadcast)",
    "A shape cast before a broadcast is skipped if the trailing sizes agree, whether or not they are scalable. Where \
     the cast moved a dimension of size [1], the elements are then repeated along the wrong one. The guard keeps the \
     cast.",
    "func.func @f(%a: vector<[1]x1xi32>) -> vector<[1]x[1]xi32> {
  %x = vector.shape_cast %a : vector<[1]x1xi32> to vector<[1]xi32>
  %y = vector.broadcast %x : vector<[1]xi32> to vector<[1]x[1]xi32>
  return %y : vector<[1]x[1]xi32>
}",
);

pub static TRANSPOSE_OF_SCALABLE_BROADCAST: Defect = Defect::new(
    "vector-transpose-of-scalable-broadcast",
    "FoldTransposeBroadcast",
    "A dimension of size [1] in the source of a broadcast is taken for a repeated one, so a transpose that moves it is \
     dropped. The broadcast is then invalid, or repeats the wrong elements. The guard keeps the transpose.",
    "func.func @f(%a: vector<[1]xi32>) -> vector<[1]x4xi32> {
  %x = vector.broadcast %a : vector<[1]xi32> to vector<4x[1]xi32>
  %y = vector.transpose %x, [1, 0] : vector<4x[1]xi32> to vector<[1]x4xi32>
  return %y : vector<[1]x4xi32>
}",
);

pub static TRANSPOSE_SCALABILITY: Defect = Defect::new(
    "vector-transpose-scalability",
    "verify(vector.transpose)",
    "The verifier compares the sizes of a transpose's dimensions, but not whether they are scalable. The guard \
     compares that too.",
    "func.func @f(%a: vector<[2]x3xi32>) -> vector<[3]x2xi32> {
  %x = vector.transpose %a, [1, 0] : vector<[2]x3xi32> to vector<[3]x2xi32>
  return %x : vector<[3]x2xi32>
}",
)
.pipeline("");

pub static BITCAST_SCALABILITY: Defect = Defect::new(
    "vector-bitcast-scalability",
    "verify(vector.bitcast)",
    "The verifier lets a bitcast make a dimension scalable or fixed, which changes the number of bits. The guard \
     rejects that.",
    "func.func @f(%a: vector<[2]xf32>) -> vector<2xi32> {
  %x = vector.bitcast %a : vector<[2]xf32> to vector<2xi32>
  return %x : vector<2xi32>
}",
)
.pipeline("");

pub static BITCAST_OF_INDEX_SPLAT: Defect = Defect::new(
    "vector-bitcast-of-index-splat",
    "fold(vector.bitcast)",
    "mlir-opt dies on a bitcast of a splat of indices to integers, since index has no bit width of its own. The guard \
     leaves the op alone.",
    "func.func @f() -> vector<4xi32> {
  %a = arith.constant dense<7> : vector<2xindex>
  %x = vector.bitcast %a : vector<2xindex> to vector<4xi32>
  return %x : vector<4xi32>
}",
);

pub static SLICE_SKIPS_OVERLAP: Defect = Defect::new(
    "vector-slice-skips-overlap",
    "fold(vector.extract_strided_slice)",
    "A slice that starts before an inserted one is thought not to touch it, even if it reaches into it. It is then \
     read from an earlier insertion, with elements that have since been replaced. The guard leaves the op alone.",
    "func.func @f(%a: vector<8xi32>, %b: vector<4xi32>, %c: vector<2xi32>) -> vector<3xi32> {
  %x = vector.insert_strided_slice %b, %a {offsets = [0], strides = [1]} : vector<4xi32> into vector<8xi32>
  %y = vector.insert_strided_slice %c, %x {offsets = [2], strides = [1]} : vector<2xi32> into vector<8xi32>
  %z = vector.extract_strided_slice %y {offsets = [0], sizes = [3], strides = [1]} : vector<8xi32> to vector<3xi32>
  return %z : vector<3xi32>
}",
);

pub static SLICE_OF_NARROWER_INSERT: Defect = Defect::new(
    "vector-slice-of-narrower-insert",
    "fold(vector.extract_strided_slice)",
    "A slice is read from an inserted vector although that covers only a part of the trailing dimensions, which the \
     slice has no offsets for and takes whole. The guard leaves the op alone.",
    "func.func @f(%a: vector<4x4xi32>, %b: vector<3x2xi32>) -> vector<2x4xi32> {
  %x = vector.insert_strided_slice %b, %a {offsets = [0, 0], strides = [1, 1]} : vector<3x2xi32> into vector<4x4xi32>
  %y = vector.extract_strided_slice %x {offsets = [0], sizes = [2], strides = [1]} : vector<4x4xi32> to vector<2x4xi32>
  return %y : vector<2x4xi32>
}",
);

pub static SLICE_OF_HIGH_RANK_BROADCAST: Defect = Defect::new(
    "vector-slice-of-high-rank-broadcast",
    "StridedSliceBroadcast",
    "An offset is written for each unit dimension of the broadcast's source, even if the slice lists fewer. From the \
     seventh dimension on, that overwrites other memory. The guard leaves the op alone.",
    "func.func @f(%a: vector<3x1x1x1x1x1x1xi8>) -> vector<2x1x1x1x1x1x4xi8> {
  %x = vector.broadcast %a : vector<3x1x1x1x1x1x1xi8> to vector<3x1x1x1x1x1x4xi8>
  %y = vector.extract_strided_slice %x {offsets = [1], sizes = [2], strides = [1]}
    : vector<3x1x1x1x1x1x4xi8> to vector<2x1x1x1x1x1x4xi8>
  return %y : vector<2x1x1x1x1x1x4xi8>
}",
);

pub static SLICE_OF_MASK_WRAPS: Defect = Defect::new(
    "vector-slice-of-mask-wraps",
    "StridedSliceCreateMaskFolder",
    "The offset of a slice is subtracted from the bound of a mask. A bound near the least index wraps around, and a \
     mask that was all false becomes all true. The guard keeps the slice unless the subtraction is sure to fit.",
    "func.func @f(%n: index) -> vector<2xi1> {
  %x = vector.create_mask %n : vector<4xi1>
  %y = vector.extract_strided_slice %x {offsets = [1], sizes = [2], strides = [1]} : vector<4xi1> to vector<2xi1>
  return %y : vector<2xi1>
}",
);

pub static INSERTED_SLICE_NOT_DENSE: Defect = Defect::new(
    "vector-inserted-slice-not-dense",
    "InsertStridedSliceConstantFolder",
    "Any constant but poison is read as a dense literal. With a sparse one, a resource or llvm.mlir.undef, mlir-opt \
     dies or makes a constant of whatever was in memory. The guard leaves the op alone.",
    "func.func @f() -> vector<4xi32> {
  %a = llvm.mlir.undef : vector<4xi32>
  %b = arith.constant dense<5> : vector<2xi32>
  %x = vector.insert_strided_slice %b, %a {offsets = [1], strides = [1]} : vector<2xi32> into vector<4xi32>
  return %x : vector<4xi32>
}",
);

pub static LITERAL_OF_OTHER_WIDTH: Defect = Defect::new(
    "vector-literal-of-other-width",
    "fold(vector.shape_cast)",
    "The literal of an llvm.mlir.constant may have elements of another width than its result. The rules that rearrange \
     a constant vector reuse its bytes all the same, and so read or write past their end. The guard leaves the op alone.",
    "func.func @f() -> vector<1x2xi64> {
  %a = llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<2xi64>
  %x = vector.shape_cast %a : vector<2xi64> to vector<1x2xi64>
  return %x : vector<1x2xi64>
}",
);
