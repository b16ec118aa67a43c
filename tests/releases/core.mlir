// TOOLS: iree-opt
// UNCHECKED: 'roundingmode' of 'arith.addf' is newer than MLIR 22
// UNCHECKED: 'roundingmode' of 'math.fma' is newer than MLIR 22
func.func @f(%x: f32) {
  %0 = arith.addf %x, %x downward fastmath<nnan> : f32
  %1 = arith.subf %x, %x upward : f32
  %2 = arith.mulf %x, %x toward_zero : f32
  %3 = arith.divf %x, %x to_nearest_away : f32
  %4 = math.fma %x, %x, %x to_nearest_even : f32
  %5 = arith.addf %x, %x : f32
  return
}

// -----

// TOOLS: iree-opt
// UNCHECKED: 'nonNeg' of 'arith.uitofp' is newer than MLIR 22
func.func @f(%n: i32) {
  %0 = arith.extui %n nneg : i32 to i64
  %1 = arith.uitofp %n nneg : i32 to f32
  %2 = arith.index_castui %n nneg : i32 to index
  return
}

// -----

// TOOLS: iree-opt
// UNCHECKED: 'arith.convertf' is newer than MLIR 22
// UNCHECKED: 'arith.subui_extended' is newer than MLIR 22
func.func @f(%x: f32, %n: i32) {
  %0 = arith.maximumnumf %x, %x : f32
  %1 = arith.minimumnumf %x, %x : f32
  %2 = arith.flush_denormals %x : f32
  %3:2 = arith.subui_extended %n, %n : i32, i1
  %4 = arith.truncf %x : f32 to f16
  %5 = arith.convertf %4 : f16 to bf16
  return
}

// -----

// TOOLS: iree-opt
func.func @f(%x: f32) {
  %0 = math.isnan %x fastmath<ninf> : f32
  return
}
// IN MLIR 22:
func.func @f(%x: f32) {
  %0 = math.isnan %x {fastmath = #arith.fastmath<ninf>} : f32
  return
}

// -----

// TOOLS: iree-opt
func.func @f(%x: f32, %g: (f32) -> f32) {
  %0 = func.call_indirect %g(%x) arg_attrs = [{a.b}], res_attrs = [{a.c}] : (f32) -> f32
  func.call @f(%x, %g) <no_inline> : (f32, (f32) -> f32) -> ()
  return
}
// IN MLIR 22:
func.func @f(%x: f32, %g: (f32) -> f32) {
  %0 = func.call_indirect %g(%x) {arg_attrs = [{a.b}], res_attrs = [{a.c}]} : (f32) -> f32
  func.call @f(%x, %g) {no_inline} : (f32, (f32) -> f32) -> ()
  return
}

// -----

// TOOLS: iree-opt
module @inner <sym_visibility = "private"> {
}
// IN MLIR 22:
module @inner attributes {sym_visibility = "private"} {
}

// -----

// TOOLS: iree-opt
// UNCHECKED: 'unsignedCmp' of 'scf.parallel' is newer than MLIR 22
func.func @f(%i: index, %j: index) {
  scf.parallel unsigned (%k) = (%i) to (%j) step (%i) {
  }
  scf.parallel (%k) = (%i) to (%j) step (%i) {
  }
  return
}

// -----

// TOOLS: iree-opt
func.func @f(%s: !shape.shape) {
  %0 = shape.broadcast %s, %s error = "no fit" : !shape.shape, !shape.shape -> !shape.shape
  return
}
// IN MLIR 22:
func.func @f(%s: !shape.shape) {
  %0 = shape.broadcast %s, %s {error = "no fit"} : !shape.shape, !shape.shape -> !shape.shape
  return
}

// -----

// TOOLS: iree-opt
// UNCHECKED: the type 'mxi8' is newer than MLIR 22
// UNCHECKED: the type 'f8E5M3FNU' is newer than MLIR 22
func.func private @f(tensor<4xmxi8>, f8E5M3FNU)
func.func @g() {
  %0 = arith.constant 1.0 : f8E5M3FNU
  %1 = arith.constant dense<1.0> : tensor<2xf8E5M3FNU>
  %2 = arith.constant dense<2.0> : tensor<2xf8E5M3FNU>
  return
}

// -----

// Trunk gives each i1 a byte.
// TOOLS: iree-opt iree-opt-3.11
func.func @f() {
  %0 = arith.constant dense<
    "0x010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000"> : tensor<102xi1>
  return
}
// IN MLIR 22:
func.func @f() {
  %0 = arith.constant dense<"0x49922449922449922449922409"> : tensor<102xi1>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-20
func.func @f(%x: f32, %n: i32, %flag: i1, %m: memref<8xf32>, %g: (f32) -> f32) {
  memref.assume_alignment %m, 16 : memref<8xf32>
  %1 = arith.trunci %n : i32 to i8
  %2 = func.call_indirect %g(%x) {arg_attrs = [{a.b}]} : (f32) -> f32
  func.call @f(%x, %n, %flag, %m, %g) {res_attrs = [], no_inline} : (f32, i32, i1, memref<8xf32>, (f32) -> f32) -> ()
  cf.cond_br %flag, ^next, ^next {branch_weights = array<i32: 3, 1>}
^next:
  return
}
// IN MLIR 22:
func.func @f(%x: f32, %n: i32, %flag: i1, %m: memref<8xf32>, %g: (f32) -> f32) {
  %0 = memref.assume_alignment %m, 16 : memref<8xf32>
  %1 = arith.trunci %n : i32 to i8
  %2 = func.call_indirect %g(%x) {arg_attrs = [{a.b}]} : (f32) -> f32
  func.call @f(%x, %n, %flag, %m, %g) {res_attrs = [], no_inline} : (f32, i32, i1, memref<8xf32>, (f32) -> f32) -> ()
  cf.cond_br %flag, ^next, ^next {branch_weights = array<i32: 3, 1>}
^next:
  return
}
