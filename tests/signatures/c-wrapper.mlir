// LOWER: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
// LOWER: --llvm-request-c-wrappers --convert-linalg-to-loops --convert-scf-to-cf --expand-strided-metadata --lower-affine --convert-to-llvm --reconcile-unrealized-casts --canonicalize --cse
func.func @f(%t: tensor<2xi32> {bufferization.writable = false}, %i: i32) -> (tensor<2xi32>, i32) {
  %c1 = arith.constant 1 : index
  %y = arith.muli %i, %i : i32
  %r = tensor.insert %y into %t[%c1] : tensor<2xi32>
  return %r, %i : tensor<2xi32>, i32
}
