// RUN: --canonicalize
// RULE: fold(vector.extract)
func.func @whole(%a: vector<2xi8>) -> vector<2xi8> {
  %r = vector.extract %a[] : vector<2xi8> from vector<2xi8>
  return %r : vector<2xi8>
}
// -----
func.func @poison(%a: vector<2xi8>, %i: index) -> (i8, i8) {
  %p = ub.poison : vector<2xi8>
  %x = vector.extract %p[%i] : i8 from vector<2xi8>
  %y = vector.extract %a[-1] : i8 from vector<2xi8>
  return %x, %y : i8, i8
}
// -----
func.func @constant_indices(%a: vector<2x3xi8>) -> i8 {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %r = vector.extract %a[%one, %three] : i8 from vector<2x3xi8>
  return %r : i8
}
// -----
func.func @literals(%i: index) -> (vector<3xi8>, i8, vector<[3]xi8>) {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %s = arith.constant dense<7> : vector<2x[3]xi8>
  %x = vector.extract %m[1] : vector<3xi8> from vector<2x3xi8>
  %y = vector.extract %m[%i, 2] : i8 from vector<2x3xi8>
  %z = vector.extract %s[%i] : vector<[3]xi8> from vector<2x[3]xi8>
  return %x, %y, %z : vector<3xi8>, i8, vector<[3]xi8>
}
// -----
func.func @late_poison_index_within_literal() -> i8 {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %i = arith.constant -1 : index
  %r = vector.extract %m[1, %i] : i8 from vector<2x3xi8>
  return %r : i8
}
// -----
func.func @chains(%a: vector<2x3xi8>, %i: index) -> (i8, i8) {
  %row = vector.extract %a[1] : vector<3xi8> from vector<2x3xi8>
  %x = vector.extract %row[2] : i8 from vector<3xi8>
  %y = vector.extract %row[%i] : i8 from vector<3xi8>
  return %x, %y : i8, i8
}
// -----
func.func @inserts_and_transposes(%a: vector<2x3xi8>, %row: vector<3xi8>) -> (vector<3xi8>, i8, i8, vector<2xi8>) {
  %b = vector.insert %row, %a[1] : vector<3xi8> into vector<2x3xi8>
  %t = vector.transpose %b, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %same = vector.extract %b[1] : vector<3xi8> from vector<2x3xi8>
  %inside = vector.extract %t[2, 1] : i8 from vector<3x2xi8>
  %beside = vector.extract %t[2, 0] : i8 from vector<3x2xi8>
  %across = vector.extract %t[2] : vector<2xi8> from vector<3x2xi8>
  return %same, %inside, %beside, %across : vector<3xi8>, i8, i8, vector<2xi8>
}
// -----
func.func @dynamic_insert(%a: vector<2x3xi8>, %s: i8, %i: index) -> (i8, i8) {
  %b = vector.insert %s, %a[%i, 1] : i8 into vector<2x3xi8>
  %x = vector.extract %b[0, 1] : i8 from vector<2x3xi8>
  %y = vector.extract %b[0, 2] : i8 from vector<2x3xi8>
  return %x, %y : i8, i8
}
// -----
func.func @through_broadcast(%a: vector<3x1xi8>, %i: index) -> i8 {
  %b = vector.broadcast %a : vector<3x1xi8> to vector<2x3x4xi8>
  %r = vector.extract %b[1, %i, 3] : i8 from vector<2x3x4xi8>
  return %r : i8
}
// -----
func.func @through_shuffle(%a: vector<2xi8>, %b: vector<3xi8>) -> (i8, i8, i8) {
  %s = vector.shuffle %a, %b [4, -1, 1] : vector<2xi8>, vector<3xi8>
  %x = vector.extract %s[0] : i8 from vector<3xi8>
  %y = vector.extract %s[1] : i8 from vector<3xi8>
  %z = vector.extract %s[2] : i8 from vector<3xi8>
  return %x, %y, %z : i8, i8, i8
}
// -----
func.func @through_shape_cast(%a: vector<2x3x2xi8>) -> vector<2xi8> {
  %c = vector.shape_cast %a : vector<2x3x2xi8> to vector<6x2xi8>
  %r = vector.extract %c[4] : vector<2xi8> from vector<6x2xi8>
  return %r : vector<2xi8>
}
// -----
func.func @through_slice(%a: vector<4x5xi8>) -> (i8, vector<3xi8>) {
  %s = vector.extract_strided_slice %a {offsets = [1, 2], sizes = [2, 3], strides = [1, 1]} : vector<4x5xi8> to vector<2x3xi8>
  %x = vector.extract %s[1, 2] : i8 from vector<2x3xi8>
  %y = vector.extract %s[1] : vector<3xi8> from vector<2x3xi8>
  return %x, %y : i8, vector<3xi8>
}
// -----
func.func @through_inserted_slices(%a: vector<2x5xi8>, %b: vector<2xi8>, %c: vector<3xi8>) -> (i8, i8) {
  %p = vector.insert_strided_slice %b, %a {offsets = [1, 3], strides = [1]} : vector<2xi8> into vector<2x5xi8>
  %q = vector.insert_strided_slice %c, %p {offsets = [1, 0], strides = [1]} : vector<3xi8> into vector<2x5xi8>
  %x = vector.extract %q[1, 4] : i8 from vector<2x5xi8>
  %y = vector.extract %q[0, 4] : i8 from vector<2x5xi8>
  return %x, %y : i8, i8
}
// -----
// RULE: ExtractOpFromBroadcast
func.func @part_of_broadcast(%a: vector<1xi8>, %i: index) -> vector<3x4xi8> {
  %b = vector.broadcast %a : vector<1xi8> to vector<2x3x4xi8>
  %r = vector.extract %b[%i] : vector<3x4xi8> from vector<2x3x4xi8>
  return %r : vector<3x4xi8>
}
// -----
// RULE: ExtractOpFromCreateMask
func.func @rows_of_mask(%n: index, %i: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %two = arith.constant 2 : index
  %m = vector.create_mask %two, %n : vector<3x4xi1>
  %x = vector.extract %m[1] : vector<4xi1> from vector<3x4xi1>
  %y = vector.extract %m[2] : vector<4xi1> from vector<3x4xi1>
  %z = vector.extract %m[%i] : vector<4xi1> from vector<3x4xi1>
  return %x, %y, %z : vector<4xi1>, vector<4xi1>, vector<4xi1>
}
// -----
// RULE: foldExtractFromShapeCastToShapeCast
func.func @all_of_shape_cast(%a: vector<2x3xi8>) -> vector<6xi8> {
  %c = vector.shape_cast %a : vector<2x3xi8> to vector<1x6xi8>
  %r = vector.extract %c[0] : vector<6xi8> from vector<1x6xi8>
  return %r : vector<6xi8>
}
// -----
// RULE: foldExtractFromFromElements
func.func @parts_of_elements(%a: i8, %b: i8, %c: i8) -> (vector<2xi8>, i8) {
  %e = vector.from_elements %a, %b, %c, %a : vector<2x2xi8>
  %x = vector.extract %e[1] : vector<2xi8> from vector<2x2xi8>
  %y = vector.extract %e[0, 1] : i8 from vector<2x2xi8>
  return %x, %y : vector<2xi8>, i8
}
// -----
func.func @unsigned_number_has_no_constant() -> ui8 {
  %m = arith.constant dense<[1, 2]> : vector<2xui8>
  %i = arith.constant 1 : index
  %r = vector.extract %m[%i] : ui8 from vector<2xui8>
  return %r : ui8
}
