// RUN: --no-implicit-module
func.func @recursive() {
  call @recursive() : () -> ()
  return
}
// -----
module @explicit {
}
// -----
// The values within count from 0, as the op's own do.
%0 = "a.outer"() ({
  %1 = "a.inner"() : () -> i32
}) : () -> i32
// -----
func.func @f() {
  call @missing() : () -> ()
  return
}
// -----
func.func private @one()
func.func private @two()
// -----
// There is no op at all.
