// RUN:
func.func @f(%i: index) {
  %r = memref.alloc(%i) : memref<4xf32>
  return
}
// -----
func.func @f(%i: index) {
  %r = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}
// -----
func.func @f() {
  %r = memref.alloc() {alignment = 12} : memref<4xf32>
  return
}
// -----
%r = memref.alloca() : memref<4xf32>
// -----
func.func @f(%a: memref<4xf32>) {
  %r = memref.realloc %a : memref<4xf32> to memref<?xf32>
  return
}
// -----
func.func @f(%a: memref<4xf32>) {
  %r = memref.realloc %a : memref<4xf32> to memref<8xf32, 1>
  return
}
// -----
func.func @f(%i: index) {
  %r = memref.alloca_scope -> i8 {
    memref.alloca_scope.return %i : index
  }
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index) {
  %r = memref.load %a[%i] : memref<4x6xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index, %x: f32) {
  memref.store %x, %a[] : memref<4x6xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index) {
  memref.prefetch %a[%i, %i], read, locality<4>, data : memref<4x6xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index) {
  memref.prefetch %a[%i, %i], peek, locality<1>, data : memref<4x6xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %b: memref<4x5xf32>) {
  memref.copy %a, %b : memref<4x6xf32> to memref<4x5xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index, %x: f32) {
  %r = memref.atomic_rmw xori %x, %a[%i, %i] : (f32, memref<4x6xf32>) -> f32
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index) {
  %r = memref.generic_atomic_rmw %a[%i, %i] : memref<4x6xf32> {
  ^bb0(%old: f32):
    %x = memref.load %a[%i, %i] : memref<4x6xf32>
    memref.atomic_yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index) {
  %r = memref.generic_atomic_rmw %a[%i, %i] : memref<4x6xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %i : index
  }
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index) {
  %r = memref.generic_atomic_rmw %a[%i, %i] : memref<4x6xf32> {
  ^bb0(%old: f32, %more: f32):
    memref.atomic_yield %old : f32
  }
  return
}
// -----
func.func @f(%a: memref<f32>, %i: index) {
  %r = memref.dim %a, %i : memref<f32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index) {
  memref.dma_start %a[%i], %a[%i, %i], %i, %a[%i, %i] : memref<4x6xf32>, memref<4x6xf32>, memref<4x6xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index) {
  memref.dma_start %a[%i, %i], %a[%i, %i], %i, %a[%i, %i], %i : memref<4x6xf32>, memref<4x6xf32>, memref<4x6xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index) {
  memref.dma_wait %a[%i], %i : memref<4x6xf32>
  return
}
// -----
memref.global @g : memref<?xf32>
// -----
memref.global @g : memref<2xf32> = "text"
// -----
"memref.global"() {sym_name = "g", type = memref<2xi8>, initial_value = dense<1> : tensor<3xi8>} : () -> ()
// -----
memref.global @g : memref<2xf32>
func.func @f() {
  %r = memref.get_global @g : memref<3xf32>
  return
}
// -----
func.func @f() {
  %r = memref.get_global @f : memref<3xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32, strided<[9, 1]>>) {
  %r = memref.cast %a : memref<4x6xf32, strided<[9, 1]>> to memref<4x6xf32>
  return
}
// -----
func.func @f(%a: memref<*xf32>) {
  %r = memref.cast %a : memref<*xf32> to memref<*xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.cast %a : memref<4x6xf32> to memref<4x6xf32, 1>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.memory_space_cast %a : memref<4x6xf32> to memref<4x?xf32, 1>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.subview %a[1, 0] [2, 2] [1, 1] : memref<4x6xf32> to memref<2x2xf32, strided<[6, 1]>>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.subview %a[0, 0] [2, 4] [1, 2] : memref<4x6xf32> to memref<2x4xf32, strided<[6, 2]>>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.subview %a[0, 0] [1, 1] [1, 1] : memref<4x6xf32> to memref<1xf32, strided<[2]>>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.subview %a[0, 0] [2, 3] [1, 1] : memref<4x6xf32> to memref<3xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index) {
  %r = memref.reinterpret_cast %a to offset: [0], sizes: [%i], strides: [1] : memref<4x6xf32> to memref<24xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.reinterpret_cast %a to offset: [0], sizes: [12], strides: [2] : memref<4x6xf32> to memref<12xf32>
  return
}
// -----
func.func @f(%a: memref<8xi8>, %i: index) {
  %r = memref.view %a[%i][] : memref<8xi8> to memref<?xf32>
  return
}
// -----
func.func @f(%a: memref<8xi8>, %i: index) {
  %r = memref.view %a[%i][] : memref<8xi8> to memref<1xf32, strided<[2]>>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.transpose %a (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.transpose %a (i, j) -> (i, i) : memref<4x6xf32> to memref<4x6xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32, strided<[9, 1]>>) {
  %r = memref.collapse_shape %a [[0, 1]] : memref<4x6xf32, strided<[9, 1]>> into memref<24xf32, strided<[1]>>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.collapse_shape %a [[1, 0]] : memref<4x6xf32> into memref<24xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.collapse_shape %a [] : memref<4x6xf32> into memref<f32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %i: index) {
  %r = memref.expand_shape %a [[0], [1, 2]] output_shape [4, %i, 2] : memref<4x6xf32> into memref<4x?x2xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.expand_shape %a [[0], [1, 2]] output_shape [4, 2, 3] : memref<4x6xf32> into memref<4x3x2xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>, %s: memref<3xindex>) {
  %r = memref.reshape %a(%s) : (memref<4x6xf32>, memref<3xindex>) -> memref<?x?xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r = memref.assume_alignment %a, 6 : memref<4x6xf32>
  return
}
// -----
func.func @f(%a: memref<4x6xf32>) {
  %r:4 = memref.extract_strided_metadata %a : memref<4x6xf32> -> memref<f32>, index, index, index
  return
}
// -----
func.func @f(%a: memref<4xf32>) -> memref<?xf32> {
  %r = memref.cast %a : memref<4xf32> to tensor<?xf32>
  return %r : memref<?xf32>
}
// -----
func.func @property_of_the_wrong_kind_comes_first() {
  %r = "memref.get_global"() <{name = 3 : i32}> : () -> memref<f32>
  no_such_op
}
