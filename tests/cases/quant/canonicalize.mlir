// RUN: --canonicalize
// RULE: fold(quant.dcast)
func.func @f(%x: f32) -> f32 {
  %y = quant.qcast %x : f32 to !quant.uniform<i8:f32, 0.5:1>
  %r = quant.dcast %y : !quant.uniform<i8:f32, 0.5:1> to f32
  return %r : f32
}
// -----
// RULE: fold(quant.qcast)
func.func @f(%x: !quant.uniform<i8:f32, 0.5:1>) -> !quant.uniform<i8:f32, 0.5:1> {
  %y = quant.dcast %x : !quant.uniform<i8:f32, 0.5:1> to f32
  %r = quant.qcast %y : f32 to !quant.uniform<i8:f32, 0.5:1>
  return %r : !quant.uniform<i8:f32, 0.5:1>
}
// -----
func.func @f(%x: !quant.uniform<i8:f32, 0.5:1>) -> !quant.uniform<i8:f32, 2.0> {
  %y = quant.dcast %x : !quant.uniform<i8:f32, 0.5:1> to f32
  %r = quant.qcast %y : f32 to !quant.uniform<i8:f32, 2.0>
  return %r : !quant.uniform<i8:f32, 2.0>
}
// -----
// RULE: fold(quant.scast)
func.func @f(%x: i8) -> i8 {
  %y = quant.scast %x : i8 to !quant.uniform<i8:f32, 0.5:1>
  %r = quant.scast %y : !quant.uniform<i8:f32, 0.5:1> to i8
  return %r : i8
}
// -----
func.func @f(%x: !quant.uniform<i8:f32, 0.5:1>) -> !quant.uniform<i8:f32, 2.0> {
  %y = quant.scast %x : !quant.uniform<i8:f32, 0.5:1> to i8
  %r = quant.scast %y : i8 to !quant.uniform<i8:f32, 2.0>
  return %r : !quant.uniform<i8:f32, 2.0>
}
