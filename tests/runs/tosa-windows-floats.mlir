// Convolutions, pools, matrix products and resizing, on floats.
func.func @f(%image: tensor<1x4x5x2xf32>, %filters: tensor<3x2x3x2xf32>, %depthwise: tensor<2x2x2x2xf32>, %volume:
    tensor<1x3x2x3x2xf32>, %cube: tensor<2x2x2x2x2xf32>, %a: tensor<2x2x3xf32>, %b: tensor<2x3x2xf32>, %bias:
    tensor<3xf32>, %one_bias: tensor<1xf32>, %real: tensor<1x2x4xf32>, %imaginary: tensor<1x2x4xf32>) ->
    (tensor<1x2x4x3xf32>, tensor<1x3x3x4xf32>, tensor<1x2x2x2x2xf32>, tensor<1x9x7x3xf32>, tensor<2x2x2xf32>,
    tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>, tensor<1x6x3x2xf32>, tensor<1x6x3x2xf32>, tensor<1x2x4xf32>,
    tensor<1x2x4xf32>, tensor<1x2x4xf32>, tensor<1x2x4xf32>, tensor<1x2x3xf32>, tensor<1x2x3xf32>) {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %other_zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %image, %filters, %bias, %zp, %other_zp {acc_type = f32, pad = array<i64: 1, 0, 1, 2>, stride = array<i64: 3, 1>, dilation = array<i64: 1, 2>}
    : (tensor<1x4x5x2xf32>, tensor<3x2x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x4x3xf32>
  %1 = tosa.depthwise_conv2d %image, %depthwise, %one_bias, %zp, %other_zp {acc_type = f32, pad = array<i64: 0, 1, 1, 0>, stride = array<i64: 1, 2>, dilation = array<i64: 2, 1>}
    : (tensor<1x4x5x2xf32>, tensor<2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x4xf32>
  %2 = tosa.conv3d %volume, %cube, %one_bias, %zp, %other_zp {acc_type = f32, pad = array<i64: 1, 0, 0, 1, 0, 0>, stride = array<i64: 2, 1, 1>, dilation = array<i64: 1, 1, 1>}
    : (tensor<1x3x2x3x2xf32>, tensor<2x2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x2x2xf32>
  %3 = tosa.transpose_conv2d %image, %filters, %bias, %zp, %other_zp {acc_type = f32, out_pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 2, 1>}
    : (tensor<1x4x5x2xf32>, tensor<3x2x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x9x7x3xf32>
  %4 = tosa.matmul %a, %b, %zp, %other_zp
    : (tensor<2x2x3xf32>, tensor<2x3x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x2x2xf32>
  %5 = tosa.avg_pool2d %image, %zp, %other_zp {acc_type = f32, kernel = array<i64: 3, 2>, stride = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 1>}
    : (tensor<1x4x5x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x3x2xf32>
  %6 = tosa.max_pool2d %image {kernel = array<i64: 3, 2>, stride = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 1>}
    : (tensor<1x4x5x2xf32>) -> tensor<1x2x3x2xf32>
  %scale = tosa.const_shape {values = dense<[4, 3, 2, 4]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %7 = tosa.resize %image, %scale, %offset, %border {mode = NEAREST_NEIGHBOR}
    : (tensor<1x4x5x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x3x2xf32>
  %8 = tosa.resize %image, %scale, %offset, %border {mode = BILINEAR}
    : (tensor<1x4x5x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x3x2xf32>
  %forward_real, %forward_imag = tosa.fft2d %real, %imaginary {inverse = false}
    : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  %inverse_real, %inverse_imag = tosa.fft2d %real, %imaginary {inverse = true}
    : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  %half_real, %half_imag = tosa.rfft2d %real : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %forward_real, %forward_imag, %inverse_real, %inverse_imag, %half_real,
    %half_imag : tensor<1x2x4x3xf32>, tensor<1x3x3x4xf32>, tensor<1x2x2x2x2xf32>, tensor<1x9x7x3xf32>,
    tensor<2x2x2xf32>, tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>, tensor<1x6x3x2xf32>, tensor<1x6x3x2xf32>,
    tensor<1x2x4xf32>, tensor<1x2x4xf32>, tensor<1x2x4xf32>, tensor<1x2x4xf32>, tensor<1x2x3xf32>, tensor<1x2x3xf32>
}
