// RUN:
func.func @f(%t: tensor<2xf32>) {
  %r = bufferization.to_buffer %t : tensor<2xf32> to memref<?xf32>
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  %r = bufferization.to_buffer %t : tensor<2xf32> to memref<2xi32>
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  %r = bufferization.to_buffer %t : tensor<2xf32> to memref<*xf32>
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  %r = bufferization.to_buffer %t : tensor<2xf32> to tensor<2xf32>
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  %r = bufferization.to_tensor %m : memref<2xf32> to tensor<3xf32>
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  %r = bufferization.to_tensor %m writable restrict : memref<2xf32> to tensor<2xf32>
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  %r = bufferization.to_tensor %m : memref<2xf32>
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  %r = bufferization.to_memref %t : memref<2xf32>
  return
}
// -----
func.func @f() {
  %r = bufferization.alloc_tensor() : tensor<?xf32>
  return
}
// -----
func.func @f(%n: index) {
  %r = bufferization.alloc_tensor(%n) : tensor<*xf32>
  return
}
// -----
func.func @f() {
  %r = bufferization.alloc_tensor() : memref<2xf32>
  return
}
// -----
func.func @f(%t: tensor<?xf32>, %n: index) {
  %r = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32>
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  %r = "bufferization.alloc_tensor"(%t) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (tensor<2xf32>) -> tensor<?xf32>
  return
}
// -----
func.func @f(%t: tensor<2xf32>, %m: memref<2xf32>) {
  bufferization.materialize_in_destination %t in %m : (tensor<2xf32>, memref<2xf32>) -> ()
  return
}
// -----
func.func @f(%t: tensor<2xf32>, %m: memref<2xf32>) {
  %r = bufferization.materialize_in_destination %t in writable %m : (tensor<2xf32>, memref<2xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  bufferization.materialize_in_destination %t in %t : (tensor<2xf32>, tensor<2xf32>) -> ()
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  %r = bufferization.materialize_in_destination %t in %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  %r = bufferization.materialize_in_destination %t in restrict %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @f(%t: tensor<2xf32>, %v: vector<2xf32>) {
  bufferization.materialize_in_destination %t in %v : (tensor<2xf32>, vector<2xf32>) -> ()
  return
}
// -----
func.func @f(%t: tensor<2xf32>, %m: memref<*xf32>) {
  bufferization.materialize_in_destination %t in writable %m : (tensor<2xf32>, memref<*xf32>) -> ()
  return
}
// -----
func.func @f(%t: tensor<2xf32>, %m: memref<3xf32>) {
  bufferization.materialize_in_destination %t in writable %m : (tensor<2xf32>, memref<3xf32>) -> ()
  return
}
// -----
func.func @f(%t: tensor<2xf32>, %m: memref<2xi32>) {
  bufferization.materialize_in_destination %t in writable %m : (tensor<2xf32>, memref<2xi32>) -> ()
  return
}
// -----
func.func @f(%m: memref<2xf32>, %c: i1) {
  bufferization.dealloc (%m : memref<2xf32>) if (%c, %c)
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  "bufferization.dealloc"(%m) <{operandSegmentSizes = array<i32: 0, 0, 1>}> : (memref<2xf32>) -> ()
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  bufferization.dealloc_tensor %m : memref<2xf32>
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  %r = bufferization.clone %t : tensor<2xf32> to tensor<2xf32>
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  memref.copy %m, %m {bufferization.manual_deallocation} : memref<2xf32> to memref<2xf32>
  return
}
// -----
func.func @f() {
  %r = memref.alloc() {bufferization.escape = [true]} : memref<2xf32>
  return
}
// -----
func.func @f(%t: tensor<2xf32> {bufferization.writable = 1}) {
  return
}
// -----
func.func @f(%t: tensor<2xf32> {bufferization.access = "append"}) {
  return
}
// -----
func.func @f(%t: tensor<2xf32> {bufferization.buffer_layout = 4}) {
  return
}
// -----
func.func @f(%t: tensor<2xf32> {bufferization.manual_deallocation}) {
  return
}
// -----
func.func private @f(tensor<2xf32> {bufferization.writable = true})
