// RUN: --tosa-infer-shapes
func.func @abs(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.abs %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @ceil(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.ceil %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @cos(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.cos %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @erf(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.erf %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @exp(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.exp %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @floor(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.floor %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @identity(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.identity %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @log(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.log %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @reciprocal(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.reciprocal %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @rsqrt(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.rsqrt %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @sigmoid(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.sigmoid %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @sin(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.sin %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @tanh(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.tanh %a0 : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @bitwise_not(%a0: tensor<2xi32>) -> tensor<*xi32> {
  %0 = tosa.bitwise_not %a0 : (tensor<2xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @clz(%a0: tensor<2xi32>) -> tensor<*xi32> {
  %0 = tosa.clz %a0 : (tensor<2xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @logical_not(%a0: tensor<2xi1>) -> tensor<*xi1> {
  %0 = tosa.logical_not %a0 : (tensor<2xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @add(%a0: tensor<2x1xi32>, %a1: tensor<1x3xi32>) -> tensor<*xi32> {
  %0 = tosa.add %a0, %a1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @sub(%a0: tensor<2x1xi32>, %a1: tensor<1x3xi32>) -> tensor<*xi32> {
  %0 = tosa.sub %a0, %a1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @intdiv(%a0: tensor<2x1xi32>, %a1: tensor<1x3xi32>) -> tensor<*xi32> {
  %0 = tosa.intdiv %a0, %a1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @pow(%a0: tensor<2x1xi32>, %a1: tensor<1x3xi32>) -> tensor<*xi32> {
  %0 = tosa.pow %a0, %a1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @minimum(%a0: tensor<2x1xi32>, %a1: tensor<1x3xi32>) -> tensor<*xi32> {
  %0 = tosa.minimum %a0, %a1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @bitwise_and(%a0: tensor<2x1xi32>, %a1: tensor<1x3xi32>) -> tensor<*xi32> {
  %0 = tosa.bitwise_and %a0, %a1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @bitwise_or(%a0: tensor<2x1xi32>, %a1: tensor<1x3xi32>) -> tensor<*xi32> {
  %0 = tosa.bitwise_or %a0, %a1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @bitwise_xor(%a0: tensor<2x1xi32>, %a1: tensor<1x3xi32>) -> tensor<*xi32> {
  %0 = tosa.bitwise_xor %a0, %a1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @logical_left_shift(%a0: tensor<2x1xi32>, %a1: tensor<1x3xi32>) -> tensor<*xi32> {
  %0 = tosa.logical_left_shift %a0, %a1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @logical_right_shift(%a0: tensor<2x1xi32>, %a1: tensor<1x3xi32>) -> tensor<*xi32> {
  %0 = tosa.logical_right_shift %a0, %a1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @logical_and(%a0: tensor<2xi1>, %a1: tensor<1xi1>) -> tensor<*xi1> {
  %0 = tosa.logical_and %a0, %a1 : (tensor<2xi1>, tensor<1xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @logical_or(%a0: tensor<2xi1>, %a1: tensor<1xi1>) -> tensor<*xi1> {
  %0 = tosa.logical_or %a0, %a1 : (tensor<2xi1>, tensor<1xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @logical_xor(%a0: tensor<2xi1>, %a1: tensor<1xi1>) -> tensor<*xi1> {
  %0 = tosa.logical_xor %a0, %a1 : (tensor<2xi1>, tensor<1xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @equal(%a0: tensor<2xf32>, %a1: tensor<1xf32>) -> tensor<*xi1> {
  %0 = tosa.equal %a0, %a1 : (tensor<2xf32>, tensor<1xf32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @greater(%a0: tensor<2xf32>, %a1: tensor<1xf32>) -> tensor<*xi1> {
  %0 = tosa.greater %a0, %a1 : (tensor<2xf32>, tensor<1xf32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @greater_equal(%a0: tensor<2xf32>, %a1: tensor<1xf32>) -> tensor<*xi1> {
  %0 = tosa.greater_equal %a0, %a1 : (tensor<2xf32>, tensor<1xf32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @reduce_all(%a0: tensor<2x3xi1>) -> tensor<*xi1> {
  %0 = tosa.reduce_all %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @reduce_any(%a0: tensor<2x3xi1>) -> tensor<*xi1> {
  %0 = tosa.reduce_any %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @reduce_max(%a0: tensor<2x3xi1>) -> tensor<*xi1> {
  %0 = tosa.reduce_max %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @reduce_min(%a0: tensor<2x3xi1>) -> tensor<*xi1> {
  %0 = tosa.reduce_min %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @reduce_product(%a0: tensor<2x3xi1>) -> tensor<*xi1> {
  %0 = tosa.reduce_product %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @reduce_sum(%a0: tensor<2x3xi1>) -> tensor<*xi1> {
  %0 = tosa.reduce_sum %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
func.func @maximum(%a0: tensor<2xf32>, %a1: tensor<2xf32>) -> tensor<*xf32> {
  %0 = tosa.maximum %a0, %a1 {nan_mode = IGNORE, note = 1} : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @arithmetic_right_shift(%a0: tensor<2xi8>, %a1: tensor<2xi8>) -> tensor<*xi8> {
  %0 = tosa.arithmetic_right_shift %a0, %a1 {round = true} : (tensor<2xi8>, tensor<2xi8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}
func.func @mul(%a0: tensor<2xi8>, %a1: tensor<1xi8>) -> tensor<*xi32> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.mul %a0, %a1, %0 : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi32>
  return %1 : tensor<*xi32>
}
func.func @negate(%a0: tensor<2x!quant.uniform<i8:f32, 0.25:-3>>) -> tensor<*x!quant.uniform<i8:f32, 0.25:-3>> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.negate %a0, %0, %0 : (tensor<2x!quant.uniform<i8:f32, 0.25:-3>>, tensor<1xi8>, tensor<1xi8>) -> tensor<*x!quant.uniform<i8:f32, 0.25:-3>>
  return %1 : tensor<*x!quant.uniform<i8:f32, 0.25:-3>>
}
func.func @select(%a0: tensor<1x3xi1>, %a1: tensor<2x1xf32>, %a2: tensor<1x1xf32>) -> tensor<*xf32> {
  %0 = tosa.select %a0, %a1, %a2 : (tensor<1x3xi1>, tensor<2x1xf32>, tensor<1x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @table(%a0: tensor<5xi16>, %a1: tensor<513xi16>) -> tensor<*xi32> {
  %0 = tosa.table %a0, %a1 : (tensor<5xi16>, tensor<513xi16>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @clamp(%a0: tensor<2xf16>) -> tensor<*xf16> {
  %0 = tosa.clamp %a0 {min_val = 0.0 : f16, max_val = 6.0 : f16} : (tensor<2xf16>) -> tensor<*xf16>
  return %0 : tensor<*xf16>
}
func.func @cast(%a0: tensor<2xf32>) -> tensor<*xi8> {
  %0 = tosa.cast %a0 : (tensor<2xf32>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}
func.func @rescale(%a0: tensor<2x3xi32>, %a1: tensor<1xi32>, %a2: tensor<1xi8>) -> tensor<*xi8> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.rescale %a0, %a1, %a2, %0, %1 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<*xi8>
  return %2 : tensor<*xi8>
}
func.func @argmax(%a0: tensor<2x5x3xf32>) -> tensor<*xi32> {
  %0 = tosa.argmax %a0 {axis = 1 : i32} : (tensor<2x5x3xf32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
func.func @conv2d(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 2, 2>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
func.func @depthwise_conv2d(%a0: tensor<1x6x6x2xf32>, %a1: tensor<3x3x2x2xf32>, %a2: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.depthwise_conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<3x3x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
func.func @transpose_conv2d(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.transpose_conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, out_pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
func.func @conv3d(%a0: tensor<1x3x3x3x1xi8>, %a1: tensor<2x2x2x2x1xi8>, %a2: tensor<2xi32>) -> tensor<*xi32> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.conv3d %a0, %a1, %a2, %0, %0 {acc_type = i32, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>} : (tensor<1x3x3x3x1xi8>, tensor<2x2x2x2x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi32>
  return %1 : tensor<*xi32>
}
func.func @max_pool2d(%a0: tensor<1x4x4x2xf32>) -> tensor<*xf32> {
  %0 = tosa.max_pool2d %a0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @avg_pool2d(%a0: tensor<1x4x4x2xf32>) -> tensor<*xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.avg_pool2d %a0, %0, %0 {acc_type = f32, kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
func.func @matmul(%a0: tensor<?x2x3xf32>, %a1: tensor<4x3x5xf32>) -> tensor<*xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.matmul %a0, %a1, %0, %0 : (tensor<?x2x3xf32>, tensor<4x3x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
func.func @fft2d(%a0: tensor<1x2x4xf32>, %a1: tensor<1x2x4xf32>) -> tensor<*xf32> {
  %0:2 = tosa.fft2d %a0, %a1 {inverse = true, local_bound = false} : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0 : tensor<*xf32>
}
func.func @rfft2d(%a0: tensor<1x2x8xf32>) -> tensor<*xf32> {
  %0:2 = tosa.rfft2d %a0 : (tensor<1x2x8xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0 : tensor<*xf32>
}
func.func @concat(%a0: tensor<2x?xf32>, %a1: tensor<3x4xf32>) -> tensor<*xf32> {
  %0 = tosa.concat %a0, %a1 {axis = 0 : i32} : (tensor<2x?xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @pad(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<[1, 2, 0, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %a0, %0, %1 : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}
func.func @reshape(%a0: tensor<2x6xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %a0, %0 : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
func.func @reverse(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.reverse %a0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @slice(%a0: tensor<5x4xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.slice %a0, %0, %1 : (tensor<5x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}
func.func @tile(%a0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.tile %a0, %0 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
func.func @transpose(%a0: tensor<2x3x4xf32>) -> tensor<*xf32> {
  %0 = tosa.transpose %a0 {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @gather(%a0: tensor<2x5x3xf32>, %a1: tensor<2x4xi32>) -> tensor<*xf32> {
  %0 = tosa.gather %a0, %a1 : (tensor<2x5x3xf32>, tensor<2x4xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @scatter(%a0: tensor<2x5x3xf32>, %a1: tensor<2x4xi32>, %a2: tensor<2x4x3xf32>) -> tensor<*xf32> {
  %0 = tosa.scatter %a0, %a1, %a2 : (tensor<2x5x3xf32>, tensor<2x4xi32>, tensor<2x4x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @resize(%a0: tensor<1x3x3x1xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %a0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x3x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}
func.func @cast_from_block_scaled(%a0: tensor<2x64x!tosa.mxint8>, %a1: tensor<2x2xf8E8M0FNU>) -> tensor<*xf32> {
  %0 = tosa.cast_from_block_scaled %a0, %a1 {block_size = BLOCK_SIZE_32} : (tensor<2x64x!tosa.mxint8>, tensor<2x2xf8E8M0FNU>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func @cast_to_block_scaled(%a0: tensor<2x64xf32>) -> tensor<*xf4E2M1FN> {
  %0:2 = tosa.cast_to_block_scaled %a0 {block_size = BLOCK_SIZE_32} : (tensor<2x64xf32>) -> (tensor<*xf4E2M1FN>, tensor<*xf8E8M0FNU>)
  return %0#0 : tensor<*xf4E2M1FN>
}
func.func @matmul_t_block_scaled(%a0: tensor<2x3x32xf8E5M2>, %a1: tensor<2x3x1xf8E8M0FNU>, %a2: tensor<1x4x32xf8E5M2>, %a3: tensor<1x4x1xf8E8M0FNU>) -> tensor<*xf32> {
  %0 = tosa.matmul_t_block_scaled %a0, %a1, %a2, %a3 {block_size = BLOCK_SIZE_32} : (tensor<2x3x32xf8E5M2>, tensor<2x3x1xf8E8M0FNU>, tensor<1x4x32xf8E5M2>, tensor<1x4x1xf8E8M0FNU>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
// -----
// RULE: infer(tosa.exp)
func.func @f(%a0: tensor<2x1xf32>, %a1: tensor<1x3xf32>) -> tensor<?x?xf32> {
  %0 = tosa.exp %a0 : (tensor<2x1xf32>) -> tensor<*xf32>
  %1 = tosa.add %0, %a1 : (tensor<*xf32>, tensor<1x3xf32>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}
// -----
// MLIR gives up where a dynamic size meets a static one.
func.func @f(%a0: tensor<?xf32>, %a1: tensor<3xf32>) -> tensor<*xf32> {
  %0 = tosa.add %a0, %a1 : (tensor<?xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
// -----
// MLIR takes a bias of one element for one channel.
func.func @f(%a0: tensor<1x6x6x2xf32>, %a1: tensor<?x3x3x2xf32>, %a2: tensor<1xf32>) -> tensor<*xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<?x3x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
// -----
// MLIR takes the batch size for the number of channels.
func.func @f(%a0: tensor<3x6x6x2xf32>, %a1: tensor<?x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.transpose_conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<3x6x6x2xf32>, tensor<?x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
// -----
func.func @f(%a0: tensor<6xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.add_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %3 = tosa.reshape %a0, %2 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}
// -----
func.func @f(%a0: tensor<4x?xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<[3, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.slice %a0, %0, %1 : (tensor<4x?xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}
// -----
func.func @f(%a0: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<[1, 1, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %a0, %0, %1 : (tensor<*xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}
// -----
func.func @f(%a0: tensor<1x?x3x1xf32>) -> tensor<*xf32> {
  %0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %a0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x?x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}
// -----
// The refined type contradicts its user.
func.func @f(%a0: tensor<2xf32>, %a1: tensor<4xf32>) -> tensor<?xf32> {
  %0 = tosa.exp %a0 : (tensor<2xf32>) -> tensor<?xf32>
  %1 = tosa.sub %0, %a1 : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
// -----
// RULE: infer-arguments(tosa.cond_if)
func.func @branch(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<?xf32> {
  ^bb0(%a: tensor<?xf32>):
    %1 = tosa.exp %a : (tensor<?xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<?xf32>):
    tosa.yield %y : tensor<2xf32>
  }
  return %0 : tensor<?xf32>
}
// -----
func.func @branch(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<*xf32> {
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<*xf32> {
  ^bb0(%a: tensor<2xf32>):
    %1 = tosa.exp %a : (tensor<2xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<2xf32>):
    tosa.yield %y : tensor<3xf32>
  }
  return %0 : tensor<*xf32>
}
// -----
func.func @loop(%c: tensor<i1>, %x: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.identity %x : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = tosa.while_loop (%a = %0) : (tensor<*xf32>) -> tensor<*xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<*xf32>):
    %2 = tosa.exp %a : (tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %2 : tensor<*xf32>
  }
  return %1 : tensor<*xf32>
}
// -----
func.func @loop(%c: tensor<i1>, %x: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tosa.identity %x : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = tosa.while_loop (%a = %0) : (tensor<*xf32>) -> tensor<*xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<*xf32>):
    %2 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %2 : tensor<*xf32>
  }
  return %1 : tensor<*xf32>
}
