// RUN: --mlir-disable-threading --pass-pipeline='builtin.module(cse,func.func(canonicalize),canonicalize)' --mlir-print-ir-after-all --mlir-print-ir-after-change --mlir-print-ir-module-scope --mlir-print-local-scope
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  return %0 : i32
}
llvm.func @other()
func.func private @declared()
