// RUN: --canonicalize
// RULE: fold(builtin.unrealized_conversion_cast)
func.func @f(%a: i32, %b: i32) -> (i32, i32) {
  %joined = builtin.unrealized_conversion_cast %a, %b : i32, i32 to i64
  %split:2 = builtin.unrealized_conversion_cast %joined : i64 to i32, i32
  return %split#0, %split#1 : i32, i32
}
// -----
func.func @same_type_and_another(%a: i32) -> (i32, i8) {
  %same = builtin.unrealized_conversion_cast %a : i32 to i32
  %wide = builtin.unrealized_conversion_cast %a : i32 to i64
  %narrow = builtin.unrealized_conversion_cast %wide : i64 to i8
  return %same, %narrow : i32, i8
}
