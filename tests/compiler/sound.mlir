// RUN: bisect -- mlir-opt-22 --canonicalize --cse %s -o %s
// RUN: bisect --json -- mlir-opt-22 --canonicalize
// RUN: bisect --arg 1 --arg 2 -- mlir-opt-22 --canonicalize %s

func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %0 = arith.addi %x, %one : i32
  %1 = arith.addi %0, %one : i32
  return %1 : i32
}
