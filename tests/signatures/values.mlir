// LOWER: --convert-func-to-llvm
// LOWER: --convert-vector-to-llvm --convert-linalg-to-loops --convert-scf-to-cf --expand-strided-metadata --lower-affine --convert-to-llvm --reconcile-unrealized-casts --canonicalize --cse
func.func @f(%v: vector<2x3xi32>, %z: vector<i32>, %c: complex<f32>, %u: ui8, %q: f8E4M3FN)
    -> (vector<2x3xi32>, vector<i32>, complex<f32>, ui8, f8E4M3FN) {
  %y = arith.muli %v, %v : vector<2x3xi32>
  return %y, %z, %c, %u, %q : vector<2x3xi32>, vector<i32>, complex<f32>, ui8, f8E4M3FN
}
