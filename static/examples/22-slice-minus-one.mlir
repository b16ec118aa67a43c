// title: A TOSA slice that is valid and lowers, but does not conform
// about: A size of -1 verifies and lowers, yet the specification has no such size. The Conformance panel answers each question. Switch to fixed, and validation rejects it.
// passes: tosa-attach-target{level=none profiles=pro_fp},tosa-validate{strict-op-spec-alignment},tosa-to-tensor

func.func @skip_header(%rows: tensor<?x8xf32>) -> tensor<?x4xf32> {
  %start = tosa.const_shape {values = dense<[2, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %rest = tosa.slice %rows, %start, %size : (tensor<?x8xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x4xf32>
  return %rest : tensor<?x4xf32>
}
