// RUN: --mlir-print-op-generic
func.func @f(%a: complex<f32>, %n: i16) -> (f32, i1) {
  %x = complex.powi %a, %n fastmath<nsz> : complex<f32>, i16
  %y = complex.atan2 %x, %a : complex<f32>
  %r = complex.angle %y : complex<f32>
  %s = complex.neq %x, %y : complex<f32>
  return %r, %s : f32, i1
}
// -----
func.func @f() -> complex<i8> {
  %r = complex.constant [1 : i8, -2 : i8] {like = #complex.number<:f16 1.0, -0.1>} : complex<i8>
  return %r : complex<i8>
}
