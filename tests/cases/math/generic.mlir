// RUN: --mlir-print-op-generic
func.func @f(%a: f32, %n: i8) -> (f32, f32, f32) {
  %x, %y = math.sincos %a fastmath<afn> : f32
  %r = math.clampf %a to [%x, %y] : f32
  %s = math.fpowi %a, %n : f32, i8
  %t = math.fma %a, %x, %y : f32
  return %r, %s, %t : f32, f32, f32
}
// -----
func.func @f(%a: tensor<?xf16>) -> tensor<?xi1> {
  %x = math.rsqrt %a : tensor<?xf16>
  %y = math.cbrt %x : tensor<?xf16>
  %r = math.isnan %y : tensor<?xf16>
  return %r : tensor<?xi1>
}
