// LOWER: --strip-func-quant-types
func.func @f(%t: tensor<4x!quant.uniform<i8:f32, 0.5:1>>, %i: i32) -> (tensor<4x!quant.uniform<i8:f32, 0.5:1>>, i32) {
  %y = arith.muli %i, %i : i32
  return %t, %y : tensor<4x!quant.uniform<i8:f32, 0.5:1>>, i32
}
