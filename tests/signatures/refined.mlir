// LOWER: --tosa-infer-shapes
func.func @f(%t: tensor<2x3xi32>, %i: i32) -> (tensor<*xi32>, i32) {
  %r = tosa.abs %t : (tensor<2x3xi32>) -> tensor<*xi32>
  %y = arith.muli %i, %i : i32
  return %r, %y : tensor<*xi32>, i32
}
