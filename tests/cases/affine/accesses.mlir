// RUN: --canonicalize --mlir-print-local-scope
// RULE: fold(affine.load)
memref.global constant @table : memref<2x2xi8> = dense<[[1, 2], [3, 4]]>
func.func @f() -> i8 {
  %t = memref.get_global @table : memref<2x2xi8>
  %r = affine.load %t[1, 0] : memref<2x2xi8>
  return %r : i8
}
// -----
memref.global constant @table : memref<2x2xi8> = dense<9>
func.func @f(%a: index, %b: index) -> i8 {
  %t = memref.get_global @table : memref<2x2xi8>
  %r = affine.load %t[%a, %b] : memref<2x2xi8>
  return %r : i8
}
// -----
func.func @f(%m: memref<64xf32>) -> f32 {
  %d = memref.cast %m : memref<64xf32> to memref<?xf32>
  %r = affine.load %d[3] : memref<?xf32>
  return %r : f32
}
// -----
// RULE: fold(affine.store)
func.func @f(%x: f32, %m: memref<64xf32>) {
  %d = memref.cast %m : memref<64xf32> to memref<?xf32>
  affine.store %x, %d[3] : memref<?xf32>
  return
}
// -----
// RULE: fold(affine.prefetch)
func.func @f(%m: memref<64xf32>) {
  %d = memref.cast %m : memref<64xf32> to memref<?xf32>
  affine.prefetch %d[3], read, locality<1>, data : memref<?xf32>
  return
}
// -----
// RULE: fold(affine.dma_start)
func.func @f(%n: index, %m: memref<64xf32>, %tag: memref<1xi32>) {
  %d = memref.cast %m : memref<64xf32> to memref<?xf32>
  affine.dma_start %d[0], %m[32], %tag[0], %n : memref<?xf32>, memref<64xf32>, memref<1xi32>
  return
}
// -----
// RULE: fold(affine.dma_wait)
func.func @f(%n: index, %tag: memref<1xi32>) {
  %d = memref.cast %tag : memref<1xi32> to memref<?xi32>
  affine.dma_wait %d[0], %n : memref<?xi32>
  return
}
// -----
// RULE: SimplifyAffineOp<AffineLoadOp>
func.func @f(%a: index, %m: memref<64xf32>) -> f32 {
  %next = affine.apply affine_map<(i) -> (i + 1)>(%a)
  %r = affine.load %m[%next * 2] : memref<64xf32>
  return %r : f32
}
// -----
// RULE: SimplifyAffineOp<AffineStoreOp>
func.func @f(%a: index, %x: f32, %m: memref<64xf32>) {
  %next = affine.apply affine_map<(i) -> (i + 1)>(%a)
  affine.store %x, %m[%next - %a] {forgotten} : memref<64xf32>
  return
}
// -----
// RULE: SimplifyAffineOp<AffineVectorLoadOp>
func.func @f(%a: index, %m: memref<64xf32>) -> vector<4xf32> {
  %next = affine.apply affine_map<(i) -> (i + 1)>(%a)
  %r = affine.vector_load %m[%next] : memref<64xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// -----
// RULE: SimplifyAffineOp<AffineVectorStoreOp>
func.func @f(%a: index, %v: vector<4xf32>, %m: memref<64xf32>) {
  %next = affine.apply affine_map<(i) -> (i + 1)>(%a)
  affine.vector_store %v, %m[%next] : memref<64xf32>, vector<4xf32>
  return
}
// -----
// RULE: SimplifyAffineOp<AffinePrefetchOp>
func.func @f(%a: index, %m: memref<64xf32>) {
  %next = affine.apply affine_map<(i) -> (i + 1)>(%a)
  affine.prefetch %m[%next], write, locality<3>, data : memref<64xf32>
  return
}
