// RUN:
func.func @f(%x: f32) -> !quant.uniform<i8:f32, 0.5:1> {
  %r = quant.qcast %x : f32 to !quant.uniform<i8:f32, 0.5:1>
  return %r : !quant.uniform<i8:f32, 0.5:1>
}
// -----
func.func @f(%x: tensor<?x2x!quant.uniform<u8:f32:1, {0.5, 2.0:128}>>) -> tensor<?x2xf32> {
  %r = quant.dcast %x : tensor<?x2x!quant.uniform<u8:f32:1, {0.5, 2.0:128}>> to tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// -----
func.func @f(%x: tensor<*x!quant.uniform<u8:f32:1, {0.5, 2.0:128}>>) -> tensor<*xi8> {
  %r = quant.scast %x : tensor<*x!quant.uniform<u8:f32:1, {0.5, 2.0:128}>> to tensor<*xi8>
  return %r : tensor<*xi8>
}
// -----
func.func @f(%x: tensor<4x3xi8>) -> tensor<4x3x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>> {
  %r = quant.scast %x : tensor<4x3xi8> to tensor<4x3x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
  return %r : tensor<4x3x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
}
// -----
func.func @f(%x: f16) -> !quant.any<i4:f16> {
  %r = quant.qcast %x : f16 to !quant.any<i4:f16>
  return %r : !quant.any<i4:f16>
}
// -----
func.func @f(%x: !quant.calibrated<f32<-1.0:1.0>>) -> f32 {
  %r = quant.dcast %x : !quant.calibrated<f32<-1.0:1.0>> to f32
  return %r : f32
}
