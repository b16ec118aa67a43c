// RUN: --canonicalize --mlir-print-local-scope
// RULE: fold(affine.delinearize_index)
func.func @f() -> (index, index, index) {
  %c4 = arith.constant 4 : index
  %index = arith.constant -7 : index
  %r:3 = affine.delinearize_index %index into (3, %c4) : index, index, index
  return %r#0, %r#1, %r#2 : index, index, index
}
// -----
func.func @f(%a: index, %n: index) -> index {
  %r = affine.delinearize_index %a into (%n) : index
  return %r : index
}
// -----
// RULE: DropUnitExtentBasis
func.func @f(%a: index, %n: index) -> (index, index, index) {
  %r:3 = affine.delinearize_index %a into (1, %n) : index, index, index
  return %r#0, %r#1, %r#2 : index, index, index
}
// -----
// RULE: CancelDelinearizeOfLinearizeDisjointExactTail
func.func @f(%a: index, %b: index, %n: index) -> (index, index, index) {
  %l = affine.linearize_index disjoint [%a, %b] by (4, %n) : index
  %r:3 = affine.delinearize_index %l into (2, 2, %n) : index, index, index
  return %r#0, %r#1, %r#2 : index, index, index
}
// -----
func.func @f(%a: index, %b: index, %n: index) -> (index, index) {
  %l = affine.linearize_index disjoint [%a, %b] by (%n) : index
  %r:2 = affine.delinearize_index %l into (%n) : index, index
  return %r#0, %r#1 : index, index
}
// -----
func.func @f(%a: index, %b: index, %n: index) -> (index, index) {
  %l = affine.linearize_index [%a, %b] by (%n) : index
  %r:2 = affine.delinearize_index %l into (%n) : index, index
  return %r#0, %r#1 : index, index
}
// -----
// RULE: SplitDelinearizeSpanningLastLinearizeArg
func.func @f(%a: index, %b: index) -> (index, index, index) {
  %l = affine.linearize_index disjoint [%a, %b] by (5, 6) : index
  %r:3 = affine.delinearize_index %l into (5, 2, 3) : index, index, index
  return %r#0, %r#1, %r#2 : index, index, index
}
// -----
// RULE: fold(affine.linearize_index)
func.func @f() -> index {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = affine.linearize_index [%c2, %c3, %c2] by (5, %c3) : index
  return %r : index
}
// -----
// RULE: CancelLinearizeOfDelinearizePortion
func.func @f(%a: index, %b: index, %n: index) -> index {
  %c:2 = affine.delinearize_index %a into (3, %n) : index, index
  %r = affine.linearize_index [%b, %c#0, %c#1] by (3, %n) : index
  return %r : index
}
// -----
func.func @f(%a: index) -> index {
  %c:3 = affine.delinearize_index %a into (2, 3, 5) : index, index, index
  %r = affine.linearize_index [%c#1, %c#2, %c#0] by (3, 5, 2) : index
  return %r : index
}
// -----
// RULE: DropLinearizeLeadingZero
func.func @f(%a: index, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %r = affine.linearize_index [%c0, %a, %b] by (2, 3, 5) : index
  return %r : index
}
// -----
// RULE: DropLinearizeUnitComponentsIfDisjointOrZero
func.func @f(%a: index, %b: index, %n: index) -> index {
  %r = affine.linearize_index disjoint [%a, %n, %b] by (2, 1, 5) : index
  return %r : index
}
