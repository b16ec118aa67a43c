// RUN: --canonicalize --mlir-print-debuginfo --mlir-print-local-scope
// A constant keeps its location unless it leaves its block or is merged with another.
module {
  func.func @f() {
    "some.op"() : () -> () loc("first")
    %one = arith.constant 1 : i32 loc("same block")
    %two = arith.constant 2 : i32 loc("merged")
    %again = arith.constant 2 : i32 loc("merged too")
    "some.use"(%one, %two, %again) : (i32, i32, i32) -> () loc("use")
    cf.br ^next loc("branch")
  ^next:
    %three = arith.constant 3 : i32 loc("other block")
    "some.use"(%three) : (i32) -> () loc("later use")
    return loc("return")
  } loc("function")
} loc("module")
