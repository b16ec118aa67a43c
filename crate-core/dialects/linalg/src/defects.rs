//! Where the linalg dialect of mlir-opt 22 goes wrong.

use crease_engine::define::Defect;

pub static ALL: &[&Defect] = &[
    &PACK_CAST,
    &PACK_DIVIDES_BY_ZERO,
    &PACK_SPLAT_PADDING,
    &PACK_ELEMENT_TYPE,
    &UNPACK_CAST,
    &UNPACK_OF_PACK_SIZE,
    &UNPACK_SLICE,
    &UNPACK_SLICE_DYNAMIC,
    &INFERRED_SIZES_DISAGREE,
    &RESULT_CAST_DISAGREES,
    &IDENTITY_ON_DIAGONAL,
    &FILL_ELEMENT_TYPE,
    &COPY_LOSES_CAST,
    &STRIDED_PAD_INTO_FILL,
    &PAD_INTO_FILL_BOUNDS,
    &NEGATIVE_FILL,
    &SCALAR_TRANSPOSE,
];

pub static PACK_CAST: Defect = Defect::in_gallery(
    "A cast reveals a partial tile",
    "pack-cast",
    "FoldTensorCastPackOp",
    "Absorbing a cast makes static a size that no pack can have: a tile of 0, a wrong tile count, or a partial tile \
     without a padding value. The guard keeps the cast.",
    "func.func @f(%a: tensor<7xf32>, %d: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %c = tensor.cast %a : tensor<7xf32> to tensor<?xf32>
  %r = linalg.pack %c inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<?xf32> -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}",
);

pub static PACK_DIVIDES_BY_ZERO: Defect = Defect::new(
    "pack-divides-by-zero",
    "canonicalize(linalg.pack)",
    "To see whether a pack needs padding, mlir-opt divides by the tile size, or else by the tile count, and dies with \
     SIGFPE if a rule has made that a static 0. The guard leaves the pack alone.",
    "func.func @f(%a: tensor<8xf32>, %d: tensor<2x0xf32>, %p: f32, %t: index) -> tensor<2x?xf32> {
  %c = tensor.cast %d : tensor<2x0xf32> to tensor<2x?xf32>
  %r = linalg.pack %a padding_value(%p : f32) inner_dims_pos = [0] inner_tiles = [%t] into %c
      : tensor<8xf32> -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}",
);

pub static PACK_SPLAT_PADDING: Defect = Defect::in_gallery(
    "A fold forgets the padding value",
    "pack-splat-padding",
    "fold(linalg.pack)",
    "A pack of a splat folds to a splat even if its padding value is not a constant, so the padding gets the wrong \
     value. The guard leaves the pack alone if it pads.",
    "func.func @f(%d: tensor<2x2xi32>, %p: i32) -> tensor<2x2xi32> {
  %a = arith.constant dense<7> : tensor<3xi32>
  %r = linalg.pack %a padding_value(%p : i32) inner_dims_pos = [0] inner_tiles = [2] into %d
      : tensor<3xi32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}",
);

pub static PACK_ELEMENT_TYPE: Defect = Defect::new(
    "pack-element-type",
    "the verifiers of linalg.pack and linalg.unpack",
    "The source and the destination may have different element types, and a fold then reads the bits of one as the \
     other. The guard rejects such an op.",
    "func.func @f(%a: tensor<4xf32>, %d: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4xf32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}",
)
.pipeline("");

pub static UNPACK_CAST: Defect = Defect::new(
    "unpack-cast",
    "FoldTensorCastUnPackOp",
    "Absorbing a cast makes static a size that no unpack can have: a tile of 0, or a wrong tile count. The guard keeps \
     the cast.",
    "func.func @f(%a: tensor<5x2xf32>, %d: tensor<8xf32>) -> tensor<8xf32> {
  %c = tensor.cast %a : tensor<5x2xf32> to tensor<?x2xf32>
  %r = linalg.unpack %c inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<?x2xf32> -> tensor<8xf32>
  return %r : tensor<8xf32>
}",
);

pub static UNPACK_OF_PACK_SIZE: Defect = Defect::new(
    "unpack-of-pack-size",
    "canonicalize(linalg.unpack)",
    "An unpack of a pack becomes the pack's source if the types are equal, though a destination of dynamic size may \
     end within the last tile. The guard keeps both ops.",
    "func.func @f(%a: tensor<?xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %a, %c0 : tensor<?xi8>
  %less = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%size]
  %count = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%size]
  %room = tensor.empty(%count) : tensor<?x2xi8>
  %shorter = tensor.empty(%less) : tensor<?xi8>
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %room : tensor<?xi8> -> tensor<?x2xi8>
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %shorter : tensor<?x2xi8> -> tensor<?xi8>
  return %r : tensor<?xi8>
}",
);

pub static UNPACK_SLICE: Defect = Defect::new(
    "unpack-slice",
    "canonicalize(linalg.unpack)",
    "An unpack absorbs a slice of its result even if that cuts a dimension which is not tiled, or uses a value that is \
     defined after the unpack. The guard keeps the slice.",
    "func.func @f(%a: tensor<2x6x4xf32>, %d: tensor<8x6xf32>) -> tensor<8x5xf32> {
  %u = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<2x6x4xf32> -> tensor<8x6xf32>
  %r = tensor.extract_slice %u[0, 0] [8, 5] [1, 1] : tensor<8x6xf32> to tensor<8x5xf32>
  return %r : tensor<8x5xf32>
}",
);

pub static UNPACK_SLICE_DYNAMIC: Defect = Defect::new(
    "unpack-slice-dynamic",
    "canonicalize(linalg.unpack)",
    "An unpack absorbs a slice that may cut an untiled dimension of dynamic size. No verifier can tell, but its source \
     and destination then disagree at run time. The guard keeps the slice.",
    "func.func @f(%a: tensor<2x6x4xf32>, %d: tensor<8x6xf32>, %n: index) -> tensor<8x?xf32> {
  %u = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<2x6x4xf32> -> tensor<8x6xf32>
  %r = tensor.extract_slice %u[0, 0] [8, %n] [1, 1] : tensor<8x6xf32> to tensor<8x?xf32>
  return %r : tensor<8x?xf32>
}",
);

pub static INFERRED_SIZES_DISAGREE: Defect = Defect::new(
    "linalg-inferred-sizes",
    "InferStaticShapeOfOperands",
    "The verifier compares sizes only once all trip counts are static, so making the last one static can show that two \
     operands disagree. The guard leaves the op alone.",
    "func.func @f(%a: tensor<?x2xf32>, %b: tensor<2x3xf32>, %d: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x2xf32>, tensor<2x3xf32>) outs(%d : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}",
);

pub static RESULT_CAST_DISAGREES: Defect = Defect::new(
    "linalg-result-cast",
    "FoldTensorCastConsumerOp",
    "A cast of a result moves to the init, whose sizes then do not fit the inputs. The guard keeps the cast.",
    "func.func @f(%a: tensor<4xf32>, %k: tensor<2xf32>, %d: tensor<?xf32>) -> tensor<9xf32> {
  %o = linalg.conv_1d ins(%a, %k : tensor<4xf32>, tensor<2xf32>) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.cast %o : tensor<?xf32> to tensor<9xf32>
  return %r : tensor<9xf32>
}",
);

pub static IDENTITY_ON_DIAGONAL: Defect = Defect::new(
    "linalg-identity-diagonal",
    "EraseIdentityLinalgOp<GenericOp>",
    "A copy whose maps are all the same is replaced by its input, even if those maps reach only some elements, such as \
     the diagonal. The guard keeps the op unless the maps are permutations.",
    "#diagonal = affine_map<(i) -> (i, i)>
func.func @f(%a: tensor<2x2xi32>, %d: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = [\"parallel\"]}
      ins(%a : tensor<2x2xi32>) outs(%d : tensor<2x2xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}",
);

pub static FILL_ELEMENT_TYPE: Defect = Defect::new(
    "fill-element-type",
    "FoldFillWithCopy",
    "A copy that converts the elements of a fill becomes a fill, which cannot convert. The guard keeps the copy.",
    "func.func @f(%v: f16, %a: tensor<2xf16>, %d: tensor<2xf32>) -> tensor<2xf32> {
  %f = linalg.fill ins(%v : f16) outs(%a : tensor<2xf16>) -> tensor<2xf16>
  %r = linalg.copy ins(%f : tensor<2xf16>) outs(%d : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}",
);

pub static COPY_LOSES_CAST: Defect = Defect::new(
    "copy-loses-unsigned-cast",
    "FoldFillWithCopy",
    "A copy over a fill is built anew without its 'cast' attribute, so an unsigned conversion becomes a signed one. \
     The guard keeps the attribute.",
    "func.func @f(%v: i32, %a: tensor<2xi8>, %d: tensor<2xi32>) -> tensor<2xi32> {
  %f = linalg.fill ins(%v : i32) outs(%d : tensor<2xi32>) -> tensor<2xi32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<2xi8>) outs(%f : tensor<2xi32>)
      -> tensor<2xi32>
  return %r : tensor<2xi32>
}",
);

pub static STRIDED_PAD_INTO_FILL: Defect = Defect::new(
    "strided-pad-into-fill",
    "FoldInsertPadIntoFill",
    "The low padding is added to the offset of an insertion without being multiplied by its stride, so the elements \
     land in the wrong place. The guard keeps the pad.",
    "func.func @f(%v: i32, %a: tensor<2xi32>, %d: tensor<6xi32>) -> tensor<6xi32> {
  %p = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<3xi32>
  %f = linalg.fill ins(%v : i32) outs(%d : tensor<6xi32>) -> tensor<6xi32>
  %r = tensor.insert_slice %p into %f[0] [3] [2] : tensor<3xi32> into tensor<6xi32>
  return %r : tensor<6xi32>
}",
);

pub static PAD_INTO_FILL_BOUNDS: Defect = Defect::new(
    "pad-into-fill-bounds",
    "FoldInsertPadIntoFill",
    "Constant low padding is added to a static offset, with no check that the slice stays in bounds. The guard keeps \
     the pad.",
    "func.func @f(%a: tensor<2xf32>, %d: tensor<9xf32>, %v: f32) -> tensor<9xf32> {
  %n = arith.constant 8 : index
  %p = tensor.pad %a low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<3xf32>
  %full = linalg.fill ins(%v : f32) outs(%d : tensor<9xf32>) -> tensor<9xf32>
  %r = tensor.insert_slice %p into %full[0] [3] [1] : tensor<3xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}",
);

pub static NEGATIVE_FILL: Defect = Defect::new(
    "fill-negative-size",
    "FoldFillWithPad",
    "The padded size becomes static even if it is negative. The guard keeps the pad.",
    "func.func @f(%a: tensor<2xf32>, %v: f32) -> tensor<?xf32> {
  %n = arith.constant -5 : index
  %full = linalg.fill ins(%v : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.pad %full low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}",
);

pub static SCALAR_TRANSPOSE: Defect = Defect::new(
    "linalg-scalar-transpose",
    "the verifier of linalg.transpose",
    "No indexing map is built for a transpose of rank 0, and mlir-opt dies before any pass runs. The guard accepts \
     the op.",
    "func.func @f(%a: tensor<f32>, %d: tensor<f32>) -> tensor<f32> {
  %r = linalg.transpose ins(%a : tensor<f32>) outs(%d : tensor<f32>) permutation = []
  return %r : tensor<f32>
}",
);
