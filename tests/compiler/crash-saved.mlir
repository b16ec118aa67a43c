// RUN: bisect -o %t -- mlir-opt-22 --canonicalize %s
// RUN: explain %t

func.func @f(%source: tensor<6xf32>, %pad: f32, %n: index) -> tensor<?x?xf32> {
  %tile = arith.subi %n, %n : index
  %empty = tensor.empty(%tile) : tensor<3x?xf32>
  %0 = linalg.pack %source padding_value(%pad : f32) inner_dims_pos = [0] inner_tiles = [%tile]
      into %empty : tensor<6xf32> -> tensor<3x?xf32>
  %1 = tensor.cast %0 : tensor<3x?xf32> to tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}
