// Convolutions, pools, matrix products and resizing, on integers.
// No offset is negative, because there MLIR rounds toward zero where the specification rounds down.
func.func @f(%image: tensor<1x4x5x2xi8>, %filters: tensor<3x2x3x2xi8>, %depthwise: tensor<2x2x2x2xi8>, %volume:
    tensor<1x3x2x3x2xi8>, %cube: tensor<2x2x2x2x2xi8>, %a: tensor<2x2x3xi8>, %b: tensor<2x3x2xi8>, %bias:
    tensor<3xi32>, %one_bias: tensor<1xi32>) -> (tensor<1x2x4x3xi32>, tensor<1x3x3x4xi32>, tensor<1x2x2x2x2xi32>,
    tensor<1x9x7x3xi32>, tensor<2x2x2xi32>, tensor<1x2x3x2xi8>, tensor<1x2x3x2xi8>, tensor<1x5x3x2xi8>,
    tensor<1x5x3x2xi32>) {
  %zp = "tosa.const"() <{values = dense<-9> : tensor<1xi8>}> : () -> tensor<1xi8>
  %other_zp = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %image, %filters, %bias, %zp, %other_zp {acc_type = i32, pad = array<i64: 1, 0, 1, 2>, stride = array<i64: 3, 1>, dilation = array<i64: 1, 2>}
    : (tensor<1x4x5x2xi8>, tensor<3x2x3x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x4x3xi32>
  %1 = tosa.depthwise_conv2d %image, %depthwise, %one_bias, %zp, %other_zp {acc_type = i32, pad = array<i64: 0, 1, 1, 0>, stride = array<i64: 1, 2>, dilation = array<i64: 2, 1>}
    : (tensor<1x4x5x2xi8>, tensor<2x2x2x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x4xi32>
  %2 = tosa.conv3d %volume, %cube, %one_bias, %zp, %other_zp {acc_type = i32, pad = array<i64: 1, 0, 0, 1, 0, 0>, stride = array<i64: 2, 1, 1>, dilation = array<i64: 1, 1, 1>}
    : (tensor<1x3x2x3x2xi8>, tensor<2x2x2x2x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x2x2xi32>
  %3 = tosa.transpose_conv2d %image, %filters, %bias, %zp, %other_zp {acc_type = i32, out_pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 2, 1>}
    : (tensor<1x4x5x2xi8>, tensor<3x2x3x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x9x7x3xi32>
  %4 = tosa.matmul %a, %b, %zp, %other_zp
    : (tensor<2x2x3xi8>, tensor<2x3x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x2x2xi32>
  %5 = tosa.avg_pool2d %image, %zp, %other_zp {acc_type = i32, kernel = array<i64: 3, 2>, stride = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 1>}
    : (tensor<1x4x5x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x3x2xi8>
  %6 = tosa.max_pool2d %image {kernel = array<i64: 3, 2>, stride = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 1>}
    : (tensor<1x4x5x2xi8>) -> tensor<1x2x3x2xi8>
  %scale = tosa.const_shape {values = dense<[4, 3, 2, 4]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %7 = tosa.resize %image, %scale, %offset, %border {mode = NEAREST_NEIGHBOR}
    : (tensor<1x4x5x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x5x3x2xi8>
  %8 = tosa.resize %image, %scale, %offset, %border {mode = BILINEAR}
    : (tensor<1x4x5x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x5x3x2xi32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<1x2x4x3xi32>, tensor<1x3x3x4xi32>, tensor<1x2x2x2x2xi32>,
    tensor<1x9x7x3xi32>, tensor<2x2x2xi32>, tensor<1x2x3x2xi8>, tensor<1x2x3x2xi8>, tensor<1x5x3x2xi8>,
    tensor<1x5x3x2xi32>
}
