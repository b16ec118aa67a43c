// pipeline: --canonicalize
// kind: miscompile
// op: affine.apply
// rule: SimplifyAffineOp<AffineApplyOp>
// defect: affine-inner-quotient
// mlir-22: cancels the symbol in both quotients, which gives 0 where the sum is at least the symbol
func.func @f(%s: index) -> index {
  %r = affine.apply affine_map<()[s0] -> ((s0 floordiv 2 + (s0 * 3) floordiv 4) floordiv s0)>()[%s]
  return %r : index
}
