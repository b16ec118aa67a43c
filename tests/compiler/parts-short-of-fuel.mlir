// The fuel covers each part alone, but not all three. The break in the last one must not be lost for that.
// RUN: bisect --fuel 12000 -- mlir-opt-22 --canonicalize --split-input-file %s

func.func @count(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %0 = arith.addi %x, %one : i32
  %1 = arith.addi %0, %one : i32
  %from = arith.constant 0 : i8
  %to = arith.constant 100 : i8
  %step = arith.constant 1 : i8
  %sum = scf.for %i = %from to %to step %step iter_args(%count = %1) -> i32 : i8 {
    %next = arith.addi %count, %one : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// -----

func.func @count(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %0 = arith.addi %x, %one : i32
  %1 = arith.addi %0, %one : i32
  %from = arith.constant 0 : i8
  %to = arith.constant 100 : i8
  %step = arith.constant 1 : i8
  %sum = scf.for %i = %from to %to step %step iter_args(%count = %1) -> i32 : i8 {
    %next = arith.addi %count, %one : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// -----

func.func @count(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %0 = arith.addi %x, %one : i32
  %1 = arith.addi %0, %one : i32
  %from = arith.constant -100 : i8
  %to = arith.constant 100 : i8
  %step = arith.constant 1 : i8
  %sum = scf.for %i = %from to %to step %step iter_args(%count = %1) -> i32 : i8 {
    %next = arith.addi %count, %one : i32
    scf.yield %next : i32
  }
  return %sum : i32
}
