// RUN: --mlir-disable-threading --pass-pipeline='builtin.module(func.func(cse),llvm.func(cse),func.func(sccp,canonicalize),any(sccp),symbol-dce)' --mlir-print-ir-after=cse,symbol-dce --mlir-print-ir-before=sccp
// Nested pipelines that follow each other run as one, unless one is on any op.
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  return %0 : i32
}
llvm.func @other()
func.func private @declared()
{-# external_resources: {tool: {in_no_dump: true}} #-}
