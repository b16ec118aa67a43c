// pipeline: --canonicalize
// kind: miscompile
// op: tensor.collapse_shape
// rule: fold(tensor.collapse_shape)
// defect: reshape-size-beside-zero
// mlir-22: gives back the source, although the other groups make its dynamic size three times as large
func.func @f(%a: tensor<?x0xi32>) -> index {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x0xi32>
  %wide = tensor.expand_shape %a [[0], [1, 2]] output_shape [%rows, 3, 0] : tensor<?x0xi32> into tensor<?x3x0xi32>
  %tall = tensor.collapse_shape %wide [[0, 1], [2]] : tensor<?x3x0xi32> into tensor<?x0xi32>
  %size = tensor.dim %tall, %c0 : tensor<?x0xi32>
  return %size : index
}
