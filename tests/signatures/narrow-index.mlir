// LOWER: --convert-func-to-llvm=index-bitwidth=32
// LOWER: --convert-arith-to-llvm=index-bitwidth=32 --finalize-memref-to-llvm=index-bitwidth=32 --reconcile-unrealized-casts --canonicalize
func.func @f(%m: memref<?xi32>, %at: index) -> (index, i32) {
  %x = memref.load %m[%at] : memref<?xi32>
  %y = arith.muli %at, %at : index
  return %y, %x : index, i32
}
