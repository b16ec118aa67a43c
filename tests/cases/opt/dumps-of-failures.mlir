// RUN: --mlir-disable-threading --mlir-print-op-on-diagnostic=false --pass-pipeline='builtin.module(func.func(cse,canonicalize),cse)' --mlir-print-ir-after-failure
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  return %0 : i32
}
// -----
// The failure on one function does not keep the pass from the next.
func.func @tile(%a: tensor<12xf32>, %e: tensor<3x?xf32>, %n: index) -> tensor<3x?xf32> {
  %t = arith.subi %n, %n : index
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%t] into %e : tensor<12xf32> -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  return %0 : i32
}
func.func @again(%a: tensor<12xf32>, %e: tensor<3x?xf32>, %n: index) -> tensor<3x?xf32> {
  %t = arith.subi %n, %n : index
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%t] into %e : tensor<12xf32> -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}
