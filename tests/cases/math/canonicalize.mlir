// RUN: --canonicalize
// RULE: fold(math.sqrt)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.sqrt %a : f32
  %s = math.sqrt %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.exp2)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.exp2 %a : f32
  %s = math.exp2 %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.expm1)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.expm1 %a : f32
  %s = math.expm1 %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.log)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.log %a : f32
  %s = math.log %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.log2)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.log2 %a : f32
  %s = math.log2 %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.log10)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.log10 %a : f32
  %s = math.log10 %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.log1p)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.log1p %a : f32
  %s = math.log1p %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.sin)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.sin %a : f32
  %s = math.sin %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.cos)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.cos %a : f32
  %s = math.cos %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.tan)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.tan %a : f32
  %s = math.tan %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.asin)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.asin %a : f32
  %s = math.asin %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.acos)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.acos %a : f32
  %s = math.acos %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.atan)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.atan %a : f32
  %s = math.atan %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.sinh)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.sinh %a : f32
  %s = math.sinh %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.cosh)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.cosh %a : f32
  %s = math.cosh %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.tanh)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.tanh %a : f32
  %s = math.tanh %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.asinh)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.asinh %a : f32
  %s = math.asinh %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.atanh)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.atanh %a : f32
  %s = math.atanh %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.erf)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.5 : f32
  %b = arith.constant 0.5 : f64
  %r = math.erf %a : f32
  %s = math.erf %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.erfc)
func.func @f() -> (f32, f64) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 0.75 : f64
  %r = math.erfc %a : f32
  %s = math.erfc %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.exp)
func.func @f() -> (f32, f64) {
  %a = arith.constant 1.0 : f32
  %b = arith.constant 1.0 : f64
  %r = math.exp %a : f32
  %s = math.exp %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.acosh)
func.func @f() -> (f32, f64) {
  %a = arith.constant 2.0 : f32
  %b = arith.constant 2.0 : f64
  %r = math.acosh %a : f32
  %s = math.acosh %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.absf)
func.func @f() -> (f32, f64) {
  %a = arith.constant -2.5 : f32
  %b = arith.constant -2.5 : f64
  %r = math.absf %a : f32
  %s = math.absf %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.ceil)
func.func @f() -> (f32, f64) {
  %a = arith.constant -2.5 : f32
  %b = arith.constant -2.5 : f64
  %r = math.ceil %a : f32
  %s = math.ceil %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.floor)
func.func @f() -> (f32, f64) {
  %a = arith.constant -2.5 : f32
  %b = arith.constant -2.5 : f64
  %r = math.floor %a : f32
  %s = math.floor %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.round)
func.func @f() -> (f32, f64) {
  %a = arith.constant -2.5 : f32
  %b = arith.constant -2.5 : f64
  %r = math.round %a : f32
  %s = math.round %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.roundeven)
func.func @f() -> (f32, f64) {
  %a = arith.constant -2.5 : f32
  %b = arith.constant -2.5 : f64
  %r = math.roundeven %a : f32
  %s = math.roundeven %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.trunc)
func.func @f() -> (f32, f64) {
  %a = arith.constant -2.5 : f32
  %b = arith.constant -2.5 : f64
  %r = math.trunc %a : f32
  %s = math.trunc %b : f64
  return %r, %s : f32, f64
}
// -----
// RULE: fold(math.powf)
func.func @f() -> f64 {
  %a = arith.constant 1.5 : f64
  %b = arith.constant -2.25 : f64
  %r = math.powf %a, %b : f64
  return %r : f64
}
// -----
// RULE: fold(math.atan2)
func.func @f() -> f64 {
  %a = arith.constant 1.5 : f64
  %b = arith.constant -2.25 : f64
  %r = math.atan2 %a, %b : f64
  return %r : f64
}
// -----
// RULE: fold(math.copysign)
func.func @f() -> f64 {
  %a = arith.constant 1.5 : f64
  %b = arith.constant -2.25 : f64
  %r = math.copysign %a, %b : f64
  return %r : f64
}
// -----
// RULE: fold(math.absi)
func.func @f() -> i16 {
  %a = arith.constant -40 : i16
  %r = math.absi %a : i16
  return %r : i16
}
// -----
// RULE: fold(math.ctlz)
func.func @f() -> i16 {
  %a = arith.constant 40 : i16
  %r = math.ctlz %a : i16
  return %r : i16
}
// -----
// RULE: fold(math.cttz)
func.func @f() -> i16 {
  %a = arith.constant 40 : i16
  %r = math.cttz %a : i16
  return %r : i16
}
// -----
// RULE: fold(math.ctpop)
func.func @f() -> i16 {
  %a = arith.constant 40 : i16
  %r = math.ctpop %a : i16
  return %r : i16
}
// -----
// RULE: fold(math.isfinite)
func.func @f() -> i1 {
  %a = arith.constant 0x7F800000 : f32
  %r = math.isfinite %a : f32
  return %r : i1
}
// -----
// RULE: fold(math.isinf)
func.func @f() -> i1 {
  %a = arith.constant 0x7F800000 : f32
  %r = math.isinf %a : f32
  return %r : i1
}
// -----
// RULE: fold(math.isnan)
func.func @f() -> i1 {
  %a = arith.constant 0x7F800000 : f32
  %r = math.isnan %a : f32
  return %r : i1
}
// -----
// RULE: fold(math.isnormal)
func.func @f() -> i1 {
  %a = arith.constant 0x7F800000 : f32
  %r = math.isnormal %a : f32
  return %r : i1
}
// -----
// RULE: fold(math.ipowi)
func.func @f() -> vector<3xi8> {
  %a = arith.constant dense<[3, -1, 2]> : vector<3xi8>
  %b = arith.constant dense<[5, -3, -1]> : vector<3xi8>
  %r = math.ipowi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}
// -----
func.func @f() -> (f32, f32, f32, f16) {
  %a = arith.constant -2.0 : f32
  %half = arith.constant 2.0 : f16
  %r = math.log %a : f32
  %s = math.asin %a : f32
  %t = math.acosh %a : f32
  %u = math.exp %half : f16
  return %r, %s, %t, %u : f32, f32, f32, f16
}
