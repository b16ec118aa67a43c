// LOWER: --one-shot-bufferize=bufferize-function-boundaries
// LOWER: --drop-equivalent-buffer-results
// LOWER: --convert-linalg-to-loops --convert-scf-to-cf --expand-strided-metadata --lower-affine --convert-to-llvm --reconcile-unrealized-casts --canonicalize --cse
func.func private @f(%a: tensor<3xi32>, %b: tensor<3xi32>, %i: i32) -> tensor<3xi32> {
  %c1 = arith.constant 1 : index
  %x = tensor.extract %a[%c1] : tensor<3xi32>
  %y = arith.muli %x, %i : i32
  %r = tensor.insert %y into %b[%c1] : tensor<3xi32>
  return %r : tensor<3xi32>
}
