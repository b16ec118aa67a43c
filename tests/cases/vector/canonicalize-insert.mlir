// RUN: --canonicalize
// RULE: fold(vector.insert)
func.func @whole(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<2xi8> {
  %r = vector.insert %b, %a[] : vector<2xi8> into vector<2xi8>
  return %r : vector<2xi8>
}
// -----
func.func @poison_index(%a: vector<2xi8>, %s: i8) -> vector<2xi8> {
  %i = arith.constant -1 : index
  %r = vector.insert %s, %a[%i] : i8 into vector<2xi8>
  return %r : vector<2xi8>
}
// -----
func.func @overwritten(%a: vector<3xi8>, %s: i8, %t: i8, %i: index) -> vector<3xi8> {
  %x = vector.insert %s, %a[%i] : i8 into vector<3xi8>
  %r = vector.insert %t, %x[%i] : i8 into vector<3xi8>
  return %r : vector<3xi8>
}
// -----
func.func @literals() -> vector<2x3xi8> {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %row = arith.constant dense<9> : vector<3xi8>
  %s = llvm.mlir.constant(-7 : i64) : i8
  %x = vector.insert %row, %m[1] : vector<3xi8> into vector<2x3xi8>
  %r = vector.insert %s, %x[0, 1] : i8 into vector<2x3xi8>
  return %r : vector<2x3xi8>
}
// -----
func.func @large_literal_used_twice() -> (vector<257xi8>, vector<257xi8>) {
  %m = arith.constant dense<0> : vector<257xi8>
  %s = arith.constant 1 : i8
  %r = vector.insert %s, %m[0] : i8 into vector<257xi8>
  return %r, %r : vector<257xi8>, vector<257xi8>
}
// -----
// RULE: InsertToBroadcast
func.func @only_row(%a: vector<1x3xi8>, %row: vector<3xi8>, %i: index) -> vector<1x3xi8> {
  %r = vector.insert %row, %a[%i] : vector<3xi8> into vector<1x3xi8>
  return %r : vector<1x3xi8>
}
// -----
// RULE: InsertSplatToSplat
func.func @splats(%s: i8) -> vector<2x3xi8> {
  %row = vector.broadcast %s : i8 to vector<3xi8>
  %a = vector.broadcast %s : i8 to vector<2x3xi8>
  %r = vector.insert %row, %a[1] : vector<3xi8> into vector<2x3xi8>
  return %r : vector<2x3xi8>
}
// -----
// RULE: InsertChainFullyInitialized
func.func @complete_chain(%a: vector<2x2xi8>, %row: vector<2xi8>, %s: i8, %t: i8) -> vector<2x2xi8> {
  %w = vector.insert %row, %a[0] : vector<2xi8> into vector<2x2xi8>
  %x = vector.insert %s, %w[1, 1] : i8 into vector<2x2xi8>
  %y = vector.insert %t, %x[0, 1] : i8 into vector<2x2xi8>
  %r = vector.insert %t, %y[1, 0] : i8 into vector<2x2xi8>
  return %r : vector<2x2xi8>
}
// -----
func.func @chain_with_other_use(%a: vector<2xi8>, %s: i8, %t: i8) -> (vector<2xi8>, vector<2xi8>) {
  %x = vector.insert %s, %a[0] : i8 into vector<2xi8>
  %r = vector.insert %t, %x[1] : i8 into vector<2xi8>
  return %x, %r : vector<2xi8>, vector<2xi8>
}
// -----
func.func @long_row_spills_past_literal() -> vector<2x2xi8> {
  %m = arith.constant dense<0> : vector<2x2xi8>
  %row = arith.constant dense<[1, 2, 3]> : vector<3xi8>
  %r = vector.insert %row, %m[1] : vector<3xi8> into vector<2x2xi8>
  return %r : vector<2x2xi8>
}
