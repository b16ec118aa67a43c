// title: The type that a TOSA transpose must have
// about: The result is declared unranked. Crease infers its rank, dimensions and element type, says where each came from, and offers to write the type in.
// passes: tosa-infer-shapes

func.func @swap(%x: tensor<2x7x3xi16>) -> tensor<*xi16> {
  %t = tosa.transpose %x {perms = array<i32: 2, 0, 1>} : (tensor<2x7x3xi16>) -> tensor<*xi16>
  return %t : tensor<*xi16>
}
