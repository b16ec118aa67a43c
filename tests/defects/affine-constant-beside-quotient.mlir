// pipeline: --canonicalize
// kind: miscompile
// op: affine.apply
// rule: SimplifyAffineOp<AffineApplyOp>
// defect: affine-wrapped-constant
// mlir-22: multiplies the constant beside the quotient by 15, and lets it wrap around
func.func @f(%x: index) -> index {
  %rest = affine.apply affine_map<()[s0] -> ((s0 + 9223372036854775807) mod 4 + s0 * 8)>()[%x]
  %r = affine.apply affine_map<(d0) -> (d0 * 15)>(%rest)
  return %r : index
}
