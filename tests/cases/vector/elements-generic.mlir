// RUN: --mlir-print-op-generic
func.func @extracts(%a: vector<2x[3]x4xf32>, %b: vector<f32>, %i: index) {
  %w = vector.extract %a[] : vector<2x[3]x4xf32> from vector<2x[3]x4xf32>
  %x = vector.extract %a[1] {note} : vector<[3]x4xf32> from vector<2x[3]x4xf32>
  %y = vector.extract %a[-1, %i, 3] : f32 from vector<2x[3]x4xf32>
  %z = vector.extract %b[] : f32 from vector<f32>
  return
}
// -----
func.func @unit_vector_for_scalar(%a: vector<3x1xi8>) {
  %x = vector.extract %a[2] : i8 from vector<3x1xi8>
  %y = vector.extract %a[2, 0] : vector<1xi8> from vector<3x1xi8>
  return
}
// -----
func.func @inserts(%a: vector<2x[4]xi8>, %b: vector<i8>, %row: vector<[4]xi8>, %s: i8, %i: index) {
  %x = vector.insert %row, %a[%i] {note} : vector<[4]xi8> into vector<2x[4]xi8>
  %y = vector.insert %s, %a[-1, 3] : i8 into vector<2x[4]xi8>
  %z = vector.insert %s, %b[] : i8 into vector<i8>
  return
}
// -----
func.func @elements(%a: index, %b: index) {
  %x = vector.from_elements %a : vector<index>
  %y = vector.from_elements %a, %b, %b {note} : vector<3x1xindex>
  %one = vector.to_elements %x : vector<index>
  %three:3 = vector.to_elements %y {note} : vector<3x1xindex>
  %z = vector.step : vector<[2]xindex>
  return
}
// -----
func.func @shuffles(%a: vector<2x3xf16>, %b: vector<1x3xf16>, %c: vector<f16>, %d: vector<2x[3]xf16>) {
  %w = vector.shuffle %a, %b [2, -1, 0] {note} : vector<2x3xf16>, vector<1x3xf16>
  %x = vector.shuffle %c, %c [1] : vector<f16>, vector<f16>
  %y = vector.interleave %c, %c : vector<f16> -> vector<2xf16>
  %z = vector.interleave %d, %d : vector<2x[3]xf16> -> vector<2x[6]xf16>
  %even, %odd = vector.deinterleave %z : vector<2x[6]xf16> -> vector<2x[3]xf16>
  return
}
// -----
func.func @scalable(%a: vector<[6]xi16>) {
  %n = vector.vscale
  %x = vector.scalable.extract %a[9] : vector<3xi16> from vector<[6]xi16>
  %y = vector.scalable.extract %a[2] {note} : vector<[2]xi16> from vector<[6]xi16>
  %z = vector.scalable.insert %y, %a[4] : vector<[2]xi16> into vector<[6]xi16>
  return
}
