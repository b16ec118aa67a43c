// TOOLS: iree-opt
func.func @aligned() -> memref<4xf32> {
  %0 = memref.alloc() alignment = 64 {tag} : memref<4xf32>
  return %0 : memref<4xf32>
}
// IN MLIR 22:
func.func @aligned() -> memref<4xf32> {
  %0 = memref.alloc() {alignment = 64, tag} : memref<4xf32>
  return %0 : memref<4xf32>
}
