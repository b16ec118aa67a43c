// Elementwise ops and reductions on integers and truth values.
func.func @f(%a: tensor<2x3xi32>, %column: tensor<2x1xi32>, %bytes: tensor<2x3xi8>, %p: tensor<2x3xi1>, %q:
    tensor<1x3xi1>) -> (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>,
    tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>,
    tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>,
    tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>,
    tensor<2x3xi1>, tensor<2x3xi1>, tensor<1x3xi1>, tensor<1x3xi1>, tensor<1x3xi32>, tensor<1x3xi32>, tensor<1x3xi32>,
    tensor<1x3xi32>, tensor<3xi32>, tensor<2x3xi8>, tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xi32>, tensor<2x3xi8>)
    {
  %by = "tosa.const"() <{values = dense<[[0, 3, 31]]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %seven = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %low = "tosa.const"() <{values = dense<-100> : tensor<1xi8>}> : () -> tensor<1xi8>
  %divisors = "tosa.const"() <{values = dense<[[7, -3, 1]]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %0 = tosa.abs %a : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %1 = tosa.bitwise_not %a : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %2 = tosa.clz %a : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %3 = tosa.identity %a : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %4 = tosa.add %a, %column : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %5 = tosa.sub %a, %column : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %6 = tosa.maximum %a, %column : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %7 = tosa.minimum %a, %column : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %8 = tosa.bitwise_and %a, %column : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %9 = tosa.bitwise_or %a, %column : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %10 = tosa.bitwise_xor %a, %column : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %11 = tosa.intdiv %a, %divisors : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  %12 = tosa.mul %a, %column, %zero : (tensor<2x3xi32>, tensor<2x1xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  %13 = tosa.mul %a, %column, %seven : (tensor<2x3xi32>, tensor<2x1xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  %14 = tosa.mul %bytes, %bytes, %zero : (tensor<2x3xi8>, tensor<2x3xi8>, tensor<1xi8>) -> tensor<2x3xi32>
  %15 = tosa.logical_left_shift %a, %by : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  %16 = tosa.logical_right_shift %a, %by : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  %17 = tosa.arithmetic_right_shift %a, %by {round = true} : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  %18 = tosa.arithmetic_right_shift %a, %by {round = false} : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  %19 = tosa.negate %bytes, %seven, %low : (tensor<2x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3xi8>
  %20 = tosa.clamp %bytes {min_val = -50 : i8, max_val = 20 : i8} : (tensor<2x3xi8>) -> tensor<2x3xi8>
  %21 = tosa.logical_and %p, %q : (tensor<2x3xi1>, tensor<1x3xi1>) -> tensor<2x3xi1>
  %22 = tosa.logical_or %p, %q : (tensor<2x3xi1>, tensor<1x3xi1>) -> tensor<2x3xi1>
  %23 = tosa.logical_xor %p, %q : (tensor<2x3xi1>, tensor<1x3xi1>) -> tensor<2x3xi1>
  %24 = tosa.logical_not %p : (tensor<2x3xi1>) -> tensor<2x3xi1>
  %25 = tosa.greater %a, %column : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi1>
  %26 = tosa.reduce_all %p {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  %27 = tosa.reduce_any %p {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  %28 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %29 = tosa.reduce_product %a {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %30 = tosa.reduce_max %a {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %31 = tosa.reduce_min %a {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %32 = tosa.argmax %bytes {axis = 0 : i32} : (tensor<2x3xi8>) -> tensor<3xi32>
  %33 = tosa.cast %a : (tensor<2x3xi32>) -> tensor<2x3xi8>
  %34 = tosa.cast %a : (tensor<2x3xi32>) -> tensor<2x3xi1>
  %35 = tosa.cast %a : (tensor<2x3xi32>) -> tensor<2x3xf32>
  %36 = tosa.cast %bytes : (tensor<2x3xi8>) -> tensor<2x3xi32>
  %37 = tosa.cast %p : (tensor<2x3xi1>) -> tensor<2x3xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22,
    %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37 : tensor<2x3xi32>, tensor<2x3xi32>,
    tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>,
    tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>,
    tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi8>,
    tensor<2x3xi8>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<1x3xi1>,
    tensor<1x3xi1>, tensor<1x3xi32>, tensor<1x3xi32>, tensor<1x3xi32>, tensor<1x3xi32>, tensor<3xi32>, tensor<2x3xi8>,
    tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xi32>, tensor<2x3xi8>
}
