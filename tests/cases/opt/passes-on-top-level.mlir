// RUN: --no-implicit-module --cse --tosa-infer-shapes --dump-pass-pipeline --mlir-print-ir-after-all
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a : i32
  return
}
// -----
llvm.func @f()
// -----
// It is not isolated from above.
%0 = arith.constant 1 : i32
// -----
// It is not registered.
"a.unknown"() : () -> ()
