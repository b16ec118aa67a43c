// RUN: reduce --format=lit -- iree-opt --cse --canonicalize %s

util.global private mutable @g = 3 : index
util.func @f(%a: tensor<12xf32>, %e: tensor<3x?xf32>) -> tensor<3x?xf32> {
  %n = util.global.load @g : index
  %tile = arith.subi %n, %n : index
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%tile] into %e : tensor<12xf32> -> tensor<3x?xf32>
  %kept = util.optimization_barrier %r : tensor<3x?xf32>
  util.return %kept : tensor<3x?xf32>
}
