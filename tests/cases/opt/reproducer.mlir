// RUN: --run-reproducer
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  return %0 : i32
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(canonicalize{  max-iterations=10 region-simplify=normal top-down=true}))",
      disable_threading: true,
      verify_each: true
    },
    other: {kept: true}
  }
#-}
// -----
// There is no reproducer.
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  return %0 : i32
}
// -----
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  return %0 : i32
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "func.func(canonicalize)"
    },
    other: {kept: true}
  }
#-}
// -----
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  return %0 : i32
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "any(cse)",
      threads: true
    },
    other: {kept: true}
  }
#-}
// -----
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  return %0 : i32
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "any(cse)",
      verify_each: "no"
    },
    other: {kept: true}
  }
#-}
