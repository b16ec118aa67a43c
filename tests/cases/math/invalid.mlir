// RUN:
func.func @f(%a: i32) -> i32 {
  %r = math.sqrt %a : i32
  return %r : i32
}
// -----
func.func @f(%a: f32) -> f32 {
  %r = math.ctpop %a : f32
  return %r : f32
}
// -----
func.func @f(%a: vector<2xf32>, %n: i32) -> vector<2xf32> {
  %r = math.fpowi %a, %n : vector<2xf32>, i32
  return %r : vector<2xf32>
}
