// TOOLS: mlir-opt-19 mlir-opt-20
func.func @f(%i: tensor<2xi32>, %w: i32, %b: i8) {
  %0 = "tosa.const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.int_div %i, %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %2 = tosa.reduce_prod %i {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  %3 = tosa.apply_scale %w, %w, %b {double_round = true} : (i32, i32, i8) -> i32
  return
}
// IN MLIR 22:
func.func @f(%i: tensor<2xi32>, %w: i32, %b: i8) {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.intdiv %i, %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %2 = tosa.reduce_product %i {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  %3 = tosa.apply_scale %w, %w, %b {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  return
}

// -----

// TOOLS: mlir-opt-19
func.func @f(%x: tensor<2xf32>, %image: tensor<1x4x4x1xf32>) {
  %0 = tosa.maximum %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.minimum %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.reduce_max %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %3 = tosa.reduce_min %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %4 = tosa.argmax %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<i32>
  %5 = tosa.max_pool2d %image {kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  %6 = tosa.tile %x {multiples = array<i64: 2>} : (tensor<2xf32>) -> tensor<4xf32>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2xf32>, %image: tensor<1x4x4x1xf32>) {
  %0 = tosa.maximum %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.minimum %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.reduce_max %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %3 = tosa.reduce_min %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %4 = tosa.argmax %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<i32>
  %5 = tosa.max_pool2d %image {kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  %m = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %6 = tosa.tile %x, %m : (tensor<2xf32>, !tosa.shape<1>) -> tensor<4xf32>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-20
func.func @f(%x: tensor<2x3xi8>, %image: tensor<1x2x2x1xf32>) {
  %0 = tosa.reshape %x {new_shape = array<i64: 3, 2>} : (tensor<2x3xi8>) -> tensor<3x2xi8>
  %1 = tosa.slice %x {start = array<i64: 1, 0>, size = array<i64: 1, 2>} : (tensor<2x3xi8>) -> tensor<1x2xi8>
  %2 = tosa.resize %image {scale = array<i64: 2, 1, 2, 1>, offset = array<i64: 0, -1>, border = array<i64: 1, 0>, mode = "NEAREST_NEIGHBOR"} : (tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32>
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %3 = tosa.transpose %x, %p : (tensor<2x3xi8>, tensor<2xi32>) -> tensor<3x2xi8>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2x3xi8>, %image: tensor<1x2x2x1xf32>) {
  %shape = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<2x3xi8>, !tosa.shape<2>) -> tensor<3x2xi8>
  %start = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.slice %x, %start, %size : (tensor<2x3xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xi8>
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.resize %image, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x1xf32>
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %3 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xi8>) -> tensor<3x2xi8>
  return
}

// -----

// TOOLS: mlir-opt-19
func.func @f(%x: tensor<2x3xi8>, %y: tensor<i8>) {
  %p = "tosa.const"() <{value = dense<[[0, 1], [2, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = tosa.pad %x, %p : (tensor<2x3xi8>, tensor<2x2xi32>) -> tensor<3x5xi8>
  %seven = "tosa.const"() <{value = dense<7> : tensor<i8>}> : () -> tensor<i8>
  %1 = tosa.pad %x, %p, %seven : (tensor<2x3xi8>, tensor<2x2xi32>, tensor<i8>) -> tensor<3x5xi8>
  %2 = tosa.pad %x, %p, %y : (tensor<2x3xi8>, tensor<2x2xi32>, tensor<i8>) -> tensor<3x5xi8>
  %3 = tosa.pad %x, %p {quantization_info = #tosa.pad_quant<input_zp = -5>} : (tensor<2x3xi8>, tensor<2x2xi32>) -> tensor<3x5xi8>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2x3xi8>, %y: tensor<i8>) {
  %p = "tosa.const"() <{values = dense<[[0, 1], [2, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %p0 = tosa.const_shape {values = dense<[0, 1, 2, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %a = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.pad %x, %p0, %a : (tensor<2x3xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<3x5xi8>
  %seven = "tosa.const"() <{values = dense<7> : tensor<i8>}> : () -> tensor<i8>
  %p1 = tosa.const_shape {values = dense<[0, 1, 2, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %b = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.pad %x, %p1, %b : (tensor<2x3xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<3x5xi8>
  %p2 = tosa.const_shape {values = dense<[0, 1, 2, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c = tosa.reshape %y, %one : (tensor<i8>, !tosa.shape<1>) -> tensor<1xi8>
  %2 = tosa.pad %x, %p2, %c : (tensor<2x3xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<3x5xi8>
  %p3 = tosa.const_shape {values = dense<[0, 1, 2, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %d = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.pad %x, %p3, %d {quantization_info = #tosa.pad_quant<input_zp = -5>} : (tensor<2x3xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<3x5xi8>
  return
}

// -----

// TOOLS: mlir-opt-20
func.func @f(%x: tensor<2x3xi8>, %y: tensor<i8>) {
  %p = tosa.const_shape {value = dense<[0, 1, 2, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.pad %x, %p : (tensor<2x3xi8>, !tosa.shape<4>) -> tensor<3x5xi8>
  %seven = "tosa.const"() <{value = dense<7> : tensor<i8>}> : () -> tensor<i8>
  %1 = tosa.pad %x, %p, %seven : (tensor<2x3xi8>, !tosa.shape<4>, tensor<i8>) -> tensor<3x5xi8>
  %2 = tosa.pad %x, %p, %y : (tensor<2x3xi8>, !tosa.shape<4>, tensor<i8>) -> tensor<3x5xi8>
  %3 = tosa.pad %x, %p {quantization_info = #tosa.pad_quant<input_zp = -5>} : (tensor<2x3xi8>, !tosa.shape<4>) -> tensor<3x5xi8>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2x3xi8>, %y: tensor<i8>) {
  %p = tosa.const_shape {values = dense<[0, 1, 2, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %a = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.pad %x, %p, %a : (tensor<2x3xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<3x5xi8>
  %seven = "tosa.const"() <{values = dense<7> : tensor<i8>}> : () -> tensor<i8>
  %b = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.pad %x, %p, %b : (tensor<2x3xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<3x5xi8>
  %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c = tosa.reshape %y, %one : (tensor<i8>, !tosa.shape<1>) -> tensor<1xi8>
  %2 = tosa.pad %x, %p, %c : (tensor<2x3xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<3x5xi8>
  %d = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.pad %x, %p, %d {quantization_info = #tosa.pad_quant<input_zp = -5>} : (tensor<2x3xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<3x5xi8>
  return
}

// -----

// TOOLS: mlir-opt-19
func.func @f(%x: tensor<1x4x4x1xi8>, %w: tensor<1x2x2x1xi8>, %b: tensor<1xi32>, %y: tensor<1x2x2x1xf16>, %v: tensor<1x2x2x2x1xf32>, %h: tensor<1xf16>, %c: tensor<1xf32>, %k: tensor<2x2x1x1xf16>) {
  %0 = tosa.conv2d %x, %w, %b {pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, quantization_info = #tosa.conv_quant<input_zp = -128, weight_zp = 3>} : (tensor<1x4x4x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>) -> tensor<1x4x4x1xi32>
  %1 = tosa.depthwise_conv2d %y, %k, %h {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x2x2x1xf16>, tensor<2x2x1x1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  %2 = tosa.conv3d %v, %v, %c {pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>} : (tensor<1x2x2x2x1xf32>, tensor<1x2x2x2x1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>
  %3 = tosa.transpose_conv2d %x, %w, %b {out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, out_shape = array<i64: 1, 5, 5, 1>, quantization_info = #tosa.conv_quant<input_zp = 0, weight_zp = 0>} : (tensor<1x4x4x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>) -> tensor<1x5x5x1xi32>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<1x4x4x1xi8>, %w: tensor<1x2x2x1xi8>, %b: tensor<1xi32>, %y: tensor<1x2x2x1xf16>, %v: tensor<1x2x2x2x1xf32>, %h: tensor<1xf16>, %c: tensor<1xf32>, %k: tensor<2x2x1x1xf16>) {
  %a0 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %b0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %b, %a0, %b0 {pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = i32} : (tensor<1x4x4x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4x1xi32>
  %a1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %b1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %1 = tosa.depthwise_conv2d %y, %k, %h, %a1, %b1 {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f16} : (tensor<1x2x2x1xf16>, tensor<2x2x1x1xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  %a2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %b2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.conv3d %v, %v, %c, %a2, %b2 {pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>, acc_type = f32} : (tensor<1x2x2x2x1xf32>, tensor<1x2x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>
  %a3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %b3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.transpose_conv2d %x, %w, %b, %a3, %b3 {out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, acc_type = i32} : (tensor<1x4x4x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x5x1xi32>
  return
}

// -----

// TOOLS: mlir-opt-20
func.func @f(%x: tensor<1x4x4x1xi8>, %w: tensor<1x2x2x1xi8>, %b: tensor<1xi32>, %y: tensor<1x2x2x1xf16>, %v: tensor<1x2x2x2x1xf32>, %h: tensor<1xf16>, %c: tensor<1xf32>, %k: tensor<2x2x1x1xf16>) {
  %0 = tosa.conv2d %x, %w, %b {pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = i32, quantization_info = #tosa.conv_quant<input_zp = -128, weight_zp = 3>} : (tensor<1x4x4x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>) -> tensor<1x4x4x1xi32>
  %1 = tosa.depthwise_conv2d %y, %k, %h {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f16} : (tensor<1x2x2x1xf16>, tensor<2x2x1x1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  %2 = tosa.conv3d %v, %v, %c {pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>, acc_type = f32} : (tensor<1x2x2x2x1xf32>, tensor<1x2x2x2x1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>
  %3 = tosa.transpose_conv2d %x, %w, %b {out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, out_shape = array<i64: 1, 5, 5, 1>, acc_type = i32, quantization_info = #tosa.conv_quant<input_zp = 0, weight_zp = 0>} : (tensor<1x4x4x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>) -> tensor<1x5x5x1xi32>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<1x4x4x1xi8>, %w: tensor<1x2x2x1xi8>, %b: tensor<1xi32>, %y: tensor<1x2x2x1xf16>, %v: tensor<1x2x2x2x1xf32>, %h: tensor<1xf16>, %c: tensor<1xf32>, %k: tensor<2x2x1x1xf16>) {
  %a0 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %b0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %b, %a0, %b0 {pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = i32} : (tensor<1x4x4x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4x1xi32>
  %a1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %b1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %1 = tosa.depthwise_conv2d %y, %k, %h, %a1, %b1 {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f16} : (tensor<1x2x2x1xf16>, tensor<2x2x1x1xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  %a2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %b2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.conv3d %v, %v, %c, %a2, %b2 {pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>, acc_type = f32} : (tensor<1x2x2x2x1xf32>, tensor<1x2x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>
  %a3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %b3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.transpose_conv2d %x, %w, %b, %a3, %b3 {out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, acc_type = i32} : (tensor<1x4x4x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x5x1xi32>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-20
func.func @f(%x: tensor<1x4x4x1xi8>, %m: tensor<1x2x2xi8>, %f: tensor<2xf32>) {
  %0 = tosa.matmul %m, %m {quantization_info = #tosa.matmul_quant<a_zp = 1, b_zp = -2>} : (tensor<1x2x2xi8>, tensor<1x2x2xi8>) -> tensor<1x2x2xi32>
  %1 = tosa.avg_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>, acc_type = i32, quantization_info = #tosa.unary_quant<input_zp = 3, output_zp = 4>} : (tensor<1x4x4x1xi8>) -> tensor<1x4x4x1xi8>
  %2 = tosa.negate %f : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<1x4x4x1xi8>, %m: tensor<1x2x2xi8>, %f: tensor<2xf32>) {
  %a = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %b = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %m, %m, %a, %b : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  %c = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %d = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.avg_pool2d %x, %c, %d {kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>, acc_type = i32} : (tensor<1x4x4x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4x1xi8>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %g = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.negate %f, %e, %g : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

// TOOLS: mlir-opt-19
func.func @f(%i: tensor<2xi32>) {
  %0 = tosa.mul %i, %i {shift = 3 : i8} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}
// IN MLIR 22:
func.func @f(%i: tensor<2xi32>) {
  %s = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %i, %i, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

// TOOLS: mlir-opt-20
func.func @f(%x: tensor<2xf32>, %i: tensor<2xi32>, %t: tensor<1xi8>) {
  %0 = tosa.mul %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %i, %i, %t : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2xf32>, %i: tensor<2xi32>, %t: tensor<1xi8>) {
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %x, %x, %s : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  %1 = tosa.mul %i, %i, %t : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-20
func.func @f(%x: tensor<2xi8>) {
  %0 = tosa.rescale %x {input_zp = 5 : i32, output_zp = -3 : i32, multiplier = array<i32: 1073741824, 1500000000>, shift = array<i8: 30, 33>, scale32 = true, double_round = true, per_channel = true} : (tensor<2xi8>) -> tensor<2xi8>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2xi8>) {
  %m = "tosa.const"() <{values = dense<[1073741824, 1500000000]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<[30, 33]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %in = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %out = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %in, %out {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

// An unsigned type stands for the flag.
// TOOLS: mlir-opt-19
func.func @f(%x: tensor<2xui8>) {
  %0 = tosa.rescale %x {input_zp = 200 : i32, output_zp = -3 : i32, multiplier = array<i32: 1073741824, 1500000000>, shift = array<i8: 30, 33>, scale32 = true, double_round = true, per_channel = true} : (tensor<2xui8>) -> tensor<2xi8>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2xui8>) {
  %m = "tosa.const"() <{values = dense<[1073741824, 1500000000]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<[30, 33]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %in = "tosa.const"() <{values = dense<200> : tensor<1xui8>}> : () -> tensor<1xui8>
  %out = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %in, %out {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = true, output_unsigned = false} : (tensor<2xui8>, tensor<2xi32>, tensor<2xi8>, tensor<1xui8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

// TOOLS: mlir-opt-20
func.func @f(%x: tensor<2xi8>) {
  %0 = tosa.rescale %x {input_zp = 200 : i32, output_zp = -3 : i32, multiplier = array<i32: 1073741824, 1500000000>, shift = array<i8: 30, 33>, scale32 = true, double_round = true, per_channel = true, input_unsigned = true} : (tensor<2xi8>) -> tensor<2xi8>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2xi8>) {
  %m = "tosa.const"() <{values = dense<[1073741824, 1500000000]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<[30, 33]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %in = "tosa.const"() <{values = dense<-56> : tensor<1xi8>}> : () -> tensor<1xi8>
  %out = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %in, %out {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

// Bounds that say more than the op needs are kept, to be printed back.
// TOOLS: mlir-opt-19 mlir-opt-20
func.func @f(%x: tensor<2xf16>, %i: tensor<2xi8>) {
  %0 = tosa.clamp %x {min_int = 0, max_int = 0, min_fp = -1.0 : f16, max_fp = 6.0 : f16} : (tensor<2xf16>) -> tensor<2xf16>
  %1 = tosa.clamp %i {min_int = -3, max_int = 300, min_fp = 0.0 : f32, max_fp = 6.0 : f32} : (tensor<2xi8>) -> tensor<2xi8>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2xf16>, %i: tensor<2xi8>) {
  %0 = tosa.clamp %x {min_val = -1.0 : f16, max_val = 6.0 : f16} : (tensor<2xf16>) -> tensor<2xf16>
  %1 = tosa.clamp %i {min_val = -3 : i8, max_val = 127 : i8, max_int = 300, max_fp = 6.0 : f32} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

// TOOLS: mlir-opt-20
func.func @f(%x: tensor<2xf32>) {
  %0 = tosa.clamp %x {min_int = 0, max_int = 0, min_fp = 0.0 : f32, max_fp = 6.0 : f32, nan_mode = "IGNORE"} : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// IN MLIR 22:
func.func @f(%x: tensor<2xf32>) {
  %0 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-20
// UNCHECKED: 'tosa.fully_connected' is not in MLIR 22, so no rule rewrites it
func.func @f(%x: tensor<2x3xi8>, %b: tensor<2xi32>) {
  %0 = tosa.fully_connected %x, %x, %b {quantization_info = #tosa.conv_quant<input_zp = 1, weight_zp = 0>} : (tensor<2x3xi8>, tensor<2x3xi8>, tensor<2xi32>) -> tensor<2x2xi32>
  return
}

// -----

// MLIR 22 has no permutation that is known only at run time.
// TOOLS: mlir-opt-19 mlir-opt-20
// UNCHECKED: 'tosa.transpose' has a form here that MLIR 22 cannot express
func.func @f(%x: tensor<2x3xi8>, %p: tensor<2xi32>) {
  %0 = tosa.transpose %x, %p : (tensor<2x3xi8>, tensor<2xi32>) -> tensor<?x?xi8>
  return
}

// -----

// TOOLS: mlir-opt-19
// UNCHECKED: 'tosa.pad' has a form here that MLIR 22 cannot express
func.func @f(%x: tensor<2x3xi8>, %p: tensor<2x2xi32>) {
  %0 = tosa.pad %x, %p : (tensor<2x3xi8>, tensor<2x2xi32>) -> tensor<?x?xi8>
  return
}

// -----

// Since TOSA 1.0, only 8-bit integers have a zero point.
// TOOLS: mlir-opt-19 mlir-opt-20
// UNCHECKED: 'tosa.negate' has a form here that MLIR 22 cannot express
func.func @f(%x: tensor<2xi16>) {
  %0 = tosa.negate %x {quantization_info = #tosa.unary_quant<input_zp = 1, output_zp = 0>} : (tensor<2xi16>) -> tensor<2xi16>
  return
}
