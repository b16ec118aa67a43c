// RUN:
func.func @broadcast_element(%a: vector<2xi8>) {
  %x = vector.broadcast %a : vector<2xi8> to vector<3x2xi16>
  return
}
// -----
func.func @broadcast_rank(%a: vector<1x2xi8>) {
  %x = vector.broadcast %a : vector<1x2xi8> to vector<2xi8>
  return
}
// -----
func.func @broadcast_size(%a: vector<2xi8>) {
  %x = vector.broadcast %a : vector<2xi8> to vector<4xi8>
  return
}
// -----
func.func @broadcast_scalable_unit(%a: vector<[1]xi8>) {
  %x = vector.broadcast %a : vector<[1]xi8> to vector<[4]xi8>
  return
}
// -----
func.func @broadcast_to_scalable(%a: vector<2xi8>) {
  %x = vector.broadcast %a : vector<2xi8> to vector<[2]xi8>
  return
}
// -----
func.func @broadcast_from_scalable(%a: vector<[1]xi8>) {
  %x = vector.broadcast %a : vector<[1]xi8> to vector<1xi8>
  return
}
// -----
func.func @cast_element(%a: vector<2xi8>) {
  %x = vector.shape_cast %a : vector<2xi8> to vector<2xi16>
  return
}
// -----
func.func @cast_count(%a: vector<2x3xi8>) {
  %x = vector.shape_cast %a : vector<2x3xi8> to vector<5xi8>
  return
}
// -----
func.func @cast_scalable(%a: vector<[2]x[3]xi8>) {
  %x = vector.shape_cast %a : vector<[2]x[3]xi8> to vector<[6]xi8>
  return
}
// -----
func.func @bitcast_rank(%a: vector<2xi8>) {
  %x = vector.bitcast %a : vector<2xi8> to vector<1x2xi8>
  return
}
// -----
func.func @bitcast_outer(%a: vector<2x2xi8>) {
  %x = vector.bitcast %a : vector<2x2xi8> to vector<1x2xi16>
  return
}
// -----
func.func @bitcast_bits(%a: vector<3xi8>) {
  %x = vector.bitcast %a : vector<3xi8> to vector<1xi16>
  return
}
// -----
func.func @bitcast_rank_zero(%a: vector<i8>) {
  %x = vector.bitcast %a : vector<i8> to vector<i16>
  return
}
// -----
func.func @broadcast_tensor(%a: tensor<2xi8>) {
  %x = vector.broadcast %a : tensor<2xi8> to vector<2xi8>
  return
}
// -----
func.func @transpose_element(%a: vector<2x3xi8>) {
  %x = vector.transpose %a, [1, 0] : vector<2x3xi8> to vector<3x2xi16>
  return
}
// -----
func.func @transpose_rank(%a: vector<2x3xi8>) {
  %x = vector.transpose %a, [1, 0] : vector<2x3xi8> to vector<6xi8>
  return
}
// -----
func.func @transpose_length(%a: vector<2x3xi8>) {
  %x = vector.transpose %a, [0] : vector<2x3xi8> to vector<2x3xi8>
  return
}
// -----
func.func @transpose_range(%a: vector<2x3xi8>) {
  %x = vector.transpose %a, [2, 0] : vector<2x3xi8> to vector<3x2xi8>
  return
}
// -----
func.func @transpose_repeat(%a: vector<2x3xi8>) {
  %x = vector.transpose %a, [0, 0] : vector<2x3xi8> to vector<2x2xi8>
  return
}
// -----
func.func @transpose_shape(%a: vector<2x3xi8>) {
  %x = vector.transpose %a, [1, 0] : vector<2x3xi8> to vector<2x3xi8>
  return
}
// -----
func.func @extract_lengths(%a: vector<3x[4]xi8>) {
  %x = vector.extract_strided_slice %a {offsets = [0], sizes = [1, 1], strides = [1]} : vector<3x[4]xi8> to vector<1x1xi8>
  return
}
// -----
func.func @extract_rank(%a: vector<3x[4]xi8>) {
  %x = vector.extract_strided_slice %a {offsets = [0, 0, 0], sizes = [1, 1, 1], strides = [1, 1, 1]} : vector<3x[4]xi8> to vector<1x1xi8>
  return
}
// -----
func.func @extract_negative_offset(%a: vector<3x[4]xi8>) {
  %x = vector.extract_strided_slice %a {offsets = [-1], sizes = [1], strides = [1]} : vector<3x[4]xi8> to vector<1x[4]xi8>
  return
}
// -----
func.func @extract_empty(%a: vector<3x[4]xi8>) {
  %x = vector.extract_strided_slice %a {offsets = [0], sizes = [0], strides = [1]} : vector<3x[4]xi8> to vector<1x[4]xi8>
  return
}
// -----
func.func @extract_past_end(%a: vector<3x[4]xi8>) {
  %x = vector.extract_strided_slice %a {offsets = [2], sizes = [2], strides = [1]} : vector<3x[4]xi8> to vector<2x[4]xi8>
  return
}
// -----
func.func @extract_huge_offset(%a: vector<3x[4]xi8>) {
  %x = vector.extract_strided_slice %a {offsets = [9223372036854775807], sizes = [2], strides = [1]} : vector<3x[4]xi8> to vector<2x[4]xi8>
  return
}
// -----
func.func @extract_stride(%a: vector<3x[4]xi8>) {
  %x = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [2]} : vector<3x[4]xi8> to vector<2x[4]xi8>
  return
}
// -----
func.func @extract_result(%a: vector<3x[4]xi8>) {
  %x = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [1]} : vector<3x[4]xi8> to vector<2x4xi8>
  return
}
// -----
func.func @extract_part_of_scalable(%a: vector<3x[4]xi8>) {
  %x = vector.extract_strided_slice %a {offsets = [0, 0], sizes = [2, 2], strides = [1, 1]} : vector<3x[4]xi8> to vector<2x[2]xi8>
  return
}
// -----
func.func @extract_offset_type(%a: vector<3xi8>) {
  %x = vector.extract_strided_slice %a {offsets = [0 : i32], sizes = [1], strides = [1]} : vector<3xi8> to vector<1xi8>
  return
}
// -----
func.func @insert_element(%a: vector<2xi16>, %b: vector<4xi8>) {
  %x = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<2xi16> into vector<4xi8>
  return
}
// -----
func.func @insert_offsets(%a: vector<2xi8>, %b: vector<3x4xi8>) {
  %x = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<2xi8> into vector<3x4xi8>
  return
}
// -----
func.func @insert_strides(%a: vector<2xi8>, %b: vector<3x4xi8>) {
  %x = vector.insert_strided_slice %a, %b {offsets = [0, 0], strides = [1, 1]} : vector<2xi8> into vector<3x4xi8>
  return
}
// -----
func.func @insert_rank(%a: vector<1x2xi8>, %b: vector<4xi8>) {
  %x = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1, 1]} : vector<1x2xi8> into vector<4xi8>
  return
}
// -----
func.func @insert_leading_offset(%a: vector<2xi8>, %b: vector<3x4xi8>) {
  %x = vector.insert_strided_slice %a, %b {offsets = [3, 0], strides = [1]} : vector<2xi8> into vector<3x4xi8>
  return
}
// -----
func.func @insert_past_end(%a: vector<2xi8>, %b: vector<3x4xi8>) {
  %x = vector.insert_strided_slice %a, %b {offsets = [0, 3], strides = [1]} : vector<2xi8> into vector<3x4xi8>
  return
}
// -----
func.func @insert_stride(%a: vector<2xi8>, %b: vector<4xi8>) {
  %x = vector.insert_strided_slice %a, %b {offsets = [0], strides = [2]} : vector<2xi8> into vector<4xi8>
  return
}
// -----
func.func @insert_fixed_into_scalable(%a: vector<2xi8>, %b: vector<[4]xi8>) {
  %x = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<2xi8> into vector<[4]xi8>
  return
}
// -----
func.func @insert_part_of_scalable(%a: vector<[2]xi8>, %b: vector<[4]xi8>) {
  %x = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<[2]xi8> into vector<[4]xi8>
  return
}
