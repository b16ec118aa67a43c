// RUN: --canonicalize --mlir-print-local-scope
// RULE: fold(affine.for)
func.func @f(%a: index, %x: f32, %m: memref<64xf32>) {
  %c6 = arith.constant 6 : index
  %next = affine.apply affine_map<(i) -> (i + 1)>(%a)
  affine.for %i = %next to min affine_map<()[s] -> (s * 2, 20)>()[%c6] {
    affine.store %x, %m[%i] : memref<64xf32>
  }
  return
}
// -----
func.func @f(%x: f32, %m: memref<64xf32>) {
  affine.for %i = 0 to 32 step 8 {
    affine.for %j = max affine_map<(i) -> (i, 0, -1)>(%i) to min affine_map<(i) -> (i + 8, 32)>(%i) {
      affine.store %x, %m[%j] : memref<64xf32>
    }
  }
  return
}
// -----
func.func @f(%a: index, %x: f32, %m: memref<64xf32>) -> index {
  %r = affine.for %i = 4 to 4 iter_args(%p = %a) -> index {
    affine.store %x, %m[%i] : memref<64xf32>
    affine.yield %i : index
  }
  return %r : index
}
// -----
func.func @f(%a: index, %b: index) -> (index, index) {
  %r:2 = affine.for %i = 0 to 1 iter_args(%p = %a, %q = %b) -> (index, index) {
    affine.yield %q, %p : index, index
  }
  return %r#0, %r#1 : index, index
}
// -----
func.func @f(%a: index, %b: index) -> (index, index) {
  %r:2 = affine.for %i = 0 to 2 iter_args(%p = %a, %q = %b) -> (index, index) {
    affine.yield %q, %p : index, index
  }
  return %r#0, %r#1 : index, index
}
// -----
func.func @f(%a: index, %b: index, %n: index) -> (index, index) {
  %r:2 = affine.for %i = 0 to %n iter_args(%p = %a, %q = %b) -> (index, index) {
    affine.yield %p, %q : index, index
  }
  return %r#0, %r#1 : index, index
}
// -----
func.func @f(%a: index, %b: index, %n: index) -> (index, index) {
  %r:2 = affine.for %i = 0 to %n iter_args(%p = %a, %q = %b) -> (index, index) {
    affine.yield %p, %n : index, index
  }
  return %r#0, %r#1 : index, index
}
// -----
func.func @f(%a: index, %b: index, %n: index) -> (index, index) {
  %r:2 = affine.for %i = 0 to 9 iter_args(%p = %a, %q = %b) -> (index, index) {
    affine.yield %p, %n : index, index
  }
  return %r#0, %r#1 : index, index
}
// -----
func.func @f(%a: index, %b: index) -> (index, index) {
  %r:2 = affine.for %i = 0 to 9 iter_args(%p = %a, %q = %b) -> (index, index) {
    affine.yield %p, %i : index, index
  }
  return %r#0, %r#1 : index, index
}
// -----
// RULE: fold(affine.parallel)
func.func @f(%a: index, %x: f32, %m: memref<64xf32>) {
  %c6 = arith.constant 6 : index
  %next = affine.apply affine_map<(i) -> (i + 1)>(%a)
  affine.parallel (%i) = (%next) to (%c6 * 2) {
    affine.store %x, %m[%i] : memref<64xf32>
  }
  return
}
// -----
// RULE: fold(affine.if)
func.func @f(%a: index, %b: index, %x: f32, %m: memref<64xf32>) {
  %next = affine.apply affine_map<(i) -> (i + 1)>(%a)
  affine.if affine_set<(i, unused) : (i - 4 >= 0)>(%next, %b) {
    affine.store %x, %m[0] : memref<64xf32>
  }
  return
}
// -----
// RULE: SimplifyDeadElse
func.func @f(%n: index, %x: f32, %m: memref<64xf32>) {
  affine.if affine_set<()[s] : (s == 0)>()[%n] {
    affine.store %x, %m[0] : memref<64xf32>
  } else {
  }
  return
}
// -----
// RULE: AlwaysTrueOrFalseIf
func.func @f(%a: index, %b: index) -> index {
  %r = affine.if affine_set<() : (1 == 0)>() -> index {
    affine.yield %a : index
  } else {
    affine.yield %b : index
  }
  return %r : index
}
// -----
func.func @f(%x: f32, %m: memref<64xf32>) {
  affine.if affine_set<() : (0 == 0)>() {
    affine.store %x, %m[0] : memref<64xf32>
  }
  affine.if affine_set<() : (1 == 0)>() {
    affine.store %x, %m[1] : memref<64xf32>
  }
  return
}
