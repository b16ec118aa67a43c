func.func @loop_index_as_symbol(%m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
    %1 = affine.load %m[symbol(%i)] : memref<?xf32>
  }
  return
}
// -----
func.func @loaded_value_as_symbol(%m: memref<?xf32>, %n: memref<index>) {
  affine.for %i = 0 to 4 {
    %j = memref.load %n[] : memref<index>
    %0 = affine.load %m[symbol(%j)] : memref<?xf32>
  }
  return
}
// -----
func.func @minimum_of_nothing(%a: index) {
  %0 = affine.min affine_map<(d0) -> ()>(%a)
  return
}
// -----
// TOOLS: mlir-opt-21 mlir-opt-22 iree-opt
func.func @lanes_of_indices(%a: vector<4xindex>) {
  %0:2 = "affine.delinearize_index"(%a) <{static_basis = array<i64: 4, 2>}> : (vector<4xindex>) -> (vector<4xindex>, vector<4xindex>)
  return
}
// -----
// TOOLS: mlir-opt-21 mlir-opt-22 iree-opt
func.func @lanes_that_differ(%a: vector<4xindex>) {
  %0:2 = "affine.delinearize_index"(%a) <{static_basis = array<i64: 4, 2>}> : (vector<4xindex>) -> (vector<4xindex>, vector<2xindex>)
  return
}
// -----
// GIVES: 7 : i32
func.func @odd_alignment() -> i32 {
  %m = memref.alloca() {alignment = 24} : memref<i32>
  %c = arith.constant 7 : i32
  memref.store %c, %m[] : memref<i32>
  %0 = memref.load %m[] : memref<i32>
  return %0 : i32
}
// -----
func.func @negative_alignment() {
  %0 = memref.alloc() {alignment = -8} : memref<2xf32>
  return
}
// -----
func.func @odd_alignment_and_no_size() {
  %0 = memref.alloc() {alignment = 24} : memref<?xf32>
  return
}
// -----
func.func @view_past_the_end(%m: memref<3xf32>) {
  %0 = memref.subview %m[0] [16] [1] : memref<3xf32> to memref<16xf32, strided<[1]>>
  return
}
// -----
func.func @view_of_the_wrong_type(%m: memref<3xf32>) {
  %0 = memref.subview %m[0] [16] [1] : memref<3xf32> to memref<15xf32, strided<[1]>>
  return
}
// -----
func.func @size_given_late(%m: memref<?xf32>, %n: index) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<?xf32> to memref<4xf32>
  return
}
// -----
func.func @size_given_otherwise(%m: memref<?xf32>, %n: index) {
  %0 = memref.reinterpret_cast %m to offset: [%n], sizes: [3], strides: [1] : memref<?xf32> to memref<4xf32>
  return
}
// -----
func.func @stride_of_unit_dimension(%m: memref<1x4xf32, strided<[8, 1]>>) {
  %0 = memref.cast %m : memref<1x4xf32, strided<[8, 1]>> to memref<1x4xf32>
  return
}
// -----
func.func @stride_of_other_dimension(%m: memref<2x4xf32, strided<[8, 1]>>) {
  %0 = memref.cast %m : memref<2x4xf32, strided<[8, 1]>> to memref<2x4xf32>
  return
}
// -----
// GIVES: dense<[1, 2]> : tensor<2xi32>
func.func @empty_slice_at_the_end() -> tensor<2xi32> {
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %e = tensor.extract_slice %t[2] [0] [1] : tensor<2xi32> to tensor<0xi32>
  %0 = tensor.insert_slice %e into %t[2] [0] [1] : tensor<0xi32> into tensor<2xi32>
  return %0 : tensor<2xi32>
}
// -----
func.func @too_few_coordinates(%t: tensor<4x5xf32>, %at: tensor<3x1xi32>) {
  %0 = tensor.gather %t[%at] gather_dims([0, 1]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x1x1xf32>
  return
}
// -----
func.func @bits_of_indices(%t: tensor<4xindex>) {
  %0 = tensor.bitcast %t : tensor<4xindex> to tensor<4xindex>
  return
}
// -----
// TOOLS: mlir-opt-20 mlir-opt-21 mlir-opt-22 iree-opt
func.func @tensor_forgets_a_size(%m: memref<4xf32>) {
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>
  return
}
// -----
// TOOLS: mlir-opt-20 mlir-opt-21 mlir-opt-22 iree-opt
func.func @tensor_of_another_size(%m: memref<4xf32>) {
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<5xf32>
  return
}
// -----
// GIVES: dense<-3.000000e+00> : tensor<2xf32>
func.func @fill_converts() -> tensor<2xf32> {
  %c = arith.constant -3 : i32
  %e = tensor.empty() : tensor<2xf32>
  %0 = linalg.fill ins(%c : i32) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// -----
func.func @fill_cannot_convert(%m: memref<4xvector<2xf32>>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%m : memref<4xvector<2xf32>>)
  return
}
// -----
// TOOLS: mlir-opt-21 mlir-opt-22 iree-opt
// GIVES: dense<[[1, 2], [9, 9]]> : tensor<2x2xi32>
func.func @spare_tile() -> tensor<2x2xi32> {
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %p = arith.constant 9 : i32
  %e = tensor.empty() : tensor<2x2xi32>
  %0 = linalg.pack %t padding_value(%p : i32) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<2xi32> -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}
// -----
// TOOLS: mlir-opt-21 mlir-opt-22 iree-opt
func.func @too_few_tiles(%t: tensor<9xf32>, %e: tensor<2x4xf32>, %p: f32) {
  %0 = linalg.pack %t padding_value(%p : f32) inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<9xf32> -> tensor<2x4xf32>
  return
}
// -----
// TOOLS: mlir-opt-19 mlir-opt-20
func.func @tile_of_open_size(%t: tensor<8xf32>, %e: tensor<2x?xf32>) {
  %0 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<8xf32> -> tensor<2x?xf32>
  return
}
// -----
func.func @load_of_one_vector(%m: memref<4xvector<2x2xf32>>, %i: index) {
  %0 = vector.load %m[%i] : memref<4xvector<2x2xf32>>, vector<2x2xf32>
  return
}
// -----
func.func @load_of_higher_rank(%m: memref<8xf32>, %i: index) {
  %0 = vector.load %m[%i] : memref<8xf32>, vector<2x2xf32>
  return
}
// -----
func.func @load_of_other_elements(%m: memref<8xf32>, %i: index) {
  %0 = vector.load %m[%i] : memref<8xf32>, vector<2x2xi32>
  return
}
// -----
func.func @odd_vector_alignment(%m: memref<8xf32>, %i: index) {
  %0 = vector.load %m[%i] {alignment = 3} : memref<8xf32>, vector<2xf32>
  return
}
// -----
func.func @scalable_expansion(%m: memref<4xf32>, %i: index, %on: vector<[4]xi1>, %v: vector<[4]xf32>) {
  %0 = vector.expandload %m[%i], %on, %v : memref<4xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
  return
}
// -----
// GIVES: dense<[1, 5]> : vector<2xi32>
func.func @element_in_a_vector() -> vector<2xi32> {
  %v = arith.constant dense<[1, 2]> : vector<2xi32>
  %x = arith.constant dense<5> : vector<i32>
  %0 = vector.insert %x, %v[1] : vector<i32> into vector<2xi32>
  return %0 : vector<2xi32>
}
// -----
func.func @broadcast_becomes_scalable(%v: vector<4xf32>) {
  %0 = vector.broadcast %v : vector<4xf32> to vector<[4]xf32>
  return
}
// -----
func.func @broadcast_of_another_size(%v: vector<3xf32>) {
  %0 = vector.broadcast %v : vector<3xf32> to vector<[4]xf32>
  return
}
// -----
func.func @cast_becomes_fixed(%v: vector<[4]xf32>) {
  %0 = vector.shape_cast %v : vector<[4]xf32> to vector<4x1xf32>
  return
}
// -----
func.func @mask_yields_another_value(%v: vector<2xf32>, %on: vector<2xi1>, %x: f32) {
  %0 = "vector.mask"(%on) ({
    %sum = vector.reduction <add>, %v : vector<2xf32> into f32
    vector.yield %x : f32
  }) : (vector<2xi1>) -> f32
  return
}
// -----
// GIVES: dense<[0, 1, 2]> : vector<3xi8>
func.func @steps_of_bytes() -> vector<3xi8> {
  %0 = vector.step : vector<3xi8>
  return %0 : vector<3xi8>
}
// -----
func.func @steps_of_bits() {
  %0 = vector.step : vector<2xi1>
  return
}
// -----
func.func @cast_to_plain_floats(%x: f32) {
  %0 = "quant.qcast"(%x) : (f32) -> f32
  return
}
