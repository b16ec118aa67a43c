// RUN: --mlir-print-op-generic
func.func @broadcasts(%a: f32, %b: vector<f32>, %c: vector<1x[2]xf32>) {
  %x = vector.broadcast %a : f32 to vector<f32>
  %y = vector.broadcast %b {note} : vector<f32> to vector<[3]xf32>
  %z = vector.broadcast %c : vector<1x[2]xf32> to vector<5x[4]x[2]xf32>
  return
}
// -----
func.func @shape_casts(%a: vector<[2]x6xi8>, %b: vector<1x1xindex>) {
  %x = vector.shape_cast %a : vector<[2]x6xi8> to vector<3x[4]xi8>
  %y = vector.shape_cast %b : vector<1x1xindex> to vector<index>
  return
}
// -----
func.func @transposes(%a: vector<2x[3]x5xf16>, %b: vector<f16>) {
  %x = vector.transpose %a, [2, 0, 1] : vector<2x[3]x5xf16> to vector<5x2x[3]xf16>
  %y = vector.transpose %b, [] : vector<f16> to vector<f16>
  return
}
// -----
func.func @bitcasts(%a: vector<3x[16]xi1>, %b: vector<2xindex>, %c: vector<2x!llvm.ptr>) {
  %x = vector.bitcast %a : vector<3x[16]xi1> to vector<3x[1]xbf16>
  %y = vector.bitcast %b : vector<2xindex> to vector<4xf32>
  %z = vector.bitcast %c : vector<2x!llvm.ptr> to vector<2xi64>
  return
}
// -----
func.func @slices(%a: vector<5x[4]x3xi8>, %b: vector<[4]x2xi8>) {
  %x = vector.extract_strided_slice %a {offsets = [2, 0], sizes = [3, 4], strides = [1, 1]} : vector<5x[4]x3xi8> to vector<3x[4]x3xi8>
  %y = vector.extract_strided_slice %a {offsets = [], sizes = [], strides = []} : vector<5x[4]x3xi8> to vector<5x[4]x3xi8>
  %z = vector.insert_strided_slice %b, %a {offsets = [4, 0, 1], strides = [1, 1]} : vector<[4]x2xi8> into vector<5x[4]x3xi8>
  return
}
