// pipeline:
// kind: verifier-gap
// op: tosa.slice
// mlir-22: accepts a size of 2 for a result of 3 elements
// right: an error
func.func @f(%x: tensor<8xi32>) -> tensor<3xi32> {
  %start = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %part = tosa.slice %x, %start, %size : (tensor<8xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xi32>
  return %part : tensor<3xi32>
}
