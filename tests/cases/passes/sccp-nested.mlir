// RUN: --pass-pipeline='builtin.module(func.func(sccp))'
func.func private @callee() -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  return %two : i32
}
func.func @f() -> i32 {
  %0 = call @callee() : () -> i32
  return %0 : i32
}
