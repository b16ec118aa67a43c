// RUN: --canonicalize
// RULE: fold(complex.create)
func.func @f(%a: complex<f32>) -> complex<f32> {
  %x = complex.re %a : complex<f32>
  %y = complex.im %a : complex<f32>
  %r = complex.create %x, %y : complex<f32>
  return %r : complex<f32>
}
// -----
// RULE: fold(complex.re)
func.func @f(%x: f32, %y: f32) -> f32 {
  %z = complex.create %x, %y : complex<f32>
  %r = complex.re %z : complex<f32>
  return %r : f32
}
// -----
// RULE: fold(complex.im)
func.func @f() -> f32 {
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %r = complex.im %z : complex<f32>
  return %r : f32
}
// -----
// RULE: FoldComponentNeg<ReOp, 0>
func.func @f(%x: f32, %y: f32) -> f32 {
  %z = complex.create %x, %y : complex<f32>
  %n = complex.neg %z : complex<f32>
  %r = complex.re %n : complex<f32>
  return %r : f32
}
// -----
// RULE: FoldComponentNeg<ImOp, 1>
func.func @f(%x: f32, %y: f32) -> f32 {
  %z = complex.create %x, %y : complex<f32>
  %n = complex.neg %z : complex<f32>
  %r = complex.im %n : complex<f32>
  return %r : f32
}
// -----
// RULE: fold(complex.add)
func.func @f(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %x = complex.sub %a, %b : complex<f32>
  %r = complex.add %b, %x fastmath<reassoc> : complex<f32>
  return %r : complex<f32>
}
// -----
// RULE: fold(complex.sub)
func.func @f(%a: complex<f32>) -> complex<f32> {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.sub %a, %zero : complex<f32>
  return %r : complex<f32>
}
// -----
// RULE: fold(complex.mul)
func.func @f(%a: complex<f32>) -> complex<f32> {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.mul %a, %one fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
// -----
// RULE: fold(complex.div)
func.func @f(%a: complex<f32>) -> complex<f32> {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.div %a, %one fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
// -----
// RULE: fold(complex.neg)
func.func @f(%a: complex<f32>) -> complex<f32> {
  %x = complex.neg %a : complex<f32>
  %r = complex.neg %x : complex<f32>
  return %r : complex<f32>
}
// -----
// RULE: fold(complex.conj)
func.func @f(%a: complex<f32>) -> complex<f32> {
  %x = complex.conj %a : complex<f32>
  %r = complex.conj %x : complex<f32>
  return %r : complex<f32>
}
// -----
// RULE: fold(complex.exp)
func.func @f(%a: complex<f32>) -> complex<f32> {
  %x = complex.log %a : complex<f32>
  %r = complex.exp %x fastmath<afn> : complex<f32>
  return %r : complex<f32>
}
// -----
// RULE: fold(complex.log)
func.func @f(%a: complex<f32>) -> complex<f32> {
  %x = complex.exp %a : complex<f32>
  %r = complex.log %x fastmath<afn> : complex<f32>
  return %r : complex<f32>
}
// -----
// RULE: fold(complex.bitcast)
func.func @f(%a: complex<f32>) -> complex<f32> {
  %r = complex.bitcast %a : complex<f32> to complex<f32>
  return %r : complex<f32>
}
// -----
// RULE: MergeComplexBitcast
func.func @f(%a: i64) -> f64 {
  %x = complex.bitcast %a : i64 to complex<f32>
  %r = complex.bitcast %x : complex<f32> to f64
  return %r : f64
}
// -----
// RULE: MergeArithBitcast
func.func @f(%a: complex<f32>) -> f64 {
  %x = complex.bitcast %a : complex<f32> to i64
  %r = arith.bitcast %x : i64 to f64
  return %r : f64
}
