// RUN:
func.func @f() -> i32 {
  %r = ub.poison <1 : i32> : i32
  return %r : i32
}
// -----
func.func @f(%r: i32) -> i32 {
  ub.unreachable
  return %r : i32
}
