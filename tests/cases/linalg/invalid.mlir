// RUN:
// A map is missing.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// A map has a symbol.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i)[s] -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// A map has more dimensions than there are loops.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// A map is for another rank.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// No operand gives the loop a trip count.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// The sizes differ.
func.func @f(%a: memref<4xf32>, %d: memref<5xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<5xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// An index is negative.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// An index is too great.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// An unknown iterator type.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["window"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// A tensor beside a buffer.
func.func @f(%a: tensor<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// An argument is missing.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// An argument has another type.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f16):
    linalg.yield %x : f32
  }
  return
}
// -----
// It yields too much.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x, %y : f32, f32
  }
  return
}
// -----
// It yields another type.
func.func @f(%a: memref<4xf32>, %d: memref<4xi8>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xi8>) {
  ^bb0(%x: f32, %y: i8):
    linalg.yield %x : f32
  }
  return
}
// -----
// There is no second loop.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %j = linalg.index 1 : index
    linalg.yield %x : f32
  }
  return
}
// -----
// The result is not like the output.
func.func @f(%a: tensor<4xf32>, %d: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%d : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return
}
// -----
// An index outside a structured op.
func.func @f() {
  %i = linalg.index 0 : index
  return
}
// -----
// An attribute that the dialect lacks.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.copy {linalg.tiled} ins(%a : memref<4xf32>) outs(%d : memref<4xf32>)
  return
}
// -----
// An input is missing, which shows at the next token.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.add ins(%a : memref<4xf32>) outs(%d : memref<4xf32>)
  return
}
// -----
// The exponential of an integer.
func.func @f(%a: memref<4xi8>) {
  linalg.exp ins(%a : memref<4xi8>) outs(%a : memref<4xi8>)
  return
}
// -----
// A difference of booleans.
func.func @f(%a: memref<4xi1>) {
  linalg.sub ins(%a, %a : memref<4xi1>, memref<4xi1>) outs(%a : memref<4xi1>)
  return
}
// -----
// An unsigned quotient of floats.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.div_unsigned ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  return
}
// -----
// A fill cannot convert.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>, %s: f16) {
  linalg.fill ins(%s : f16) outs(%d : memref<4xf32>)
  return
}
// -----
// A fill takes a scalar.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.fill ins(%a : memref<4xf32>) outs(%d : memref<4xf32>)
  return
}
// -----
// A map over different shapes.
func.func @f(%a: memref<4xf32>, %d: memref<?xf32>) {
  linalg.map { arith.negf } ins(%a : memref<4xf32>) outs(%d : memref<?xf32>)
  return
}
// -----
// A reduction along a dimension that is not there.
func.func @f(%a: memref<2x3xf32>, %d: memref<3xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%d : memref<3xf32>) dimensions = [2]
  return
}
// -----
// A reduction to the wrong shape.
func.func @f(%a: memref<2x3xf32>, %d: memref<3xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%d : memref<3xf32>) dimensions = [1]
  return
}
// -----
// Dimensions out of order.
func.func @f(%a: memref<2x3xf32>, %d: memref<f32>) {
  linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%d : memref<f32>) dimensions = [1, 0]
  return
}
// -----
// Not a permutation.
func.func @f(%a: memref<3x3xf32>) {
  linalg.transpose ins(%a : memref<3x3xf32>) outs(%a : memref<3x3xf32>) permutation = [1, 1]
  return
}
// -----
// A transpose to the wrong shape.
func.func @f(%a: memref<2x3xf32>, %d: memref<3xf32>) {
  linalg.transpose ins(%a : memref<2x3xf32>) outs(%a : memref<2x3xf32>) permutation = [1, 0]
  return
}
// -----
// A broadcast along the wrong dimension.
func.func @f(%a: memref<2x3xf32>, %d: memref<3xf32>) {
  linalg.broadcast ins(%d : memref<3xf32>) outs(%a : memref<2x3xf32>) dimensions = [1]
  return
}
// -----
// The left input is indexed by n.
func.func @f(%v: memref<?xf32>, %m: memref<?x?xf32>, %b: memref<?x?x?xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%m, %m : memref<?x?xf32>, memref<?x?xf32>) outs(%m : memref<?x?xf32>)
  return
}
// -----
// A broadcast drops k.
func.func @f(%v: memref<?xf32>, %m: memref<?x?xf32>, %b: memref<?x?x?xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%v, %m : memref<?xf32>, memref<?x?xf32>) outs(%m : memref<?x?xf32>)
  return
}
// -----
// The batch is not first.
func.func @f(%v: memref<?xf32>, %m: memref<?x?xf32>, %b: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%b, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%b : memref<?x?x?xf32>)
  return
}
// -----
// The output is transposed.
func.func @f(%v: memref<?xf32>, %m: memref<?x?xf32>, %b: memref<?x?x?xf32>) {
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (n, m)>] ins(%b, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%m : memref<?x?xf32>)
  return
}
// -----
// Only one input has the summed loop.
func.func @f(%v: memref<?xf32>, %m: memref<?x?xf32>, %b: memref<?x?x?xf32>) {
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>] ins(%m, %v : memref<?x?xf32>, memref<?xf32>) outs(%v : memref<?xf32>)
  return
}
// -----
// Nothing is summed.
func.func @f(%v: memref<?xf32>, %m: memref<?x?xf32>, %b: memref<?x?x?xf32>) {
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%v, %v : memref<?xf32>, memref<?xf32>) outs(%v : memref<?xf32>)
  return
}
// -----
// The region is no sum of products.
func.func @f(%v: memref<?xf32>, %s: memref<f32>) {
  "linalg.dot"(%v, %v, %s) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  }) : (memref<?xf32>, memref<?xf32>, memref<f32>) -> ()
  return
}
// -----
// A stride of 0.
func.func @f(%v: memref<?xf32>, %m: memref<?x?xf32>, %b: memref<?x?x?xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>} ins(%b, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%b : memref<?x?x?xf32>)
  return
}
// -----
// Too many dilations.
func.func @f(%v: memref<?xf32>, %m: memref<?x?xf32>, %b: memref<?x?x?xf32>) {
  linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<2xi64>} ins(%b, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%b : memref<?x?x?xf32>)
  return
}
// -----
// The window leaves the input.
func.func @f(%a: memref<4xf32>, %k: memref<2xf32>) {
  linalg.conv_1d ins(%a, %k : memref<4xf32>, memref<2xf32>) outs(%a : memref<4xf32>)
  return
}
// -----
// A softmax along a dimension that is not there.
func.func @f(%a: memref<4xf32>, %d: memref<4xf32>) {
  linalg.softmax dimension(1) ins(%a : memref<4xf32>) outs(%d : memref<4xf32>)
  return
}
// -----
// A softmax to another shape.
func.func @f(%a: memref<4xf32>, %d: memref<5xf32>) {
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%d : memref<5xf32>)
  return
}
// -----
// A filter of another size.
func.func @f(%a: tensor<1x3x3x1xf32>, %d: tensor<6x6x1x1xf32>) {
  %r = linalg.winograd_filter_transform fmr(F_2_5) ins(%a : tensor<1x3x3x1xf32>) outs(%d : tensor<6x6x1x1xf32>) -> tensor<6x6x1x1xf32>
  return
}
// -----
// Too many tiles.
func.func @f(%a: tensor<1x6x6x1xf32>, %d: tensor<6x6x2x2x1x1xf32>) {
  %r = linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<1x6x6x1xf32>) outs(%d : tensor<6x6x2x2x1x1xf32>) -> tensor<6x6x2x2x1x1xf32>
  return
}
// -----
// Tiles of another size.
func.func @f(%a: tensor<5x5x1x1x1x1xf32>, %d: tensor<1x4x4x1xf32>) {
  %r = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<5x5x1x1x1x1xf32>) outs(%d : tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return
}
// -----
// A static tile of 0.
func.func @f(%a: tensor<6xf32>, %d: tensor<3x0xf32>, %p: f16, %n: index) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %d : tensor<6xf32> -> tensor<3x0xf32>
  return
}
// -----
// A constant tile of 0.
func.func @f(%a: tensor<3x?xf32>, %d: tensor<6xf32>, %p: f16, %n: index) {
  %t = arith.constant 0 : index
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [%t] into %d : tensor<3x?xf32> -> tensor<6xf32>
  return
}
// -----
// A partial tile.
func.func @f(%a: tensor<7xf32>, %d: tensor<4x2xf32>, %p: f16, %n: index) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<7xf32> -> tensor<4x2xf32>
  return
}
// -----
// A partial tile of constant size.
func.func @f(%a: tensor<7xf32>, %d: tensor<?x?xf32>, %p: f16, %n: index) {
  %t = arith.constant 2 : index
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%t] into %d : tensor<7xf32> -> tensor<?x?xf32>
  return
}
// -----
// No tile size gives that many full tiles.
func.func @f(%a: tensor<7xf32>, %d: tensor<2x?xf32>, %p: f16, %n: index) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %d : tensor<7xf32> -> tensor<2x?xf32>
  return
}
// -----
// Valid: a constant tile size is trusted over the tile count.
func.func @f(%a: tensor<6xf32>, %d: tensor<4x?xf32>, %p: f16, %n: index) {
  %t = arith.constant 2 : index
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%t] into %d : tensor<6xf32> -> tensor<4x?xf32>
  return
}
// -----
// Too many tiles.
func.func @f(%a: tensor<6xf32>, %d: tensor<4x2xf32>, %p: f16, %n: index) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<6xf32> -> tensor<4x2xf32>
  return
}
// -----
// A dynamic tile in a static dimension.
func.func @f(%a: tensor<6xf32>, %d: tensor<3x2xf32>, %p: f16, %n: index) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %d : tensor<6xf32> -> tensor<3x2xf32>
  return
}
// -----
// A tile size is missing.
func.func @f(%a: tensor<6xf32>, %d: tensor<3x2xf32>, %p: f16, %n: index) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [] into %d : tensor<6xf32> -> tensor<3x2xf32>
  return
}
// -----
// The packed rank is wrong.
func.func @f(%a: tensor<6xf32>, %d: tensor<3x2x1xf32>, %p: f16, %n: index) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<6xf32> -> tensor<3x2x1xf32>
  return
}
// -----
// A dimension is tiled twice.
func.func @f(%a: tensor<4x4xf32>, %d: tensor<2x4x2x2xf32>, %p: f16, %n: index) {
  %r = linalg.pack %a inner_dims_pos = [0, 0] inner_tiles = [2, 2] into %d : tensor<4x4xf32> -> tensor<2x4x2x2xf32>
  return
}
// -----
// The outer order is incomplete.
func.func @f(%a: tensor<4x4xf32>, %d: tensor<2x4x2xf32>, %p: f16, %n: index) {
  %r = linalg.pack %a outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4x4xf32> -> tensor<2x4x2xf32>
  return
}
// -----
// The padding has another type.
func.func @f(%a: tensor<7xf32>, %d: tensor<4x2xf32>, %p: f16, %n: index) {
  %r = linalg.pack %a padding_value(%p : f16) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<7xf32> -> tensor<4x2xf32>
  return
}
// -----
// A constant tile of the least index.
func.func @f(%a: tensor<4xf32>, %d: tensor<?x?xf32>, %p: f16, %n: index) {
  %t = arith.constant -9223372036854775808 : index
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%t] into %d : tensor<4xf32> -> tensor<?x?xf32>
  return
}
// -----
// Maps go before the dictionary.
func.func @f(%v: memref<?xf32>, %m: memref<?x?xf32>, %b: memref<?x?x?xf32>) {
  linalg.matmul {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]} ins(%m, %m : memref<?x?xf32>, memref<?x?xf32>) outs(%m : memref<?x?xf32>)
  return
}
// -----
// An unranked output.
func.func @f(%v: memref<?xf32>, %u: memref<*xf32>) {
  "linalg.contract"(%v, %v, %u) <{operandSegmentSizes = array<i32: 2, 1>,
      indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>]}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %z : f32
  }) : (memref<?xf32>, memref<?xf32>, memref<*xf32>) -> ()
  return
}
