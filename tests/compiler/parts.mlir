// Both sound parts have an @f, and are not compared with each other.
// RUN: bisect -- mlir-opt-22 --cse --split-input-file --verify-diagnostics %s

func.func @f(%x: i32) -> i32 {
  return %x : i32
}

// -----

func.func @f(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}

// -----

func.func @f() -> i32 {
  // expected-error @+1 {{operands}}
  return
}
