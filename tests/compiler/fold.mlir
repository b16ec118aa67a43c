// No pattern is at fault, and other ops fold too. Only a smaller input tells which fold it is.
// RUN: bisect -- mlir-opt-22 --canonicalize %s

func.func @f(%x: i64, %y: i16) -> (i16, i16) {
  %zero = arith.constant 0 : i16
  %0 = arith.trunci %x : i64 to i32
  %1 = arith.trunci %0 overflow<nuw> : i32 to i16
  %2 = arith.addi %1, %zero : i16
  %3 = arith.ori %y, %y : i16
  %4 = arith.xori %3, %zero : i16
  %5 = arith.maxsi %4, %4 : i16
  %6 = arith.andi %5, %5 : i16
  %7 = arith.subi %6, %zero : i16
  %8 = arith.minui %7, %7 : i16
  return %2, %8 : i16, i16
}
