// This conversion fails if it is cut short, so the debug counter cannot find its pattern.
// RUN: bisect --json -- mlir-opt-22 --tosa-to-tensor %s

func.func @f(%x: tensor<6x3xf32>) -> (tensor<4x3xf32>, tensor<12x3xf32>) {
  %start = tosa.const_shape {values = dense<[2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.slice %x, %start, %size : (tensor<6x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<4x3xf32>
  %1 = tosa.concat %x, %x {axis = 0 : i32} : (tensor<6x3xf32>, tensor<6x3xf32>) -> tensor<12x3xf32>
  return %0, %1 : tensor<4x3xf32>, tensor<12x3xf32>
}
