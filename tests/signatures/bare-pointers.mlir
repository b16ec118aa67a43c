// LOWER: --convert-func-to-llvm=use-bare-ptr-memref-call-conv
// LOWER: --convert-linalg-to-loops --convert-scf-to-cf --expand-strided-metadata --lower-affine --convert-to-llvm --reconcile-unrealized-casts --canonicalize --cse
func.func @f(%m: memref<2x3xi32>, %i: i32) -> (memref<2x3xi32>, i32) {
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c1, %c1] : memref<2x3xi32>
  %y = arith.muli %x, %i : i32
  memref.store %y, %m[%c1, %c1] : memref<2x3xi32>
  return %m, %x : memref<2x3xi32>, i32
}
