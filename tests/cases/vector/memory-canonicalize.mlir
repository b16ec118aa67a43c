// RUN: --canonicalize
// RULE: fold(vector.transfer_read)
// A read finds its write past one to another slice, but not past one that overlaps.
func.func @f(%t: tensor<8xi32>, %pad: i32, %x: vector<4xi32>, %y: vector<4xi32>) -> (vector<4xi32>, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %a = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %b = vector.transfer_write %y, %a[%c4] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %c = vector.transfer_write %y, %a[%c3] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %r = vector.transfer_read %b[%c0], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  %s = vector.transfer_read %c[%c0], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  return %r, %s : vector<4xi32>, vector<4xi32>
}
// -----
// A masked read of a splat that equals its padding.
func.func @f(%t: tensor<8xi32>, %i: index, %pad: i32, %on: vector<4xi1>) -> (vector<4xi32>, vector<4xi32>) {
  %seven = arith.constant 7 : i32
  %sevens = arith.constant dense<7> : vector<4xi32>
  %a = vector.transfer_write %sevens, %t[%i] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %r = vector.transfer_read %a[%i], %seven, %on : tensor<8xi32>, vector<4xi32>
  %s = vector.transfer_read %a[%i], %pad, %on : tensor<8xi32>, vector<4xi32>
  return %r, %s : vector<4xi32>, vector<4xi32>
}
// -----
// A broadcast is in bounds once the other dimensions are.
func.func @f(%t: tensor<8xi32>, %pad: i32) -> (vector<2x4xi32>, vector<2x4xi32>) {
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %r = vector.transfer_read %t[%c4], %pad {permutation_map = affine_map<(i) -> (0, i)>} : tensor<8xi32>, vector<2x4xi32>
  %s = vector.transfer_read %t[%c5], %pad {permutation_map = affine_map<(i) -> (0, i)>} : tensor<8xi32>, vector<2x4xi32>
  return %r, %s : vector<2x4xi32>, vector<2x4xi32>
}
// -----
// Full masks and casts go.
func.func @f(%m: memref<8xi32>, %t: tensor<8xi32>, %i: index, %pad: i32) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %a = tensor.cast %t : tensor<8xi32> to tensor<?xi32>
  %b = memref.cast %m : memref<8xi32> to memref<?xi32>
  %r = vector.transfer_read %a[%i], %pad, %all : tensor<?xi32>, vector<4xi32>
  vector.transfer_write %r, %b[%i], %all : vector<4xi32>, memref<?xi32>
  return
}
// -----
// RULE: fold(vector.transfer_write)
// A copy of a whole tensor, and a vector that is put back.
func.func @f(%t: tensor<8xi32>, %u: tensor<8xi32>, %i: index, %pad: i32) -> (tensor<8xi32>, tensor<8xi32>) {
  %c0 = arith.constant 0 : index
  %a = vector.transfer_read %t[%c0], %pad : tensor<8xi32>, vector<8xi32>
  %b = vector.transfer_write %a, %u[%c0] : vector<8xi32>, tensor<8xi32>
  %c = vector.transfer_read %u[%i], %pad : tensor<8xi32>, vector<4xi32>
  %d = vector.transfer_write %c, %u[%i] : vector<4xi32>, tensor<8xi32>
  return %b, %d : tensor<8xi32>, tensor<8xi32>
}
// -----
// A write is a destination-style op.
func.func @f(%t: tensor<8xi32>, %dyn: tensor<?xi32>, %i: index, %x: vector<4xi32>) -> (tensor<?xi32>, index) {
  %c0 = arith.constant 0 : index
  %a = tensor.cast %t : tensor<8xi32> to tensor<?xi32>
  %b = vector.transfer_write %x, %a[%i] : vector<4xi32>, tensor<?xi32>
  %c = vector.transfer_write %x, %dyn[%i] : vector<4xi32>, tensor<?xi32>
  %size = tensor.dim %c, %c0 : tensor<?xi32>
  return %b, %size : tensor<?xi32>, index
}
// -----
// RULE: TransferReadAfterWriteToBroadcast
func.func @f(%t2: tensor<4x4xi32>, %pad: i32, %xx: vector<2x4xi32>) -> vector<4x3x2xi32> {
  %c0 = arith.constant 0 : index
  %a = vector.transfer_write %xx, %t2[%c0, %c0] : vector<2x4xi32>, tensor<4x4xi32>
  %r = vector.transfer_read %a[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<4x4xi32>, vector<4x3x2xi32>
  return %r : vector<4x3x2xi32>
}
// -----
// RULE: FoldWaw
func.func @f(%t: tensor<8xi32>, %x: vector<4xi32>, %y: vector<4xi32>) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %b = vector.transfer_write %x, %a[%c4] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %c = vector.transfer_write %y, %b[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  return %c : tensor<8xi32>
}
// -----
// The write in between has another use.
func.func @f(%t: tensor<8xi32>, %x: vector<4xi32>, %y: vector<4xi32>) -> (tensor<8xi32>, tensor<8xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %b = vector.transfer_write %x, %a[%c4] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %c = vector.transfer_write %y, %b[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  return %b, %c : tensor<8xi32>, tensor<8xi32>
}
// -----
// RULE: SwapExtractSliceOfTransferWrite
func.func @f(%t: tensor<8xi32>, %i: index, %n: index, %x: vector<4xi32>) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<4xi32>
  %a = vector.transfer_write %x, %empty[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %b = tensor.extract_slice %a[0] [%n] [1] : tensor<4xi32> to tensor<?xi32>
  %r = tensor.insert_slice %b into %t[%i] [%n] [1] : tensor<?xi32> into tensor<8xi32>
  return %r : tensor<8xi32>
}
// -----
// RULE: fold(vector.load)
// RULE: fold(vector.store)
// RULE: fold(vector.maskedload)
// RULE: fold(vector.maskedstore)
func.func @f(%m: memref<8xi32>, %i: index, %n: index, %x: vector<4xi32>, %on: vector<4xi1>) {
  %a = memref.cast %m : memref<8xi32> to memref<?xi32>
  %b = vector.load %a[%i] : memref<?xi32>, vector<4xi32>
  vector.store %b, %a[%n] : memref<?xi32>, vector<4xi32>
  %c = vector.maskedload %a[%i], %on, %x : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.maskedstore %a[%n], %on, %c : memref<?xi32>, vector<4xi1>, vector<4xi32>
  return
}
// -----
// RULE: MaskedLoadFolder
// RULE: MaskedStoreFolder
func.func @f(%m: memref<8xi32>, %i: index, %n: index, %x: vector<4xi32>, %y: vector<4xi32>) -> (vector<4xi32>, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.create_mask %c0 : vector<4xi1>
  %a = vector.maskedload %m[%i], %all, %x {alignment = 8} : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.maskedstore %m[%n], %all, %y : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %b = vector.maskedload %m[%i], %none, %x {alignment = 8} : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.maskedstore %m[%n], %none, %y : memref<8xi32>, vector<4xi1>, vector<4xi32>
  return %a, %b : vector<4xi32>, vector<4xi32>
}
// -----
// RULE: ExpandLoadFolder
// RULE: CompressStoreFolder
func.func @f(%m: memref<8xi32>, %i: index, %n: index, %x: vector<4xi32>, %y: vector<4xi32>) -> (vector<4xi32>, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.create_mask %c0 : vector<4xi1>
  %a = vector.expandload %m[%i], %all, %x {alignment = 8} : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %m[%n], %all, %y : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %b = vector.expandload %m[%i], %none, %x {alignment = 8} : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %m[%n], %none, %y : memref<8xi32>, vector<4xi1>, vector<4xi32>
  return %a, %b : vector<4xi32>, vector<4xi32>
}
// -----
// RULE: GatherFolder
// RULE: ScatterFolder
func.func @f(%m: memref<8xi32>, %t: tensor<8xi32>, %i: index, %x: vector<4xi32>, %y: vector<4xi32>) -> (vector<4xi32>, tensor<8xi32>) {
  %none = arith.constant dense<false> : vector<4xi1>
  %a = vector.gather %m[%i] [%y], %none, %x : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.scatter %m[%i] [%y], %none, %x : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  %b = vector.scatter %t[%i] [%y], %none, %x : tensor<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> -> tensor<8xi32>
  return %a, %b : vector<4xi32>, tensor<8xi32>
}
// -----
// RULE: FoldContiguousGather
// RULE: FoldContiguousScatter
func.func @f(%m: memref<8xi32>, %t: tensor<8xi32>, %i: index, %n: index, %x: vector<4xi32>, %on: vector<4xi1>) -> tensor<8xi32> {
  %step = vector.step : vector<4xindex>
  %listed = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %a = vector.gather %m[%i] [%step], %on, %x : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.scatter %m[%n] [%listed], %on, %a : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  %b = vector.gather %t[%i] [%listed], %on, %x : tensor<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %c = vector.scatter %t[%i] [%listed], %on, %b : tensor<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> -> tensor<8xi32>
  return %c : tensor<8xi32>
}
// -----
// RULE: fold(vector.mask)
func.func @f(%m: memref<8xi32>, %i: index, %n: index, %pad: i32, %x: vector<4xi32>, %on: vector<4xi1>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %a = vector.mask %all, %x { vector.transfer_read %m[%i], %pad : memref<8xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  %b = vector.mask %on { vector.yield %a : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  vector.mask %all { vector.transfer_write %b, %m[%n] : vector<4xi32>, memref<8xi32> } : vector<4xi1>
  vector.mask %on { } : vector<4xi1>
  return
}
// -----
// RULE: CanonializeEmptyMaskOp
func.func @f(%x: vector<4xi32>, %y: vector<4xi32>, %on: vector<4xi1>) -> vector<4xi32> {
  %r = vector.mask %on, %y { vector.yield %x : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}
