// LOWER: --convert-linalg-to-loops --convert-scf-to-cf --expand-strided-metadata --lower-affine --convert-to-llvm --reconcile-unrealized-casts --canonicalize --cse
func.func @f(%m: memref<*xi32>, %i: i32) -> memref<*xi32> attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %r = memref.cast %m : memref<*xi32> to memref<?xi32>
  %x = memref.load %r[%c0] : memref<?xi32>
  %y = arith.muli %x, %i : i32
  memref.store %y, %r[%c0] : memref<?xi32>
  return %m : memref<*xi32>
}
