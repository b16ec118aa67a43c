// pipeline: --canonicalize
// kind: unjudged
// op: shape.assuming
// rule: AssumingWithTrue
// defect: shape-failed-witness
// mlir-22: inlines the body, though the witness is known to fail
// wrong: return %arg0
// right: keeps the body behind the witness
func.func @f(%x: f32) -> f32 {
  %never = shape.const_witness false
  %r = shape.assuming %never -> (f32) {
    shape.assuming_yield %x : f32
  }
  return %r : f32
}
