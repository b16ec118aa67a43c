// RUN: --canonicalize
// RULE: fold(arith.negf)
func.func @f(%a: f32) -> f32 {
  %x = arith.negf %a : f32
  %r = arith.negf %x : f32
  return %r : f32
}
// -----
// RULE: fold(arith.addf)
func.func @f(%a: f32) -> (f32, f32) {
  %minus = arith.constant -0.0 : f32
  %plus = arith.constant 0.0 : f32
  %r = arith.addf %a, %minus : f32
  %s = arith.addf %a, %plus : f32
  return %r, %s : f32, f32
}
// -----
// RULE: fold(arith.subf)
func.func @f() -> tensor<2xf32> {
  %a = arith.constant dense<[0.1, 0x7F800000]> : tensor<2xf32>
  %b = arith.constant dense<[0.3, 0x7F800000]> : tensor<2xf32>
  %r = arith.subf %a, %b : tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// RULE: fold(arith.mulf)
func.func @f(%a: f32) -> (f32, f32) {
  %z = arith.constant 0.0 : f32
  %r = arith.mulf %a, %z fastmath<nnan,nsz> : f32
  %s = arith.mulf %a, %z : f32
  return %r, %s : f32, f32
}
// -----
// RULE: fold(arith.divf)
func.func @f() -> bf16 {
  %a = arith.constant 1.0 : bf16
  %b = arith.constant 3.0 : bf16
  %r = arith.divf %a, %b : bf16
  return %r : bf16
}
// -----
// RULE: fold(arith.remf)
func.func @f() -> f64 {
  %a = arith.constant -7.5 : f64
  %b = arith.constant 2.0 : f64
  %r = arith.remf %a, %b : f64
  return %r : f64
}
// -----
// RULE: fold(arith.maximumf)
func.func @f(%a: f32) -> f32 {
  %c = arith.constant 0xFF800000 : f32
  %r = arith.maximumf %a, %c : f32
  return %r : f32
}
// -----
// RULE: fold(arith.minimumf)
func.func @f() -> f32 {
  %a = arith.constant 0.0 : f32
  %b = arith.constant -0.0 : f32
  %r = arith.minimumf %a, %b : f32
  return %r : f32
}
// -----
// RULE: fold(arith.maxnumf)
func.func @f(%a: f32) -> f32 {
  %nan = arith.constant 0x7FC00000 : f32
  %r = arith.maxnumf %a, %nan : f32
  return %r : f32
}
// -----
// RULE: fold(arith.minnumf)
func.func @f(%a: f32) -> f32 {
  %r = arith.minnumf %a, %a : f32
  return %r : f32
}
// -----
// RULE: MulFOfNegF
func.func @f(%a: f32, %b: f32) -> f32 {
  %x = arith.negf %a : f32
  %y = arith.negf %b : f32
  %r = arith.mulf %x, %y fastmath<afn> : f32
  return %r : f32
}
// -----
// RULE: DivFOfNegF
func.func @f(%a: f32, %b: f32) -> f32 {
  %x = arith.negf %a : f32
  %y = arith.negf %b : f32
  %r = arith.divf %x, %y : f32
  return %r : f32
}
// -----
// RULE: fold(arith.cmpf)
func.func @f(%a: f32) -> (i1, i1) {
  %nan = arith.constant 0x7FC00000 : f32
  %r = arith.cmpf olt, %a, %nan : f32
  %s = arith.cmpf ult, %nan, %a : f32
  return %r, %s : i1, i1
}
// -----
// RULE: CmpFIntToFPConst
func.func @f(%a: i8) -> (i1, i1) {
  %x = arith.sitofp %a : i8 to f32
  %c = arith.constant -2.5 : f32
  %r = arith.cmpf ole, %x, %c : f32
  %s = arith.cmpf oeq, %x, %c : f32
  return %r, %s : i1, i1
}
// -----
func.func @f(%a: i32) -> (i1, i1) {
  %x = arith.uitofp %a : i32 to f32
  %c = arith.constant 2.0e7 : f32
  %far = arith.constant 1.0e20 : f32
  %r = arith.cmpf ogt, %x, %c : f32
  %s = arith.cmpf ult, %x, %far : f32
  return %r, %s : i1, i1
}
