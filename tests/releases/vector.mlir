// TOOLS: iree-opt
func.func @f(%i: index, %m: memref<8xf32>, %v: vector<4xf32>, %mask: vector<4xi1>, %vi: vector<4xindex>) {
  %0 = vector.load %m[%i] alignment = 4 nontemporal = true : memref<8xf32>, vector<4xf32>
  vector.store %v, %m[%i] alignment = 4 nontemporal = true : memref<8xf32>, vector<4xf32>
  %1 = vector.maskedload %m[%i], %mask, %v alignment = 4
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %mask, %v alignment = 4 : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %m[%i], %mask, %v alignment = 4
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %mask, %v alignment = 4 : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %m[%i] [%vi], %mask, %v alignment = 4
      : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i] [%vi], %mask, %v alignment = 4
      : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  return
}
// IN MLIR 22:
func.func @f(%i: index, %m: memref<8xf32>, %v: vector<4xf32>, %mask: vector<4xi1>, %vi: vector<4xindex>) {
  %0 = vector.load %m[%i] {alignment = 4, nontemporal = true} : memref<8xf32>, vector<4xf32>
  vector.store %v, %m[%i] {alignment = 4, nontemporal = true} : memref<8xf32>, vector<4xf32>
  %1 = vector.maskedload %m[%i], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %mask, %v {alignment = 4} : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %m[%i], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %mask, %v {alignment = 4} : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %m[%i] [%vi], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i] [%vi], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  return
}

// -----

// TOOLS: iree-opt
func.func @f(%x: f32, %v: vector<4xf32>, %v0: vector<f32>) {
  %0 = vector.extract_strided_slice %v offsets = [1], sizes = [2], strides = [1]
      : vector<4xf32> to vector<2xf32>
  %1 = vector.insert_strided_slice %0, %v offsets = [2], strides = [1] : vector<2xf32> into vector<4xf32>
  %2:2 = vector.scan <add>, %v, %v0 reduction_dim = 0, inclusive = true : vector<4xf32>, vector<f32>
  %3 = vector.multi_reduction <add>, %v, %x [0] : vector<4xf32> to f32
  %4 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}
// IN MLIR 22:
func.func @f(%x: f32, %v: vector<4xf32>, %v0: vector<f32>) {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]}
      : vector<4xf32> to vector<2xf32>
  %1 = vector.insert_strided_slice %0, %v {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
  %2:2 = vector.scan <add>, %v, %v0 {reduction_dim = 0, inclusive = true} : vector<4xf32>, vector<f32>
  %3 = vector.multi_reduction <add>, %v, %x [0] : vector<4xf32> to f32
  %4 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// TOOLS: iree-opt
// UNCHECKED: 'fastmath' of 'vector.multi_reduction' is newer than MLIR 22
// UNCHECKED: 'fastmath' of 'vector.contract' is newer than MLIR 22
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.multi_reduction <add>, %v, %x fastmath<nnan> [0] : vector<4xf32> to f32
  %1 = vector.contract {fastmath = #arith.fastmath<nsz>,
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// TOOLS: iree-opt
// UNCHECKED: 'maximumnumf' is newer than MLIR 22
func.func @f(%v: vector<4xf32>) {
  %0 = vector.reduction <maximumnumf>, %v : vector<4xf32> into f32
  return
}

// -----

// TOOLS: mlir-opt-21
func.func @f(%i: index, %x: f32, %m: memref<8xf32>, %v: vector<4xf32>, %mask: vector<4xi1>, %vi: vector<4xindex>) {
  %sign = vector.splat %x : vector<4xf32>
  %0 = vector.load %m[%i] {alignment = 4, nontemporal = true} : memref<8xf32>, vector<4xf32>
  vector.store %v, %m[%i] {alignment = 4, nontemporal = true} : memref<8xf32>, vector<4xf32>
  %1 = vector.maskedload %m[%i], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %mask, %v {alignment = 4} : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %m[%i], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %mask, %v {alignment = 4} : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %m[%i] [%vi], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i] [%vi], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  return
}
// IN MLIR 22:
func.func @f(%i: index, %x: f32, %m: memref<8xf32>, %v: vector<4xf32>, %mask: vector<4xi1>, %vi: vector<4xindex>) {
  %sign = vector.broadcast %x : f32 to vector<4xf32>
  %0 = vector.load %m[%i] {alignment = 4, nontemporal = true} : memref<8xf32>, vector<4xf32>
  vector.store %v, %m[%i] {alignment = 4, nontemporal = true} : memref<8xf32>, vector<4xf32>
  %1 = vector.maskedload %m[%i], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %mask, %v {alignment = 4} : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %m[%i], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %mask, %v {alignment = 4} : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %m[%i] [%vi], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i] [%vi], %mask, %v {alignment = 4}
      : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-21
func.func @f(%i: index, %x: f32, %v: vector<4xf32>, %v0: vector<f32>) {
  %sign = vector.splat %x : vector<4xf32>
  %0 = vector.extractelement %v[%i : index] : vector<4xf32>
  %1 = vector.extractelement %v0[] : vector<f32>
  %2 = vector.insertelement %x, %v[%i : index] : vector<4xf32>
  %3 = vector.insertelement %x, %v0[] : vector<f32>
  %4 = vector.broadcast %x : f32 to vector<4xf32>
  %5 = vector.extract %v[%i] : f32 from vector<4xf32>
  return
}
// IN MLIR 22:
func.func @f(%i: index, %x: f32, %v: vector<4xf32>, %v0: vector<f32>) {
  %sign = vector.broadcast %x : f32 to vector<4xf32>
  %0 = vector.extract %v[%i] : f32 from vector<4xf32>
  %1 = vector.extract %v0[] : f32 from vector<f32>
  %2 = vector.insert %x, %v[%i] : f32 into vector<4xf32>
  %3 = vector.insert %x, %v0[] : f32 into vector<f32>
  %4 = vector.broadcast %x : f32 to vector<4xf32>
  %5 = vector.extract %v[%i] : f32 from vector<4xf32>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-21
// UNCHECKED: 'vector.insertelement' is not in MLIR 22
// UNCHECKED: 'vector.flat_transpose' is not in MLIR 22
func.func @f(%x: f32, %n: i32, %v: vector<4xf32>) {
  %0 = vector.extractelement %v[%n : i32] : vector<4xf32>
  %1 = vector.insertelement %x, %v[%n : i32] : vector<4xf32>
  %2 = vector.matrix_multiply %v, %v {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32}
      : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %3 = vector.flat_transpose %v {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> -> vector<4xf32>
  return
}

// -----

// TOOLS: mlir-opt-19
// UNCHECKED: 'vector.reshape' is not in MLIR 22
func.func @f(%i: index, %j: index, %v: vector<4xf32>, %v2: vector<4x4xf32>) {
  %0 = vector.reshape %v2, [%i], [%i, %j], [4] : vector<4x4xf32> to vector<2x2x4xf32>
  %1 = vector.warp_execute_on_lane_0(%i)[32] args(%v : vector<4xf32>) -> (vector<4xf32>) {
^bb0(%whole: vector<128xf32>):
    vector.yield %whole : vector<128xf32>
  }
  vector.warp_execute_on_lane_0(%i)[32] {
  }
  return
}

// -----

// TOOLS: mlir-opt-19
func.func @f(%m: memref<8xf32>, %v: vector<4xf32>, %v2: vector<4x4xf32>) {
  %0 = bufferization.to_tensor %m : memref<8xf32>
  %1 = vector.shuffle %v, %v [0, 7] : vector<4xf32>, vector<4xf32>
  %2 = vector.constant_mask [3] : vector<4xi1>
  %3 = vector.multi_reduction <add>, %v2, %v [1] : vector<4x4xf32> to vector<4xf32>
  return
}
// IN MLIR 22:
func.func @f(%m: memref<8xf32>, %v: vector<4xf32>, %v2: vector<4x4xf32>) {
  %0 = bufferization.to_tensor %m : memref<8xf32> to tensor<8xf32>
  %1 = vector.shuffle %v, %v [0, 7] : vector<4xf32>, vector<4xf32>
  %2 = vector.constant_mask [3] : vector<4xi1>
  %3 = vector.multi_reduction <add>, %v2, %v [1] : vector<4x4xf32> to vector<4xf32>
  return
}
