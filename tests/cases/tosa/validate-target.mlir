// RUN: --tosa-attach-target='specification_version=1.1.draft level=none profiles=pro_fp,pro_int extensions=int64,bf16' --tosa-validate=allow-invalid-op-datatype-combinations
func.func @unlisted(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = tosa.abs %x : (tensor<?xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}
// -----
func.func @double(%x: tensor<2xf64>) -> tensor<2xf64> {
  %r = tosa.abs %x : (tensor<2xf64>) -> tensor<2xf64>
  return %r : tensor<2xf64>
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [controlflow, variable]>} {
func.func @replaced(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
}
