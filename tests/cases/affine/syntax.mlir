// RUN: --mlir-print-local-scope
func.func @maps(%a: index, %n: index) -> (index, index, index) {
  %x = affine.apply affine_map<(i)[n] -> (i * 4 + n floordiv 2)>(%a)[%n] {note}
  %y = affine.min affine_map<(i)[n] -> (i, n - 1, 64)>(%x)[%n]
  %z = affine.max affine_map<()[n, m] -> (n, m)>(%n)[%a]
  return %x, %y, %z : index, index, index
}
// -----
func.func @loops(%n: index, %zero: f32) -> f32 {
  affine.for %i = -3 to %n step 2 {
    affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to min affine_map<(i)[n] -> (i + 8, n)>(%i)[%n] {
    } {unroll}
    affine.for %j = affine_map<(i) -> (7)>(%i) to affine_map<()[n] -> (n)>()[%n] step 1 {
      affine.yield
    }
  }
  %sum = affine.for %i = 0 to 6 iter_args(%acc = %zero) -> f32 {
    %next = arith.addf %acc, %acc : f32
    affine.yield %next : f32
  }
  return %sum : f32
}
// -----
func.func @conditions(%a: index, %n: index) -> index {
  affine.if affine_set<(i)[n] : (i >= 0, n - i == 2)>(%a)[%n] {
    "side.effect"() : () -> ()
  } {rare}
  %r = affine.if affine_set<()[n] : (n <= 9)>()[%n] -> index {
    affine.yield %a : index
  } else {
    affine.yield %n : index
  }
  return %r : index
}
// -----
func.func @bands(%n: index, %m: index, %x: f32, %k: si8) {
  affine.parallel (%i, %j) = (0, max(%n, symbol(%m) - 2)) to (min(%n + 4, %m), %n) step (2, 1 + 2) {
    %r:2 = affine.parallel (%l) = (%i) to (%j + %i) reduce ("mulf", "maxs") -> (f32, si8) {
      affine.yield %x, %k : f32, si8
    }
  } {tiled}
  affine.parallel () = () to () {
  }
  return
}
// -----
func.func @accesses(%m: memref<?x8xf32>, %s: memref<i1>, %i: index, %n: index) {
  %x = affine.load %m[symbol(%n) - %i * 2, (%i + symbol(%i)) mod 8] {hot} : memref<?x8xf32>
  affine.store %x, %m[3, -%i] : memref<?x8xf32>
  %flag = affine.load %s[] : memref<i1>
  %v = affine.vector_load %m[%i, 0] : memref<?x8xf32>, vector<2x4xf32>
  affine.vector_store %v, %m[%i ceildiv 2, 4] : memref<?x8xf32>, vector<2x4xf32>
  affine.prefetch %m[%i + 1, 0], write, locality<2>, instr {early} : memref<?x8xf32>
  return
}
// -----
func.func @transfers(%from: memref<64xi8>, %to: memref<4x4xi8, 2>, %tag: memref<1xi32>, %i: index, %n: index) {
  affine.dma_start %from[%i * 16], %to[%i, symbol(%n)], %tag[0], %n : memref<64xi8>, memref<4x4xi8, 2>, memref<1xi32>
  affine.dma_start %from[0], %to[0, 0], %tag[0], %n, %i, %n : memref<64xi8>, memref<4x4xi8, 2>, memref<1xi32>
  affine.dma_start %from[0], %to[0, 0], %tag[0], %n, : memref<64xi8>, memref<4x4xi8, 2>, memref<1xi32>
  affine.dma_wait %tag[%i], %n : memref<1xi32>
  return
}
// -----
func.func @coordinates(%x: index, %n: index) -> (index, index) {
  %c:3 = affine.delinearize_index %x into (%n, 5) {note} : index, index, index
  %a = affine.linearize_index disjoint [%c#2, %c#0] by (5, %n) : index
  %b = affine.linearize_index [%c#1, %x] by (7) : index
  return %a, %b : index, index
}
// -----
// What counts as a symbol inside a loop.
func.func @symbols(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %twice = arith.addi %n, %n : index
    %c0 = arith.constant 0 : index
    %size = memref.dim %m, %c0 : memref<?xf32>
    %local = memref.alloc(%twice) : memref<?xf32>
    %local_size = memref.dim %local, %c0 : memref<?xf32>
    affine.for %j = %twice to min affine_map<()[a, b] -> (a, b)>()[%size, %local_size] {
    }
    %c:2 = affine.delinearize_index %i into (2) : index, index
    %x = affine.load %m[%c#1] : memref<?xf32>
  }
  return
}
