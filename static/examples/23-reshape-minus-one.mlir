// title: A TOSA reshape that leaves a size to be worked out
// about: mlir-opt 22 validates a shape with -1, which the specification does not allow. Crease warns, and gives the size to write.
// passes: tosa-attach-target{level=8k profiles=pro_fp},tosa-validate{strict-op-spec-alignment}

func.func @in_pairs(%x: tensor<6x5xf32>) -> tensor<15x2xf32> {
  %shape = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %pairs = tosa.reshape %x, %shape : (tensor<6x5xf32>, !tosa.shape<2>) -> tensor<15x2xf32>
  return %pairs : tensor<15x2xf32>
}
