// RUN:
func.func @f(%a: tensor<2x3xf32>, %s: f32, %d: tensor<2xf32>, %e: tensor<2xindex>) {
  %r:2 = linalg.generic {doc = "sums", library_call = "rows", extra = 1, iterator_types = ["parallel", "reduction"],
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>]}
      ins(%a, %s : tensor<2x3xf32>, f32) outs(%d, %e : tensor<2xf32>, tensor<2xindex>) attrs = {more} {
  ^bb0(%x: f32, %y: f32, %sum: f32, %at: index):
    %j = linalg.index 1 : index
    %t = arith.addf %x, %sum : f32
    linalg.yield %t, %j {tag} : f32, index
  } -> (tensor<2xf32>, tensor<2xindex>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>, %m: memref<4xi8>, %s: i8) {
  %p = linalg.map { arith.mulf {fastmath = #arith.fastmath<nnan>} } ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) {tag}
  linalg.map { arith.addi } ins(%m, %m : memref<4xi8>, memref<4xi8>) outs(%m : memref<4xi8>)
  linalg.map outs(%m : memref<4xi8>) (%old: i8) {
    linalg.yield %s : i8
  }
  linalg.map ins(%m, %m : memref<4xi8>, memref<4xi8>) outs(%m : memref<4xi8>) (%x: i8, %y: i8, %old: i8) {
    %d = arith.subi %y, %x : i8
    linalg.yield %d : i8
  }
  return
}
// -----
func.func @f(%a: tensor<4x5xf32>, %d: tensor<5xf32>, %m: memref<3xi8>, %z: memref<i8>) {
  %p = linalg.reduce { arith.maximumf } ins(%a : tensor<4x5xf32>) outs(%d : tensor<5xf32>) dimensions = [0] {tag}
  %q:2 = linalg.reduce ins(%a, %a : tensor<4x5xf32>, tensor<4x5xf32>) outs(%d, %d : tensor<5xf32>, tensor<5xf32>) dimensions = [0] (%x: f32, %y: f32, %u: f32, %v: f32) {
    linalg.yield %x, %v : f32, f32
  }
  linalg.reduce ins(%m : memref<3xi8>) outs(%z : memref<i8>) dimensions = [0] (%x: i8, %sum: i8) {
    %t = arith.addi %x, %sum : i8
    linalg.yield %t : i8
  }
  return
}
// -----
func.func @f(%a: tensor<2x3x4xi8>, %d: tensor<3x4x2xi8>, %v: memref<3xf32>, %m: memref<2x3x?xf32>) {
  %t = linalg.transpose ins(%a : tensor<2x3x4xi8>) outs(%d : tensor<3x4x2xi8>) permutation = [1, 2, 0] {tag}
  linalg.broadcast ins(%v : memref<3xf32>) outs(%m : memref<2x3x?xf32>) dimensions = [2, 0]
  return
}
// -----
func.func @f(%a: memref<2xf32>, %c: memref<2xi1>, %i: memref<2xi16>, %s: f32, %z: memref<f32>) {
  linalg.exp ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.log ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.abs ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.ceil ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.floor ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.negf ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.reciprocal ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.round ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.sqrt ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.rsqrt ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.square ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.tanh ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.erf ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.add ins(%a, %s : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.sub ins(%a, %s : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.mul ins(%a, %s : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.div ins(%a, %s : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.max ins(%a, %s : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.min ins(%a, %s : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.powf ins(%a, %s : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.add ins(%i, %i : memref<2xi16>, memref<2xi16>) outs(%i : memref<2xi16>)
  linalg.sub ins(%i, %i : memref<2xi16>, memref<2xi16>) outs(%i : memref<2xi16>)
  linalg.mul ins(%i, %i : memref<2xi16>, memref<2xi16>) outs(%i : memref<2xi16>)
  linalg.div ins(%i, %i : memref<2xi16>, memref<2xi16>) outs(%i : memref<2xi16>)
  linalg.div_unsigned ins(%i, %i : memref<2xi16>, memref<2xi16>) outs(%i : memref<2xi16>)
  linalg.max ins(%i, %i : memref<2xi16>, memref<2xi16>) outs(%i : memref<2xi16>)
  linalg.min ins(%i, %i : memref<2xi16>, memref<2xi16>) outs(%i : memref<2xi16>)
  linalg.add ins(%c, %c : memref<2xi1>, memref<2xi1>) outs(%c : memref<2xi1>)
  linalg.mul ins(%c, %c : memref<2xi1>, memref<2xi1>) outs(%c : memref<2xi1>)
  linalg.max ins(%c, %c : memref<2xi1>, memref<2xi1>) outs(%c : memref<2xi1>)
  linalg.select ins(%c, %a, %z : memref<2xi1>, memref<2xf32>, memref<f32>) outs(%a : memref<2xf32>)
  linalg.fill {tag} ins(%s : f32) outs(%z : memref<f32>)
  return
}
// -----
func.func @f(%h: memref<2xf16>, %f: memref<2xf32>, %b: memref<2xi8>, %i: memref<2xi32>, %x: memref<2xindex>, %c: memref<2xcomplex<f32>>, %z: memref<2xcomplex<f64>>) {
  linalg.copy ins(%h : memref<2xf16>) outs(%f : memref<2xf32>)
  linalg.copy ins(%f : memref<2xf32>) outs(%h : memref<2xf16>)
  linalg.copy ins(%b : memref<2xi8>) outs(%i : memref<2xi32>)
  linalg.copy ins(%i : memref<2xi32>) outs(%b : memref<2xi8>)
  linalg.copy ins(%b : memref<2xi8>) outs(%f : memref<2xf32>)
  linalg.copy ins(%f : memref<2xf32>) outs(%b : memref<2xi8>)
  linalg.copy ins(%x : memref<2xindex>) outs(%i : memref<2xi32>)
  linalg.copy ins(%c : memref<2xcomplex<f32>>) outs(%z : memref<2xcomplex<f64>>)
  linalg.copy ins(%z : memref<2xcomplex<f64>>) outs(%c : memref<2xcomplex<f32>>)
  linalg.copy ins(%h : memref<2xf16>) outs(%c : memref<2xcomplex<f32>>)
  linalg.copy ins(%b : memref<2xi8>) outs(%c : memref<2xcomplex<f32>>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%b : memref<2xi8>) outs(%i : memref<2xi32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%b : memref<2xi8>) outs(%f : memref<2xf32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%f : memref<2xf32>) outs(%b : memref<2xi8>)
  linalg.div ins(%c, %c : memref<2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%c : memref<2xcomplex<f32>>)
  return
}
// -----
func.func @f(%lo: f64, %hi: f64, %seed: i32, %d: tensor<2x2xf16>) {
  %r = linalg.fill_rng_2d ins(%lo, %hi, %seed : f64, f64, i32) outs(%d : tensor<2x2xf16>) -> tensor<2x2xf16>
  return
}
// -----
func.func @f(%a: tensor<2x3xi32>, %v: tensor<2xi32>, %c: tensor<2x3xi1>) {
  %p = linalg.elementwise kind=#linalg.elementwise_kind<select> {tag} ins(%c, %a, %a : tensor<2x3xi1>, tensor<2x3xi32>, tensor<2x3xi32>) outs(%a : tensor<2x3xi32>) -> tensor<2x3xi32>
  %q = linalg.elementwise kind=#linalg.elementwise_kind<min_unsigned> indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>] ins(%v, %a : tensor<2xi32>, tensor<2x3xi32>) outs(%a : tensor<2x3xi32>) -> tensor<2x3xi32>
  return
}
// -----
func.func @f(%v: memref<?xi8>, %m: memref<?x?xi8>, %b: memref<?x?x?xi8>, %t: memref<?x?x?x?xi8>, %u: memref<?x?x?x?x?xi8>, %s: memref<i32>, %z: i32, %o: memref<?x?xi32>) {
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%m, %m : memref<?x?xi8>, memref<?x?xi8>) outs(%o : memref<?x?xi32>)
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%m, %m : memref<?x?xi8>, memref<?x?xi8>) outs(%m : memref<?x?xi8>)
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%v, %m : memref<?xi8>, memref<?x?xi8>) outs(%m : memref<?x?xi8>)
  linalg.batch_matmul ins(%b, %b : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%b : memref<?x?x?xi8>)
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, k, m)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%b, %m : memref<?x?x?xi8>, memref<?x?xi8>) outs(%b : memref<?x?x?xi8>)
  linalg.batch_reduce_matmul ins(%b, %b : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%m : memref<?x?xi8>)
  linalg.contract indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>] ins(%m, %v : memref<?x?xi8>, memref<?xi8>) outs(%v : memref<?xi8>)
  linalg.mmt4d ins(%t, %t : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%t : memref<?x?x?x?xi8>)
  linalg.batch_mmt4d ins(%u, %u : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%u : memref<?x?x?x?x?xi8>)
  linalg.matvec ins(%m, %v : memref<?x?xi8>, memref<?xi8>) outs(%v : memref<?xi8>)
  linalg.vecmat ins(%v, %m : memref<?xi8>, memref<?x?xi8>) outs(%v : memref<?xi8>)
  linalg.batch_matvec ins(%b, %m : memref<?x?x?xi8>, memref<?x?xi8>) outs(%m : memref<?x?xi8>)
  linalg.batch_vecmat ins(%m, %b : memref<?x?xi8>, memref<?x?x?xi8>) outs(%m : memref<?x?xi8>)
  linalg.dot ins(%v, %v : memref<?xi8>, memref<?xi8>) outs(%s : memref<i32>)
  linalg.quantized_matmul ins(%m, %m, %z, %z : memref<?x?xi8>, memref<?x?xi8>, i32, i32) outs(%o : memref<?x?xi32>)
  linalg.quantized_batch_matmul ins(%b, %b, %z, %z : memref<?x?x?xi8>, memref<?x?x?xi8>, i32, i32) outs(%b : memref<?x?x?xi8>)
  return
}
// -----
func.func @f(%z: i8, %r1: memref<?xi32>, %r2: memref<?x?xi32>, %r3: memref<?x?x?xi32>, %r4: memref<?x?x?x?xi32>, %r5: memref<?x?x?x?x?xi32>, %r6: memref<?x?x?x?x?x?xi32>) {
  linalg.conv_1d ins(%r1, %r1 : memref<?xi32>, memref<?xi32>) outs(%r1 : memref<?xi32>)
  linalg.conv_2d ins(%r2, %r2 : memref<?x?xi32>, memref<?x?xi32>) outs(%r2 : memref<?x?xi32>)
  linalg.conv_3d ins(%r3, %r3 : memref<?x?x?xi32>, memref<?x?x?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r3 : memref<?x?x?xi32>, memref<?x?x?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.conv_1d_ncw_fcw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r3 : memref<?x?x?xi32>, memref<?x?x?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r4 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwc_hwcf_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r4, %z, %z : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i8, i8) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r4 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwc_fhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r4, %z, %z : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i8, i8) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nchw_fchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r4 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nchw_fchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r4, %z, %z : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i8, i8) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_ngchw_fgchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r5, %r5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_ngchw_gfchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r5, %r5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_ngchw_gfchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r5, %r5, %z, %z : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i8, i8) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_nhwgc_gfhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r5, %r5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_nhwgc_gfhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r5, %r5, %z, %z : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i8, i8) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.conv_3d_ndhwc_dhwcf {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 1, 7]> : vector<3xi64>} ins(%r5, %r5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.conv_3d_ndhwc_dhwcf_q {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 1, 7]> : vector<3xi64>} ins(%r5, %r5, %z, %z : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i8, i8) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.conv_3d_ncdhw_fcdhw {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 1, 7]> : vector<3xi64>} ins(%r5, %r5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_1d_nwc_wc {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r2 : memref<?x?x?xi32>, memref<?x?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.depthwise_conv_1d_ncw_cw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r2 : memref<?x?x?xi32>, memref<?x?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.depthwise_conv_1d_nwc_wcm {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r3 : memref<?x?x?xi32>, memref<?x?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r3 : memref<?x?x?x?xi32>, memref<?x?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r3, %z, %z : memref<?x?x?x?xi32>, memref<?x?x?xi32>, i8, i8) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nchw_chw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r3 : memref<?x?x?x?xi32>, memref<?x?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r4 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r4, %z, %z : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i8, i8) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_3d_ndhwc_dhwc {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 1, 7]> : vector<3xi64>} ins(%r5, %r4 : memref<?x?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_3d_ncdhw_cdhw {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 1, 7]> : vector<3xi64>} ins(%r5, %r4 : memref<?x?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 1, 7]> : vector<3xi64>} ins(%r5, %r5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%r6 : memref<?x?x?x?x?x?xi32>)
  linalg.pooling_nwc_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r1 : memref<?x?x?xi32>, memref<?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.pooling_nwc_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r1 : memref<?x?x?xi32>, memref<?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.pooling_nwc_min {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r1 : memref<?x?x?xi32>, memref<?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.pooling_nwc_max_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r1 : memref<?x?x?xi32>, memref<?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.pooling_nwc_min_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r1 : memref<?x?x?xi32>, memref<?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.pooling_ncw_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r1 : memref<?x?x?xi32>, memref<?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.pooling_ncw_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : vector<1xi64>} ins(%r3, %r1 : memref<?x?x?xi32>, memref<?xi32>) outs(%r3 : memref<?x?x?xi32>)
  linalg.pooling_nhwc_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.pooling_nhwc_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.pooling_nhwc_min {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.pooling_nhwc_max_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.pooling_nhwc_min_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.pooling_nchw_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.pooling_nchw_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 1]> : vector<2xi64>} ins(%r4, %r2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%r4 : memref<?x?x?x?xi32>)
  linalg.pooling_ndhwc_sum {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 1, 7]> : vector<3xi64>} ins(%r5, %r3 : memref<?x?x?x?x?xi32>, memref<?x?x?xi32>) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.pooling_ndhwc_max {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 1, 7]> : vector<3xi64>} ins(%r5, %r3 : memref<?x?x?x?x?xi32>, memref<?x?x?xi32>) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.pooling_ndhwc_min {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 1, 7]> : vector<3xi64>} ins(%r5, %r3 : memref<?x?x?x?x?xi32>, memref<?x?x?xi32>) outs(%r5 : memref<?x?x?x?x?xi32>)
  linalg.pooling_nwc_sum ins(%r3, %r1 : memref<?x?x?xi32>, memref<?xi32>) outs(%r3 : memref<?x?x?xi32>)
  return
}
// -----
func.func @f(%a: tensor<2x?xf32>, %m: memref<4xf16>) {
  %r = linalg.softmax {tag} dimension(1) ins(%a : tensor<2x?xf32>) outs(%a : tensor<2x?xf32>) -> tensor<2x?xf32>
  linalg.softmax dimension(0) ins(%m : memref<4xf16>) outs(%m : memref<4xf16>)
  return
}
// -----
func.func @f(%k: tensor<7x3x1x5xf32>, %kt: tensor<4x1x5x7xf32>, %i: tensor<3x8x?x5xf32>, %it: tensor<4x4x3x?x3x5xf32>, %o: tensor<3x6x?x5xf32>) {
  %p = linalg.winograd_filter_transform fmr(F_2_3) ins(%k : tensor<7x3x1x5xf32>) outs(%kt : tensor<4x1x5x7xf32>) -> tensor<4x1x5x7xf32>
  %q = linalg.winograd_input_transform fmr(F_2_3) ins(%i : tensor<3x8x?x5xf32>) outs(%it : tensor<4x4x3x?x3x5xf32>) -> tensor<4x4x3x?x3x5xf32>
  %r = linalg.winograd_output_transform fmr(F_2_3) ins(%it : tensor<4x4x3x?x3x5xf32>) outs(%o : tensor<3x6x?x5xf32>) -> tensor<3x6x?x5xf32>
  return
}
// -----
func.func @f(%a: tensor<7x?xi8>, %d: tensor<?x2x4x?xi8>, %e: tensor<7x?xi8>, %p: i8, %n: index) {
  %q = linalg.pack %a padding_value(%p : i8) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %n] into %d {tag} : tensor<7x?xi8> -> tensor<?x2x4x?xi8>
  %r = linalg.unpack %q outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %n] into %a : tensor<?x2x4x?xi8> -> tensor<7x?xi8>
  %s = linalg.pack %a outer_dims_perm = [] inner_dims_pos = [] inner_tiles = [] into %e : tensor<7x?xi8> -> tensor<7x?xi8>
  return
}
