// RUN:
func.func @public_declaration()
// -----
func.func private @twice()
func.func private @twice()
// -----
func.func @returns_another_type(%a: i32) -> i64 {
  return %a : i32
}
// -----
func.func @no_terminator() {
  %a = arith.constant 1 : i32
}
// -----
func.func @empty() {}
// -----
func.func private @bare_attribute(i32 {bare})
// -----
func.func @unknown_callee() {
  call @nowhere() : () -> ()
  return
}
// -----
func.func @wrong_argument(%a: i32) {
  %b = arith.constant 1 : i64
  call @wrong_argument(%b) : (i64) -> ()
  return
}
// -----
func.func @wrong_constant() {
  %f = constant @wrong_constant : (i32) -> ()
  return
}
// -----
func.func @callee_is_no_function(%a: i32) {
  call_indirect %a() : i32
  return
}
// -----
%outside = arith.constant 1 : i32
func.func @isolated() -> i32 {
  return %outside : i32
}
// -----
func.func @outer() {
  func.func private @inner()
  return
}
