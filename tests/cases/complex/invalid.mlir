// RUN:
func.func @f() -> complex<f32> {
  %r = complex.constant [1.0 : f32] : complex<f32>
  return %r : complex<f32>
}
// -----
func.func @f() -> complex<f32> {
  %r = complex.constant [1.0 : f32, 1.0 : f64] : complex<f32>
  return %r : complex<f32>
}
// -----
func.func @f(%a: complex<i32>) -> complex<i32> {
  %r = complex.add %a, %a : complex<i32>
  return %r : complex<i32>
}
// -----
func.func @f(%a: complex<f32>) -> i32 {
  %r = complex.bitcast %a : complex<f32> to i32
  return %r : i32
}
// -----
func.func @f(%a: complex<f32>) -> complex<i32> {
  %r = complex.bitcast %a : complex<f32> to complex<i32>
  return %r : complex<i32>
}
// -----
func.func @f(%a: i64) -> f64 {
  %r = complex.bitcast %a : i64 to f64
  return %r : f64
}
