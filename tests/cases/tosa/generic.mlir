// RUN: --mlir-print-op-generic
func.func @reduce_all(%a0: tensor<2x3xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_all %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
func.func @reduce_any(%a0: tensor<2x3xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_any %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
func.func @reduce_max(%a0: tensor<2x3xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_max %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
func.func @reduce_min(%a0: tensor<2x3xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_min %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
func.func @reduce_product(%a0: tensor<2x3xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_product %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
func.func @reduce_sum(%a0: tensor<2x3xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_sum %a0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
func.func @maximum(%a0: tensor<2xf32>, %a1: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.maximum %a0, %a1 {nan_mode = IGNORE, note = 1} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func @arithmetic_right_shift(%a0: tensor<2xi8>, %a1: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.arithmetic_right_shift %a0, %a1 {round = true} : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}
func.func @clamp(%a0: tensor<2xf16>) -> tensor<2xf16> {
  %0 = tosa.clamp %a0 {min_val = 0.0 : f16, max_val = 6.0 : f16} : (tensor<2xf16>) -> tensor<2xf16>
  return %0 : tensor<2xf16>
}
func.func @rescale(%a0: tensor<2x3xi32>, %a1: tensor<1xi32>, %a2: tensor<1xi8>) -> tensor<2x3xi8> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.rescale %a0, %a1, %a2, %0, %1 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  return %2 : tensor<2x3xi8>
}
func.func @argmax(%a0: tensor<2x5x3xf32>) -> tensor<2x3xi32> {
  %0 = tosa.argmax %a0 {axis = 1 : i32} : (tensor<2x5x3xf32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
func.func @conv2d(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<1x2x4x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 2, 2>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x4x4xf32>
  return %1 : tensor<1x2x4x4xf32>
}
func.func @depthwise_conv2d(%a0: tensor<1x6x6x2xf32>, %a1: tensor<3x3x2x2xf32>, %a2: tensor<4xf32>) -> tensor<1x4x4x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.depthwise_conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<3x3x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %1 : tensor<1x4x4x4xf32>
}
func.func @transpose_conv2d(%a0: tensor<1x6x6x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<1x14x8x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.transpose_conv2d %a0, %a1, %a2, %0, %0 {acc_type = f32, out_pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x14x8x4xf32>
  return %1 : tensor<1x14x8x4xf32>
}
func.func @conv3d(%a0: tensor<1x3x3x3x1xi8>, %a1: tensor<2x2x2x2x1xi8>, %a2: tensor<2xi32>) -> tensor<1x2x2x2x2xi32> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.conv3d %a0, %a1, %a2, %0, %0 {acc_type = i32, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>} : (tensor<1x3x3x3x1xi8>, tensor<2x2x2x2x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x2x2xi32>
  return %1 : tensor<1x2x2x2x2xi32>
}
func.func @max_pool2d(%a0: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = tosa.max_pool2d %a0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}
func.func @avg_pool2d(%a0: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.avg_pool2d %a0, %0, %0 {acc_type = f32, kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}
func.func @fft2d(%a0: tensor<1x2x4xf32>, %a1: tensor<1x2x4xf32>) -> tensor<1x2x4xf32> {
  %0:2 = tosa.fft2d %a0, %a1 {inverse = true, local_bound = false} : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  return %0#0 : tensor<1x2x4xf32>
}
func.func @concat(%a0: tensor<2x?xf32>, %a1: tensor<3x4xf32>) -> tensor<5x4xf32> {
  %0 = tosa.concat %a0, %a1 {axis = 0 : i32} : (tensor<2x?xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
func.func @reverse(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.reverse %a0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
func.func @transpose(%a0: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %0 = tosa.transpose %a0 {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}
func.func @resize(%a0: tensor<1x3x3x1xf32>) -> tensor<1x5x5x1xf32> {
  %0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %a0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x3x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x5x5x1xf32>
  return %3 : tensor<1x5x5x1xf32>
}
func.func @cast_from_block_scaled(%a0: tensor<2x64x!tosa.mxint8>, %a1: tensor<2x2xf8E8M0FNU>) -> tensor<2x64xf32> {
  %0 = tosa.cast_from_block_scaled %a0, %a1 {block_size = BLOCK_SIZE_32} : (tensor<2x64x!tosa.mxint8>, tensor<2x2xf8E8M0FNU>) -> tensor<2x64xf32>
  return %0 : tensor<2x64xf32>
}
func.func @cast_to_block_scaled(%a0: tensor<2x64xf32>) -> tensor<2x64xf4E2M1FN> {
  %0:2 = tosa.cast_to_block_scaled %a0 {block_size = BLOCK_SIZE_32} : (tensor<2x64xf32>) -> (tensor<2x64xf4E2M1FN>, tensor<2x2xf8E8M0FNU>)
  return %0#0 : tensor<2x64xf4E2M1FN>
}
func.func @matmul_t_block_scaled(%a0: tensor<2x3x32xf8E5M2>, %a1: tensor<2x3x1xf8E8M0FNU>, %a2: tensor<1x4x32xf8E5M2>, %a3: tensor<1x4x1xf8E8M0FNU>) -> tensor<2x3x4xf32> {
  %0 = tosa.matmul_t_block_scaled %a0, %a1, %a2, %a3 {block_size = BLOCK_SIZE_32} : (tensor<2x3x32xf8E5M2>, tensor<2x3x1xf8E8M0FNU>, tensor<1x4x32xf8E5M2>, tensor<1x4x1xf8E8M0FNU>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}
// -----
func.func @branch(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<?xf32> {
  ^bb0(%a: tensor<2xf32>):
    %1 = tosa.exp %a : (tensor<2xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<2xf32>):
    tosa.yield %y : tensor<2xf32>
  }
  return %0 : tensor<?xf32>
}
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
tosa.variable @state = dense<1.0> : tensor<2xf32>
tosa.variable @blank : tensor<?x2xi8>
func.func @count() {
  %0 = tosa.variable_read @state : tensor<2xf32>
  tosa.variable_write @state, %0 : tensor<2xf32>
  return
}
// -----
func.func @f(%x: i32, %s: i8, %c: tensor<i1>, %y: tensor<f32>) {
  %0 = tosa.apply_scale %x, %x, %s {rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>} : (i32, i32, i8) -> i32
  %1 = tosa.cond_if %c : tensor<i1> -> tensor<f32> {
    tosa.yield %y : tensor<f32>
  } else {
    tosa.yield %y : tensor<f32>
  } {note}
  return
}
