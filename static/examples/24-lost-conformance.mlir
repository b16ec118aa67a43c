// title: A rewrite that keeps TOSA valid, but loses its conformance
// about: The specification lets a branch use only what is passed to it. Canonicalization hoists a constant out of one, which the verifier accepts.
// passes: tosa-attach-target{level=8k profiles=pro_fp extensions=controlflow},canonicalize

func.func @bump(%wanted: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %y = tosa.cond_if %wanted (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%a: tensor<2xf32>):
    %one = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
    %sum = tosa.add %a, %one : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %sum : tensor<2xf32>
  } else {
  ^bb0(%a: tensor<2xf32>):
    tosa.yield %a : tensor<2xf32>
  }
  return %y : tensor<2xf32>
}
