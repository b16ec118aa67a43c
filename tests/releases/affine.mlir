// TOOLS: iree-opt
func.func @f(%i: index, %m: memref<8xf32>, %far: memref<8xf32, 1>, %tag: memref<1xi32>) {
  %0 = affine.load %m[0] {alignment = 4} : memref<8xf32>
  affine.store %0, %m[1] {alignment = 4} : memref<8xf32>
  %1 = affine.vector_load %m[0] {alignment = 16} : memref<8xf32>, vector<4xf32>
  affine.vector_store %1, %m[4] {alignment = 16} : memref<8xf32>, vector<4xf32>
  affine.dma_start %m[0], %far[0], %tag[0], %i : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %i : memref<1xi32>
  %2 = memref.alloc() alignment = 8 : memref<f32>
  return
}
// IN MLIR 22:
func.func @f(%i: index, %m: memref<8xf32>, %far: memref<8xf32, 1>, %tag: memref<1xi32>) {
  %0 = affine.load %m[0] {alignment = 4} : memref<8xf32>
  affine.store %0, %m[1] {alignment = 4} : memref<8xf32>
  %1 = affine.vector_load %m[0] {alignment = 16} : memref<8xf32>, vector<4xf32>
  affine.vector_store %1, %m[4] {alignment = 16} : memref<8xf32>, vector<4xf32>
  affine.dma_start %m[0], %far[0], %tag[0], %i : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %i : memref<1xi32>
  %2 = memref.alloc() {alignment = 8} : memref<f32>
  return
}

// -----

// TOOLS: iree-opt
// UNCHECKED: affine.linearize_index
func.func @f(%i: index, %vi: vector<4xindex>) {
  %0:2 = affine.delinearize_index %vi into (2, %i) : vector<4xindex>, vector<4xindex>
  %1 = affine.linearize_index disjoint [%0#0, %0#1] by (2, %i) : vector<4xindex>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-21
func.func @f(%x: f32, %n: i32) {
  %sign = vector.splat %x : vector<4xf32>
  %0:2 = affine.parallel (%k) = (0) to (4) reduce ("maximumf", "muli") -> (f32, i32) {
    affine.yield %x, %n : f32, i32
  }
  return
}
// IN MLIR 22:
func.func @f(%x: f32, %n: i32) {
  %sign = vector.broadcast %x : f32 to vector<4xf32>
  %0:2 = affine.parallel (%k) = (0) to (4) reduce ("maximumf", "muli") -> (f32, i32) {
    affine.yield %x, %n : f32, i32
  }
  return
}

// -----

// TOOLS: mlir-opt-19
func.func @f(%i: index, %j: index, %m: memref<8xf32>) {
  %0 = bufferization.to_tensor %m : memref<8xf32>
  %1:2 = affine.delinearize_index %i into (%i, %j) : index, index
  affine.if affine_set<(d0) : (d0 >= 0)>(%i) {
  }
  return
}
// IN MLIR 22:
func.func @f(%i: index, %j: index, %m: memref<8xf32>) {
  %0 = bufferization.to_tensor %m : memref<8xf32> to tensor<8xf32>
  %1:2 = affine.delinearize_index %i into (%i, %j) : index, index
  affine.if affine_set<(d0) : (d0 >= 0)>(%i) {
  }
  return
}
