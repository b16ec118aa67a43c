// pipeline: --canonicalize
// kind: unjudged
// op: bufferization.alloc_tensor
// rule: ReplaceStaticShapeDims
// defect: bufferization-memory-space-dropped
// mlir-22: makes the size static, and leaves the memory space out of the new op
// wrong: bufferization.alloc_tensor() : tensor<8xi32>
// right: keeps memory_space = 1
func.func @f() -> tensor<?xi32> {
  %n = arith.constant 8 : index
  %t = bufferization.alloc_tensor(%n) {memory_space = 1 : i64} : tensor<?xi32>
  return %t : tensor<?xi32>
}
