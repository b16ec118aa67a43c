// Elementwise ops and reductions on floats.
func.func @f(%a: tensor<2x3xf32>, %row: tensor<1x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
    tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
    tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
    tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x1xf32>,
    tensor<1x3xf32>, tensor<2xi32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x1xf32>,
    tensor<1x3xf32>, tensor<2xi32>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x1xf32>,
    tensor<1x3xf32>, tensor<2x3xi8>, tensor<2x3xi32>, tensor<2x3xi1>, tensor<2x3xf16>, tensor<2x3xf32>) {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %odd = "tosa.const"() <{values = dense<[[0x7FC00000, 1.0, 0xFF800000], [2.5, 0x7FC00000, -3.5]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %size = tosa.abs %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %0 = tosa.ceil %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tosa.floor %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = tosa.cos %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = tosa.sin %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = tosa.erf %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %5 = tosa.exp %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %6 = tosa.sigmoid %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %7 = tosa.tanh %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %8 = tosa.reciprocal %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %9 = tosa.log %size : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %10 = tosa.rsqrt %size : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %11 = tosa.pow %size, %row : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %12 = tosa.add %a, %row : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %13 = tosa.sub %row, %a : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %14 = tosa.mul %a, %row, %shift : (tensor<2x3xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  %15 = tosa.negate %a, %zp, %zp : (tensor<2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3xf32>
  %16 = tosa.maximum %odd, %row {nan_mode = PROPAGATE} : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %17 = tosa.minimum %row, %odd {nan_mode = PROPAGATE} : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %18 = tosa.clamp %odd {min_val = -1.0 : f32, max_val = 2.0 : f32, nan_mode = PROPAGATE}
    : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %19 = tosa.reduce_max %odd {axis = 1 : i32, nan_mode = PROPAGATE} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %20 = tosa.reduce_min %odd {axis = 0 : i32, nan_mode = PROPAGATE} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %21 = tosa.argmax %odd {axis = 1 : i32, nan_mode = PROPAGATE} : (tensor<2x3xf32>) -> tensor<2xi32>
  %22 = tosa.maximum %odd, %row {nan_mode = IGNORE} : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %23 = tosa.minimum %row, %odd {nan_mode = IGNORE} : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %24 = tosa.clamp %odd {min_val = -1.0 : f32, max_val = 2.0 : f32, nan_mode = IGNORE}
    : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %25 = tosa.reduce_max %odd {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %26 = tosa.reduce_min %odd {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %27 = tosa.argmax %odd {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2xi32>
  %above = tosa.greater %a, %row : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
  %28 = tosa.greater_equal %odd, %odd : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %29 = tosa.equal %odd, %a : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %30 = tosa.select %above, %a, %row : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %31 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %32 = tosa.reduce_product %a {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %33 = tosa.cast %a : (tensor<2x3xf32>) -> tensor<2x3xi8>
  %34 = tosa.cast %a : (tensor<2x3xf32>) -> tensor<2x3xi32>
  %35 = tosa.cast %a : (tensor<2x3xf32>) -> tensor<2x3xi1>
  %36 = tosa.cast %a : (tensor<2x3xf32>) -> tensor<2x3xf16>
  %37 = tosa.cast %above : (tensor<2x3xi1>) -> tensor<2x3xf32>
  return %size, %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21,
    %22, %23, %24, %25, %26, %27, %above, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37 : tensor<2x3xf32>,
    tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
    tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
    tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
    tensor<2x3xf32>, tensor<2x1xf32>, tensor<1x3xf32>, tensor<2xi32>, tensor<2x3xf32>, tensor<2x3xf32>,
    tensor<2x3xf32>, tensor<2x1xf32>, tensor<1x3xf32>, tensor<2xi32>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>,
    tensor<2x3xf32>, tensor<2x1xf32>, tensor<1x3xf32>, tensor<2x3xi8>, tensor<2x3xi32>, tensor<2x3xi1>,
    tensor<2x3xf16>, tensor<2x3xf32>
}
