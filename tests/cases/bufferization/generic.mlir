// RUN: --mlir-print-op-generic
func.func @f(%t: tensor<?x2xf32>, %m: memref<?x2xf32, strided<[?, 1], offset: ?>, 1>, %u: tensor<*xi8>, %n: index, %c: i1) {
  %0 = bufferization.alloc_tensor(%n) size_hint = %n {memory_space = 2, note} : tensor<?x2xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?x2xf32>
  bufferization.dealloc_tensor %1 {note} : tensor<?x2xf32>
  %2 = bufferization.to_buffer %t read_only {note} : tensor<?x2xf32> to memref<?x2xf32>
  %3 = bufferization.to_buffer %u : tensor<*xi8> to memref<*xi8, 3>
  %4 = bufferization.to_tensor %2 restrict writable : memref<?x2xf32> to tensor<?x2xf32, "encoded">
  %5 = bufferization.to_tensor %3 {writable} : memref<*xi8, 3> to tensor<*xi8>
  %6 = bufferization.materialize_in_destination %t in %0 : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  bufferization.materialize_in_destination %t in restrict writable %2 {note} : (tensor<?x2xf32>, memref<?x2xf32>) -> ()
  %7 = bufferization.clone %m {bufferization.manual_deallocation} : memref<?x2xf32, strided<[?, 1], offset: ?>, 1> to memref<4x2xf32>
  bufferization.dealloc
  %8 = bufferization.dealloc retain (%3 : memref<*xi8, 3>) {note}
  bufferization.dealloc (%7 : memref<4x2xf32>) if (%c)
  %9:2 = bufferization.dealloc (%7, %3 : memref<4x2xf32>, memref<*xi8, 3>) if (%c, %8) retain (%2, %7 : memref<?x2xf32>, memref<4x2xf32>)
  return
}
// -----
// The attributes of an argument get no alias, unless it is that of a declaration, or something else has the same map.
func.func @f(
    %a: tensor<2xf32> {bufferization.buffer_layout = affine_map<(i) -> (i + 1)>, bufferization.writable = false},
    %b: tensor<2xf32> {bufferization.buffer_layout = affine_map<(i) -> (i + 2)>, bufferization.access = "read-write"},
    %c: tensor<2xf32> {bufferization.buffer_layout = strided<[2]>}) {
  return
}
func.func private @g(tensor<2xf32> {bufferization.buffer_layout = affine_map<(i) -> (i + 2)>}) -> (i1 {bufferization.anything})
