// RUN:
func.func @allocations(%n: index, %s: index) {
  %a = memref.alloc(%n)[%s] {alignment = 32} : memref<?x3xf32, strided<[3, 1], offset: ?>, 1>
  %b = memref.alloca() {note} : memref<i8>
  %c = memref.alloc() : memref<5xi8>
  %d = memref.realloc %c(%n) {alignment = 4} : memref<5xi8> to memref<?xi8>
  %e = memref.realloc %d : memref<?xi8> to memref<2xi8>
  memref.dealloc %e : memref<2xi8>
  memref.alloca_scope {
    %f = memref.alloca(%n) : memref<?xi8>
  } {note}
  %g:2 = memref.alloca_scope -> (index, index) {
    memref.alloca_scope.return %n, %s : index, index
  }
  return
}
// -----
func.func @accesses(%a: memref<3x?xi32>, %b: memref<*xi32>, %i: index) {
  %x = memref.load %a[%i, %i] {nontemporal = false} : memref<3x?xi32>
  memref.store %x, %a[%i, %i] {alignment = 8, nontemporal = true} : memref<3x?xi32>
  memref.copy %a, %b : memref<3x?xi32> to memref<*xi32>
  memref.prefetch %a[%i, %i], write, locality<0>, instr : memref<3x?xi32>
  memref.prefetch %a[%i, %i], read, locality<3>, data : memref<3x?xi32>
  %y = memref.atomic_rmw maxu %x, %a[%i, %i] : (i32, memref<3x?xi32>) -> i32
  %z = memref.generic_atomic_rmw %a[%i, %i] : memref<3x?xi32> {
  ^bb0(%old: i32):
    %new = arith.muli %old, %y : i32
    memref.atomic_yield %new : i32
  } {note}
  %d = memref.dim {note} %b, %i : memref<*xi32>
  %r = memref.rank %b : memref<*xi32>
  return
}
// -----
func.func @transfers(%a: memref<3x5xi8>, %b: memref<9xi8, 2>, %tag: memref<i32>, %i: index) {
  memref.dma_start %a[%i, %i], %b[%i], %i, %tag[] : memref<3x5xi8>, memref<9xi8, 2>, memref<i32>
  memref.dma_start %b[%i], %a[%i, %i], %i, %tag[], %i, %i : memref<9xi8, 2>, memref<3x5xi8>, memref<i32>
  memref.dma_wait %tag[], %i : memref<i32>
  return
}
// -----
memref.global @elsewhere : memref<2xf32>
memref.global "private" @later : memref<2xf32> = uninitialized {alignment = 16}
memref.global "private" constant @table : memref<2x2xi8, 3> = dense<[[1, 2], [3, 4]]>
func.func @globals() {
  %t = memref.get_global @table : memref<2x2xi8, 3> {note}
  return
}
// -----
func.func @views(%a: memref<6x?xf32>, %bytes: memref<64xi8, strided<[1]>>, %shape: memref<?xi32>, %i: index) {
  %any = memref.cast %a : memref<6x?xf32> to memref<*xf32>
  %far = memref.memory_space_cast %any : memref<*xf32> to memref<*xf32, 4>
  %row = memref.subview %a[%i, 1] [1, %i] [1, 2] : memref<6x?xf32> to memref<?xf32, strided<[2], offset: ?>>
  %new = memref.reinterpret_cast %any to offset: [%i], sizes: [2], strides: [-1]
    : memref<*xf32> to memref<2xf32, strided<[-1], offset: ?>>
  %view = memref.view %bytes[%i][%i] : memref<64xi8, strided<[1]>> to memref<2x?xf32>
  %turned = memref.transpose %a (i, j) -> (j, i) : memref<6x?xf32> to memref<?x6xf32, strided<[1, ?]>>
  %split = memref.expand_shape %turned [[0, 1], [2, 3]] output_shape [%i, 5, 2, 3]
    : memref<?x6xf32, strided<[1, ?]>> into memref<?x5x2x3xf32, strided<[5, 1, ?, ?]>>
  %flat = memref.collapse_shape %a [[0, 1]] : memref<6x?xf32> into memref<?xf32>
  %shaped = memref.reshape %a(%shape) : (memref<6x?xf32>, memref<?xi32>) -> memref<*xf32>
  %aligned = memref.assume_alignment %a, 64 : memref<6x?xf32>
  %apart:2 = memref.distinct_objects %a, %shape : memref<6x?xf32>, memref<?xi32>
  %parts:6 = memref.extract_strided_metadata %a : memref<6x?xf32> -> memref<f32>, index, index, index, index, index
  %few:2 = memref.extract_strided_metadata %parts#0 : memref<f32> -> memref<f32>, index
  %address = memref.extract_aligned_pointer_as_index %any : memref<*xf32> -> index
  return
}
// -----
!tiled = memref<4x4xf32, affine_map<(i, j)[s] -> ((i * 2 + j) * s + 7)>>
func.func @layouts_as_maps(%a: !tiled, %b: memref<4x1x1xf32>) {
  %c = memref.cast %a : !tiled to memref<4x4xf32, strided<[?, ?], offset: 7>>
  %d = memref.subview %b[0, 0, 0] [1, 1, 1] [1, 1, 1] : memref<4x1x1xf32> to memref<1xf32>
  return
}
