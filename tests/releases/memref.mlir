// TOOLS: iree-opt
func.func @aligned() -> memref<4xf32> {
  %0 = memref.alloc() alignment = 64 {tag} : memref<4xf32>
  return %0 : memref<4xf32>
}
// IN MLIR 22:
func.func @aligned() -> memref<4xf32> {
  %0 = memref.alloc() {alignment = 64, tag} : memref<4xf32>
  return %0 : memref<4xf32>
}

// -----

// TOOLS: iree-opt
memref.global "private" constant @table : memref<2xf32> = dense<1.0> alignment = 16
// IN MLIR 22:
memref.global "private" constant @table : memref<2xf32> = dense<1.0> {alignment = 16}

// -----

// TOOLS: iree-opt iree-opt-3.12
func.func @f(%i: index, %m: memref<8xf32>) {
  %0 = memref.load %m[%i] alignment(4) nontemporal(true) invariant(true) : memref<8xf32>
  memref.store %0, %m[%i] alignment(4) nontemporal(true) {kept} : memref<8xf32>
  %1 = memref.alloca() alignment = 8 : memref<2xf32>
  %2 = memref.realloc %m(%i) alignment = 8 : memref<8xf32> to memref<?xf32>
  return
}
// IN MLIR 22:
func.func @f(%i: index, %m: memref<8xf32>) {
  %0 = memref.load %m[%i] {alignment = 4, nontemporal = true, invariant = true} : memref<8xf32>
  memref.store %0, %m[%i] {alignment = 4, nontemporal = true, kept} : memref<8xf32>
  %1 = memref.alloca() {alignment = 8} : memref<2xf32>
  %2 = memref.realloc %m(%i) {alignment = 8} : memref<8xf32> to memref<?xf32>
  return
}

// -----

// A commit of trunk that has new attributes, but no clauses yet.
// TOOLS: iree-opt-3.11
// UNCHECKED: is newer than MLIR 22
func.func @f(%i: index, %n: i32, %m: memref<8xf32>) {
  %0 = memref.load %m[%i] {alignment = 4} : memref<8xf32>
  %1 = arith.extui %n nneg : i32 to i64
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-20
func.func @f(%m: memref<8xf32>) {
  memref.assume_alignment %m, 16 : memref<8xf32>
  return
}
// IN MLIR 22:
func.func @f(%m: memref<8xf32>) {
  %0 = memref.assume_alignment %m, 16 : memref<8xf32>
  return
}

// -----

// The number of maximumf is that of assign in MLIR 22, so only the splat tells what it means.
// TOOLS: mlir-opt-19 mlir-opt-21
func.func @f(%i: index, %x: f32, %n: i32, %m: memref<8xf32>, %counts: memref<8xi32>) {
  %sign = vector.splat %x : vector<4xf32>
  %0 = memref.load %m[%i] {alignment = 4} : memref<8xf32>
  %1 = memref.atomic_rmw maximumf %x, %m[%i] : (f32, memref<8xf32>) -> f32
  %2 = memref.atomic_rmw maxs %n, %counts[%i] : (i32, memref<8xi32>) -> i32
  return
}
// IN MLIR 22:
func.func @f(%i: index, %x: f32, %n: i32, %m: memref<8xf32>, %counts: memref<8xi32>) {
  %sign = vector.broadcast %x : f32 to vector<4xf32>
  %0 = memref.load %m[%i] {alignment = 4} : memref<8xf32>
  %1 = memref.atomic_rmw maximumf %x, %m[%i] : (f32, memref<8xf32>) -> f32
  %2 = memref.atomic_rmw maxs %n, %counts[%i] : (i32, memref<8xi32>) -> i32
  return
}

// -----

// In MLIR 22 its number is that of ori, which takes no floats.
// TOOLS: mlir-opt-21
func.func @f(%i: index, %x: f32, %m: memref<8xf32>) {
  %0 = memref.atomic_rmw minnumf %x, %m[%i] : (f32, memref<8xf32>) -> f32
  return
}
