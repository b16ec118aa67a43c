// ARG: -7
// FAULTS: may be a number that the op is undefined for
func.func @f(%exponent: i32) -> i32 {
  %base = ub.poison : i32
  %power = math.ipowi %base, %exponent : i32
  return %power : i32
}

// -----
// ARG: -1
// FAULTS: may be a number that the op is undefined for
func.func @f(%divisor: i32) -> i32 {
  %dividend = ub.poison : i32
  %quotient = arith.divsi %dividend, %divisor : i32
  return %quotient : i32
}

// -----
// ARG: 3
// GIVES: #ub.poison
// GIVES: #ub.poison
func.func @f(%three: i32) -> (i32, i32) {
  %any = ub.poison : i32
  %power = math.ipowi %any, %three : i32
  %quotient = arith.divsi %any, %three : i32
  return %power, %quotient : i32, i32
}
