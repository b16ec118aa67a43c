// A tosa.mul whose shift is not constant is lowered to this, so a shift of 0 must give the product.
// ARG: 0
// GIVES: -21 : i32
func.func @f(%shift: i8) -> i32 {
  %value = arith.constant 7 : i32
  %multiplier = arith.constant -3 : i32
  %scaled = tosa.apply_scale %value, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %scaled : i32
}

// -----
// ARG: dense<1> : tensor<2xi32>
// ARG: dense<1> : tensor<3xi8>
// FAULTS: 'tosa.apply_scale' faults
func.func @f(%values: tensor<?xi32>, %shifts: tensor<?xi8>) -> tensor<?xi32> {
  %scaled = tosa.apply_scale %values, %values, %shifts {rounding_mode = SINGLE_ROUND}
    : (tensor<?xi32>, tensor<?xi32>, tensor<?xi8>) -> tensor<?xi32>
  return %scaled : tensor<?xi32>
}
