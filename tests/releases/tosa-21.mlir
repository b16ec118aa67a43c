// TOOLS: mlir-opt-20 mlir-opt-21
func.func @f(%x: tensor<2xf32>, %image: tensor<1x4x4x1xf32>) {
  %0 = tosa.maximum %x, %x {nan_mode = "IGNORE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.minimum %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.reduce_max %x {axis = 0 : i32, nan_mode = "IGNORE"} : (tensor<2xf32>) -> tensor<1xf32>
  %3 = tosa.reduce_min %x {axis = 0 : i32, nan_mode = "IGNORE"} : (tensor<2xf32>) -> tensor<1xf32>
  %4 = tosa.argmax %x {axis = 0 : i32, nan_mode = "IGNORE"} : (tensor<2xf32>) -> tensor<i32>
  %5 = tosa.max_pool2d %image {kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>, nan_mode = "IGNORE"} : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2xf32>, %image: tensor<1x4x4x1xf32>) {
  %0 = tosa.maximum %x, %x {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.minimum %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.reduce_max %x {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<1xf32>
  %3 = tosa.reduce_min %x {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<1xf32>
  %4 = tosa.argmax %x {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<i32>
  %5 = tosa.max_pool2d %image {kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>, nan_mode = IGNORE} : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return
}

// -----

// TOOLS: mlir-opt-21
func.func @f(%x: tensor<2xf32>, %i: tensor<2xi8>, %m: tensor<1xi32>, %s: tensor<1xi8>, %w: i32, %b: i8, %image: tensor<1x2x2x1xf32>) {
  %0 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = "IGNORE"} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.rescale %i, %m, %s, %s, %s {scale32 = true, rounding_mode = "DOUBLE_ROUND", per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %2 = tosa.apply_scale %w, %w, %b {rounding_mode = "INEXACT_ROUND"} : (i32, i32, i8) -> i32
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zero = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %image, %scale, %zero, %zero {mode = "BILINEAR"} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x1xf32>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2xf32>, %i: tensor<2xi8>, %m: tensor<1xi32>, %s: tensor<1xi8>, %w: i32, %b: i8, %image: tensor<1x2x2x1xf32>) {
  %0 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.rescale %i, %m, %s, %s, %s {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %2 = tosa.apply_scale %w, %w, %b {rounding_mode = INEXACT_ROUND} : (i32, i32, i8) -> i32
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zero = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %image, %scale, %zero, %zero {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x1xf32>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-20 mlir-opt-21
func.func @f(%c: tensor<i1>, %x: tensor<2xf32>) {
  %0 = tosa.cond_if %c -> (tensor<2xf32>) {
    tosa.yield %x : tensor<2xf32>
  } else {
    %1 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %1 : tensor<2xf32>
  }
  return
}
// IN MLIR 22:
func.func @f(%c: tensor<i1>, %x: tensor<2xf32>) {
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<2xf32> {
    tosa.yield %x : tensor<2xf32>
  } else {
    %1 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %1 : tensor<2xf32>
  }
  return
}

// -----

// TOOLS: mlir-opt-21
tosa.variable @v = dense<1.0> : tensor<2xf32>
tosa.variable @w : tensor<?x2xi8>
func.func @f() {
  %0 = tosa.variable_read @v : tensor<2xf32>
  tosa.variable_write @v, %0 : tensor<2xf32>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-20
tosa.variable @v = dense<1.0> : tensor<2xf32>
tosa.variable @w : tensor<?x2xi8>
func.func @f() {
  %0 = tosa.variable.read @v : tensor<2xf32>
  tosa.variable.write @v, %0 : tensor<2xf32>
  return
}
// IN MLIR 22:
tosa.variable @v = dense<1.0> : tensor<2xf32>
tosa.variable @w : tensor<?x2xi8>
func.func @f() {
  %0 = tosa.variable_read @v : tensor<2xf32>
  tosa.variable_write @v, %0 : tensor<2xf32>
  return
}
