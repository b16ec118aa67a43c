// RUN: --canonicalize --mlir-print-local-scope
// Sums that mlir-opt takes for remainders, and some that it does not.
func.func @f(%a: index, %q: index) -> index {
  %t = affine.apply affine_map<(a)[q] -> (a floordiv q * q - 1)>(%a)[%q]
  %r = affine.apply affine_map<(a, t)[q] -> (a + t)>(%a, %t)[%q]
  return %r : index
}
// -----
func.func @f(%a: index, %q: index) -> index {
  %t = affine.apply affine_map<(a)[q] -> (a floordiv q * q - 2)>(%a)[%q]
  %r = affine.apply affine_map<(a, t)[q] -> (a + t)>(%a, %t)[%q]
  return %r : index
}
// -----
func.func @f(%a: index, %q: index) -> index {
  %t = affine.apply affine_map<(a)[q] -> (a floordiv 4 * 4 - 1)>(%a)[%q]
  %r = affine.apply affine_map<(a, t)[q] -> ((a + t) floordiv 2)>(%a, %t)[%q]
  return %r : index
}
// -----
func.func @f(%a: index, %q: index) -> index {
  %t = affine.apply affine_map<(a)[q] -> ((a * 2) floordiv q * q - 1)>(%a)[%q]
  %r = affine.apply affine_map<(a, t)[q] -> ((a * 2 + t) floordiv 2)>(%a, %t)[%q]
  return %r : index
}
// -----
func.func @f(%a: index, %q: index) -> index {
  %t = affine.apply affine_map<(a)[q] -> ((a * 2) floordiv q * q - 1)>(%a)[%q]
  %r = affine.apply affine_map<(a, t)[q] -> ((a * 2 + t) mod 2)>(%a, %t)[%q]
  return %r : index
}
// -----
func.func @f(%a: index, %q: index) -> index {
  %t = affine.apply affine_map<(a)[q] -> ((a floordiv q * q) floordiv -1)>(%a)[%q]
  %r = affine.apply affine_map<(a, t)[q] -> (a + t)>(%a, %t)[%q]
  return %r : index
}
// -----
func.func @f(%a: index, %q: index) -> index {
  %t = affine.apply affine_map<(a)[q] -> ((a floordiv q * q) ceildiv -1)>(%a)[%q]
  %r = affine.apply affine_map<(a, t)[q] -> (a + t)>(%a, %t)[%q]
  return %r : index
}
// -----
func.func @f(%a: index, %q: index) -> index {
  %t = affine.apply affine_map<(a)[q] -> (a)>(%a)[%q]
  %r = affine.apply affine_map<(a, t)[q] -> (a + 2 + (a floordiv 4 * 4 - 1))>(%a, %t)[%q]
  return %r : index
}
// -----
func.func @f(%a: index, %q: index) -> index {
  %minus = arith.constant -1 : index
  %r = affine.min affine_map<(a)[q, m] -> (a + (a floordiv q * q + m), 5)>(%a)[%q, %minus]
  return %r : index
}
// -----
func.func private @use(index)
func.func @f(%a: index) {
  affine.if affine_set<(a) : (a + (a floordiv 4 * 4 - 1) >= 2)>(%a) {
    func.call @use(%a) : (index) -> ()
  }
  return
}
