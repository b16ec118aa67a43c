// RUN: --mlir-use-nameloc-as-prefix --canonicalize --mlir-print-op-generic
func.func @f(%a: i32 loc("a")) -> i32 {
  %c1 = arith.constant 1 : i32 loc("one")
  %0 = arith.addi %a, %c1 : i32 loc("inner")
  %1 = arith.addi %0, %c1 : i32
  return %1 : i32
}
func.func @g(%a: i32 loc("a")) -> i32 {
  %0 = arith.subi %a, %a : i32 loc("zero")
  return %0 : i32
}
