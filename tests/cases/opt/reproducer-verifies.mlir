// RUN: --run-reproducer --verify-each=false
// The reproducer has the last word on verifying.
func.func @tile(%a: tensor<12xf32>, %e: tensor<3x?xf32>, %n: index) -> tensor<3x?xf32> {
  %t = arith.subi %n, %n : index
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%t] into %e : tensor<12xf32> -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize)",
      verify_each: true
    },
    other: {kept: true}
  }
#-}
