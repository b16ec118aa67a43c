// ARG: dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
// GIVES: dense<[[107, 110], [115, 122]]> : tensor<2x2xi32>
// GIVES: dense<[[107, 115], [110, 122]]> : tensor<2x2xi32>
// GIVES: dense<[217, 237]> : tensor<2xi32>
func.func @f(%a: tensor<?x?xi8>) -> (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2xi32>) {
  %hundred = arith.constant 100 : i32
  %empty = tensor.empty() : tensor<2x2xi32>
  %start = linalg.fill ins(%hundred : i32) outs(%empty : tensor<2x2xi32>) -> tensor<2x2xi32>
  %square = linalg.matmul ins(%a, %a : tensor<?x?xi8>, tensor<?x?xi8>) outs(%start : tensor<2x2xi32>) -> tensor<2x2xi32>
  %turned = linalg.transpose ins(%square : tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) permutation = [1, 0]
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %rows = linalg.reduce { arith.addi } ins(%square : tensor<2x2xi32>) outs(%zeros : tensor<2xi32>) dimensions = [1]
  return %square, %turned, %rows : tensor<2x2xi32>, tensor<2x2xi32>, tensor<2xi32>
}

// -----
// ARG: dense<[[[1], [2], [3], [4], [5], [6]]]> : tensor<1x6x1xi32>
// ARG: dense<[[[10]], [[1]]]> : tensor<2x1x1xi32>
// ARG: dense<0> : tensor<1x2x1xi32>
// GIVES: dense<[[[14], [36]]]> : tensor<1x2x1xi32>
func.func @f(%a: memref<1x6x1xi32>, %w: memref<2x1x1xi32>, %out: memref<1x2x1xi32>) -> memref<1x2x1xi32> {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%a, %w : memref<1x6x1xi32>, memref<2x1x1xi32>) outs(%out : memref<1x2x1xi32>)
  return %out : memref<1x2x1xi32>
}

// -----
// ARG: dense<[10, 20, 30]> : tensor<3xindex>
// GIVES: dense<[30, 21, 12]> : tensor<3xindex>
func.func @f(%a: tensor<3xindex>) -> tensor<3xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<3xindex>) outs(%a : tensor<3xindex>) {
  ^bb0(%x: index, %unused: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %x, %i : index
    linalg.yield %sum : index
  } -> tensor<3xindex>
  return %r : tensor<3xindex>
}

// -----
// ARG: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
// ARG: 2
// GIVES: dense<[[[1, 2], [4, 5]], [[3, -1], [6, -1]]]> : tensor<2x2x2xi8>
// GIVES: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
func.func @f(%a: tensor<2x3xi8>, %t: index) -> (tensor<2x2x?xi8>, tensor<2x3xi8>) {
  %pad = arith.constant -1 : i8
  %tiles = tensor.empty(%t) : tensor<2x2x?xi8>
  %packed = linalg.pack %a padding_value(%pad : i8) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%t]
    into %tiles : tensor<2x3xi8> -> tensor<2x2x?xi8>
  %plain = tensor.empty() : tensor<2x3xi8>
  %back = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%t]
    into %plain : tensor<2x2x?xi8> -> tensor<2x3xi8>
  return %packed, %back : tensor<2x2x?xi8>, tensor<2x3xi8>
}

// -----
// ARG: dense<[[3.0, 500.0], [3.0, 0.0]]> : tensor<2x2xf32>
// GIVES: dense<[[5.000000e-01, 1.000000e+00], [5.000000e-01, 0.000000e+00]]> : tensor<2x2xf32>
func.func @f(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
// ARG: dense<1> : tensor<2xi8>
// ARG: dense<1> : tensor<3xi8>
// FAULTS: 'linalg.copy' faults: dimension 0 of operand 1 has size 3, but another that its loop indexes has 2
func.func @f(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %r = linalg.copy ins(%a : tensor<?xi8>) outs(%b : tensor<?xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----
// The three transforms add a convolution to the output.
// ARG: dense<[[[[3.0]], [[-1.0]], [[2.0]]]]> : tensor<1x3x1x1xf64>
// ARG: dense<[[[[1.0]], [[4.0]], [[-2.0]], [[7.0]]]]> : tensor<1x4x1x1xf64>
// GIVES: dense<[[[[95]], [[128]]]]> : tensor<1x2x1x1xi32>
func.func @f(%filter: tensor<1x3x1x1xf64>, %image: tensor<1x4x1x1xf64>) -> tensor<1x2x1x1xi32> {
  %short = tensor.empty() : tensor<4x1x1x1xf64>
  %long = tensor.empty() : tensor<4x1x1x1x1x1xf64>
  %out = arith.constant dense<100.5> : tensor<1x2x1x1xf64>
  %u = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x3x1x1xf64>)
      outs(%short : tensor<4x1x1x1xf64>) -> tensor<4x1x1x1xf64>
  %v = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x4x1x1xf64>)
      outs(%long : tensor<4x1x1x1x1x1xf64>) -> tensor<4x1x1x1x1x1xf64>
  %wide = linalg.broadcast ins(%u : tensor<4x1x1x1xf64>) outs(%long : tensor<4x1x1x1x1x1xf64>) dimensions = [4, 5]
  %product = arith.mulf %wide, %v : tensor<4x1x1x1x1x1xf64>
  %sum = linalg.winograd_output_transform fmr(F_2_3) ins(%product : tensor<4x1x1x1x1x1xf64>)
      outs(%out : tensor<1x2x1x1xf64>) -> tensor<1x2x1x1xf64>
  %r = arith.fptosi %sum : tensor<1x2x1x1xf64> to tensor<1x2x1x1xi32>
  return %r : tensor<1x2x1x1xi32>
}

// -----
// The three transforms add a convolution to the output.
// ARG: dense<[[[[3.0]], [[-1.0]], [[2.0]]]]> : tensor<1x3x1x1xf64>
// ARG: dense<[[[[1.0]], [[4.0]], [[-2.0]], [[7.0]], [[3.0]], [[-5.0]]]]> : tensor<1x6x1x1xf64>
// GIVES: dense<[[[[95]], [[128]], [[93]], [[108]]]]> : tensor<1x4x1x1xi32>
func.func @f(%filter: tensor<1x3x1x1xf64>, %image: tensor<1x6x1x1xf64>) -> tensor<1x4x1x1xi32> {
  %short = tensor.empty() : tensor<6x1x1x1xf64>
  %long = tensor.empty() : tensor<6x1x1x1x1x1xf64>
  %out = arith.constant dense<100.5> : tensor<1x4x1x1xf64>
  %u = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<1x3x1x1xf64>)
      outs(%short : tensor<6x1x1x1xf64>) -> tensor<6x1x1x1xf64>
  %v = linalg.winograd_input_transform fmr(F_4_3) ins(%image : tensor<1x6x1x1xf64>)
      outs(%long : tensor<6x1x1x1x1x1xf64>) -> tensor<6x1x1x1x1x1xf64>
  %wide = linalg.broadcast ins(%u : tensor<6x1x1x1xf64>) outs(%long : tensor<6x1x1x1x1x1xf64>) dimensions = [4, 5]
  %product = arith.mulf %wide, %v : tensor<6x1x1x1x1x1xf64>
  %sum = linalg.winograd_output_transform fmr(F_4_3) ins(%product : tensor<6x1x1x1x1x1xf64>)
      outs(%out : tensor<1x4x1x1xf64>) -> tensor<1x4x1x1xf64>
  %r = arith.fptosi %sum : tensor<1x4x1x1xf64> to tensor<1x4x1x1xi32>
  return %r : tensor<1x4x1x1xi32>
}

// -----
// The three transforms add a convolution to the output.
// ARG: dense<[[[[3.0]], [[-1.0]], [[2.0]], [[5.0]], [[-4.0]]]]> : tensor<1x5x1x1xf64>
// ARG: dense<[[[[1.0]], [[4.0]], [[-2.0]], [[7.0]], [[3.0]], [[-5.0]]]]> : tensor<1x6x1x1xf64>
// GIVES: dense<[[[[118]], [[163]]]]> : tensor<1x2x1x1xi32>
func.func @f(%filter: tensor<1x5x1x1xf64>, %image: tensor<1x6x1x1xf64>) -> tensor<1x2x1x1xi32> {
  %short = tensor.empty() : tensor<6x1x1x1xf64>
  %long = tensor.empty() : tensor<6x1x1x1x1x1xf64>
  %out = arith.constant dense<100.5> : tensor<1x2x1x1xf64>
  %u = linalg.winograd_filter_transform fmr(F_2_5) ins(%filter : tensor<1x5x1x1xf64>)
      outs(%short : tensor<6x1x1x1xf64>) -> tensor<6x1x1x1xf64>
  %v = linalg.winograd_input_transform fmr(F_2_5) ins(%image : tensor<1x6x1x1xf64>)
      outs(%long : tensor<6x1x1x1x1x1xf64>) -> tensor<6x1x1x1x1x1xf64>
  %wide = linalg.broadcast ins(%u : tensor<6x1x1x1xf64>) outs(%long : tensor<6x1x1x1x1x1xf64>) dimensions = [4, 5]
  %product = arith.mulf %wide, %v : tensor<6x1x1x1x1x1xf64>
  %sum = linalg.winograd_output_transform fmr(F_2_5) ins(%product : tensor<6x1x1x1x1x1xf64>)
      outs(%out : tensor<1x2x1x1xf64>) -> tensor<1x2x1x1xf64>
  %r = arith.fptosi %sum : tensor<1x2x1x1xf64> to tensor<1x2x1x1xi32>
  return %r : tensor<1x2x1x1xi32>
}
