// pipeline: --canonicalize
// kind: unjudged
// op: affine.linearize_index
// rule: CancelLinearizeOfDelinearizePortion
// defect: affine-invented-bound
// mlir-22: makes the outermost size, 5, part of a bound on %x, which had none
// wrong: affine.delinearize_index %arg0 into (30, 2)
// right: leaves the delinearize_index without an outer bound
func.func @f(%x: index) -> index {
  %d:3 = affine.delinearize_index %x into (6, 2) : index, index, index
  %r = affine.linearize_index [%d#0, %d#1] by (5, 6) : index
  return %r : index
}
