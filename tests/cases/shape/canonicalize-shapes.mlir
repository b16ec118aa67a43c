// RUN: --canonicalize
// RULE: fold(shape.from_extents)
// RULE: fold(shape.concat)
// RULE: fold(shape.split_at)
// RULE: fold(shape.to_extent_tensor)
func.func @f() -> (tensor<3xindex>, tensor<1xindex>, !shape.shape) {
  %n = shape.const_size 6
  %i = arith.constant -1 : index
  %k = shape.const_shape [5, 7] : tensor<2xindex>
  %a = shape.from_extents %n, %n : !shape.size, !shape.size
  %b = shape.concat %a, %k : !shape.shape, tensor<2xindex> -> !shape.shape
  %c:2 = "shape.split_at"(%b, %i) : (!shape.shape, index) -> (!shape.shape, tensor<1xindex>)
  %d = shape.to_extent_tensor %c#0 : !shape.shape -> tensor<3xindex>
  %outside:2 = "shape.split_at"(%k, %n) : (tensor<2xindex>, !shape.size) -> (!shape.shape, !shape.shape)
  return %d, %c#1, %outside#0 : tensor<3xindex>, tensor<1xindex>, !shape.shape
}

// -----
// RULE: fold(shape.rank)
// RULE: fold(shape.num_elements)
// RULE: fold(shape.get_extent)
func.func @f() -> (!shape.size, !shape.size, !shape.size, index) {
  %k = arith.constant dense<[5, 7, 2]> : tensor<3xindex>
  %one = shape.const_size 1
  %other = index.constant 1
  %a = shape.rank %k : tensor<3xindex> -> index
  %b = shape.num_elements %k : tensor<3xindex> -> !shape.size
  %c = shape.get_extent %k, %one : tensor<3xindex>, !shape.size -> !shape.size
  %d = shape.get_extent %k, %a : tensor<3xindex>, index -> !shape.size
  %e = shape.get_extent %k, %other : tensor<3xindex>, index -> index
  return %b, %c, %d, %e : !shape.size, !shape.size, !shape.size, index
}

// -----
// RULE: fold(shape.any)
// RULE: fold(shape.shape_eq)
func.func @f(%s: !shape.shape) -> (i1, i1, i1) {
  %k = shape.const_shape [5, 7] : tensor<2xindex>
  %l = shape.const_shape [7, 5] : !shape.shape
  %a = shape.any %k, %s : tensor<2xindex>, !shape.shape -> !shape.shape
  %b = shape.shape_eq %a, %k : !shape.shape, tensor<2xindex>
  %c = shape.shape_eq %a, %k, %l : !shape.shape, tensor<2xindex>, !shape.shape
  %d = shape.shape_eq %s, %s : !shape.shape, !shape.shape
  return %b, %c, %d : i1, i1, i1
}

// -----
// RULE: fold(shape.dim)
// RULE: RankShapeOfCanonicalizationPattern
func.func @f(%x: tensor<?x9xf32>, %m: memref<?xf32>) -> (index, !shape.size, !shape.size, index) {
  %zero = arith.constant 0 : index
  %one = shape.const_size 1
  %a = shape.dim %x, %zero : tensor<?x9xf32>, index -> index
  %b = shape.dim %x, %one : tensor<?x9xf32>, !shape.size -> !shape.size
  %s = shape.shape_of %x : tensor<?x9xf32> -> !shape.shape
  %c = shape.rank %s : !shape.shape -> !shape.size
  %t = shape.shape_of %m : memref<?xf32> -> tensor<1xindex>
  %d = shape.rank %t : tensor<1xindex> -> index
  return %a, %b, %c, %d : index, !shape.size, !shape.size, index
}

// -----
// RULE: ShapeOfOpToConstShapeOp
func.func @f(%x: memref<4x9xf32>, %y: tensor<f32>) -> (tensor<?xindex>, tensor<0xindex>) {
  %a = shape.shape_of %x : memref<4x9xf32> -> tensor<?xindex>
  %b = shape.shape_of %y : tensor<f32> -> tensor<0xindex>
  return %a, %b : tensor<?xindex>, tensor<0xindex>
}

// -----
// RULE: ShapeOfFromReshape
func.func @f(%x: tensor<?xf32>, %s: tensor<2xindex>, %t: tensor<2xi16>) -> (tensor<?xindex>, tensor<2xindex>, !shape.shape) {
  %y = tensor.reshape %x(%s) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %z = tensor.reshape %x(%t) : (tensor<?xf32>, tensor<2xi16>) -> tensor<?x?xf32>
  %a = shape.shape_of %y : tensor<?x?xf32> -> tensor<?xindex>
  %b = shape.shape_of %z : tensor<?x?xf32> -> tensor<2xindex>
  %c = shape.shape_of %y : tensor<?x?xf32> -> !shape.shape
  return %a, %b, %c : tensor<?xindex>, tensor<2xindex>, !shape.shape
}

// -----
// RULE: ShapeOfCastExtentTensor
// RULE: ExtractFromShapeOfExtentTensor
func.func @f(%x: tensor<?x9xf32>, %i: index) -> (tensor<2xindex>, tensor<3xindex>, index) {
  %s = shape.shape_of %x : tensor<?x9xf32> -> tensor<?xindex>
  %a = tensor.cast %s : tensor<?xindex> to tensor<2xindex>
  %b = tensor.cast %s : tensor<?xindex> to tensor<3xindex>
  %c = tensor.extract %s[%i] : tensor<?xindex>
  return %a, %b, %c : tensor<2xindex>, tensor<3xindex>, index
}

// -----
// RULE: TensorCastConstShape
// The fold makes a constant of dynamic type, which the pattern then mends.
func.func @f() -> tensor<2xindex> {
  %k = shape.const_shape [5, 7] : !shape.shape
  %t = shape.to_extent_tensor %k : !shape.shape -> tensor<?xindex>
  %a = tensor.cast %t : tensor<?xindex> to tensor<2xindex>
  return %a : tensor<2xindex>
}
