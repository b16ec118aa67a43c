// Only one input shows the break. It no longer fits once the arguments change, and then the seeded inputs must do.
// A proof finds it with no arguments given.
// RUN: reduce --no-proofs -- mlir-opt-22 --canonicalize %s
// RUN: reduce -- mlir-opt-22 --canonicalize %s
// RUN: reduce --arg '6768574227466437991 : i64' -- mlir-opt-22 --canonicalize %s

func.func @f(%a: i64) -> i16 {
  %factor = arith.constant 6364136223846793005 : i64
  %key = arith.constant -3068885990418200894 : i64
  %zero = arith.constant 0 : i16
  %product = arith.muli %a, %factor : i64
  %square = arith.muli %product, %product : i64
  %scrambled = arith.xori %square, %product : i64
  %fits = arith.cmpi eq, %scrambled, %key : i64
  %word = arith.trunci %a : i64 to i32
  %half = arith.trunci %word overflow<nuw> : i32 to i16
  %result = arith.select %fits, %half, %zero : i16
  return %result : i16
}
