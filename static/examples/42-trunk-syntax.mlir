// title: IR that LLVM trunk has printed
// about: Trunk writes many attributes as clauses, which mlir-opt 22 refuses. Crease reads them, takes MLIR 22's steps, and keeps your spelling in diffs and in what you copy.
// passes: canonicalize

func.func @middle(%v: vector<8xi32>) -> memref<2xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %wide = vector.extract_strided_slice %v offsets = [2], sizes = [4], strides = [1] : vector<8xi32> to vector<4xi32>
  %pair = vector.extract_strided_slice %wide offsets = [1], sizes = [2], strides = [1] : vector<4xi32> to vector<2xi32>
  %buffer = memref.alloc(%c2) alignment = 64 : memref<?xi32>
  vector.store %pair, %buffer[%c0] : memref<?xi32>, vector<2xi32>
  %result = memref.cast %buffer : memref<?xi32> to memref<2xi32>
  return %result : memref<2xi32>
}
