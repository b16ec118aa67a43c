// RUN: --canonicalize --mlir-print-local-scope
// RULE: fold(affine.apply)
func.func @f() -> index {
  %c7 = arith.constant 7 : index
  %r = affine.apply affine_map<(i) -> (-i floordiv 2 + i mod 4)>(%c7)
  return %r : index
}
// -----
func.func @f() -> index {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %r = affine.apply affine_map<(i)[s] -> (i ceildiv s)>(%c7)[%c0]
  return %r : index
}
// -----
func.func @f(%a: index, %n: index) -> index {
  %r = affine.apply affine_map<(i)[s] -> (s)>(%a)[%n]
  return %r : index
}
// -----
// RULE: SimplifyAffineOp<AffineApplyOp>
func.func @f(%a: index, %b: index) -> index {
  %next = affine.apply affine_map<(i) -> (i + 1)>(%a)
  %c4 = arith.constant 4 : index
  %r = affine.apply affine_map<(i, unused)[s] -> (i * s - 4)>(%next, %b)[%c4]
  return %r : index
}
// -----
func.func @f(%a: index, %b: index) -> index {
  %c:3 = affine.delinearize_index %a into (3, 5) : index, index, index
  %r = affine.apply affine_map<(i, j, k, l) -> (k + l + i * 15 + j * 5)>(%c#0, %c#1, %c#2, %b)
  return %r : index
}
// -----
func.func @f(%x: f32, %m: memref<64xf32>) {
  affine.for %i = 0 to 64 step 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %m[(%i + %j) floordiv 8 + (%i + %j) mod 8] : memref<64xf32>
      affine.store %x, %m[%i mod 4 + %j floordiv 8 + (%j + 1) ceildiv 8 + %j mod 9] : memref<64xf32>
    }
  }
  return
}
// -----
// RULE: fold(affine.min)
func.func @f() -> index {
  %c5 = arith.constant 5 : index
  %r = affine.min affine_map<(i) -> (i * 2, 8)>(%c5)
  return %r : index
}
// -----
func.func @f(%a: index) -> index {
  %c5 = arith.constant 5 : index
  %c0 = arith.constant 0 : index
  %r = affine.min affine_map<(i, j)[s] -> (i + 1, j, i mod s)>(%c5, %a)[%c0]
  return %r : index
}
// -----
// RULE: CanonicalizeSingleResultAffineMinMaxOp<AffineMinOp>
func.func @f(%n: index) -> index {
  %r = affine.min affine_map<()[s] -> (s + 3)>()[%n]
  return %r : index
}
// -----
// RULE: DeduplicateAffineMinMaxExpressions<AffineMinOp>
func.func @f(%n: index) -> index {
  %r = affine.min affine_map<()[s] -> (8, s, 8)>()[%n]
  return %r : index
}
// -----
// RULE: MergeAffineMinMaxOp<AffineMinOp>
func.func @f(%a: index, %b: index) -> index {
  %inner = affine.min affine_map<()[s] -> (16, s)>()[%a]
  %r = affine.min affine_map<()[s, t] -> (t + 1, s)>()[%inner, %b]
  return %r : index
}
// -----
// RULE: SimplifyAffineOp<AffineMinOp>
func.func @f(%a: index) -> index {
  %next = affine.apply affine_map<(i) -> (i + 1)>(%a)
  %r = affine.min affine_map<(i) -> (8, i - 1)>(%next)
  return %r : index
}
// -----
// RULE: CanonicalizeAffineMinMaxOpExprAndTermOrder<AffineMinOp>
func.func @f(%a: index, %b: index) -> index {
  %r = affine.min affine_map<()[s, t] -> (s, t, 4)>()[%a, %b]
  return %r : index
}
// -----
// RULE: fold(affine.max)
func.func @f() -> index {
  %c5 = arith.constant 5 : index
  %r = affine.max affine_map<(i) -> (i * 2, 8)>(%c5)
  return %r : index
}
// -----
func.func @f(%a: index) -> index {
  %c5 = arith.constant 5 : index
  %c0 = arith.constant 0 : index
  %r = affine.max affine_map<(i, j)[s] -> (i + 1, j, i mod s)>(%c5, %a)[%c0]
  return %r : index
}
// -----
// RULE: CanonicalizeSingleResultAffineMinMaxOp<AffineMaxOp>
func.func @f(%n: index) -> index {
  %r = affine.max affine_map<()[s] -> (s + 3)>()[%n]
  return %r : index
}
// -----
// RULE: DeduplicateAffineMinMaxExpressions<AffineMaxOp>
func.func @f(%n: index) -> index {
  %r = affine.max affine_map<()[s] -> (8, s, 8)>()[%n]
  return %r : index
}
// -----
// RULE: MergeAffineMinMaxOp<AffineMaxOp>
func.func @f(%a: index, %b: index) -> index {
  %inner = affine.max affine_map<()[s] -> (16, s)>()[%a]
  %r = affine.max affine_map<()[s, t] -> (t + 1, s)>()[%inner, %b]
  return %r : index
}
// -----
// RULE: SimplifyAffineOp<AffineMaxOp>
func.func @f(%a: index) -> index {
  %next = affine.apply affine_map<(i) -> (i + 1)>(%a)
  %r = affine.max affine_map<(i) -> (8, i - 1)>(%next)
  return %r : index
}
// -----
// RULE: CanonicalizeAffineMinMaxOpExprAndTermOrder<AffineMaxOp>
func.func @f(%a: index, %b: index) -> index {
  %r = affine.max affine_map<()[s, t] -> (s, t, 4)>()[%a, %b]
  return %r : index
}
