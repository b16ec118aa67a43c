// Ops that move elements, also with sizes of -1, and control flow.
func.func @f(%a: tensor<2x3x2xi32>, %any: tensor<?x3x2xi32>, %rows: tensor<2x2x2xi32>, %flag: tensor<i1>) ->
    (tensor<2x5x2xi32>, tensor<3x5x2xi32>, tensor<?x4xi32>, tensor<1x?x2xi32>, tensor<2x6x4xi32>, tensor<2x3x2xi32>,
    tensor<3x2x2xi32>, tensor<2x2x2xi32>, tensor<2x3x2xi32>, tensor<2x3x2xi32>, tensor<i32>) {
  %filler = "tosa.const"() <{values = dense<9> : tensor<1xi32>}> : () -> tensor<1xi32>
  %indices = "tosa.const"() <{values = dense<[[2, 0], [1, 2]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %sides = tosa.const_shape {values = dense<[0, 1, 2, 0, 0, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %flat = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %start = tosa.const_shape {values = dense<[1, 1, 0]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %size = tosa.const_shape {values = dense<[1, -1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %multiples = tosa.const_shape {values = dense<[1, 2, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.concat %a, %rows {axis = 1 : i32} : (tensor<2x3x2xi32>, tensor<2x2x2xi32>) -> tensor<2x5x2xi32>
  %1 = tosa.pad %a, %sides, %filler : (tensor<2x3x2xi32>, !tosa.shape<6>, tensor<1xi32>) -> tensor<3x5x2xi32>
  %2 = tosa.reshape %any, %flat : (tensor<?x3x2xi32>, !tosa.shape<2>) -> tensor<?x4xi32>
  %3 = tosa.slice %a, %start, %size : (tensor<2x3x2xi32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<1x?x2xi32>
  %4 = tosa.tile %a, %multiples : (tensor<2x3x2xi32>, !tosa.shape<3>) -> tensor<2x6x4xi32>
  %5 = tosa.reverse %a {axis = 1 : i32} : (tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %6 = tosa.transpose %a {perms = array<i32: 1, 2, 0>} : (tensor<2x3x2xi32>) -> tensor<3x2x2xi32>
  %7 = tosa.gather %a, %indices : (tensor<2x3x2xi32>, tensor<2x2xi32>) -> tensor<2x2x2xi32>
  %8 = tosa.scatter %a, %indices, %rows : (tensor<2x3x2xi32>, tensor<2x2xi32>, tensor<2x2x2xi32>) -> tensor<2x3x2xi32>
  %9 = tosa.add %any, %a : (tensor<?x3x2xi32>, tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %limit = "tosa.const"() <{values = dense<100> : tensor<i32>}> : () -> tensor<i32>
  %power = tosa.while_loop (%n = %one) : (tensor<i32>) -> tensor<i32> {
    %more = tosa.greater %limit, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%n: tensor<i32>):
    %twice = tosa.add %n, %n : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %twice : tensor<i32>
  }
  %chosen = tosa.cond_if %flag (%n = %power) : tensor<i1> (tensor<i32>) -> tensor<i32> {
  ^bb0(%n: tensor<i32>):
    %less = tosa.sub %n, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %less : tensor<i32>
  } else {
  ^bb0(%n: tensor<i32>):
    tosa.yield %n : tensor<i32>
  }
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %chosen : tensor<2x5x2xi32>, tensor<3x5x2xi32>, tensor<?x4xi32>,
    tensor<1x?x2xi32>, tensor<2x6x4xi32>, tensor<2x3x2xi32>, tensor<3x2x2xi32>, tensor<2x2x2xi32>, tensor<2x3x2xi32>,
    tensor<2x3x2xi32>, tensor<i32>
}
