// LOWER: --convert-linalg-to-loops --convert-scf-to-cf --expand-strided-metadata --lower-affine --convert-to-llvm --reconcile-unrealized-casts --canonicalize --cse
memref.global "private" @rows : memref<2xvector<2x2xi32>> = uninitialized
memref.global @count : memref<i32> = dense<3>
func.func @f(%v: vector<2x2xi32>, %i: i32) {
  %c1 = arith.constant 1 : index
  %rows = memref.get_global @rows : memref<2xvector<2x2xi32>>
  memref.store %v, %rows[%c1] : memref<2xvector<2x2xi32>>
  %count = memref.get_global @count : memref<i32>
  %x = memref.load %count[] : memref<i32>
  %y = arith.muli %x, %i : i32
  memref.store %y, %count[] : memref<i32>
  return
}
