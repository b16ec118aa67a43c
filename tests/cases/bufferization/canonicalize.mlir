// RUN: --canonicalize
// RULE: fold(bufferization.to_buffer)
func.func @f(%m: memref<?x4xf32>) -> memref<?x4xf32> {
  %t = bufferization.to_tensor %m : memref<?x4xf32> to tensor<?x4xf32>
  %r = bufferization.to_buffer %t : tensor<?x4xf32> to memref<?x4xf32>
  return %r : memref<?x4xf32>
}
// -----
// RULE: ToBufferToTensorFolding
func.func @f(%m: memref<?x4xf32>) -> memref<?x4xf32, strided<[?, ?], offset: ?>> {
  %t = bufferization.to_tensor %m : memref<?x4xf32> to tensor<?x4xf32>
  %r = bufferization.to_buffer %t : tensor<?x4xf32> to memref<?x4xf32, strided<[?, ?], offset: ?>>
  return %r : memref<?x4xf32, strided<[?, ?], offset: ?>>
}
// -----
func.func @f(%m: memref<?x4xf32, strided<[?, ?], offset: ?>>) -> memref<?x4xf32> {
  %t = bufferization.to_tensor %m : memref<?x4xf32, strided<[?, ?], offset: ?>> to tensor<?x4xf32>
  %r = bufferization.to_buffer %t : tensor<?x4xf32> to memref<?x4xf32>
  return %r : memref<?x4xf32>
}
// -----
func.func @f(%m: memref<?x4xf32>) -> memref<?x4xf32, 1> {
  %t = bufferization.to_tensor %m : memref<?x4xf32> to tensor<?x4xf32>
  %r = bufferization.to_buffer %t : tensor<?x4xf32> to memref<?x4xf32, 1>
  return %r : memref<?x4xf32, 1>
}
// -----
func.func @f(%m: memref<?x4xf32>) -> memref<?x4xf32, strided<[8, 1], offset: 2>> {
  %t = bufferization.to_tensor %m : memref<?x4xf32> to tensor<?x4xf32>
  %r = bufferization.to_buffer %t : tensor<?x4xf32> to memref<?x4xf32, strided<[8, 1], offset: 2>>
  return %r : memref<?x4xf32, strided<[8, 1], offset: 2>>
}
// -----
func.func @f(%m: memref<*xf32>) -> memref<*xf32> {
  %t = bufferization.to_tensor %m : memref<*xf32> to tensor<*xf32>
  %r = bufferization.to_buffer %t : tensor<*xf32> to memref<*xf32>
  return %r : memref<*xf32>
}
// -----
// RULE: fold(bufferization.to_tensor)
func.func @f(%t: tensor<2xf32>) -> tensor<2xf32> {
  %m = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
  %r = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// Any op between the two stops the fold.
func.func @f(%t: tensor<2xf32>) -> tensor<2xf32> {
  %m = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
  bufferization.dealloc_tensor %t : tensor<2xf32>
  %r = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// RULE: ToBufferOfCast
func.func @f(%t: tensor<2xf32>) -> memref<?xf32, strided<[?]>, 1> {
  %any = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  %r = bufferization.to_buffer %any read_only {note} : tensor<?xf32> to memref<?xf32, strided<[?]>, 1>
  return %r : memref<?xf32, strided<[?]>, 1>
}
// -----
// RULE: DimOfToTensorFolder
func.func @f(%m: memref<?xf32>, %i: index) -> index {
  %t = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %r = tensor.dim %t, %i : tensor<?xf32>
  return %r : index
}
// -----
// RULE: DimOfCastOp
// RULE: LoadOfToBuffer
func.func @f(%t: tensor<?xf32>, %i: index) -> f32 {
  %m = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %n = memref.dim %m, %i : memref<?xf32>
  %r = memref.load %m[%n] : memref<?xf32>
  return %r : f32
}
// -----
// RULE: ReplaceStaticShapeDims
func.func @f(%n: index) -> tensor<?x?x?xf32> {
  %three = arith.constant 3 : index
  %minus = arith.constant -1 : index
  %r = bufferization.alloc_tensor(%n, %three, %minus) size_hint = %n {memory_space = 1} : tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
// -----
// RULE: FoldDimOfAllocTensorOp
func.func @f(%t: tensor<2x?xf32>, %n: index) -> (index, index) {
  %one = arith.constant 1 : index
  %new = bufferization.alloc_tensor(%n) : tensor<2x?xf32>
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<2x?xf32>
  %a = tensor.dim %new, %one : tensor<2x?xf32>
  %b = tensor.dim %copy, %one : tensor<2x?xf32>
  return %a, %b : index, index
}
// -----
func.func @f(%t: tensor<2xf32>, %m: memref<2xf32>) -> tensor<?xf32> {
  %any = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  bufferization.materialize_in_destination %any in writable %m : (tensor<?xf32>, memref<2xf32>) -> ()
  %r = bufferization.materialize_in_destination %t in %any : (tensor<2xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// RULE: fold(bufferization.clone)
func.func @f(%m: memref<2xf32>, %c: i1) -> memref<2xf32> {
  %any = memref.cast %m : memref<2xf32> to memref<?xf32>
  %r = bufferization.clone %any : memref<?xf32> to memref<2xf32>
  return %r : memref<2xf32>
}
// -----
// RULE: SimplifyClones
func.func @f(%m: memref<2xf32>, %c: i1) -> memref<2xf32> {
  %r = bufferization.clone %m : memref<2xf32> to memref<2xf32>
  memref.dealloc %m : memref<2xf32>
  return %r : memref<2xf32>
}
// -----
func.func @f(%m: memref<2xf32>, %c: i1) -> memref<?xf32> {
  %part = memref.subview %m[0] [1] [1] : memref<2xf32> to memref<1xf32, strided<[1]>>
  %r = bufferization.clone %part : memref<1xf32, strided<[1]>> to memref<?xf32>
  memref.dealloc %m : memref<2xf32>
  return %r : memref<?xf32>
}
// -----
// Both are freed in one block.
func.func @f(%m: memref<2xf32>, %c: i1) -> memref<2xf32> {
  %r = bufferization.clone %m : memref<2xf32> to memref<2xf32>
  memref.dealloc %m : memref<2xf32>
  memref.dealloc %r : memref<2xf32>
  return %r : memref<2xf32>
}
// -----
// Another buffer is freed first.
func.func @f(%m: memref<2xf32>, %other: memref<f32>) -> memref<2xf32> {
  %r = bufferization.clone %m : memref<2xf32> to memref<2xf32>
  memref.dealloc %other : memref<f32>
  memref.dealloc %m : memref<2xf32>
  return %r : memref<2xf32>
}
// -----
// The source is freed in another block.
func.func @f(%m: memref<2xf32>, %c: i1) -> memref<2xf32> {
  %r = bufferization.clone %m : memref<2xf32> to memref<2xf32>
  scf.if %c {
    memref.dealloc %m : memref<2xf32>
  }
  return %r : memref<2xf32>
}
// -----
func.func @f(%m: memref<2xf32>, %c: i1) -> memref<2xf32> {
  %r = bufferization.clone %m : memref<2xf32> to memref<2xf32>
  %bigger = memref.realloc %m : memref<2xf32> to memref<4xf32>
  bufferization.dealloc (%bigger, %r : memref<4xf32>, memref<2xf32>) if (%c, %c)
  return %r : memref<2xf32>
}
// -----
// RULE: DeallocRemoveDuplicateDeallocMemrefs
func.func @f(%a: memref<f32>, %b: memref<f32>, %c: i1, %d: i1) {
  bufferization.dealloc (%a, %b, %a, %b : memref<f32>, memref<f32>, memref<f32>, memref<f32>) if (%c, %d, %d, %d) {note}
  return
}
// -----
// RULE: DeallocRemoveDuplicateRetainedMemrefs
func.func @f(%a: memref<f32>, %b: memref<f32>, %c: i1, %d: i1) -> (i1, i1, i1) {
  %r:3 = bufferization.dealloc (%a : memref<f32>) if (%c) retain (%b, %a, %b : memref<f32>, memref<f32>, memref<f32>) {note}
  return %r#0, %r#1, %r#2 : i1, i1, i1
}
// -----
// RULE: EraseAlwaysFalseDealloc
// RULE: EraseEmptyDealloc
func.func @f(%a: memref<f32>, %b: memref<f32>, %c: i1, %d: i1) -> i1 {
  %no = arith.constant false
  %r = bufferization.dealloc (%a : memref<f32>) if (%no) retain (%b : memref<f32>)
  return %r : i1
}
// -----
// RULE: SkipExtractMetadataOfAlloc
// RULE: RemoveAllocDeallocPairWhenNoOtherUsers
func.func @f(%a: memref<f32>, %b: memref<f32>, %c: i1, %d: i1) {
  %new = memref.alloc() : memref<f32>
  %base, %offset = memref.extract_strided_metadata %new : memref<f32> -> memref<f32>, index
  bufferization.dealloc (%base, %a : memref<f32>, memref<f32>) if (%c, %d)
  return
}
