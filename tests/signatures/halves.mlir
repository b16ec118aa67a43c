// LOWER: --arith-emulate-wide-int=widest-int-supported=32
func.func @f(%a: i64, %b: i64, %v: vector<2xi64>, %i: i32) -> (i64, vector<2xi64>, i32) {
  %s = arith.addi %a, %b : i64
  %y = arith.muli %i, %i : i32
  return %s, %v, %y : i64, vector<2xi64>, i32
}
