// The pass has no pattern for this op, so none is blamed.
// RUN: bisect -- mlir-opt-22 -p builtin.module(func.func(tosa-to-linalg)) %s

func.func @f(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.abs %x : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
