// RUN: --mlir-print-op-generic --mlir-print-local-scope
func.func @f(%m: memref<8xf32>, %tag: memref<1xi32>, %n: index, %x: f32) {
  %r = affine.for %i = 0 to %n step 4 iter_args(%acc = %x) -> f32 {
    affine.if affine_set<(i) : (i == 0)>(%i) {
      affine.store %acc, %m[%i + symbol(%n)] : memref<8xf32>
    }
    affine.yield %acc : f32
  }
  %s = affine.parallel (%i, %j) = (%n, max(%n, 1)) to (8, symbol(%n)) reduce ("addf") -> f32 {
    affine.prefetch %m[%j], read, locality<0>, data : memref<8xf32>
    affine.yield %x : f32
  }
  affine.dma_start %m[0], %m[%n], %tag[0], %n : memref<8xf32>, memref<8xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  %c:2 = affine.delinearize_index %n into (3, %n) : index, index
  %a = affine.linearize_index [%c#0, %c#1] by (%n) : index
  %b = affine.linearize_index disjoint [%a, %n] by (2, 2) : index
  return
}
