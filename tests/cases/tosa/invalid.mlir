// RUN:
func.func private @f(!tosa.shape<-1>)
// -----
func.func @f(%a0: tensor<0xf32>) -> tensor<0xf32> {
  %0 = tosa.abs %a0 : (tensor<0xf32>) -> tensor<0xf32>
  return %0 : tensor<0xf32>
}
// -----
func.func @f(%a0: tensor<2xsi8>) -> tensor<2xsi8> {
  %0 = tosa.abs %a0 : (tensor<2xsi8>) -> tensor<2xsi8>
  return %0 : tensor<2xsi8>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<3xf32> {
  %0 = tosa.abs %a0 : (tensor<2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>, %a1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.add %a0, %a1 : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>, %a1: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = tosa.add %a0, %a1 : (tensor<2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
// -----
func.func @f(%a0: tensor<1xf32>, %a1: tensor<*xf32>) -> tensor<3xf32> {
  %0 = tosa.add %a0, %a1 : (tensor<1xf32>, tensor<*xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf16>) -> tensor<2xi1> {
  %0 = tosa.equal %a0, %a1 : (tensor<2xf32>, tensor<2xf16>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}
// -----
func.func @f(%a0: tensor<2xi32>, %a1: tensor<2xi32>) -> tensor<2xi8> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.mul %a0, %a1, %0 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
// -----
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.mul %a0, %a1, %0 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.negate %a0, %0, %1 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.negate %a0, %0, %1 : (tensor<2xf32>, tensor<1xi8>, tensor<1xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}
// -----
func.func @f(%a0: tensor<2xi1>, %a1: tensor<2xf32>, %a2: tensor<2xf16>) -> tensor<2xf32> {
  %0 = tosa.select %a0, %a1, %a2 : (tensor<2xi1>, tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// -----
func.func @f(%a0: tensor<?xi8>, %a1: tensor<256xi8>) -> tensor<2xi8> {
  %0 = tosa.table %a0, %a1 : (tensor<?xi8>, tensor<256xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}
// -----
func.func @f(%a0: tensor<2xui8>) -> tensor<2xui8> {
  %0 = tosa.clamp %a0 {min_val = 200 : ui8, max_val = 3 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  return %0 : tensor<2xui8>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %a0 {min_val = 0x7FC00000 : f32, max_val = 1.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %a0 {min_val = 0 : i32, max_val = 1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.maximum %a0, %a1 {nan_mode = DROP} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// -----
func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<1xi32>, %a2: tensor<1xi8>) -> tensor<2x3xi8> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.rescale %a0, %a1, %a2, %0, %1 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2x3xf32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  return %2 : tensor<2x3xi8>
}
// -----
func.func @f(%a0: tensor<2x3xi32>, %a1: tensor<1xi16>, %a2: tensor<1xi8>) -> tensor<2x3xi8> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.rescale %a0, %a1, %a2, %0, %1 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2x3xi32>, tensor<1xi16>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  return %2 : tensor<2x3xi8>
}
// -----
func.func @f(%a0: tensor<2x3xi32>, %a1: tensor<1xi32>, %a2: tensor<1xi8>) -> tensor<2x3xi8> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.rescale %a0, %a1, %a2, %0, %1 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  return %2 : tensor<2x3xi8>
}
// -----
func.func @f(%a0: tensor<2x3xi32>, %a1: tensor<1xi32>, %a2: tensor<1xi8>) -> tensor<2x3xi8> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.rescale %a0, %a1, %a2, %0, %1 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  return %2 : tensor<2x3xi8>
}
// -----
func.func @f(%a0: tensor<2x3xi16>, %a1: tensor<1xi32>, %a2: tensor<1xi8>) -> tensor<2x3xi8> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<1xi16>}> : () -> tensor<1xi16>
  %1 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.rescale %a0, %a1, %a2, %0, %1 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<2x3xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<2x3xi8>
  return %2 : tensor<2x3xi8>
}
// -----
func.func @f(%a0: tensor<2x3xi32>, %a1: tensor<1xi32>, %a2: tensor<1xi8>) -> tensor<2x3xi8> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = tosa.rescale %a0, %a1, %a2, %0, %0 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2x3xi8>
  return %1 : tensor<2x3xi8>
}
// -----
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<1x5x4x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x4x4xf32>
  return %1 : tensor<1x5x4x4xf32>
}
// -----
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<*xf16> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf16>
  return %1 : tensor<*xf16>
}
// -----
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<1x?x?x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x4xf32>
  return %1 : tensor<1x?x?x4xf32>
}
// -----
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<1x4x4x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: -1, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %1 : tensor<1x4x4x4xf32>
}
// -----
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<1x4x4x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 0, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %1 : tensor<1x4x4x4xf32>
}
// -----
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<3xf32>) -> tensor<1x4x4x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %1 : tensor<1x4x4x4xf32>
}
// -----
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<1x4x4x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f16, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %1 : tensor<1x4x4x4xf32>
}
// -----
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xi8>, %a2: tensor<4xf32>) -> tensor<1x4x4x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xi8>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %1 : tensor<1x4x4x4xf32>
}
// -----
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<1x4x4x4xf32> {
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %1 : tensor<1x4x4x4xf32>
}
// -----
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<1x4x4x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.transpose_conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %1 : tensor<1x4x4x4xf32>
}
// -----
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.transpose_conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, out_pad = array<i64: -3, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
// -----
func.func @f(%a0: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = tosa.max_pool2d %a0 {kernel = array<i64: 0, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}
// -----
func.func @f(%a0: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = tosa.max_pool2d %a0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 2, 0, 0, 0>} : (tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}
// -----
func.func @f(%a0: tensor<1x4x4x2xf32>) -> tensor<1x3x2x2xf32> {
  %0 = tosa.max_pool2d %a0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x2xf32>) -> tensor<1x3x2x2xf32>
  return %0 : tensor<1x3x2x2xf32>
}
// -----
func.func @f(%a0: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.avg_pool2d %a0, %0, %0 {acc_type = i32, kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}
// -----
func.func @f(%a0: tensor<1x2x2x!quant.uniform<i8:f32, 0.25:-3>>, %a1: tensor<1x2x2xi8>) -> tensor<1x2x2xi32> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.matmul %a0, %a1, %0, %0 : (tensor<1x2x2x!quant.uniform<i8:f32, 0.25:-3>>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  return %1 : tensor<1x2x2xi32>
}
// -----
func.func @f(%a0: tensor<1x3x4xf32>, %a1: tensor<1x3x4xf32>) -> tensor<1x3x4xf32> {
  %0:2 = tosa.fft2d %a0, %a1 {inverse = false} : (tensor<1x3x4xf32>, tensor<1x3x4xf32>) -> (tensor<1x3x4xf32>, tensor<1x3x4xf32>)
  return %0#0 : tensor<1x3x4xf32>
}
// -----
func.func @f(%a0: tensor<1x2x8xf32>) -> tensor<1x2x8xf32> {
  %0:2 = tosa.rfft2d %a0 : (tensor<1x2x8xf32>) -> (tensor<1x2x8xf32>, tensor<1x2x8xf32>)
  return %0#0 : tensor<1x2x8xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<1xf32> {
  %0 = tosa.reduce_sum %a0 {axis = 1 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
// -----
func.func @f(%a0: tensor<*xf32>) -> tensor<2xf32> {
  %0 = tosa.reduce_sum %a0 {axis = 0 : i32} : (tensor<*xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// -----
func.func @f(%a0: tensor<2x3xf32>) -> tensor<1x4xf32> {
  %0 = tosa.reduce_max %a0 {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}
// -----
func.func @f(%a0: tensor<2x3xf32>) -> tensor<2xi32> {
  %0 = tosa.argmax %a0 {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<f32> {
  %0 = tosa.argmax %a0 {axis = 0 : i32} : (tensor<2xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}
// -----
func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<2x4xf32>) -> tensor<*xf32> {
  %0 = tosa.concat %a0, %a1 {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf32>) -> tensor<5xf32> {
  %0 = tosa.concat %a0, %a1 {axis = 0 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.concat %a0 {axis = -1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<5xf32> {
  %0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %a0, %0, %1 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>
  return %2 : tensor<5xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tosa.const_shape {values = dense<[-2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %a0, %0, %1 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %a0, %0, %1 : (tensor<2xf32>, !tosa.shape<1>, tensor<1xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}
// -----
func.func @f(%a0: tensor<6xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %a0, %0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
// -----
func.func @f(%a0: tensor<6xf32>) -> tensor<?x?xf32> {
  %0 = tosa.const_shape {values = dense<[4, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %a0, %0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}
// -----
func.func @f(%a0: tensor<6xf32>) -> tensor<2x3xf32> {
  %0 = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %a0, %0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.reverse %a0 {axis = 1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<1xf32> {
  %0 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.slice %a0, %0, %1 : (tensor<2xf32>, !tosa.shape<2>, !tosa.shape<1>) -> tensor<1xf32>
  return %2 : tensor<1xf32>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.tile %a0, %0 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
// -----
func.func @f(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.transpose %a0 {perms = array<i32: 0, 0>} : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
// -----
func.func @f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.transpose %a0 {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
// -----
func.func @f(%a0: tensor<2x5x3xf32>, %a1: tensor<1x4xi32>) -> tensor<*xf32> {
  %0 = tosa.gather %a0, %a1 : (tensor<2x5x3xf32>, tensor<1x4xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
// -----
func.func @f(%a0: tensor<2x3x3xf32>, %a1: tensor<2x4xi32>, %a2: tensor<2x4x3xf32>) -> tensor<*xf32> {
  %0 = tosa.scatter %a0, %a1, %a2 : (tensor<2x3x3xf32>, tensor<2x4xi32>, tensor<2x4x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
// -----
func.func @f(%a0: tensor<1x3x3x1xf32>) -> tensor<1x6x5x1xf32> {
  %0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %a0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x3x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x5x1xf32>
  return %3 : tensor<1x6x5x1xf32>
}
// -----
func.func @f(%a0: tensor<1x3x3x1xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<[0, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %a0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x3x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}
// -----
func.func @f(%a0: tensor<1x3x3x1xf32>) -> tensor<1x?x?x1xf32> {
  %0 = tosa.const_shape {values = dense<[2, 3, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %a0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x3x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  return %3 : tensor<1x?x?x1xf32>
}
// -----
func.func @f(%a0: tensor<33xf32>) -> tensor<*xf4E2M1FN> {
  %0:2 = tosa.cast_to_block_scaled %a0 {block_size = BLOCK_SIZE_32} : (tensor<33xf32>) -> (tensor<*xf4E2M1FN>, tensor<*xf8E8M0FNU>)
  return %0#0 : tensor<*xf4E2M1FN>
}
// -----
func.func @f(%a0: tensor<64xf8E5M2>, %a1: tensor<3xf8E8M0FNU>) -> tensor<64xf32> {
  %0 = tosa.cast_from_block_scaled %a0, %a1 {block_size = BLOCK_SIZE_32} : (tensor<64xf8E5M2>, tensor<3xf8E8M0FNU>) -> tensor<64xf32>
  return %0 : tensor<64xf32>
}
// -----
func.func @f(%a0: tensor<2x3x32xf8E5M2>, %a1: tensor<2x3x1xf8E8M0FNU>, %a2: tensor<3x4x32xf8E5M2>, %a3: tensor<3x4x1xf8E8M0FNU>) -> tensor<*xf32> {
  %0 = tosa.matmul_t_block_scaled %a0, %a1, %a2, %a3 {block_size = BLOCK_SIZE_32} : (tensor<2x3x32xf8E5M2>, tensor<2x3x1xf8E8M0FNU>, tensor<3x4x32xf8E5M2>, tensor<3x4x1xf8E8M0FNU>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
// -----
func.func @f() -> !tosa.shape<2> {
  %0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.add_shape %0, %1 : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<2>
  return %2 : !tosa.shape<2>
}
// -----
func.func @f() -> !tosa.shape<2> {
  %0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.concat_shape %0 : (!tosa.shape<1>) -> !tosa.shape<2>
  return %1 : !tosa.shape<2>
}
// -----
func.func @f(%a0: tensor<2xf32>) -> !tosa.shape<1> {
  %0 = tosa.dim %a0 {axis = 1 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
  return %0 : !tosa.shape<1>
}
// -----
func.func @f() -> !tosa.shape<2> {
  %0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = tosa.slice_shape %0, %1, %2 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return %3 : !tosa.shape<2>
}
// -----
func.func @f(%x: tensor<2xf32>, %s: !tosa.shape<1>) {
  %0 = tosa.tile %x, %s : (tensor<2xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return
}
// -----
%0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi32>
// -----
func.func @branch(%c: tensor<2xi1>, %x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tosa.cond_if %c (%a = %x) : tensor<2xi1> (tensor<2xf32>) -> tensor<?xf32> {
  ^bb0(%a: tensor<2xf32>):
    %1 = tosa.exp %a : (tensor<2xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<2xf32>):
    tosa.yield %y : tensor<2xf32>
  }
  return %0 : tensor<?xf32>
}
// -----
func.func @branch(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<2xf16>) -> tensor<?xf32> {
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<?xf32> {
  ^bb0(%a: tensor<2xf32>):
    %1 = tosa.exp %a : (tensor<2xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<2xf32>):
    tosa.yield %y : tensor<2xf16>
  }
  return %0 : tensor<?xf32>
}
// -----
func.func @branch(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<?xf32> {
  ^bb0(%a: tensor<3xf32>):
    %1 = tosa.exp %a : (tensor<3xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<3xf32>):
    tosa.yield %y : tensor<2xf32>
  }
  return %0 : tensor<?xf32>
}
// -----
func.func @loop(%c: tensor<f32>, %x: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.identity %x : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = tosa.while_loop (%a = %0) : (tensor<*xf32>) -> tensor<*xf32> {
    tosa.yield %c : tensor<f32>
  } do {
  ^bb0(%a: tensor<*xf32>):
    %2 = tosa.exp %a : (tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %2 : tensor<*xf32>
  }
  return %1 : tensor<*xf32>
}
// -----
func.func @loop(%c: tensor<i1>, %x: tensor<2x3xf32>) -> tensor<*xf16> {
  %0 = tosa.identity %x : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = tosa.while_loop (%a = %0) : (tensor<*xf32>) -> tensor<*xf16> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<*xf32>):
    %2 = tosa.exp %a : (tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %2 : tensor<*xf32>
  }
  return %1 : tensor<*xf16>
}
// -----
tosa.variable @state = dense<1.0> : tensor<2xf32>
tosa.variable @blank : tensor<?x2xi8>
func.func @count() {
  %0 = tosa.variable_read @state : tensor<3xf32>
  tosa.variable_write @state, %0 : tensor<3xf32>
  return
}
// -----
tosa.variable @state = dense<1.0> : tensor<2xf32>
tosa.variable @blank : tensor<?x2xi8>
func.func @count() {
  %0 = tosa.variable_read @missing : tensor<2xf32>
  tosa.variable_write @state, %0 : tensor<2xf32>
  return
}
