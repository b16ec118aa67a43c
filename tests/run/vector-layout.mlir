// ARG: dense<[[1], [2]]> : vector<2x1xi32>
// GIVES: dense<[[[1, 1, 1], [2, 2, 2]], [[1, 1, 1], [2, 2, 2]]]> : vector<2x2x3xi32>
func.func @f(%a: vector<2x1xi32>) -> vector<2x2x3xi32> {
  %x = vector.broadcast %a : vector<2x1xi32> to vector<2x2x3xi32>
  return %x : vector<2x2x3xi32>
}
// -----
// ARG: 7
// GIVES: dense<7> : vector<2x3xi32>
func.func @f(%a: i32) -> vector<2x3xi32> {
  %x = vector.broadcast %a : i32 to vector<2x3xi32>
  return %x : vector<2x3xi32>
}
// -----
// ARG: dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
// GIVES: dense<[[1, 2], [3, 4], [5, 6]]> : vector<3x2xi32>
func.func @f(%a: vector<2x3xi32>) -> vector<3x2xi32> {
  %x = vector.shape_cast %a : vector<2x3xi32> to vector<3x2xi32>
  return %x : vector<3x2xi32>
}
// -----
// ARG: dense<[[[1, 2, 3], [4, 5, 6]]]> : vector<1x2x3xi32>
// GIVES: dense<[[[1, 4]], [[2, 5]], [[3, 6]]]> : vector<3x1x2xi32>
func.func @f(%a: vector<1x2x3xi32>) -> vector<3x1x2xi32> {
  %x = vector.transpose %a, [2, 0, 1] : vector<1x2x3xi32> to vector<3x1x2xi32>
  return %x : vector<3x1x2xi32>
}
// -----
// ARG: dense<[1, 2, 3, 4]> : vector<4xi8>
// GIVES: dense<[513, 1027]> : vector<2xi16>
func.func @f(%a: vector<4xi8>) -> vector<2xi16> {
  %x = vector.bitcast %a : vector<4xi8> to vector<2xi16>
  return %x : vector<2xi16>
}
// -----
// ARG: dense<1.0> : vector<1xf32>
// GIVES: dense<[0, 16256]> : vector<2xi16>
func.func @f(%a: vector<1xf32>) -> vector<2xi16> {
  %x = vector.bitcast %a : vector<1xf32> to vector<2xi16>
  return %x : vector<2xi16>
}
// -----
// ARG: dense<6> : vector<1xi4>
// GIVES: dense<[false, true, true, false]> : vector<4xi1>
func.func @f(%a: vector<1xi4>) -> vector<4xi1> {
  %x = vector.bitcast %a : vector<1xi4> to vector<4xi1>
  return %x : vector<4xi1>
}
// -----
// ARG: dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : vector<3x3xi32>
// GIVES: dense<[[5, 6, 3], [8, 9, 6], [7, 8, 9]]> : vector<3x3xi32>
func.func @f(%a: vector<3x3xi32>) -> vector<3x3xi32> {
  %x = vector.extract_strided_slice %a {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<3x3xi32> to vector<2x2xi32>
  %y = vector.insert_strided_slice %x, %a {offsets = [0, 0], strides = [1, 1]} : vector<2x2xi32> into vector<3x3xi32>
  return %y : vector<3x3xi32>
}
// -----
// ARG: dense<[8, 9]> : vector<2xi32>
// ARG: dense<0> : vector<2x3xi32>
// GIVES: dense<[[0, 0, 0], [0, 8, 9]]> : vector<2x3xi32>
func.func @f(%a: vector<2xi32>, %b: vector<2x3xi32>) -> vector<2x3xi32> {
  %x = vector.insert_strided_slice %a, %b {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  return %x : vector<2x3xi32>
}
// -----
// Poison spoils only the elements that take some of its bits.
// ARG: dense<[1, 2, 3]> : vector<3xi8>
// GIVES: dense<513> : vector<1xi16>
func.func @f(%a: vector<3xi8>) -> vector<1xi16> {
  %p = ub.poison : vector<4xi8>
  %x = vector.insert_strided_slice %a, %p {offsets = [0], strides = [1]} : vector<3xi8> into vector<4xi8>
  %y = vector.bitcast %x : vector<4xi8> to vector<2xi16>
  %z = vector.extract_strided_slice %y {offsets = [0], sizes = [1], strides = [1]} : vector<2xi16> to vector<1xi16>
  return %z : vector<1xi16>
}
