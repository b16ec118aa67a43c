// RUN: --canonicalize
// RULE: fold(tosa.abs)
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %a0 : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
// -----
// RULE: fold(tosa.add)
func.func @f(%a0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = tosa.add %0, %a0 : (tensor<1xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
// -----
// RULE: fold(tosa.add)
func.func @f() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<2147483647> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = tosa.add %0, %1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}
// -----
// RULE: fold(tosa.sub)
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.sub %a0, %0 : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
// -----
// RULE: fold(tosa.sub)
func.func @f() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<5> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = tosa.sub %0, %1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}
// -----
// RULE: fold(tosa.mul)
func.func @f(%a0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<4> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %a0, %0, %1 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}
// -----
// RULE: fold(tosa.mul)
func.func @f(%a0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %a0, %0, %1 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}
// -----
// RULE: fold(tosa.mul)
func.func @f() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<-9> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}
// -----
// RULE: fold(tosa.mul)
func.func @f() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<20> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = "tosa.const"() <{values = dense<-20> : tensor<2xi8>}> : () -> tensor<2xi8>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}
// -----
// The shifted product overflows.
func.func @f() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<1073741824> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<1073741824> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}
// -----
// RULE: fold(tosa.intdiv)
func.func @f(%a0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.intdiv %a0, %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
// -----
// RULE: fold(tosa.intdiv)
func.func @f(%a0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.intdiv %0, %a0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
// -----
// RULE: fold(tosa.intdiv)
func.func @f() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<-7> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = tosa.intdiv %0, %1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}
// -----
// The divisor is zero.
func.func @f() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = tosa.intdiv %0, %1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}
// -----
// RULE: fold(tosa.equal)
func.func @f(%a0: tensor<2xi32>) -> tensor<2xi1> {
  %0 = tosa.abs %a0 : (tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.equal %0, %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}
// -----
// RULE: fold(tosa.greater)
func.func @f() -> tensor<2xi1> {
  %0 = "tosa.const"() <{values = dense<200> : tensor<2xui8>}> : () -> tensor<2xui8>
  %1 = "tosa.const"() <{values = dense<3> : tensor<2xui8>}> : () -> tensor<2xui8>
  %2 = tosa.greater %0, %1 : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %2 : tensor<2xi1>
}
// -----
// RULE: fold(tosa.greater_equal)
func.func @f() -> tensor<2xi1> {
  %0 = "tosa.const"() <{values = dense<0x7FC00000> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tosa.greater_equal %0, %1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %2 : tensor<2xi1>
}
// -----
// RULE: fold(tosa.reciprocal)
func.func @f() -> tensor<2xf16> {
  %0 = "tosa.const"() <{values = dense<4.0> : tensor<2xf16>}> : () -> tensor<2xf16>
  %1 = tosa.reciprocal %0 : (tensor<2xf16>) -> tensor<2xf16>
  return %1 : tensor<2xf16>
}
// -----
// RULE: fold(tosa.negate)
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.negate %a0, %0, %0 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %2 = tosa.negate %1, %0, %0 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}
// -----
// RULE: fold(tosa.select)
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<false> : tensor<2xi1>}> : () -> tensor<2xi1>
  %1 = tosa.select %0, %a0, %a1 : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
// -----
// The condition is broadcast.
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<true> : tensor<1xi1>}> : () -> tensor<1xi1>
  %1 = tosa.select %0, %a0, %a1 : (tensor<1xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
// -----
// RULE: canonicalize(tosa.select)
func.func @f(%a0: tensor<2xi1>, %a1: tensor<2xf32>, %a2: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.logical_not %a0 : (tensor<2xi1>) -> tensor<2xi1>
  %1 = tosa.select %0, %a1, %a2 : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
// -----
// RULE: fold(tosa.bitwise_and)
func.func @f(%a0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.bitwise_and %0, %a0 : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
// -----
// RULE: fold(tosa.bitwise_or)
func.func @f(%a0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.bitwise_or %0, %a0 : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
// -----
// RULE: fold(tosa.bitwise_xor)
func.func @f(%a0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.bitwise_xor %0, %a0 : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
// -----
// RULE: fold(tosa.logical_and)
func.func @f(%a0: tensor<2xi1>) -> tensor<2xi1> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi1>}> : () -> tensor<2xi1>
  %1 = tosa.logical_and %0, %a0 : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}
// -----
// RULE: fold(tosa.logical_or)
func.func @f(%a0: tensor<2xi1>) -> tensor<2xi1> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi1>}> : () -> tensor<2xi1>
  %1 = tosa.logical_or %0, %a0 : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}
// -----
// RULE: fold(tosa.logical_xor)
func.func @f(%a0: tensor<2xi1>) -> tensor<2xi1> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi1>}> : () -> tensor<2xi1>
  %1 = tosa.logical_xor %0, %a0 : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}
// -----
// RULE: fold(tosa.maximum)
func.func @f(%a0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.maximum %0, %a0 : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
// -----
// RULE: fold(tosa.minimum)
func.func @f(%a0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.minimum %0, %a0 : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
// -----
// RULE: fold(tosa.cast)
func.func @f() -> tensor<2xi8> {
  %0 = "tosa.const"() <{values = dense<2.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.cast %0 : (tensor<2xf32>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
// -----
// RULE: fold(tosa.cast)
func.func @f() -> tensor<2xi8> {
  %0 = "tosa.const"() <{values = dense<300.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.cast %0 : (tensor<2xf32>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
// -----
// RULE: fold(tosa.cast)
func.func @f() -> tensor<2xf16> {
  %0 = "tosa.const"() <{values = dense<200> : tensor<2xui8>}> : () -> tensor<2xui8>
  %1 = tosa.cast %0 : (tensor<2xui8>) -> tensor<2xf16>
  return %1 : tensor<2xf16>
}
// -----
// RULE: fold(tosa.cast)
func.func @f() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<-1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.cast %0 : (tensor<2xi8>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
// -----
// RULE: fold(tosa.cast)
func.func @f() -> tensor<2xi1> {
  %0 = "tosa.const"() <{values = dense<256> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.cast %0 : (tensor<2xi32>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}
// -----
// RULE: fold(tosa.cast)
func.func @f() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<true> : tensor<2xi1>}> : () -> tensor<2xi1>
  %1 = tosa.cast %0 : (tensor<2xi1>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
// -----
// RULE: fold(tosa.cast)
func.func @f() -> tensor<2xbf16> {
  %0 = "tosa.const"() <{values = dense<0.1> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.cast %0 : (tensor<2xf32>) -> tensor<2xbf16>
  return %1 : tensor<2xbf16>
}
// -----
// RULE: fold(tosa.reduce_all)
func.func @f(%a0: tensor<2x1xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_all %a0 {axis = 1 : i32} : (tensor<2x1xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
// -----
// RULE: fold(tosa.reduce_any)
func.func @f(%a0: tensor<2x1xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_any %a0 {axis = 1 : i32} : (tensor<2x1xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
// -----
// RULE: fold(tosa.reduce_max)
func.func @f(%a0: tensor<2x1xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_max %a0 {axis = 1 : i32} : (tensor<2x1xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
// -----
// RULE: fold(tosa.reduce_min)
func.func @f(%a0: tensor<2x1xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_min %a0 {axis = 1 : i32} : (tensor<2x1xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
// -----
// RULE: fold(tosa.reduce_product)
func.func @f(%a0: tensor<2x1xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_product %a0 {axis = 1 : i32} : (tensor<2x1xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
// -----
// RULE: fold(tosa.reduce_sum)
func.func @f(%a0: tensor<2x1xi1>) -> tensor<2x1xi1> {
  %0 = tosa.reduce_sum %a0 {axis = 1 : i32} : (tensor<2x1xi1>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}
// -----
// RULE: fold(tosa.argmax)
func.func @f(%a0: tensor<2x1xf32>) -> tensor<2xi32> {
  %0 = tosa.argmax %a0 {axis = 1 : i32} : (tensor<2x1xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
// -----
// RULE: ClampIsNoOp
func.func @f(%a0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.clamp %a0 {min_val = -128 : i8, max_val = 127 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}
// -----
// RULE: ClampClampOptimization
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %a0 {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.clamp %0 {min_val = -1.0 : f32, max_val = 1.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
// -----
// The ranges only touch.
func.func @f(%a0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.clamp %a0 {min_val = 0 : i8, max_val = 6 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.clamp %0 {min_val = 6 : i8, max_val = 9 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
// -----
// RULE: fold(tosa.concat)
func.func @f(%a0: tensor<1xf32>, %a1: tensor<2xf32>, %a2: tensor<1xf32>) -> tensor<4xf32> {
  %0 = tosa.concat %a0, %a1 {axis = 0 : i32} : (tensor<1xf32>, tensor<2xf32>) -> tensor<3xf32>
  %1 = tosa.concat %0, %a2 {axis = 0 : i32} : (tensor<3xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
// -----
// RULE: ConcatOptimization
func.func @f(%a0: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tosa.concat %a0 {axis = 0 : i32} : (tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
// -----
// RULE: fold(tosa.tile)
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.tile %a0, %0 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
// -----
// RULE: fold(tosa.pad)
func.func @f(%a0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %a0, %0, %1 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}
// -----
// RULE: fold(tosa.resize)
func.func @f(%a0: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
  %0 = tosa.const_shape {values = dense<[2, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %a0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x3x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x1xf32>
  return %3 : tensor<1x3x3x1xf32>
}
// -----
// RULE: fold(tosa.reshape)
func.func @f(%a0: tensor<6xf32>) -> tensor<3x2xf32> {
  %0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %a0, %0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  %2 = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.reshape %1, %2 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}
// -----
// RULE: fold(tosa.reshape)
func.func @f() -> tensor<2x1xi32> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.reshape %0, %1 : (tensor<2xi32>, !tosa.shape<2>) -> tensor<2x1xi32>
  return %2 : tensor<2x1xi32>
}
// -----
// RULE: fold(tosa.reverse)
func.func @f(%a0: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = tosa.reverse %a0 {axis = 0 : i32} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
// -----
// RULE: fold(tosa.slice)
func.func @f() -> tensor<1x1xi32> {
  %0 = "tosa.const"() <{values = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %1 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.slice %0, %1, %2 : (tensor<2x2xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi32>
  return %3 : tensor<1x1xi32>
}
// -----
// RULE: fold(tosa.slice)
func.func @f() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<5> : tensor<4xi32>}> : () -> tensor<4xi32>
  %1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %3 = tosa.slice %0, %1, %2 : (tensor<4xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}
// -----
// RULE: ConcatSliceOptimization
func.func @f(%a0: tensor<2xf32>, %a1: tensor<4xf32>) -> tensor<2xf32> {
  %0 = tosa.concat %a0, %a1 {axis = 0 : i32} : (tensor<2xf32>, tensor<4xf32>) -> tensor<6xf32>
  %1 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %3 = tosa.slice %0, %1, %2 : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}
// -----
// RULE: PadSliceOptimization
func.func @f(%a0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %a0, %0, %1 : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<8xf32>
  %3 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %4 = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %5 = tosa.slice %2, %3, %4 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return %5 : tensor<4xf32>
}
// -----
// RULE: SliceDynamicSizeCanonicalization
func.func @f(%a0: tensor<5xf32>) -> tensor<3xf32> {
  %0 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.slice %a0, %0, %1 : (tensor<5xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}
// -----
// RULE: fold(tosa.transpose)
func.func @f() -> tensor<3x2xi32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %1 : tensor<3x2xi32>
}
// -----
// RULE: ConsolidateTransposeOptimization
func.func @f(%a0: tensor<2x3x4xf32>) -> tensor<3x2x4xf32> {
  %0 = tosa.transpose %a0 {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 0, 2, 1>} : (tensor<3x4x2xf32>) -> tensor<3x2x4xf32>
  return %1 : tensor<3x2x4xf32>
}
// -----
// RULE: TransposeIsReshape
func.func @f(%a0: tensor<?x1x3xf32>) -> tensor<1x?x3xf32> {
  %0 = tosa.transpose %a0 {perms = array<i32: 1, 0, 2>} : (tensor<?x1x3xf32>) -> tensor<1x?x3xf32>
  return %0 : tensor<1x?x3xf32>
}
// -----
// RULE: MaxPool2dIsNoOp
func.func @f(%a0: tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32> {
  %0 = tosa.max_pool2d %a0 {kernel = array<i64: 1, 1>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32>
  return %0 : tensor<2x1x1x3xf32>
}
// -----
// RULE: FoldPadToTensorOp<Conv2DOp, ConvPadFoldAdaptor<Conv2DOp>>
func.func @f(%a0: tensor<1x4x4x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<1x4x4x4xf32> {
  %0 = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %a0, %0, %1 : (tensor<1x4x4x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x6x6x2xf32>
  %3 = tosa.conv2d %2, %a1, %a2, %1, %1 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %3 : tensor<1x4x4x4xf32>
}
// -----
// RULE: FoldPadToTensorOp<DepthwiseConv2DOp, ConvPadFoldAdaptor<DepthwiseConv2DOp>>
func.func @f(%a0: tensor<1x4x4x2xf32>, %a1: tensor<3x3x2x2xf32>, %a2: tensor<4xf32>) -> tensor<1x4x4x4xf32> {
  %0 = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %a0, %0, %1 : (tensor<1x4x4x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x6x6x2xf32>
  %3 = tosa.depthwise_conv2d %2, %a1, %a2, %1, %1 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<3x3x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %3 : tensor<1x4x4x4xf32>
}
// -----
// The padding is not the zero point.
func.func @f(%a0: tensor<1x4x4x2xf32>, %a1: tensor<4x3x3x2xf32>, %a2: tensor<4xf32>) -> tensor<1x4x4x4xf32> {
  %0 = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %1 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %a0, %0, %1 : (tensor<1x4x4x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x6x6x2xf32>
  %3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = tosa.conv2d %2, %a1, %a2, %3, %3 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %4 : tensor<1x4x4x4xf32>
}
// -----
// RULE: FoldPadToTensorOp<MaxPool2dOp, PoolPadFoldAdaptor<MaxPool2dOp>>
func.func @f(%a0: tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32> {
  %0 = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %1 = "tosa.const"() <{values = dense<0xFF7FFFFF> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %a0, %0, %1 : (tensor<1x4x4x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x6x6x2xf32>
  %3 = tosa.max_pool2d %2 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x6x6x2xf32>) -> tensor<1x3x3x2xf32>
  return %3 : tensor<1x3x3x2xf32>
}
// -----
// Only the low 64 bits are read.
func.func @f(%a0: tensor<2xi128>) -> tensor<2xi128> {
  %0 = "tosa.const"() <{values = dense<18446744073709551617> : tensor<2xi128>}> : () -> tensor<2xi128>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %a0, %0, %1 : (tensor<2xi128>, tensor<2xi128>, tensor<1xi8>) -> tensor<2xi128>
  return %2 : tensor<2xi128>
}
// -----
// Only the low 64 bits are read.
func.func @f(%a0: tensor<2xi128>) -> tensor<2xi128> {
  %0 = tosa.clamp %a0 {min_val = 1 : i128, max_val = 18446744073709551621 : i128} : (tensor<2xi128>) -> tensor<2xi128>
  %1 = tosa.clamp %0 {min_val = 2 : i128, max_val = 9 : i128} : (tensor<2xi128>) -> tensor<2xi128>
  return %1 : tensor<2xi128>
}
// -----
func.func @f() -> tensor<2xf8E8M0FNU> {
  %0 = "tosa.const"() <{values = dense<-1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.cast %0 : (tensor<2xf32>) -> tensor<2xf8E8M0FNU>
  return %1 : tensor<2xf8E8M0FNU>
}
// -----
func.func @f() -> tensor<2xui1> {
  %0 = "tosa.const"() <{values = dense<2> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.cast %0 : (tensor<2xi8>) -> tensor<2xui1>
  return %1 : tensor<2xui1>
}
