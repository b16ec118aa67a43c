// The results differ only on values that Crease makes up, so this is no break. Its pattern is named all the same.
// RUN: bisect -- mlir-opt-22 --allow-unregistered-dialect --canonicalize %s

func.func @count() -> i32 {
  %start = "device.read"() : () -> i32
  %from = arith.constant -100 : i8
  %to = arith.constant 100 : i8
  %step = arith.constant 1 : i8
  %sum = scf.for %i = %from to %to step %step iter_args(%count = %start) -> i32 : i8 {
    %wide = arith.extui %i : i8 to i32
    %next = arith.addi %count, %wide : i32
    scf.yield %next : i32
  }
  return %sum : i32
}
