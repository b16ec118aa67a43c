// RUN: --canonicalize
// RULE: fold(linalg.index)
func.func @f(%d: tensor<1xindex>) -> tensor<1xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%d : tensor<1xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<1xindex>
  return %r : tensor<1xindex>
}
// -----
// RULE: fold(linalg.fill)
// RULE: fold(linalg.softmax)
func.func @f(%v: f32, %m: memref<4xf32>) {
  %c = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%v : f32) outs(%c : memref<?xf32>)
  linalg.softmax dimension(0) ins(%c : memref<?xf32>) outs(%c : memref<?xf32>)
  return
}
// -----
// RULE: EraseDeadLinalgOp
func.func @f(%v: f32, %m: memref<2x0xf32>) {
  linalg.fill ins(%v : f32) outs(%m : memref<2x0xf32>)
  return
}
// -----
// RULE: InferStaticShapeOfOperands
func.func @f(%a: tensor<2x3xf32>, %b: tensor<?x5xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<?x5xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// RULE: FoldTensorCastConsumerOp
func.func @f(%v: f32, %d: tensor<?xf32>) -> tensor<4xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.cast %f : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// RULE: FoldTensorCastProducerOp
func.func @f(%a: tensor<?xf32>, %d: tensor<4xf32>) -> tensor<?xf32> {
  %c = tensor.cast %d : tensor<4xf32> to tensor<?xf32>
  %r = linalg.negf ins(%a : tensor<?xf32>) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: EraseIdentityLinalgOp<GenericOp>
func.func @f(%a: tensor<4xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%d : tensor<?xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// A buffer that is copied onto itself.
func.func @f(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}
// -----
// RULE: EraseIdentityLinalgOp<BroadcastOp>
func.func @f(%a: tensor<4xf32>, %d: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.broadcast ins(%a : tensor<4xf32>) outs(%d : tensor<4xf32>) dimensions = []
  return %r : tensor<4xf32>
}
// -----
// RULE: EraseSelfCopy
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.copy ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// RULE: FoldBroadcasts
func.func @f(%a: tensor<2xi8>, %d: tensor<2x3xi8>, %e: tensor<4x2x3xi8>) -> tensor<4x2x3xi8> {
  %b = linalg.broadcast ins(%a : tensor<2xi8>) outs(%d : tensor<2x3xi8>) dimensions = [1]
  %r = linalg.broadcast ins(%b : tensor<2x3xi8>) outs(%e : tensor<4x2x3xi8>) dimensions = [0]
  return %r : tensor<4x2x3xi8>
}
// -----
// RULE: fold(linalg.transpose)
func.func @f(%a: tensor<2x3xi8>, %d: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %r = linalg.transpose ins(%a : tensor<2x3xi8>) outs(%d : tensor<2x3xi8>) permutation = [0, 1]
  return %r : tensor<2x3xi8>
}
// -----
// RULE: FoldTransposeWithTranspose
func.func @f(%a: tensor<2x3x4xi8>, %d: tensor<3x4x2xi8>, %e: tensor<4x3x2xi8>) -> tensor<4x3x2xi8> {
  %t = linalg.transpose ins(%a : tensor<2x3x4xi8>) outs(%d : tensor<3x4x2xi8>) permutation = [1, 2, 0]
  %r = linalg.transpose ins(%t : tensor<3x4x2xi8>) outs(%e : tensor<4x3x2xi8>) permutation = [1, 0, 2]
  return %r : tensor<4x3x2xi8>
}
// -----
// RULE: SwapTransposeWithBroadcast
func.func @f(%a: tensor<?x3xi8>, %d: tensor<?x5x3xi8>, %e: tensor<5x3x?xi8>) -> tensor<5x3x?xi8> {
  %b = linalg.broadcast ins(%a : tensor<?x3xi8>) outs(%d : tensor<?x5x3xi8>) dimensions = [1]
  %r = linalg.transpose ins(%b : tensor<?x5x3xi8>) outs(%e : tensor<5x3x?xi8>) permutation = [1, 2, 0]
  return %r : tensor<5x3x?xi8>
}
// -----
// RULE: FoldFillWithTranspose
func.func @f(%v: f32, %d: tensor<2x3xf32>, %e: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.transpose ins(%f : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  return %r : tensor<3x2xf32>
}
// -----
// RULE: FoldFillWithCopy
func.func @f(%v: f32, %d: tensor<2x3xf32>, %e: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.copy ins(%f : tensor<2x3xf32>) outs(%e : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// A copy over a fill skips it.
func.func @f(%v: f32, %d: tensor<2x3xf32>, %a: tensor<2x3xi8>) -> tensor<2x3xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.copy ins(%a : tensor<2x3xi8>) outs(%f : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
// RULE: FoldFillWithTensorExtract
func.func @f(%v: f32, %d: tensor<2x3xf32>, %i: index) -> f32 {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<2x3xf32>) -> tensor<2x3xf32>
  %e = tensor.extract %f[%i, %i] : tensor<2x3xf32>
  %r = arith.negf %e : f32
  return %r : f32
}
// -----
// RULE: FoldFillWithTensorReshape<CollapseShapeOp>
func.func @f(%v: f32, %d: tensor<2x3xf32>) -> tensor<6xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = tensor.collapse_shape %f [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}
// -----
// RULE: FoldFillWithTensorReshape<ExpandShapeOp>
func.func @f(%v: f32, %d: tensor<?xf32>, %n: index) -> tensor<?x2xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.expand_shape %f [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// -----
// RULE: FoldConcatsOfFill
func.func @f(%v: f32, %d: tensor<2xf32>, %e: tensor<?xf32>) -> tensor<?xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<2xf32>) -> tensor<2xf32>
  %g = linalg.fill ins(%v : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.concat dim(0) %f, %g : (tensor<2xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: FoldFillWithPad
func.func @f(%v: f32, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  %p = tensor.pad %f low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %p : tensor<?xf32>
}
// -----
// RULE: FoldInsertPadIntoFill
func.func @f(%v: f32, %a: tensor<2xf32>, %d: tensor<9xf32>, %n: index) -> tensor<9xf32> {
  %p = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<3xf32>
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<9xf32>) -> tensor<9xf32>
  %r = tensor.insert_slice %p into %f[%n] [3] [1] : tensor<3xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}
// -----
// Only an insertion that overlaps no earlier one loses its padding.
func.func @f(%v: f32, %a: tensor<2xf32>, %d: tensor<9xf32>) -> tensor<9xf32> {
  %p = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<3xf32>
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<9xf32>) -> tensor<9xf32>
  %g = tensor.insert_slice %p into %f[0] [3] [1] : tensor<3xf32> into tensor<9xf32>
  %h = tensor.insert_slice %p into %g[3] [3] [1] : tensor<3xf32> into tensor<9xf32>
  %r = tensor.insert_slice %p into %h[5] [3] [1] : tensor<3xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}
// -----
// RULE: FoldFillWithPack
func.func @f(%v: f32, %d: tensor<5xf32>, %e: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<5xf32>) -> tensor<5xf32>
  %r = linalg.pack %f padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<5xf32> -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// -----
// A fill that is padded with another value stays packed.
func.func @f(%v: f32, %w: f32, %d: tensor<5xf32>, %e: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<5xf32>) -> tensor<5xf32>
  %r = linalg.pack %f padding_value(%w : f32) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<5xf32> -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// -----
// RULE: fold(linalg.pack)
func.func @f(%d: tensor<3x2xi8>) -> tensor<3x2xi8> {
  %a = arith.constant dense<4> : tensor<5xi8>
  %p = arith.constant 4 : i8
  %r = linalg.pack %a padding_value(%p : i8) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<5xi8> -> tensor<3x2xi8>
  return %r : tensor<3x2xi8>
}
// -----
// A splat that is padded with another constant stays packed.
func.func @f(%d: tensor<3x2xi8>) -> tensor<3x2xi8> {
  %a = arith.constant dense<4> : tensor<5xi8>
  %p = arith.constant 0 : i8
  %r = linalg.pack %a padding_value(%p : i8) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<5xi8> -> tensor<3x2xi8>
  return %r : tensor<3x2xi8>
}
// -----
// RULE: fold(linalg.unpack)
func.func @f(%d: tensor<5xi8>) -> tensor<5xi8> {
  %a = arith.constant dense<4> : tensor<3x2xi8>
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<3x2xi8> -> tensor<5xi8>
  return %r : tensor<5xi8>
}
// -----
// RULE: FoldTensorCastPackOp
func.func @f(%a: tensor<6xf32>, %d: tensor<3x2xf32>, %n: index) -> tensor<3x?xf32> {
  %c = tensor.cast %d : tensor<3x2xf32> to tensor<3x?xf32>
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %c {tag} : tensor<6xf32> -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}
// -----
// RULE: FoldTensorCastUnPackOp
func.func @f(%a: tensor<3x2xf32>, %d: tensor<6xf32>, %n: index) -> tensor<6xf32> {
  %c = tensor.cast %a : tensor<3x2xf32> to tensor<3x?xf32>
  %r = linalg.unpack %c inner_dims_pos = [0] inner_tiles = [%n] into %d : tensor<3x?xf32> -> tensor<6xf32>
  return %r : tensor<6xf32>
}
// -----
// RULE: canonicalize(linalg.pack)
func.func @f(%a: tensor<6xf32>, %d: tensor<3x2xf32>, %p: f32) -> tensor<3x2xf32> {
  %r = linalg.pack %a padding_value(%p : f32) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<6xf32> -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// -----
// A pack undoes an unpack.
func.func @f(%a: tensor<3x2xf32>, %d: tensor<6xf32>, %e: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %u = linalg.unpack %a outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<3x2xf32> -> tensor<6xf32>
  %r = linalg.pack %u inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<6xf32> -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// -----
// The types of a pack share their untiled sizes.
func.func @f(%a: tensor<?x5x?xf32>, %d: tensor<?x7x?x2xf32>) -> tensor<?x7x?x2xf32> {
  %r = linalg.pack %a outer_dims_perm = [1, 2, 0] inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<?x5x?xf32> -> tensor<?x7x?x2xf32>
  return %r : tensor<?x7x?x2xf32>
}
// -----
// RULE: canonicalize(linalg.unpack)
func.func @f(%a: tensor<6xf32>, %d: tensor<3x2xf32>, %e: tensor<6xf32>) -> tensor<6xf32> {
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<6xf32> -> tensor<3x2xf32>
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<3x2xf32> -> tensor<6xf32>
  return %r : tensor<6xf32>
}
// -----
// An unpack overwrites all of its destination.
func.func @f(%a: tensor<3x2xf32>, %d: tensor<6xf32>, %v: f32) -> tensor<6xf32> {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<6xf32>) -> tensor<6xf32>
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [2] into %f : tensor<3x2xf32> -> tensor<6xf32>
  return %r : tensor<6xf32>
}
// -----
// An unpack absorbs a slice that cuts only padding.
func.func @f(%a: tensor<3x4xf32>, %d: tensor<12xf32>) -> tensor<9xf32> {
  %u = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<3x4xf32> -> tensor<12xf32>
  %r = tensor.extract_slice %u[0] [9] [1] : tensor<12xf32> to tensor<9xf32>
  return %r : tensor<9xf32>
}
// -----
// A slice that cuts a whole tile stays.
func.func @f(%a: tensor<3x4xf32>, %d: tensor<12xf32>) -> tensor<8xf32> {
  %u = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<3x4xf32> -> tensor<12xf32>
  %r = tensor.extract_slice %u[0] [8] [1] : tensor<12xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
// -----
// The types of an unpack share their untiled sizes.
func.func @f(%a: tensor<?x7x?x2xf32>, %d: tensor<?x5x?xf32>) -> tensor<?x5x?xf32> {
  %r = linalg.unpack %a outer_dims_perm = [1, 2, 0] inner_dims_pos = [0] inner_tiles = [2] into %d {tag} : tensor<?x7x?x2xf32> -> tensor<?x5x?xf32>
  return %r : tensor<?x5x?xf32>
}
// -----
// Unused tensor results go, and writes to buffers stay.
func.func @f(%a: tensor<4xf32>, %m: memref<4xf32>) {
  %t = linalg.negf ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %s = linalg.softmax dimension(0) ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  linalg.reciprocal ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}
// -----
// The region of a copied op waits for the next round, so the unpack skips the fill before it meets the pack.
func.func @f(%a: tensor<3xf32>, %d: tensor<2x2xf32>, %e: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %one = arith.constant 1.0 : f32
  %p = linalg.pack %a padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<3xf32> -> tensor<2x2xf32>
  %c = tensor.cast %d : tensor<2x2xf32> to tensor<?x2xf32>
  %g = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%p : tensor<2x2xf32>) outs(%c : tensor<?x2xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = arith.mulf %x, %one : f32
    linalg.yield %z : f32
  } -> tensor<?x2xf32>
  %f = linalg.fill ins(%v : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.unpack %g inner_dims_pos = [0] inner_tiles = [2] into %f : tensor<?x2xf32> -> tensor<4xf32>
  return %r : tensor<4xf32>
}
