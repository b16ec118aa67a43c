// RUN: --run-reproducer --pass-pipeline='builtin.module(cse)' --dump-pass-pipeline
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  return %0 : i32
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize)"
    },
    other: {kept: true}
  }
#-}
