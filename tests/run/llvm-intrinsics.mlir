// 100 is 0b01100100, and -106 is 0b10010110.
// ARG: 100
// ARG: -106
// GIVES: 38 : i8
// GIVES: 36 : i8
// GIVES: -110 : i8
// GIVES: 127 : i8
// GIVES: 0 : i8
// GIVES: 127 : i8
// GIVES: 1 : i2
// GIVES: {-6 : i8, false}
// GIVES: {-50 : i8, true}
!checked = !llvm.struct<(i8, i1)>
func.func @f(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8, i2, !checked, !checked) {
  %eleven = llvm.mlir.constant(11 : i8) : i8
  %one = llvm.mlir.constant(1 : i8) : i8
  %reversed = llvm.intr.bitreverse(%a) : (i8) -> i8
  %left = llvm.intr.fshl(%a, %b, %eleven) : (i8, i8, i8) -> i8
  %right = llvm.intr.fshr(%a, %b, %eleven) : (i8, i8, i8) -> i8
  %signed = llvm.intr.ssub.sat(%a, %b) : (i8, i8) -> i8
  %unsigned = llvm.intr.usub.sat(%a, %b) : (i8, i8) -> i8
  %shifted = llvm.intr.sshl.sat(%a, %one) : (i8, i8) -> i8
  %order = llvm.intr.scmp(%a, %b) : (i8, i8) -> i2
  %sum = "llvm.intr.uadd.with.overflow"(%a, %b) : (i8, i8) -> !checked
  %difference = "llvm.intr.ssub.with.overflow"(%a, %b) : (i8, i8) -> !checked
  return %reversed, %left, %right, %signed, %unsigned, %shifted, %order, %sum, %difference
    : i8, i8, i8, i8, i8, i8, i2, !checked, !checked
}
// -----
// ARG: dense<[0, -32768, 258]> : vector<3xi16>
// GIVES: dense<[16, 0, 7]> : vector<3xi16>
// GIVES: [#ub.poison, 15, 1] : vector<3xi16>
// GIVES: [0, #ub.poison, 258] : vector<3xi16>
// GIVES: dense<[0, 128, 513]> : vector<3xi16>
!lanes = vector<3xi16>
func.func @f(%a: !lanes) -> (!lanes, !lanes, !lanes, !lanes) {
  %true = llvm.mlir.constant(true) : i1
  %leading = "llvm.intr.ctlz"(%a) <{is_zero_poison = false}> : (!lanes) -> !lanes
  %trailing = "llvm.intr.cttz"(%a) <{is_zero_poison = true}> : (!lanes) -> !lanes
  %magnitude = llvm.call_intrinsic "llvm.abs.v3i16"(%a, %true) : (!lanes, i1) -> !lanes
  %swapped = llvm.intr.bswap(%a) : (!lanes) -> !lanes
  return %leading, %trailing, %magnitude, %swapped : !lanes, !lanes, !lanes, !lanes
}
// -----
// ARG: -2.5
// GIVES: -1.562500e+01 : f64
// GIVES: -2.000000e+01 : f64
// GIVES: {-6.250000e-01 : f64, 2 : i32}
// GIVES: -3 : i64
// GIVES: -2 : i64
// GIVES: true
// GIVES: 3.750000e+00 : f64
// GIVES: 1.000000e+02 : f64
func.func @f(%a: f64) -> (f64, f64, !llvm.struct<(f64, i32)>, i64, i64, i1, f64, f64) {
  %three = llvm.mlir.constant(3 : i32) : i32
  %two = llvm.mlir.constant(2.0 : f64) : f64
  %cube = llvm.intr.powi(%a, %three) : (f64, i32) -> f64
  %scaled = llvm.intr.ldexp(%a, %three) : (f64, i32) -> f64
  %parts = llvm.intr.frexp(%a) : (f64) -> !llvm.struct<(f64, i32)>
  %away = llvm.intr.lround(%a) : (f64) -> i64
  %even = llvm.intr.lrint(%a) : (f64) -> i64
  %is_negative_normal = "llvm.intr.is.fpclass"(%a) <{bit = 8 : i32}> : (f64) -> i1
  %fused = llvm.intr.fmuladd(%a, %a, %a) : (f64, f64, f64) -> f64
  %hundred = llvm.intr.exp10(%two) : (f64) -> f64
  return %cube, %scaled, %parts, %away, %even, %is_negative_normal, %fused, %hundred
    : f64, f64, !llvm.struct<(f64, i32)>, i64, i64, i1, f64, f64
}
// -----
// The neighbours of 2049 in f16 are 2048 and 2050.
// ARG: -2049.0
// GIVES: -2.048000e+03 : f16
// GIVES: -2.048000e+03 : f16
// GIVES: -2.050000e+03 : f16
func.func @f(%a: f32) -> (f16, f16, f16) {
  %inward = llvm.intr.experimental.constrained.fptrunc %a towardzero ignore : f32 to f16
  %up = llvm.intr.experimental.constrained.fptrunc %a upward ignore : f32 to f16
  %down = llvm.intr.experimental.constrained.fptrunc %a downward ignore : f32 to f16
  return %inward, %up, %down : f16, f16, f16
}
// -----
// A sum goes from the first lane to the last, so the first 1 is lost and the second is kept.
// ARG: dense<[1.0, -1.0e8, 1.0, 0x7FC00000]> : vector<4xf32>
// GIVES: 1.000000e+00 : f32
// GIVES: 1.000000e+00 : f32
// GIVES: 0x7FC00000 : f32
// GIVES: -1.000000e+08 : f32
func.func @f(%a: vector<4xf32>) -> (f32, f32, f32, f32) {
  %start = llvm.mlir.constant(1.0e8 : f32) : f32
  %numbers = llvm.shufflevector %a, %a [0, 1, 2] : vector<4xf32>
  %sum = "llvm.intr.vector.reduce.fadd"(%start, %numbers) : (f32, vector<3xf32>) -> f32
  %greatest = llvm.intr.vector.reduce.fmax(%a) : (vector<4xf32>) -> f32
  %nan = llvm.intr.vector.reduce.fmaximum(%a) : (vector<4xf32>) -> f32
  %mask = llvm.mlir.constant(dense<[false, true, true, true]> : vector<4xi1>) : vector<4xi1>
  %two = llvm.mlir.constant(2 : i32) : i32
  %active = "llvm.intr.vp.reduce.fmul"(%greatest, %a, %mask, %two) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  return %sum, %greatest, %nan, %active : f32, f32, f32, f32
}
// -----
// A lane that is off does not divide by zero.
// ARG: dense<[8, 8, 8]> : vector<3xi8>
// ARG: dense<[2, 0, 0]> : vector<3xi8>
// GIVES: [4, #ub.poison, #ub.poison] : vector<3xi8>
// GIVES: dense<[8, 0, 0]> : vector<3xi8>
!lanes = vector<3xi8>
func.func @f(%a: !lanes, %b: !lanes) -> (!lanes, !lanes) {
  %mask = llvm.mlir.constant(dense<[true, false, true]> : vector<3xi1>) : vector<3xi1>
  %two = llvm.mlir.constant(2 : i32) : i32
  %quotient = "llvm.intr.vp.sdiv"(%a, %b, %mask, %two) : (!lanes, !lanes, vector<3xi1>, i32) -> !lanes
  %merged = "llvm.intr.vp.merge"(%mask, %a, %b, %two) : (vector<3xi1>, !lanes, !lanes, i32) -> !lanes
  return %quotient, %merged : !lanes, !lanes
}
// -----
// The matrix has the rows (1, 3, 5) and (2, 4, 6).
// ARG: dense<[1, 2, 3, 4, 5, 6]> : vector<6xi32>
// GIVES: dense<[1, 3, 5, 2, 4, 6]> : vector<6xi32>
// GIVES: dense<[22, 28, 49, 64]> : vector<4xi32>
// GIVES: {dense<[1, 3, 5]> : vector<3xi32>, dense<[2, 4, 6]> : vector<3xi32>}
// GIVES: dense<[2, 1, 4, 3, 6, 5]> : vector<6xi32>
!six = vector<6xi32>
!halves = !llvm.struct<(vector<3xi32>, vector<3xi32>)>
func.func @f(%a: !six) -> (!six, vector<4xi32>, !halves, !six) {
  %flipped = llvm.intr.matrix.transpose %a {rows = 2 : i32, columns = 3 : i32} : !six into !six
  %product = llvm.intr.matrix.multiply %a, %a {lhs_rows = 2 : i32, lhs_columns = 3 : i32, rhs_columns = 2 : i32}
    : (!six, !six) -> vector<4xi32>
  %halves = "llvm.intr.vector.deinterleave2"(%a) : (!six) -> !halves
  %even = llvm.extractvalue %halves[0] : !halves
  %odd = llvm.extractvalue %halves[1] : !halves
  %swapped = "llvm.intr.vector.interleave2"(%odd, %even) : (vector<3xi32>, vector<3xi32>) -> !six
  return %flipped, %product, %halves, %swapped : !six, vector<4xi32>, !halves, !six
}
// -----
// The position of a scalable part is scaled, and that of a fixed one is not.
// VSCALE: 2
// GIVES: 2 : i8
// GIVES: dense<[4, 5, 6, 7]> : vector<4xi8>
// GIVES: dense<[0, 1, 9, 9, 4, 5, 6, 7]> : vector<8xi8>
// GIVES: dense<[true, true, true, false]> : vector<4xi1>
func.func @f() -> (i8, vector<[2]xi8>, vector<[4]xi8>, vector<[2]xi1>) {
  %vscale = "llvm.intr.vscale"() : () -> i8
  %steps = llvm.intr.stepvector : vector<[4]xi8>
  %half = llvm.intr.vector.extract %steps[2] : vector<[2]xi8> from vector<[4]xi8>
  %nines = llvm.mlir.constant(dense<9> : vector<2xi8>) : vector<2xi8>
  %patched = llvm.intr.vector.insert %nines, %steps[2] : vector<2xi8> into vector<[4]xi8>
  %base = llvm.mlir.constant(252 : i8) : i8
  %end = llvm.mlir.constant(255 : i8) : i8
  %active = llvm.intr.get.active.lane.mask %base, %end : i8, i8 to vector<[2]xi1>
  return %vscale, %half, %patched, %active : i8, vector<[2]xi8>, vector<[4]xi8>, vector<[2]xi1>
}
// -----
// ARG: false
// FAULTS: the assumption does not hold
llvm.func @f(%holds: i1) {
  %true = llvm.mlir.constant(true) : i1
  %same = llvm.intr.expect %holds, %true : i1
  llvm.intr.assume %same : i1
  llvm.return
}
