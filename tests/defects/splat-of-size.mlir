// pipeline: --canonicalize
// kind: crash
// op: tensor.splat
// rule: fold(tensor.splat)
// mlir-22: dies making a dense literal whose elements are of type !shape.size
// right: leaves the splat alone
func.func @f() -> tensor<2x!shape.size> {
  %n = shape.const_size 1
  %t = tensor.splat %n : tensor<2x!shape.size>
  return %t : tensor<2x!shape.size>
}
