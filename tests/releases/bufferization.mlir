// TOOLS: iree-opt
func.func @f(%t: tensor<8xf32>) {
  %0 = bufferization.alloc_tensor() copy(%t) <{memory_space = 1}> {kept} : tensor<8xf32>
  return
}
// IN MLIR 22:
func.func @f(%t: tensor<8xf32>) {
  %0 = bufferization.alloc_tensor() copy(%t) {memory_space = 1, kept} : tensor<8xf32>
  return
}

// -----

// TOOLS: mlir-opt-20
func.func @f(%t: tensor<8xf32>) {
  %0 = bufferization.to_memref %t read_only : tensor<8xf32> to memref<8xf32>
  return
}
// IN MLIR 22:
func.func @f(%t: tensor<8xf32>) {
  %0 = bufferization.to_buffer %t read_only : tensor<8xf32> to memref<8xf32>
  return
}

// -----

// TOOLS: mlir-opt-19
func.func @f(%far: memref<8xf32, 1>) {
  %0 = bufferization.to_tensor %far restrict writable : memref<8xf32, 1>
  %1 = bufferization.to_memref %0 read_only : memref<8xf32>
  return
}
// IN MLIR 22:
func.func @f(%far: memref<8xf32, 1>) {
  %0 = bufferization.to_tensor %far restrict writable : memref<8xf32, 1> to tensor<8xf32>
  %1 = bufferization.to_buffer %0 read_only : tensor<8xf32> to memref<8xf32>
  return
}
