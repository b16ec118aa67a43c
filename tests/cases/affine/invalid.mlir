// RUN:
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.apply affine_map<(i) -> (i)>()[%a]
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r:2 = affine.apply affine_map<(i) -> (i, i)>(%a)
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = "affine.apply"(%a, %n) <{map = affine_map<(i) -> (i)>}> : (index, index) -> index
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %r = affine.apply affine_map<()[s] -> (s)>()[%i]
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.min affine_map<(i) -> (i)>(%a, %n)
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.max affine_map<(i) -> ()>(%a)
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to affine_map<(i) -> (i, 4)>(%a) {
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to "four" {
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to 4 step -1 {
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to min affine_map<() -> ()>() {
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %i {
    }
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.for %i = 0 to 4 iter_args(%v = %x) -> f32 {
    affine.yield %i : index
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r:2 = affine.for %i = 0 to 4 iter_args(%v = %x) -> (f32, f32) {
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.if affine_set<() : (0 == 0)>() -> f32 {
    affine.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.if affine_set<(i) : (i >= 0)>(%a, %n) {
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    affine.if affine_set<()[s] : (s >= 0)>()[%i] {
    }
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.parallel (%i, %j) = (0) to (4) {
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.parallel (%i) = (0) to (4) step (%n) {
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.parallel (%i) = (max()) to (4) {
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.parallel (%i) = (0) to (4) reduce ("sum") -> f32 {
    affine.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.parallel (%i) = (0) to (4) -> f32 {
    affine.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  scf.execute_region {
    affine.yield
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.load %m[%a, %n] : memref<8xf32>
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.load %m[%a * %n] : memref<8xf32>
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  scf.for %i = %a to %n step %n {
    %r = affine.load %m[%i] : memref<8xf32>
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %k = arith.addi %i, %i : index
    affine.store %x, %m[%k] : memref<8xf32>
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %k = "some.value"() : () -> index
    affine.store %x, %m[%k] : memref<8xf32>
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %c0 = arith.constant 0 : index
    %l = memref.alloc(%i) : memref<?xf32>
    %k = memref.dim %l, %c0 : memref<?xf32>
    affine.for %j = 0 to %k {
    }
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  "affine.store"(%a, %m) <{map = affine_map<() -> (0)>}> : (index, memref<8xf32>) -> ()
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.vector_load %m[0] : memref<8xf32>, vector<4xi32>
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.prefetch %m[0], read, locality<4>, data : memref<8xf32>
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.prefetch %m[0], peek, locality<1>, data : memref<8xf32>
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.dma_start %m[0], %m[1], %m[2], %n, %n : memref<8xf32>, memref<8xf32>, memref<8xf32>
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %k = arith.muli %i, %i : index
    affine.dma_wait %m[%k], %n : memref<8xf32>
  }
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r:4 = affine.delinearize_index %a into (2, 3) : index, index, index, index
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r:2 = affine.delinearize_index %a into (2, 0) : index, index
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r = affine.linearize_index [%a] by (2, 3) : index
  return
}
// -----
func.func @f(%a: index, %n: index, %x: f32, %m: memref<8xf32>) {
  %r:2 = "affine.delinearize_index"(%a, %n) <{static_basis = array<i64: 2>}> : (index, index) -> (index, index)
  return
}
