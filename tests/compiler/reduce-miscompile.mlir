// RUN: reduce -- mlir-opt-22 --cse --canonicalize --symbol-dce %s -o %s
// RUN: reduce --format=lit -- mlir-opt-22 --cse --canonicalize --symbol-dce %s
// RUN: reduce --format=markdown -- mlir-opt-22 --cse --canonicalize --symbol-dce %s
// RUN: reduce -- mlir-opt-22 --cse %s

func.func @other(%a: i32) -> i32 {
  return %a : i32
}

func.func @f(%a: i64) -> i16 {
  %square = arith.muli %a, %a : i64
  %word = arith.trunci %square : i64 to i32
  %half = arith.trunci %word overflow<nuw> : i32 to i16
  %sum = arith.addi %half, %half : i16
  return %sum : i16
}
