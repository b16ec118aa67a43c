// RUN: --no-implicit-module --pass-pipeline='func.func(tosa-infer-shapes,canonicalize)'
func.func @f(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tosa.abs %a : (tensor<3xf32>) -> tensor<?xf32>
  %1 = tosa.abs %0 : (tensor<?xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}
// -----
// The pipeline is not for this op.
module {
  func.func private @f()
}
