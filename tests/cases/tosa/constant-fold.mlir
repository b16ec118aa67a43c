// RUN: --tosa-layerwise-constant-fold
// RULE: TosaFoldConstantTranspose
func.func @f() -> tensor<2x2x3xi8> {
  %0 = "tosa.const"() <{values = dense<[[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]]> : tensor<2x3x2xi8>}> : () -> tensor<2x3x2xi8>
  %1 = tosa.transpose %0 {perms = array<i32: 2, 0, 1>} : (tensor<2x3x2xi8>) -> tensor<2x2x3xi8>
  return %1 : tensor<2x2x3xi8>
}
// -----
// Unsigned constants are not transposed.
func.func @f() -> tensor<2x2xui8> {
  %0 = "tosa.const"() <{values = dense<[[1, 2], [3, 4]]> : tensor<2x2xui8>}> : () -> tensor<2x2xui8>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<2x2xui8>) -> tensor<2x2xui8>
  return %1 : tensor<2x2xui8>
}
// -----
// RULE: TosaFoldConstantReciprocal
func.func @f() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[4.0, -0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
// -----
// RULE: ReduceConstantOptimization<ReduceAllOp>
func.func @f() -> tensor<1x3xi32> {
  %0 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %1 = tosa.reduce_all %0 {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  return %1 : tensor<1x3xi32>
}
// -----
// RULE: ReduceConstantOptimization<ReduceAnyOp>
func.func @f() -> tensor<2x1xi32> {
  %0 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %1 = tosa.reduce_any %0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %1 : tensor<2x1xi32>
}
// -----
// RULE: ReduceConstantOptimization<ReduceMaxOp>
func.func @f() -> tensor<1x3xi32> {
  %0 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %1 = tosa.reduce_max %0 {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  return %1 : tensor<1x3xi32>
}
// -----
// RULE: ReduceConstantOptimization<ReduceMinOp>
func.func @f() -> tensor<2x1xi32> {
  %0 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %1 = tosa.reduce_min %0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %1 : tensor<2x1xi32>
}
// -----
// RULE: ReduceConstantOptimization<ReduceProductOp>
func.func @f() -> tensor<1x3xi32> {
  %0 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %1 = tosa.reduce_product %0 {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  return %1 : tensor<1x3xi32>
}
// -----
// RULE: ReduceConstantOptimization<ReduceSumOp>
func.func @f() -> tensor<2x1xi32> {
  %0 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %1 = tosa.reduce_sum %0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %1 : tensor<2x1xi32>
}
// -----
func.func @f() -> tensor<1xui8> {
  %0 = "tosa.const"() <{values = dense<[200, 3]> : tensor<2xui8>}> : () -> tensor<2xui8>
  %1 = tosa.reduce_max %0 {axis = 0 : i32} : (tensor<2xui8>) -> tensor<1xui8>
  return %1 : tensor<1xui8>
}
// -----
func.func @f() -> tensor<2x1xi32> {
  %0 = "tosa.const"() <{values = dense<3> : tensor<2x4xi32>}> : () -> tensor<2x4xi32>
  %1 = tosa.reduce_product %0 {axis = 1 : i32} : (tensor<2x4xi32>) -> tensor<2x1xi32>
  return %1 : tensor<2x1xi32>
}
// -----
// The constant has another use.
func.func @f() -> tensor<3x3xi32> {
  %0 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %2 = tosa.concat %1, %0 {axis = 0 : i32} : (tensor<1x3xi32>, tensor<2x3xi32>) -> tensor<3x3xi32>
  return %2 : tensor<3x3xi32>
}

// -----

// Of resources, integers of whole bytes and f32 are read, but no other floats.
func.func @transpose_resources() -> (tensor<2x2xui8>, tensor<2x2xf16>) {
  %bytes = "tosa.const"() <{values = dense_resource<bytes> : tensor<2x2xui8>}> : () -> tensor<2x2xui8>
  %halves = "tosa.const"() <{values = dense_resource<halves> : tensor<2x2xf16>}> : () -> tensor<2x2xf16>
  %0 = tosa.transpose %bytes {perms = array<i32: 1, 0>} : (tensor<2x2xui8>) -> tensor<2x2xui8>
  %1 = tosa.transpose %halves {perms = array<i32: 1, 0>} : (tensor<2x2xf16>) -> tensor<2x2xf16>
  return %0, %1 : tensor<2x2xui8>, tensor<2x2xf16>
}
{-# dialect_resources: { builtin: { bytes: "0x0100000001020304", halves: "0x02000000003C004000420044" } } #-}
