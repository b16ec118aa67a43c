func.func @empty(%a: tensor<0x2xf32>) {
  %0 = "tosa.abs"(%a) : (tensor<0x2xf32>) -> tensor<0x2xf32>
  return
}
// -----
func.func @empty_on_one_side(%a: tensor<0x2xf32>) {
  %0 = "tosa.abs"(%a) : (tensor<0x2xf32>) -> tensor<3x2xf32>
  return
}
// -----
func.func @sum_of_one_number(%a: tensor<f32>) {
  %0 = "tosa.reduce_sum"(%a) <{axis = 0 : i32}> : (tensor<f32>) -> tensor<f32>
  return
}
// -----
func.func @axis_of_one_number(%a: tensor<f32>) {
  %0 = "tosa.reduce_sum"(%a) <{axis = 1 : i32}> : (tensor<f32>) -> tensor<f32>
  return
}
// -----
func.func @ranks_differ(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  %0 = "tosa.add"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @ranks_and_sizes_differ(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  %0 = "tosa.add"(%a, %b) : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @gains_a_dimension(%a: tensor<3xf32>) {
  %0 = "tosa.abs"(%a) : (tensor<3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @cast_to_another_shape(%a: tensor<3xf32>) {
  %0 = "tosa.cast"(%a) : (tensor<3xf32>) -> tensor<4xi32>
  return
}
// -----
func.func @argmax_of_another_shape(%a: tensor<2x3xf32>) {
  %0 = "tosa.argmax"(%a) <{axis = 0 : i32}> : (tensor<2x3xf32>) -> tensor<5xi32>
  return
}
// -----
func.func @gather_of_another_batch(%a: tensor<2x3x4xf32>, %b: tensor<5x1xi32>) {
  %0 = "tosa.gather"(%a, %b) : (tensor<2x3x4xf32>, tensor<5x1xi32>) -> tensor<2x1x4xf32>
  return
}
// -----
func.func @window_falls_short(%a: tensor<1x5x5x1xf32>) {
  %0 = "tosa.max_pool2d"(%a) <{kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}> : (tensor<1x5x5x1xf32>) -> tensor<1x2x2x1xf32>
  return
}
// -----
func.func @windows_miscounted(%a: tensor<1x4x4x1xf32>) {
  %0 = "tosa.max_pool2d"(%a) <{kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}> : (tensor<1x4x4x1xf32>) -> tensor<1x3x3x1xf32>
  return
}
// -----
func.func @other_scale(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  %0 = "tosa.reverse"(%a) <{axis = 0 : i32}> : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.25>>
  return
}
// -----
func.func @erf_converts(%a: tensor<2xf16>) {
  %0 = "tosa.erf"(%a) : (tensor<2xf16>) -> tensor<2xf32>
  return
}
// -----
// TOOLS: mlir-opt-19
func.func @bias_of_another_size(%a: tensor<1x2x2x1xf32>, %b: tensor<2x1x1x1xf32>, %c: tensor<3xf32>) {
  %0 = "tosa.conv2d"(%a, %b, %c) <{dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<1x2x2x1xf32>, tensor<2x1x1x1xf32>, tensor<3xf32>) -> tensor<1x2x2x2xf32>
  return
}
// -----
// TOOLS: mlir-opt-19
func.func @weights_of_integers(%a: tensor<1x2x2x1xf32>, %b: tensor<2x1x1x1xi8>, %c: tensor<2xf32>) {
  %0 = "tosa.conv2d"(%a, %b, %c) <{dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<1x2x2x1xf32>, tensor<2x1x1x1xi8>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return
}
// -----
// TOOLS: mlir-opt-21 mlir-opt-22 iree-opt
func.func @bytes_summed_as_floats(%a: tensor<1x2x2x1xi8>, %b: tensor<2x1x1x1xi8>, %c: tensor<2xi32>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  %0 = "tosa.conv2d"(%a, %b, %c, %d, %e) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<1x2x2x1xi8>, tensor<2x1x1x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x2xi32>
  return
}
// -----
// TOOLS: mlir-opt-21 mlir-opt-22 iree-opt
func.func @product_without_batch(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>) {
  %0 = "tosa.matmul"(%a, %b, %c, %d) : (tensor<2x3xf32>, tensor<3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4xf32>
  return
}
// -----
// TOOLS: mlir-opt-21 mlir-opt-22 iree-opt
func.func @product_of_other_sizes(%a: tensor<2x3xf32>, %b: tensor<4x4xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>) {
  %0 = "tosa.matmul"(%a, %b, %c, %d) : (tensor<2x3xf32>, tensor<4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4xf32>
  return
}
// -----
// TOOLS: mlir-opt-21 mlir-opt-22 iree-opt
func.func @padding_miscounted(%a: tensor<2xf32>, %x: tensor<1xf32>) {
  %p = "tosa.const_shape"() <{values = dense<1> : tensor<2xindex>}> : () -> !tosa.shape<2>
  %0 = tosa.pad %a, %p, %x : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>
  return
}
// -----
// TOOLS: mlir-opt-22 iree-opt
// GIVES: dense<[0, 1, 2, 0]> : tensor<4xi32>
func.func @padding_computed() -> tensor<4xi32> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %x = arith.constant dense<0> : tensor<1xi32>
  %one = "tosa.const_shape"() <{values = dense<1> : tensor<1xindex>}> : () -> !tosa.shape<1>
  %p = tosa.concat_shape %one, %one : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.pad %a, %p, %x : (tensor<2xi32>, !tosa.shape<2>, tensor<1xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
// -----
// TOOLS: mlir-opt-21 mlir-opt-22 iree-opt
// GIVES: dense<[1, 2]> : tensor<2xi32>
func.func @variable_in_a_function() -> tensor<2xi32> {
  tosa.variable @v = dense<[1, 2]> : tensor<2xi32>
  %0 = tosa.variable_read @v : tensor<2xi32>
  return %0 : tensor<2xi32>
}
// -----
// TOOLS: mlir-opt-21 mlir-opt-22 iree-opt
func.func @variable_undeclared() {
  %0 = tosa.variable_read @v : tensor<2xi32>
  return
}
// -----
// TOOLS: mlir-opt-19 mlir-opt-20
func.func @old_variable_undeclared() {
  %0 = tosa.variable.read @v : tensor<2xi32>
  return
}
