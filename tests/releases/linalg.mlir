// TOOLS: iree-opt
func.func @f(%t: tensor<8xf32>, %a: tensor<2x3xf32>, %at: tensor<3x2xf32>) {
  %0 = linalg.elementwise <add>
      ins(%t, %t : tensor<8xf32>, tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.elementwise <exp>
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>] {kept}
      ins(%at : tensor<3x2xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// IN MLIR 22:
func.func @f(%t: tensor<8xf32>, %a: tensor<2x3xf32>, %at: tensor<3x2xf32>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<add>
      ins(%t, %t : tensor<8xf32>, tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<exp>
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>] {kept}
      ins(%at : tensor<3x2xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

// A commit of trunk that has clauses, and still the linalg of MLIR 22.
// TOOLS: iree-opt-3.12
func.func @f(%t: tensor<8xf32>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.add ins(%t, %t : tensor<8xf32>, tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %2 = memref.alloc() alignment = 8 : memref<f32>
  return
}
// IN MLIR 22:
func.func @f(%t: tensor<8xf32>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.add ins(%t, %t : tensor<8xf32>, tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %2 = memref.alloc() {alignment = 8} : memref<f32>
  return
}

// -----

// TOOLS: iree-opt
// UNCHECKED: 'log1p' is newer than MLIR 22
func.func @f(%t: tensor<8xf32>) {
  %0 = linalg.elementwise <log1p> ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

// TOOLS: iree-opt
func.func @f(%t: tensor<8xf32>, %c: tensor<2x4xf32>) {
  %0 = linalg.unpack %c inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  return
}

// -----

// TOOLS: iree-opt
// UNCHECKED: this kind of 'linalg.pack' is not in MLIR 22
func.func @f(%m: memref<8xf32>, %tiles: memref<2x4xf32>) {
  linalg.pack %m inner_dims_pos = [0] inner_tiles = [4] into %tiles : memref<8xf32> -> memref<2x4xf32>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-21
func.func @f(%x: f32, %m: memref<8xf32>, %t: tensor<8xf32>) {
  %0 = linalg.map ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) (%in: f32) {
    %sum = arith.addf %in, %x : f32
    linalg.yield %sum : f32
  }
  %1 = linalg.map { arith.mulf } ins(%t, %0 : tensor<8xf32>, tensor<8xf32>) outs(%t : tensor<8xf32>)
  linalg.map outs(%m : memref<8xf32>) () {
    linalg.yield %x : f32
  }
  return
}
// IN MLIR 22:
func.func @f(%x: f32, %m: memref<8xf32>, %t: tensor<8xf32>) {
  %0 = linalg.map ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) (%in: f32, %init: f32) {
    %sum = arith.addf %in, %x : f32
    linalg.yield %sum : f32
  }
  %1 = linalg.map { arith.mulf } ins(%t, %0 : tensor<8xf32>, tensor<8xf32>) outs(%t : tensor<8xf32>)
  linalg.map outs(%m : memref<8xf32>) (%init: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-20 mlir-opt-21
func.func @f(
    %a: tensor<2x3xf32>, %at: tensor<3x2xf32>, %b: tensor<3x4xf32>,
    %bt: tensor<4x3xf32>, %c: tensor<2x4xf32>) {
  %0 = linalg.matmul_transpose_a
      ins(%at, %b : tensor<3x2xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = linalg.matmul_transpose_b
      ins(%a, %bt : tensor<2x3xf32>, tensor<4x3xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  %2 = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}
// IN MLIR 22:
func.func @f(
    %a: tensor<2x3xf32>, %at: tensor<3x2xf32>, %b: tensor<3x4xf32>,
    %bt: tensor<4x3xf32>, %c: tensor<2x4xf32>) {
  %0 = linalg.matmul indexing_maps = [
      affine_map<(m, n, k) -> (k, m)>,
      affine_map<(m, n, k) -> (k, n)>,
      affine_map<(m, n, k) -> (m, n)>]
      ins(%at, %b : tensor<3x2xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = linalg.matmul indexing_maps = [
      affine_map<(m, n, k) -> (m, k)>,
      affine_map<(m, n, k) -> (n, k)>,
      affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %bt : tensor<2x3xf32>, tensor<4x3xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  %2 = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

// TOOLS: mlir-opt-20 mlir-opt-21
func.func @f(
    %c: tensor<2x4xf32>, %as: tensor<5x2x3xf32>, %ats: tensor<5x3x2xf32>,
    %bs: tensor<5x3x4xf32>, %bts: tensor<5x4x3xf32>, %cs: tensor<5x2x4xf32>) {
  %0 = linalg.batch_matmul_transpose_a
      ins(%ats, %bs : tensor<5x3x2xf32>, tensor<5x3x4xf32>) outs(%cs : tensor<5x2x4xf32>) -> tensor<5x2x4xf32>
  %1 = linalg.batch_matmul_transpose_b
      ins(%as, %bts : tensor<5x2x3xf32>, tensor<5x4x3xf32>) outs(%cs : tensor<5x2x4xf32>) -> tensor<5x2x4xf32>
  %2 = linalg.batch_matmul
      ins(%as, %bs : tensor<5x2x3xf32>, tensor<5x3x4xf32>) outs(%cs : tensor<5x2x4xf32>) -> tensor<5x2x4xf32>
  %3 = linalg.batch_reduce_matmul
      ins(%as, %bs : tensor<5x2x3xf32>, tensor<5x3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}
// IN MLIR 22:
func.func @f(
    %c: tensor<2x4xf32>, %as: tensor<5x2x3xf32>, %ats: tensor<5x3x2xf32>,
    %bs: tensor<5x3x4xf32>, %bts: tensor<5x4x3xf32>, %cs: tensor<5x2x4xf32>) {
  %0 = linalg.batch_matmul indexing_maps = [
      affine_map<(b, m, n, k) -> (b, k, m)>,
      affine_map<(b, m, n, k) -> (b, k, n)>,
      affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%ats, %bs : tensor<5x3x2xf32>, tensor<5x3x4xf32>) outs(%cs : tensor<5x2x4xf32>) -> tensor<5x2x4xf32>
  %1 = linalg.batch_matmul indexing_maps = [
      affine_map<(b, m, n, k) -> (b, m, k)>,
      affine_map<(b, m, n, k) -> (b, n, k)>,
      affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%as, %bts : tensor<5x2x3xf32>, tensor<5x4x3xf32>) outs(%cs : tensor<5x2x4xf32>) -> tensor<5x2x4xf32>
  %2 = linalg.batch_matmul
      ins(%as, %bs : tensor<5x2x3xf32>, tensor<5x3x4xf32>) outs(%cs : tensor<5x2x4xf32>) -> tensor<5x2x4xf32>
  %3 = linalg.batch_reduce_matmul
      ins(%as, %bs : tensor<5x2x3xf32>, tensor<5x3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-20
func.func @f(%x: f32, %t: tensor<8xf32>, %c: tensor<2x4xf32>) {
  %0 = tensor.pack %t padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %c
      : tensor<8xf32> -> tensor<2x4xf32>
  %1 = tensor.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  return
}
// IN MLIR 22:
func.func @f(%x: f32, %t: tensor<8xf32>, %c: tensor<2x4xf32>) {
  %0 = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %c
      : tensor<8xf32> -> tensor<2x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  return
}

// -----

// TOOLS: mlir-opt-19 mlir-opt-20
func.func @f(%x: f32, %t: tensor<8xf32>) {
  %0 = linalg.elemwise_unary {fun = #linalg.unary_fn<abs>}
      ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>}
      ins(%t, %x : tensor<8xf32>, f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return
}
// IN MLIR 22:
func.func @f(%x: f32, %t: tensor<8xf32>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<abs>
      ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<mul>
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>]
      ins(%t, %x : tensor<8xf32>, f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

// TOOLS: mlir-opt-20
// UNCHECKED: 'linalg.elemwise_binary' is not in MLIR 22
func.func @f(%x: f32, %t: tensor<8xf32>, %ints: tensor<8xi32>) {
  %0 = linalg.elemwise_unary ins(%ints : tensor<8xi32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.elemwise_binary {fun = #linalg.binary_fn<max_unsigned>, cast = #linalg.type_fn<cast_unsigned>}
      ins(%ints, %x : tensor<8xi32>, f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

// TOOLS: mlir-opt-20
func.func @f(
    %filter: tensor<2x3x3x5xf32>, %filters: tensor<6x6x5x2xf32>, %image: tensor<2x6x6x5xf32>,
    %tiles: tensor<6x6x1x1x2x5xf32>, %output: tensor<2x4x4x5xf32>) {
  %0 = linalg.winograd_filter_transform m(4) r(3)
      ins(%filter : tensor<2x3x3x5xf32>) outs(%filters : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  %1 = linalg.winograd_input_transform m(4) r(3)
      ins(%image : tensor<2x6x6x5xf32>) outs(%tiles : tensor<6x6x1x1x2x5xf32>) -> tensor<6x6x1x1x2x5xf32>
  %2 = linalg.winograd_output_transform m(4) r(3)
      ins(%1 : tensor<6x6x1x1x2x5xf32>) outs(%output : tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32>
  return
}
// IN MLIR 22:
func.func @f(
    %filter: tensor<2x3x3x5xf32>, %filters: tensor<6x6x5x2xf32>, %image: tensor<2x6x6x5xf32>,
    %tiles: tensor<6x6x1x1x2x5xf32>, %output: tensor<2x4x4x5xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3)
      ins(%filter : tensor<2x3x3x5xf32>) outs(%filters : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3)
      ins(%image : tensor<2x6x6x5xf32>) outs(%tiles : tensor<6x6x1x1x2x5xf32>) -> tensor<6x6x1x1x2x5xf32>
  %2 = linalg.winograd_output_transform fmr(F_4_3)
      ins(%1 : tensor<6x6x1x1x2x5xf32>) outs(%output : tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32>
  return
}
