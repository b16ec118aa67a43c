// ARG: dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
// GIVES: dense<[9, 7]> : tensor<2xi32>
// GIVES: dense<[[1, 9, 3], [4, 5, 6], [7, 7, 9]]> : tensor<3x3xi32>
// GIVES: 3 : index
func.func @f(%a: tensor<?x3xi32>) -> (tensor<2xi32>, tensor<?x3xi32>, index) {
  %row = tensor.extract_slice %a[2, 2] [1, 2] [1, -2] : tensor<?x3xi32> to tensor<2xi32>
  %b = tensor.insert_slice %row into %a[0, 1] [2, 1] [2, 1] : tensor<2xi32> into tensor<?x3xi32>
  %zero = arith.constant 0 : index
  %rows = tensor.dim %b, %zero : tensor<?x3xi32>
  return %row, %b, %rows : tensor<2xi32>, tensor<?x3xi32>, index
}

// -----
// ARG: 3
// GIVES: dense<[[0, 1, 5], [10, 11, 5], [20, 21, 5]]> : tensor<3x3xindex>
// GIVES: dense<[0, 7, 10, 11, 20, 21]> : tensor<6xindex>
// GIVES: dense<[[0, 7, 10], [11, 20, 21]]> : tensor<2x3xindex>
func.func @f(%n: index) -> (tensor<?x3xindex>, tensor<?xindex>, tensor<2x?xindex>) {
  %one = arith.constant 1 : index
  %five = arith.constant 5 : index
  %seven = arith.constant 7 : index
  %grid = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    %v = affine.apply affine_map<(i, j) -> (10 * i + j)>(%i, %j)
    tensor.yield %v : index
  } : tensor<?x2xindex>
  %column = tensor.splat %five[%n] : tensor<?x1xindex>
  %joined = tensor.concat dim(1) %grid, %column : (tensor<?x2xindex>, tensor<?x1xindex>) -> tensor<?x3xindex>
  %flat = tensor.collapse_shape %grid [[0, 1]] : tensor<?x2xindex> into tensor<?xindex>
  %marked = tensor.insert %seven into %flat[%one] : tensor<?xindex>
  %wide = tensor.expand_shape %marked [[0, 1]] output_shape [2, %n] : tensor<?xindex> into tensor<2x?xindex>
  return %joined, %marked, %wide : tensor<?x3xindex>, tensor<?xindex>, tensor<2x?xindex>
}

// -----
// ARG: 40
// ARG: 2
// GIVES: dense<[0, 1, 40, 2, 4]> : tensor<5xindex>
// GIVES: dense<[[40], [2]]> : tensor<2x1xindex>
// GIVES: 2 : index
// GIVES: [#ub.poison, #ub.poison] : tensor<2xf32>
func.func @f(%a: index, %n: index) -> (tensor<?xindex>, tensor<*xindex>, index, tensor<?xf32>) {
  %one = arith.constant 1 : index
  %pair = tensor.from_elements %a, %n : tensor<2xindex>
  %padded = tensor.pad %pair low[%n] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<?xindex>
  %sizes = tensor.from_elements %n, %one : tensor<2xindex>
  %tall = tensor.reshape %pair(%sizes) : (tensor<2xindex>, tensor<2xindex>) -> tensor<*xindex>
  %rank = tensor.rank %tall : tensor<*xindex>
  %fresh = tensor.empty(%n) : tensor<?xf32>
  return %padded, %tall, %rank, %fresh : tensor<?xindex>, tensor<*xindex>, index, tensor<?xf32>
}

// -----
// ARG: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// GIVES: dense<[[3, 6], [1, 4]]> : tensor<2x2xi32>
// GIVES: dense<[[3, 1, 3], [6, 4, 6]]> : tensor<2x3xi32>
func.func @f(%a: tensor<2x3xi32>) -> (tensor<2x2xi32>, tensor<2x3xi32>) {
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %to = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %columns = tensor.gather %a[%from] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %b = tensor.scatter %columns into %a[%to] scatter_dims([1]) unique
    : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>
  return %columns, %b : tensor<2x2xi32>, tensor<2x3xi32>
}

// -----
// ARG: dense<[1.0, -2.0]> : tensor<2xf32>
// GIVES: dense<[1065353216, -1073741824, 1065353216, -1073741824]> : tensor<4xi32>
func.func @f(%a: tensor<2xf32>) -> tensor<4xi32> {
  %bits = tensor.bitcast %a : tensor<2xf32> to tensor<2xi32>
  %empty = tensor.empty() : tensor<4xi32>
  %twice = scf.forall (%i) = (0) to (4) step (2) shared_outs(%all = %empty) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %bits into %all[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %twice : tensor<4xi32>
}

// -----
// ARG: dense<1> : tensor<3xi8>
// FAULTS: 'tensor.cast' faults: a value of type tensor<4xi8> would have the shape [3]
func.func @f(%a: tensor<?xi8>) -> tensor<4xi8> {
  %b = tensor.cast %a : tensor<?xi8> to tensor<4xi8>
  return %b : tensor<4xi8>
}

// -----
// ARG: dense<1> : tensor<3xi8>
// FAULTS: the index at which the slice ends is 3, which is outside dimension 0, of size 3
func.func @f(%a: tensor<?xi8>) -> tensor<2xi8> {
  %b = tensor.extract_slice %a[1] [2] [2] : tensor<?xi8> to tensor<2xi8>
  return %b : tensor<2xi8>
}

// -----
// An empty slice may start at the end.
// ARG: dense<1> : tensor<3xi8>
// GIVES: dense<> : tensor<0xi8>
func.func @f(%a: tensor<?xi8>) -> tensor<0xi8> {
  %b = tensor.extract_slice %a[3] [0] [1] : tensor<?xi8> to tensor<0xi8>
  return %b : tensor<0xi8>
}

// -----
// ARG: #ub.poison
// FAULTS: 'tensor.empty' faults: it depends on poison
func.func @f(%n: index) -> tensor<?xi8> {
  %b = tensor.empty(%n) : tensor<?xi8>
  return %b : tensor<?xi8>
}

// -----
// ARG: dense<[1, 2, 3]> : tensor<3xi8>
// ARG: 0
// GIVES: [1, #ub.poison, 3] : tensor<3xi8>
func.func @f(%a: tensor<3xi8>, %stride: index) -> tensor<3xi8> {
  %r = tensor.insert_slice %a into %a[1] [3] [%stride] : tensor<3xi8> into tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----
// ARG: dense<[1, 2, 3]> : tensor<3xi8>
// ARG: 9223372036854775807
// FAULTS: a padded size overflows
func.func @f(%a: tensor<3xi8>, %n: index) -> tensor<?xi8> {
  %zero = arith.constant 0 : i8
  %r = tensor.pad %a low[%n] high[%n] {
  ^bb0(%i: index):
    tensor.yield %zero : i8
  } : tensor<3xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----
// ARG: 9223372036854775807
// FAULTS: differ in their element counts
func.func @f(%n: index) -> tensor<0x?xi8> {
  %a = tensor.empty(%n, %n) : tensor<0x?x?xi8>
  %r = tensor.collapse_shape %a [[0], [1, 2]] : tensor<0x?x?xi8> into tensor<0x?xi8>
  return %r : tensor<0x?xi8>
}
