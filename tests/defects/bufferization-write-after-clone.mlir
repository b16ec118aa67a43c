// pipeline: --canonicalize
// kind: sound
// op: bufferization.to_buffer
// mlir-22: writes to %m, which is right: the clone may be %m, and the buffer of the tensor may be the clone
func.func @f(%m: memref<i32>, %x: i32) {
  %copy = bufferization.clone %m : memref<i32> to memref<i32>
  %t = bufferization.to_tensor %copy : memref<i32> to tensor<i32>
  memref.dealloc %copy : memref<i32>
  %again = bufferization.to_buffer %t : tensor<i32> to memref<i32>
  memref.store %x, %again[] : memref<i32>
  return
}
