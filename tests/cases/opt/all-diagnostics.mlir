// RUN: --verify-diagnostics=all
func.func @f() -> i32 {
  return
}
// -----
func.func @f() -> i32 {
  // expected-error @below {{operands}}
  return
}
