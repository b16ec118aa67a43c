// TOOLS: iree-opt iree-opt-3.14
func.func @f(%x: tensor<2xf32>, %image: tensor<1x4x4x1xf32>) {
  %0 = tosa.maximum %x, %x nan_mode<IGNORE> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.minimum %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.reduce_max %x axis(0) nan_mode<IGNORE> : (tensor<2xf32>) -> tensor<1xf32>
  %3 = tosa.reduce_min %x axis(0) nan_mode<IGNORE> : (tensor<2xf32>) -> tensor<1xf32>
  %4 = tosa.argmax %x axis(0) nan_mode<IGNORE> : (tensor<2xf32>) -> tensor<i32>
  %5 = tosa.max_pool2d %image kernel([2, 2]) stride([1, 1]) pad([0, 1, 0, 1]) nan_mode<IGNORE> : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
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

// TOOLS: iree-opt iree-opt-3.14
func.func @f(%x: tensor<2xf32>, %i: tensor<2xi8>, %m: tensor<1xi32>, %s: tensor<1xi8>, %w: i32, %b: i8, %image: tensor<1x2x2x1xf32>) {
  %0 = tosa.clamp %x min_val(0.0 : f32) max_val(6.0 : f32) nan_mode<IGNORE> : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.rescale %i, %m, %s, %s, %s scale32(true) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(false) : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %2 = tosa.apply_scale %w, %w, %b rounding_mode<INEXACT_ROUND> : (i32, i32, i8) -> i32
  %scale = tosa.const_shape values(dense<[2, 1, 2, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %zero = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  %3 = tosa.resize %image, %scale, %zero, %zero mode<BILINEAR> : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x1xf32>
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

// TOOLS: iree-opt iree-opt-3.14
func.func @f(%x: tensor<1x1x32xf32>) {
  %d, %s = tosa.cast_to_block_scaled %x block_size<BLOCK_SIZE_32> : (tensor<1x1x32xf32>) -> (tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>)
  %0 = tosa.cast_from_block_scaled %d, %s block_size<BLOCK_SIZE_32> : (tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x32xf32>
  %1 = tosa.matmul_t_block_scaled %d, %s, %d, %s block_size<BLOCK_SIZE_32> : (tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>, tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x1xf32>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<1x1x32xf32>) {
  %d, %s = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<1x1x32xf32>) -> (tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>)
  %0 = tosa.cast_from_block_scaled %d, %s {block_size = BLOCK_SIZE_32} : (tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x32xf32>
  %1 = tosa.matmul_t_block_scaled %d, %s, %d, %s {block_size = BLOCK_SIZE_32} : (tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>, tensor<1x1x32xf8E5M2>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x1xf32>
  return
}

// -----

// TOOLS: iree-opt iree-opt-3.14
func.func @f(%x: tensor<1x4x4x1xf32>, %w: tensor<1x2x2x1xf32>) {
  %z = tosa.const values(dense<0.0> : tensor<1xf32>) {tag} : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %z, %z, %z pad([0, 1, 0, 1]) stride([1, 1]) dilation([1, 1]) acc_type(f32) local_bound(true) : (tensor<1x4x4x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  %1 = tosa.transpose %x perms([0, 2, 1, 3]) : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  %2 = tosa.custom %z operator_name("a") domain_name("b") implementation_attrs("") : (tensor<1xf32>) -> tensor<1xf32>
  %3 = tosa.cast %z : (tensor<1xf32>) -> tensor<1xf16>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<1x4x4x1xf32>, %w: tensor<1x2x2x1xf32>) {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> {tag} : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %z, %z, %z {pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32, local_bound = true} : (tensor<1x4x4x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  %1 = tosa.transpose %x {perms = array<i32: 0, 2, 1, 3>} : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  %2 = tosa.custom %z {operator_name = "a", domain_name = "b", implementation_attrs = ""} : (tensor<1xf32>) -> tensor<1xf32>
  %3 = tosa.cast %z : (tensor<1xf32>) -> tensor<1xf16>
  return
}

// -----

// TOOLS: iree-opt iree-opt-3.14 iree-opt-3.12
tosa.variable "private" @v : tensor<2xf32>
// IN MLIR 22:
tosa.variable @v {sym_visibility = "private"} : tensor<2xf32>

// -----

// A commit of trunk that has clauses in other dialects, but not yet in this one.
// TOOLS: iree-opt-3.12
func.func @f(%x: tensor<2xf32>) {
  %0 = tosa.maximum %x, %x {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %2 = memref.alloc() alignment = 8 : memref<f32>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2xf32>) {
  %0 = tosa.maximum %x, %x {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %2 = memref.alloc() {alignment = 8} : memref<f32>
  return
}

// -----

// TOOLS: iree-opt iree-opt-3.14
// UNCHECKED: the attribute 'input_unsigned' of 'tosa.cast' is newer than MLIR 22
func.func @f(%x: tensor<2xi8>) {
  %0 = tosa.cast %x input_unsigned(true) : (tensor<2xi8>) -> tensor<2xf32>
  return
}

// -----

// TOOLS: iree-opt iree-opt-3.14
// UNCHECKED: 'tosa.argmin' is newer than MLIR 22
func.func @f(%x: tensor<2xf32>) {
  %0 = tosa.argmin %x axis(0) : (tensor<2xf32>) -> tensor<i32>
  return
}

// -----

// TOOLS: iree-opt iree-opt-3.14
// UNCHECKED: 'block_scaled' is newer than MLIR 22
func.func @f(%x: tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) {
  %0 = tosa.cast %x : (tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) -> tensor<32xf32>
  return
}

// -----

// TOOLS: iree-opt iree-opt-3.14
// UNCHECKED: 'mx_common' is newer than MLIR 22
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = none, profiles = [pro_fp], extensions = [mx_common]>} {
}
