// RUN:
func.func @extract_element_type(%a: vector<3xi8>) {
  %x = vector.extract %a[0] : i16 from vector<3xi8>
  return
}
// -----
func.func @extract_result_shape(%a: vector<3x[2]xi8>) {
  %x = vector.extract %a[0] : vector<2xi8> from vector<3x[2]xi8>
  return
}
// -----
func.func @extract_rank_zero_result(%a: vector<3xi8>) {
  %x = vector.extract %a[0] : vector<i8> from vector<3xi8>
  return
}
// -----
func.func @extract_long_position(%a: vector<3xi8>) {
  %x = vector.extract %a[0, 0] : i8 from vector<3xi8>
  return
}
// -----
func.func @extract_past_scalable_size(%a: vector<[3]xi8>) {
  %x = vector.extract %a[3] : i8 from vector<[3]xi8>
  return
}
// -----
func.func @extract_negative(%a: vector<3xi8>) {
  %x = vector.extract %a[-2] : i8 from vector<3xi8>
  return
}
// -----
func.func @extract_surplus_operand(%a: vector<3xi8>, %i: index) {
  %x = "vector.extract"(%a, %i) <{static_position = array<i64: 0>}> : (vector<3xi8>, index) -> i8
  return
}
// -----
func.func @insert_element_type(%a: vector<3xi8>, %s: i16) {
  %x = vector.insert %s, %a[0] : i16 into vector<3xi8>
  return
}
// -----
func.func @insert_rank_zero_value(%a: vector<3xi8>, %s: vector<i8>) {
  %x = vector.insert %s, %a[0] : vector<i8> into vector<3xi8>
  return
}
// -----
func.func @insert_short_position(%a: vector<3x1xi8>, %s: i8) {
  %x = vector.insert %s, %a[0] : i8 into vector<3x1xi8>
  return
}
// -----
func.func @insert_vector_for_scalar(%a: vector<3xi8>, %s: vector<1xi8>) {
  %x = vector.insert %s, %a[0] : vector<1xi8> into vector<3xi8>
  return
}
// -----
func.func @insert_out_of_bounds(%a: vector<3xi8>, %s: i8) {
  %x = vector.insert %s, %a[3] : i8 into vector<3xi8>
  return
}
// -----
func.func @too_few_elements(%s: i8) {
  %x = vector.from_elements %s, %s : vector<3xi8>
  return
}
// -----
func.func @scalable_from_elements(%s: i8) {
  %x = vector.from_elements %s : vector<[1]xi8>
  return
}
// -----
func.func @too_many_results(%a: vector<2xi8>) {
  %x:3 = "vector.to_elements"(%a) : (vector<2xi8>) -> (i8, i8, i8)
  return
}
// -----
func.func @result_of_other_type(%a: vector<2xi8>) {
  %x:2 = "vector.to_elements"(%a) : (vector<2xi8>) -> (i8, i16)
  return
}
// -----
func.func @step_of_integers() {
  %x = vector.step : vector<2xi64>
  return
}
// -----
func.func @step_of_rank_two() {
  %x = vector.step : vector<2x2xindex>
  return
}
// -----
func.func @empty_mask(%a: vector<2xi8>) {
  %x = vector.shuffle %a, %a [] : vector<2xi8>, vector<2xi8>
  return
}
// -----
func.func @mask_out_of_bounds(%a: vector<2xi8>) {
  %x = vector.shuffle %a, %a [4] : vector<2xi8>, vector<2xi8>
  return
}
// -----
func.func @shuffle_ranks(%a: vector<2xi8>, %b: vector<i8>) {
  %x = vector.shuffle %a, %b [0] : vector<2xi8>, vector<i8>
  return
}
// -----
func.func @shuffle_trailing_sizes(%a: vector<2x2xi8>, %b: vector<2x3xi8>) {
  %x = vector.shuffle %a, %b [0] : vector<2x2xi8>, vector<2x3xi8>
  return
}
// -----
func.func @shuffle_element_types(%a: vector<2xi8>, %b: vector<2xi16>) {
  %x = vector.shuffle %a, %b [0] : vector<2xi8>, vector<2xi16>
  return
}
// -----
func.func @scalable_shuffle(%a: vector<[2]xi8>) {
  %x = vector.shuffle %a, %a [0] : vector<[2]xi8>, vector<[2]xi8>
  return
}
// -----
func.func @shuffle_result(%a: vector<2xi8>) {
  %x = "vector.shuffle"(%a, %a) <{mask = array<i64: 0>}> : (vector<2xi8>, vector<2xi8>) -> vector<2xi8>
  return
}
// -----
func.func @interleave_result(%a: vector<[2]xi8>) {
  %x = vector.interleave %a, %a : vector<[2]xi8> -> vector<4xi8>
  return
}
// -----
func.func @deinterleave_odd(%a: vector<3xi8>) {
  %x, %y = vector.deinterleave %a : vector<3xi8> -> vector<1xi8>
  return
}
// -----
func.func @deinterleave_result(%a: vector<4x4xi8>) {
  %x, %y = vector.deinterleave %a : vector<4x4xi8> -> vector<2x4xi8>
  return
}
// -----
func.func @fixed_source(%a: vector<4xi8>) {
  %x = vector.scalable.extract %a[0] : vector<2xi8> from vector<4xi8>
  return
}
// -----
func.func @unaligned_part(%a: vector<[4]xi8>, %b: vector<2xi8>) {
  %x = vector.scalable.insert %b, %a[3] : vector<2xi8> into vector<[4]xi8>
  return
}
// -----
func.func @part_of_other_elements(%a: vector<[4]xi8>) {
  %x = vector.scalable.extract %a[0] : vector<2xi16> from vector<[4]xi8>
  return
}
// -----
func.func @f(%v: vector<4xi8>) -> vector<3xi8> {
  %even, %odd = vector.deinterleave %v : vector<4xi8> -> vector<3xi8>
  return %odd : vector<3xi8>
}
