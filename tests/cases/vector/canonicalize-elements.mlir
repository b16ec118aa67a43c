// RUN: --canonicalize
// RULE: fold(vector.from_elements)
func.func @split_and_joined(%a: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>) {
  %e:2 = vector.to_elements %a : vector<2xi8>
  %x = vector.from_elements %e#0, %e#1 : vector<2xi8>
  %y = vector.from_elements %e#1, %e#0 : vector<2xi8>
  return %x, %y : vector<2xi8>, vector<2xi8>
}
// -----
func.func @constant_elements() -> (vector<2x1xf16>, vector<2xf16>) {
  %a = arith.constant 1.5 : f16
  %b = arith.constant -2.0 : f16
  %p = ub.poison : f16
  %x = vector.from_elements %a, %b : vector<2x1xf16>
  %y = vector.from_elements %a, %p : vector<2xf16>
  return %x, %y : vector<2x1xf16>, vector<2xf16>
}
// -----
// RULE: rewriteFromElementsAsBroadcast
func.func @equal_elements(%s: i8) -> vector<3xi8> {
  %r = vector.from_elements %s, %s, %s : vector<3xi8>
  return %r : vector<3xi8>
}
// -----
// RULE: FromElementsToShapeCast
func.func @elements_of_row(%a: vector<3x2xi8>) -> (vector<2x1xi8>, vector<2xi8>) {
  %p = vector.extract %a[2, 0] : i8 from vector<3x2xi8>
  %q = vector.extract %a[2, 1] : i8 from vector<3x2xi8>
  %x = vector.from_elements %p, %q : vector<2x1xi8>
  %y = vector.from_elements %q, %p : vector<2xi8>
  return %x, %y : vector<2x1xi8>, vector<2xi8>
}
// -----
// RULE: fold(vector.to_elements)
func.func @joined_and_split(%s: i8, %t: i8) -> (i8, i8) {
  %a = vector.from_elements %s, %t : vector<2xi8>
  %b = vector.broadcast %s : i8 to vector<2xi8>
  %x:2 = vector.to_elements %a : vector<2xi8>
  %y:2 = vector.to_elements %b : vector<2xi8>
  return %x#1, %y#1 : i8, i8
}
// -----
// RULE: ToElementsOfBroadcast
func.func @split_broadcast(%a: vector<2x1xi8>) -> (i8, i8, i8) {
  %b = vector.broadcast %a : vector<2x1xi8> to vector<2x2x2xi8>
  %e:8 = vector.to_elements %b : vector<2x2x2xi8>
  return %e#1, %e#2, %e#5 : i8, i8, i8
}
// -----
// RULE: StepCompareFolder
func.func @compared_step() -> (vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>) {
  %s = vector.step : vector<3xindex>
  %two = arith.constant dense<2> : vector<3xindex>
  %three = arith.constant dense<3> : vector<3xindex>
  %w = arith.cmpi ule, %s, %two : vector<3xindex>
  %x = arith.cmpi ult, %s, %two : vector<3xindex>
  %y = arith.cmpi eq, %s, %three : vector<3xindex>
  %z = arith.cmpi slt, %s, %three : vector<3xindex>
  return %w, %x, %y, %z : vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>
}
// -----
// RULE: fold(vector.shuffle)
func.func @whole_operand(%a: vector<2xi8>, %b: vector<1xi8>) -> (vector<2xi8>, vector<1xi8>) {
  %x = vector.shuffle %a, %b [0, 1] : vector<2xi8>, vector<1xi8>
  %y = vector.shuffle %a, %b [2] : vector<2xi8>, vector<1xi8>
  return %x, %y : vector<2xi8>, vector<1xi8>
}
// -----
func.func @shuffled_constants() -> (vector<3xi8>, vector<1xi8>) {
  %a = arith.constant dense<[3, 4]> : vector<2xi8>
  %p = ub.poison : vector<2xi8>
  %x = vector.shuffle %p, %a [3, 1, -1] : vector<2xi8>, vector<2xi8>
  %y = vector.shuffle %p, %p [3] : vector<2xi8>, vector<2xi8>
  return %x, %y : vector<3xi8>, vector<1xi8>
}
// -----
// RULE: ShuffleSplat
func.func @shuffled_splats(%s: i8) -> vector<3xi8> {
  %a = vector.broadcast %s : i8 to vector<2xi8>
  %r = vector.shuffle %a, %a [3, 0, 1] : vector<2xi8>, vector<2xi8>
  return %r : vector<3xi8>
}
// -----
// RULE: ShuffleInterleave
func.func @in_turn(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<4xi8> {
  %r = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  return %r : vector<4xi8>
}
// -----
// RULE: Canonicalize0DShuffleOp
func.func @one_of_rank_zero(%a: vector<i8>, %b: vector<i8>) -> vector<1xi8> {
  %r = vector.shuffle %a, %b [1] : vector<i8>, vector<i8>
  return %r : vector<1xi8>
}
