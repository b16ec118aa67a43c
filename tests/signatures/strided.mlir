// LOWER: --convert-linalg-to-loops --convert-scf-to-cf --expand-strided-metadata --lower-affine --convert-to-llvm --reconcile-unrealized-casts --canonicalize --cse
func.func @f(%m: memref<?x2xi32, strided<[?, ?], offset: ?>>, %row: index, %i: i32) {
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%row, %c1] : memref<?x2xi32, strided<[?, ?], offset: ?>>
  %y = arith.muli %x, %i : i32
  memref.store %y, %m[%row, %c1] : memref<?x2xi32, strided<[?, ?], offset: ?>>
  return
}
