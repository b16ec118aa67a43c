// RUN: --mlir-print-op-generic
func.func @f() -> (i32, tensor<?xf32>) {
  %r = ub.poison : i32
  %s = ub.poison {note} <#ub.poison> : tensor<?xf32>
  return %r, %s : i32, tensor<?xf32>
}
