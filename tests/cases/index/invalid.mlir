// RUN:
func.func @f(%a: i32) -> i64 {
  %r = index.casts %a : i32 to i64
  return %r : i64
}
// -----
func.func @f(%a: i32) -> index {
  %r = index.add %a, %a
  return %r : index
}
// -----
func.func @f(%a: index) -> i1 {
  %r = index.cmp olt(%a, %a)
  return %r : i1
}
