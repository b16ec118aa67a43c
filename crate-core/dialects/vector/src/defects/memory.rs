//! Defects in the ops that reach memory, and in masking.

use crease_engine::define::Defect;

pub static IN_BOUNDS_SCALABLE: Defect = Defect::new(
    "vector-in-bounds-scalable",
    "fold(vector.transfer_read), fold(vector.transfer_write)",
    "A scalable dimension is marked as in bounds if it fits with a vscale of 1. With a larger one, the transfer then \
     leaves its base. The guard does not mark it.",
    "func.func @f(%a: tensor<4xi32>, %pad: i32) -> vector<[4]xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %a[%c0], %pad : tensor<4xi32>, vector<[4]xi32>
  return %r : vector<[4]xi32>
}",
);

pub static IN_BOUNDS_NEGATIVE: Defect = Defect::new(
    "vector-in-bounds-negative",
    "fold(vector.transfer_read), fold(vector.transfer_write)",
    "A transfer at a negative index is marked as in bounds, since only its end is compared with the size. The guard \
     does not mark it.",
    "func.func @f(%a: tensor<4xi32>, %pad: i32) -> vector<2xi32> {
  %before = arith.constant -1 : index
  %r = vector.transfer_read %a[%before], %pad : tensor<4xi32>, vector<2xi32>
  return %r : vector<2xi32>
}",
);

pub static IN_BOUNDS_OVERFLOW: Defect = Defect::new(
    "vector-in-bounds-overflow",
    "fold(vector.transfer_read), fold(vector.transfer_write)",
    "The end of a transfer at a huge index wraps around, so that it is marked as in bounds. The guard does not mark it.",
    "func.func @f(%a: tensor<4xi32>, %pad: i32) -> vector<2xi32> {
  %far = arith.constant 9223372036854775807 : index
  %r = vector.transfer_read %a[%far], %pad : tensor<4xi32>, vector<2xi32>
  return %r : vector<2xi32>
}",
);

pub static OVERLAPPING_TRANSFERS: Defect = Defect::new(
    "vector-overlapping-transfers",
    "fold(vector.transfer_read)",
    "A read looks past a write to an earlier one, though the write overlaps it: the test for that ignores permutation \
     maps and vscale. The guard keeps the read.",
    "func.func @f(%a: tensor<4x4xi32>, %x: vector<2xi32>, %y: vector<2xi32>, %pad: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = vector.transfer_write %x, %a[%c0, %c0] {permutation_map = affine_map<(i, j) -> (i)>} : vector<2xi32>, tensor<4x4xi32>
  %c = vector.transfer_write %y, %b[%c1, %c0] : vector<2xi32>, tensor<4x4xi32>
  %r = vector.transfer_read %c[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (i)>} : tensor<4x4xi32>, vector<2xi32>
  return %r : vector<2xi32>
}",
);

pub static MASKED_READ: Defect = Defect::new(
    "vector-masked-read-of-write",
    "fold(vector.transfer_read)",
    "A read in a vector.mask is replaced by the vector that was written, so the lanes that the mask turns off lose \
     their padding. The guard keeps the read.",
    "func.func @f(%a: tensor<4xi32>, %x: vector<4xi32>, %on: vector<4xi1>, %pad: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %b = vector.transfer_write %x, %a[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %r = vector.mask %on { vector.transfer_read %b[%c0], %pad : tensor<4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}",
);

pub static MASKED_COPY: Defect = Defect::new(
    "vector-masked-copy",
    "fold(vector.transfer_write)",
    "A write of a whole tensor that was just read is replaced by that tensor, though the read or the write is masked. \
     The guard keeps both.",
    "func.func @f(%a: tensor<4xi32>, %b: tensor<4xi32>, %on: vector<4xi1>, %pad: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %x = vector.transfer_read %a[%c0], %pad : tensor<4xi32>, vector<4xi32>
  %r = vector.transfer_write %x, %b[%c0], %on : vector<4xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}",
);

pub static MASKED_OVERWRITE: Defect = Defect::new(
    "vector-masked-overwrite",
    "FoldWaw",
    "A write in a vector.mask is taken to overwrite all of an earlier one, which is dropped. The guard keeps it.",
    "func.func @f(%a: tensor<4xi32>, %x: vector<4xi32>, %y: vector<4xi32>, %on: vector<4xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %b = vector.transfer_write %x, %a[%c0] : vector<4xi32>, tensor<4xi32>
  %r = vector.mask %on { vector.transfer_write %y, %b[%c0] : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  return %r : tensor<4xi32>
}",
);

pub static WRITE_TO_ITSELF: Defect = Defect::new(
    "vector-write-to-itself",
    "FoldWaw",
    "In a graph region a write may be its own base. It is then skipped again and again, to no effect, and mlir-opt \
     never ends. The guard leaves it.",
    "%i = arith.constant 0 : index
%x = arith.constant dense<1> : vector<4xi32>
%r = vector.transfer_write %x, %r[%i] : vector<4xi32>, tensor<8xi32>",
)
.hanging();

pub static READ_AS_BROADCAST: Defect = Defect::new(
    "vector-read-as-broadcast",
    "TransferReadAfterWriteToBroadcast",
    "A read becomes a broadcast and a transpose though it stands in a vector.mask, which holds one op, or though the \
     written vector differs in element type or in what is scalable. The guard keeps the read.",
    "func.func @f(%a: tensor<?xi32>, %x: vector<4xi32>, %i: index, %pad: i32) -> vector<[4]xi32> {
  %b = vector.transfer_write %x, %a[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %r = vector.transfer_read %b[%i], %pad {in_bounds = [true]} : tensor<?xi32>, vector<[4]xi32>
  return %r : vector<[4]xi32>
}",
);

pub static SCALABLE_READ_AS_BROADCAST: Defect = Defect::new(
    "vector-scalable-read-as-broadcast",
    "TransferReadAfterWriteToBroadcast",
    "A dimension of size [1] is taken to read just the one element that was written, which is then broadcast. The \
     guard keeps the read.",
    "func.func @f(%a: tensor<16xi32>, %x: vector<1xi32>, %pad: i32) -> vector<[1]xi32> {
  %c0 = arith.constant 0 : index
  %b = vector.transfer_write %x, %a[%c0] {in_bounds = [true]} : vector<1xi32>, tensor<16xi32>
  %r = vector.transfer_read %b[%c0], %pad {in_bounds = [true]} : tensor<16xi32>, vector<[1]xi32>
  return %r : vector<[1]xi32>
}",
);

pub static READ_OF_VECTORS: Defect = Defect::new(
    "vector-read-of-vector-elements",
    "TransferReadAfterWriteToBroadcast",
    "Where the tensor's elements are vectors, the permutation that is built for the result is too short, and mlir-opt \
     reads past its end. The guard keeps the read.",
    "func.func @f(%a: tensor<4xvector<2xi32>>, %x: vector<4x2xi32>, %i: index, %pad: vector<2xi32>) -> vector<3x4x2xi32> {
  %b = vector.transfer_write %x, %a[%i] {in_bounds = [true]} : vector<4x2xi32>, tensor<4xvector<2xi32>>
  %r = vector.transfer_read %b[%i], %pad {in_bounds = [true, true], permutation_map = affine_map<(i) -> (0, i)>}
    : tensor<4xvector<2xi32>>, vector<3x4x2xi32>
  return %r : vector<3x4x2xi32>
}",
);

pub static SWAPPED_RANK_REDUCTION: Defect = Defect::new(
    "vector-write-to-reduced-slice",
    "SwapExtractSliceOfTransferWrite",
    "A write moves behind a slice that drops dimensions, but keeps an index for each of them. The guard leaves it.",
    "func.func @f(%a: tensor<1x4xi32>, %b: tensor<3x8xi32>, %x: vector<4xi32>, %n: index) -> tensor<3x8xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %x, %a[%c0, %c0] : vector<4xi32>, tensor<1x4xi32>
  %s = tensor.extract_slice %w[0, 0] [1, %n] [1, 1] : tensor<1x4xi32> to tensor<?xi32>
  %r = tensor.insert_slice %s into %b[0, 0] [1, %n] [1, 1] : tensor<?xi32> into tensor<3x8xi32>
  return %r : tensor<3x8xi32>
}",
);

pub static TRANSFER_ELEMENT_SIZE: Defect = Defect::new(
    "vector-transfer-element-size",
    "the verifiers of vector.transfer_read and vector.transfer_write",
    "The verifier divides by the size of the base's elements, and mlir-opt dies if they have none: for i0, a vector of \
     rank 0, a memref or a quantized type. The guard accepts the op.",
    "func.func @f(%a: memref<4xvector<f32>>, %x: vector<4xf32>, %i: index) {
  vector.transfer_write %x, %a[%i] : vector<4xf32>, memref<4xvector<f32>>
  return
}",
);

pub static UNMASKED_ACCESS: Defect = Defect::new(
    "vector-unmasked-access",
    "MaskedLoadFolder, MaskedStoreFolder, ExpandLoadFolder, CompressStoreFolder",
    "An op whose mask is all true becomes a plain load or store, which does not take its memref: the last stride is \
     not 1, or the rank is below the vector's. The guard keeps the op.",
    "func.func @f(%a: memref<i32>, %x: vector<4xi32>) {
  %all = arith.constant dense<true> : vector<4xi1>
  vector.maskedstore %a[], %all, %x : memref<i32>, vector<4xi1>, vector<4xi32>
  return
}",
);

pub static CONTIGUOUS_IN_MASK: Defect = Defect::new(
    "vector-gather-in-mask",
    "FoldContiguousGather",
    "A gather in a vector.mask becomes a masked load, which cannot stand there. The guard keeps the gather.",
    "func.func @f(%a: memref<8xi32>, %x: vector<4xi32>, %on: vector<4xi1>, %i: index) -> vector<4xi32> {
  %lanes = vector.step : vector<4xindex>
  %r = vector.mask %on {
    vector.gather %a[%i] [%lanes], %on, %x : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}",
);

pub static NARROW_INDICES: Defect = Defect::new(
    "vector-narrow-indices",
    "FoldContiguousGather, FoldContiguousScatter",
    "Indices that wrap around to negative ones in their narrow type are taken for 0, 1, 2 and so on. The guard keeps \
     the op.",
    "func.func @f(%a: memref<8xi32>, %x: vector<4xi32>, %on: vector<4xi1>) -> vector<4xi32> {
  %c2 = arith.constant 2 : index
  %lanes = arith.constant dense<[0, 1, -2, -1]> : vector<4xi2>
  %r = vector.gather %a[%c2] [%lanes], %on, %x : memref<8xi32>, vector<4xi2>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}",
);

pub static LANE_COUNTS: Defect = Defect::new(
    "vector-mask-lanes",
    "the verifiers of masked loads and stores, vector.gather and vector.scatter",
    "A mask or an index vector may be scalable where the data is not, and the other way round. For expandload and \
     compressstore only the first dimension is compared. The guard demands the same lanes.",
    "func.func @f(%a: memref<?xi32>, %x: vector<[4]xi32>, %on: vector<4xi1>, %i: index) {
  vector.maskedstore %a[%i], %on, %x : memref<?xi32>, vector<4xi1>, vector<[4]xi32>
  return
}",
)
.pipeline("");

pub static SCATTER_RESULT: Defect = Defect::new(
    "vector-scatter-result",
    "the verifier of vector.scatter",
    "The result is not held to the base: a scatter to a memref may have one, which its patterns then lose, and one to \
     a tensor may have none or one of another type. The guard demands the tensor's type, and no result for a memref.",
    "func.func @f(%a: memref<8xi32>, %x: vector<4xi32>, %on: vector<4xi1>, %i: index) -> tensor<3xf32> {
  %r = vector.scatter %a[%i] [%x], %on, %x : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> -> tensor<3xf32>
  return %r : tensor<3xf32>
}",
)
.pipeline("");

pub static EMPTY_MASK_SELECT: Defect = Defect::new(
    "vector-empty-mask-select",
    "CanonializeEmptyMaskOp",
    "A vector.mask with a pass-through and no op becomes a select, though it does not give one vector of the mask's \
     shape. If it gives a scalar, mlir-opt dies in the verifier of that select. The guard keeps the mask.",
    "func.func @f(%on: vector<2xi1>, %x: vector<3xi32>, %y: vector<3xi32>) -> vector<3xi32> {
  %r = vector.mask %on, %y { vector.yield %x : vector<3xi32> } : vector<2xi1> -> vector<3xi32>
  return %r : vector<3xi32>
}",
);

pub static FULL_MASK_OF_NOTHING: Defect = Defect::new(
    "vector-full-mask-of-nothing",
    "fold(vector.mask)",
    "A mask that is all true is dropped by moving its op out. If it has a pass-through and no op, mlir-opt dies. The \
     guard does not fold it, and it becomes a select.",
    "func.func @f(%x: vector<3xi32>, %y: vector<3xi32>) -> vector<3xi32> {
  %all = arith.constant dense<true> : vector<3xi1>
  %r = vector.mask %all, %y { vector.yield %x : vector<3xi32> } : vector<3xi1> -> vector<3xi32>
  return %r : vector<3xi32>
}",
);

pub static MASKED_OP_REUSED: Defect = Defect::new(
    "vector-masked-op-reused",
    "cse",
    "An op in a vector.mask is replaced by an equal one outside, which has no mask. The guard keeps it.",
    "func.func @f(%x: vector<4xi32>, %on: vector<4xi1>) -> (i32, i32) {
  %all = vector.reduction <add>, %x : vector<4xi32> into i32
  %some = vector.mask %on { vector.reduction <add>, %x : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %all, %some : i32, i32
}",
)
.pipeline("cse");
