// RUN: --verify-diagnostics=only-expected
func.func private @valid()
// -----
// An error that nothing expects is ignored.
func.func @f() -> i32 {
  return
}
// -----
func.func @f() -> i32 {
  // expected-error @+1 {{operands}}
  return
}
func.func @g() -> i32 {
  return
}
// -----
// expected-error @+1 {{does not come}}
func.func private @valid()
// -----
// expected-error @+1 {{operands}}
func.func @f() -> i32 {
  return
}
