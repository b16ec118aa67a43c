// LOWER: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
// LOWER: --buffer-results-to-out-params="modify-public-functions hoist-dynamic-allocs"
// LOWER: --convert-linalg-to-loops --convert-scf-to-cf --expand-strided-metadata --lower-affine --convert-to-llvm --reconcile-unrealized-casts --canonicalize --cse
func.func @f(%t: tensor<?xi32>, %i: i32) -> (tensor<?xi32>, i32) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %e = tensor.empty(%n) : tensor<?xi32>
  %k = arith.xori %i, %i : i32
  %r = linalg.map ins(%t : tensor<?xi32>) outs(%e : tensor<?xi32>) (%x: i32, %o: i32) {
    %y = arith.muli %x, %i : i32
    linalg.yield %y : i32
  }
  return %r, %k : tensor<?xi32>, i32
}
