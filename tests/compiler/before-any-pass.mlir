// RUN: bisect -- mlir-opt-22 --canonicalize %s
// RUN: bisect --json -- mlir-opt-22 --canonicalize %s
// RUN: bisect -- mlir-opt-22 --no-such-pass-anywhere %s
// RUN: bisect -o no/such/folder/log -- mlir-opt-22 --canonicalize %s

func.func @f() -> i32 {
  return
}
