// RUN:
func.func @f(%x: f16) -> !quant.uniform<i8:f32, 0.5:1> {
  %r = quant.qcast %x : f16 to !quant.uniform<i8:f32, 0.5:1>
  return %r : !quant.uniform<i8:f32, 0.5:1>
}
// -----
func.func @f(%x: f32) -> i8 {
  %r = quant.qcast %x : f32 to i8
  return %r : i8
}
// -----
func.func @f(%x: vector<2xf32>) -> !quant.uniform<i8:f32, 0.5:1> {
  %r = quant.qcast %x : vector<2xf32> to !quant.uniform<i8:f32, 0.5:1>
  return %r : !quant.uniform<i8:f32, 0.5:1>
}
// -----
func.func @f(%x: f32) -> !quant.any<i8> {
  %r = quant.qcast %x : f32 to !quant.any<i8>
  return %r : !quant.any<i8>
}
// -----
func.func @f(%x: !quant.uniform<i8:f32, 0.5:1>) -> tensor<f32> {
  %r = quant.dcast %x : !quant.uniform<i8:f32, 0.5:1> to tensor<f32>
  return %r : tensor<f32>
}
// -----
func.func @f(%x: tensor<2x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<?xf32> {
  %r = quant.dcast %x : tensor<2x!quant.uniform<i8:f32, 0.5:1>> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
func.func @f(%x: tensor<*x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<f32> {
  %r = quant.dcast %x : tensor<*x!quant.uniform<i8:f32, 0.5:1>> to tensor<f32>
  return %r : tensor<f32>
}
// -----
func.func @f(%x: i8) -> i8 {
  %r = quant.scast %x : i8 to i8
  return %r : i8
}
// -----
func.func @f(%x: !quant.uniform<i8:f32, 0.5:1>) -> !quant.uniform<i8:f32, 0.5:1> {
  %r = quant.scast %x : !quant.uniform<i8:f32, 0.5:1> to !quant.uniform<i8:f32, 0.5:1>
  return %r : !quant.uniform<i8:f32, 0.5:1>
}
// -----
func.func @f(%x: !quant.uniform<i8:f32, 0.5:1>) -> i16 {
  %r = quant.scast %x : !quant.uniform<i8:f32, 0.5:1> to i16
  return %r : i16
}
// -----
func.func @f(%x: !quant.uniform<i8:f32, 0.5:1>) -> ui8 {
  %r = quant.scast %x : !quant.uniform<i8:f32, 0.5:1> to ui8
  return %r : ui8
}
// -----
func.func @f(%x: i8) -> !quant.calibrated<f32<-1.0:1.0>> {
  %r = quant.scast %x : i8 to !quant.calibrated<f32<-1.0:1.0>>
  return %r : !quant.calibrated<f32<-1.0:1.0>>
}
// -----
func.func @f(%x: f32) -> !quant.uniform<u8:f32:1, {0.5, 2.0:128}> {
  %r = quant.qcast %x : f32 to !quant.uniform<u8:f32:1, {0.5, 2.0:128}>
  return %r : !quant.uniform<u8:f32:1, {0.5, 2.0:128}>
}
// -----
func.func @f(%x: tensor<2xf32>) -> tensor<2x!quant.uniform<u8:f32:1, {0.5, 2.0:128}>> {
  %r = quant.qcast %x : tensor<2xf32> to tensor<2x!quant.uniform<u8:f32:1, {0.5, 2.0:128}>>
  return %r : tensor<2x!quant.uniform<u8:f32:1, {0.5, 2.0:128}>>
}
// -----
func.func @f(%x: tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<u8:f32:1, {0.5, 2.0:128}>> {
  %r = quant.qcast %x : tensor<2x3xf32> to tensor<2x3x!quant.uniform<u8:f32:1, {0.5, 2.0:128}>>
  return %r : tensor<2x3x!quant.uniform<u8:f32:1, {0.5, 2.0:128}>>
}
// -----
func.func @f(%x: tensor<*xf32>) -> tensor<*x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>> {
  %r = quant.qcast %x : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
  return %r : tensor<*x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
}
// -----
func.func @f(%x: tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>> {
  %r = quant.qcast %x : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
  return %r : tensor<4x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
}
// -----
func.func @f(%x: tensor<5x3xf32>) -> tensor<5x3x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>> {
  %r = quant.qcast %x : tensor<5x3xf32> to tensor<5x3x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
  return %r : tensor<5x3x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
}
// -----
func.func @f(%x: tensor<6x3xf32>) -> tensor<6x3x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>> {
  %r = quant.qcast %x : tensor<6x3xf32> to tensor<6x3x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
  return %r : tensor<6x3x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
}
// -----
func.func @f(%x: tensor<4x0xf32>) -> tensor<4x0x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>> {
  %r = quant.qcast %x : tensor<4x0xf32> to tensor<4x0x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
  return %r : tensor<4x0x!quant.uniform<i8:f32:{0:2}, {{1.0}, {4.0:-1}}>>
}
