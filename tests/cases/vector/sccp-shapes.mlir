// RUN: --sccp
func.func @cast_of_transposed_splat() -> vector<6xi8> {
  %a = arith.constant dense<7> : vector<2x3xi8>
  %x = vector.transpose %a, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %y = vector.shape_cast %x : vector<3x2xi8> to vector<6xi8>
  return %y : vector<6xi8>
}
// -----
func.func private @flatten(%a: vector<2x2xi8>) -> vector<4xi8> {
  %x = vector.shape_cast %a : vector<2x2xi8> to vector<4xi8>
  return %x : vector<4xi8>
}
func.func @cast_of_constant_argument() -> vector<4xi8> {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %x = func.call @flatten(%a) : (vector<2x2xi8>) -> vector<4xi8>
  return %x : vector<4xi8>
}
