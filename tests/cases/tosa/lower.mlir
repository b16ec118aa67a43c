// RUN: --tosa-to-tensor --tosa-to-arith
// RULE: SliceConverter
func.func @to_the_end(%x: tensor<?x7xi8>) -> tensor<?x3xi8> {
  %start = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.slice %x, %start, %size : (tensor<?x7xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x3xi8>
  return %r : tensor<?x3xi8>
}
// -----
// RULE: ReshapeConverter
func.func @regroup(%x: tensor<2x1x6x5xf16>) -> tensor<4x3x1x5xf16> {
  %shape = tosa.const_shape {values = dense<[4, 3, 1, 5]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %r = tosa.reshape %x, %shape : (tensor<2x1x6x5xf16>, !tosa.shape<4>) -> tensor<4x3x1x5xf16>
  return %r : tensor<4x3x1x5xf16>
}
// -----
// RULE: PadConverter
func.func @grow(%x: tensor<?x2xi32>, %fill: tensor<1xi32>) -> tensor<?x5xi32> {
  %padding = tosa.const_shape {values = dense<[1, 0, 0, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %r = tosa.pad %x, %padding, %fill : (tensor<?x2xi32>, !tosa.shape<4>, tensor<1xi32>) -> tensor<?x5xi32>
  return %r : tensor<?x5xi32>
}
// -----
// RULE: ConcatConverter
func.func @three(%x0: tensor<2x1xi8>, %x1: tensor<2x?xi8>, %x2: tensor<2x3xi8>) -> tensor<2x?xi8> {
  %r = tosa.concat %x0, %x1, %x2 {axis = 1 : i32} : (tensor<2x1xi8>, tensor<2x?xi8>, tensor<2x3xi8>) -> tensor<2x?xi8>
  return %r : tensor<2x?xi8>
}
// -----
func.func @ones(%x: tensor<1x1x4x1xf32>) -> tensor<1x2x2x1x1xf32> {
  %shape = tosa.const_shape {values = dense<[1, 2, 2, 1, 1]> : tensor<5xindex>} : () -> !tosa.shape<5>
  %r = tosa.reshape %x, %shape : (tensor<1x1x4x1xf32>, !tosa.shape<5>) -> tensor<1x2x2x1x1xf32>
  return %r : tensor<1x2x2x1x1xf32>
}
// -----
func.func @to_scalar(%x: tensor<?x1xf32>) -> tensor<f32> {
  %shape = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %r = tosa.reshape %x, %shape : (tensor<?x1xf32>, !tosa.shape<0>) -> tensor<f32>
  return %r : tensor<f32>
}
// -----
func.func @shared_shape(%x: tensor<8xf32>) -> tensor<2xf32> {
  %two = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %two, %two : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
func.func @shape_of_two_slices(%x: tensor<8xf32>) -> tensor<2xf32> {
  %one = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %four = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %two = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.slice %x, %one, %four : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  %r = tosa.slice %a, %one, %two : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
func.func @unsigned_chain(%x: tensor<6xui8>) -> tensor<3x2xui8> {
  %s = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %t = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.reshape %x, %s : (tensor<6xui8>, !tosa.shape<2>) -> tensor<2x3xui8>
  %r = tosa.reshape %a, %t : (tensor<2x3xui8>, !tosa.shape<2>) -> tensor<3x2xui8>
  return %r : tensor<3x2xui8>
}
// -----
func.func @unsigned_then_padded(%x: tensor<6xui8>) -> tensor<8x1xui8> {
  %s = tosa.const_shape {values = dense<[6, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p = tosa.const_shape {values = dense<[1, 1, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xui8>}> : () -> tensor<1xui8>
  %a = tosa.reshape %x, %s : (tensor<6xui8>, !tosa.shape<2>) -> tensor<6x1xui8>
  %r = tosa.pad %a, %p, %z : (tensor<6x1xui8>, !tosa.shape<4>, tensor<1xui8>) -> tensor<8x1xui8>
  return %r : tensor<8x1xui8>
}
// -----
func.func @fill_is_not_yet_constant(%x: tensor<2xf32>) -> tensor<4xf32> {
  %s = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %p = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %z = "tosa.const"() <{values = dense<2.5> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %f = tosa.reshape %z, %s : (tensor<1x1xf32>, !tosa.shape<1>) -> tensor<1xf32>
  %r = tosa.pad %x, %p, %f : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
func.func @folds_see_no_replacement() -> tensor<2xi32> {
  %c = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %a = tosa.add %c, %c : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r = tosa.add %a, %c : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
func.func @fold_to_a_replaced_value(%x: tensor<2x2xi32>) -> tensor<4xi32> {
  %s = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %z = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %a = tosa.reshape %x, %s : (tensor<2x2xi32>, !tosa.shape<1>) -> tensor<4xi32>
  %b = tosa.add %a, %z : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %r = tosa.sub %b, %z : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
func.func @fold_changes_type(%x: tensor<3xf32>) -> tensor<?xf32> {
  %a = tosa.abs %x : (tensor<3xf32>) -> tensor<3xf32>
  %r = tosa.abs %a : (tensor<3xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
func.func @computed_shape(%x: tensor<4xf32>) -> tensor<2x2xf32> {
  %s = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %t = tosa.add_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %r = tosa.reshape %x, %t : (tensor<4xf32>, !tosa.shape<2>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// -----
// RULE: ConstOpConverter
func.func @constant() -> tensor<2xi16> {
  %r = "tosa.const"() <{values = dense<[4, 5]> : tensor<2xi16>}> : () -> tensor<2xi16>
  return %r : tensor<2xi16>
}
// -----
func.func @unsigned_constant() -> tensor<2xui8> {
  %r = "tosa.const"() <{values = dense<[4, 5]> : tensor<2xui8>}> : () -> tensor<2xui8>
  return %r : tensor<2xui8>
}
// -----
func.func @quantized_constant() -> tensor<2x!quant.uniform<i8:f32, 0.5>> {
  %r = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<2x!quant.uniform<i8:f32, 0.5>>
}
// -----
func.func @double(%x: i32, %m: i32, %s: i8) -> i32 {
  %r = tosa.apply_scale %x, %m, %s {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  return %r : i32
}
// -----
func.func @unsigned(%x: tensor<6xui8>) -> tensor<2xui8> {
  %start = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %start, %size : (tensor<6xui8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}
// -----
func.func @static_rest(%x: tensor<6xf32>) -> tensor<5xf32> {
  %start = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %start, %size : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// -----
func.func @dyn_result(%x: tensor<6xf32>) -> tensor<?xf32> {
  %start = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %start, %size : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
func.func @unranked_in(%x: tensor<*xf32>) -> tensor<2xf32> {
  %start = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %start, %size : (tensor<*xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
func.func @unranked_out(%x: tensor<6xf32>) -> tensor<*xf32> {
  %start = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %start, %size : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
// -----
func.func @oob(%x: tensor<6xf32>) -> tensor<2xf32> {
  %start = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %start, %size : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
func.func @neg(%x: tensor<6xf32>) -> tensor<2xf32> {
  %start = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %start, %size : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
func.func @unranked_out(%x: tensor<6xf32>) -> tensor<*xf32> {
  %shape = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %shape : (tensor<6xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
// -----
func.func @unsigned(%x: tensor<?x3xui8>) -> tensor<2x?xui8> {
  %shape = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %shape : (tensor<?x3xui8>, !tosa.shape<2>) -> tensor<2x?xui8>
  return %r : tensor<2x?xui8>
}
// -----
func.func @indiv(%x: tensor<7xf32>) -> tensor<2x?xf32> {
  %shape = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %shape : (tensor<7xf32>, !tosa.shape<2>) -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// -----
func.func @zero(%x: tensor<?xf32>) -> tensor<?x?xf32> {
  %shape = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %shape : (tensor<?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
func.func @zero2(%x: tensor<4xf32>) -> tensor<?x?xf32> {
  %shape = tosa.const_shape {values = dense<[0, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %shape : (tensor<4xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
func.func @dyn_static(%x: tensor<?xf32>) -> tensor<2x3xf32> {
  %shape = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %shape : (tensor<?xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// -----
func.func @big(%x: tensor<?x2xf32>) -> tensor<f32> {
  %shape = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %r = tosa.reshape %x, %shape : (tensor<?x2xf32>, !tosa.shape<0>) -> tensor<f32>
  return %r : tensor<f32>
}
// -----
func.func @scalar(%x: tensor<f32>) -> tensor<?x1xf32> {
  %shape = tosa.const_shape {values = dense<[-1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %shape : (tensor<f32>, !tosa.shape<2>) -> tensor<?x1xf32>
  return %r : tensor<?x1xf32>
}
// -----
func.func @neg2(%x: tensor<?xf32>) -> tensor<*xf32> {
  %shape = tosa.const_shape {values = dense<[-2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %shape : (tensor<?xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
// -----
func.func @unsigned(%x: tensor<2xui8>, %fill: tensor<1xui8>) -> tensor<5xui8> {
  %padding = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.pad %x, %padding, %fill : (tensor<2xui8>, !tosa.shape<2>, tensor<1xui8>) -> tensor<5xui8>
  return %r : tensor<5xui8>
}
// -----
func.func @unranked_in(%x: tensor<*xf32>, %fill: tensor<1xf32>) -> tensor<5xf32> {
  %padding = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.pad %x, %padding, %fill : (tensor<*xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// -----
func.func @unranked_out(%x: tensor<2xf32>, %fill: tensor<1xf32>) -> tensor<*xf32> {
  %padding = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.pad %x, %padding, %fill : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
// -----
func.func @neg(%x: tensor<4xf32>, %fill: tensor<1xf32>) -> tensor<?xf32> {
  %padding = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.pad %x, %padding, %fill : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
func.func @unsigned(%x0: tensor<2xui8>, %x1: tensor<3xui8>) -> tensor<5xui8> {
  %r = tosa.concat %x0, %x1 {axis = 0 : i32} : (tensor<2xui8>, tensor<3xui8>) -> tensor<5xui8>
  return %r : tensor<5xui8>
}
// -----
func.func @unranked_in(%x0: tensor<*xf32>, %x1: tensor<3xf32>) -> tensor<5xf32> {
  %r = tosa.concat %x0, %x1 {axis = 0 : i32} : (tensor<*xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// -----
func.func @unranked_in2(%x0: tensor<2xf32>, %x1: tensor<*xf32>) -> tensor<5xf32> {
  %r = tosa.concat %x0, %x1 {axis = 0 : i32} : (tensor<2xf32>, tensor<*xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// -----
func.func @mixed(%x0: tensor<?x2xf32>, %x1: tensor<3x?xf32>) -> tensor<3x?xf32> {
  %r = tosa.concat %x0, %x1 {axis = 1 : i32} : (tensor<?x2xf32>, tensor<3x?xf32>) -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}
// -----
func.func @single(%x0: tensor<2xf32>) -> tensor<?xf32> {
  %r = tosa.concat %x0 {axis = 0 : i32} : (tensor<2xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
