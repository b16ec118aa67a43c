// RUN: --canonicalize
// The fold that all structured ops share, on each of them.
// RULE: fold(linalg.abs)
func.func @abs(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.abs ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.add)
func.func @add(%known: memref<1xf32>, %b: memref<?xf32>, %c: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.add ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.batch_matmul)
func.func @batch_matmul(%known: memref<1x1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.batch_matmul ins(%a, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.batch_matvec)
func.func @batch_matvec(%known: memref<1x1x1xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.batch_matvec ins(%a, %b : memref<?x?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.batch_mmt4d)
func.func @batch_mmt4d(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.batch_mmt4d ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.batch_reduce_matmul)
func.func @batch_reduce_matmul(%known: memref<1x1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.batch_reduce_matmul ins(%a, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.batch_vecmat)
func.func @batch_vecmat(%known: memref<1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?xf32>) {
  %a = memref.cast %known : memref<1x1xf32> to memref<?x?xf32>
  linalg.batch_vecmat ins(%a, %b : memref<?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.ceil)
func.func @ceil(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.ceil ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.contract)
func.func @contract(%known: memref<1xf32>, %b: memref<?xf32>, %c: memref<f32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>] ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<f32>)
  return
}
// -----
// RULE: fold(linalg.conv_1d)
func.func @conv_1d(%known: memref<1xf32>, %b: memref<?xf32>, %c: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.conv_1d ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_1d_ncw_fcw)
func.func @conv_1d_ncw_fcw(%known: memref<1x1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.conv_1d_ncw_fcw ins(%a, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_1d_nwc_wcf)
func.func @conv_1d_nwc_wcf(%known: memref<1x1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.conv_1d_nwc_wcf ins(%a, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d)
func.func @conv_2d(%known: memref<1x1xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  %a = memref.cast %known : memref<1x1xf32> to memref<?x?xf32>
  linalg.conv_2d ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d_nchw_fchw)
func.func @conv_2d_nchw_fchw(%known: memref<1x1x1x1xf32>, %b: memref<?x?x?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.conv_2d_nchw_fchw ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d_nchw_fchw_q)
func.func @conv_2d_nchw_fchw_q(%known: memref<1x1x1x1xi32>, %b: memref<?x?x?x?xi32>, %c: memref<?x?x?x?xi32>, %z: i32) {
  %a = memref.cast %known : memref<1x1x1x1xi32> to memref<?x?x?x?xi32>
  linalg.conv_2d_nchw_fchw_q ins(%a, %b, %z, %z : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%c : memref<?x?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d_ngchw_fgchw)
func.func @conv_2d_ngchw_fgchw(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.conv_2d_ngchw_fgchw ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d_ngchw_gfchw)
func.func @conv_2d_ngchw_gfchw(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.conv_2d_ngchw_gfchw ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d_ngchw_gfchw_q)
func.func @conv_2d_ngchw_gfchw_q(%known: memref<1x1x1x1x1xi32>, %b: memref<?x?x?x?x?xi32>, %c: memref<?x?x?x?x?xi32>, %z: i32) {
  %a = memref.cast %known : memref<1x1x1x1x1xi32> to memref<?x?x?x?x?xi32>
  linalg.conv_2d_ngchw_gfchw_q ins(%a, %b, %z, %z : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i32, i32) outs(%c : memref<?x?x?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d_nhwc_fhwc)
func.func @conv_2d_nhwc_fhwc(%known: memref<1x1x1x1xf32>, %b: memref<?x?x?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.conv_2d_nhwc_fhwc ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d_nhwc_fhwc_q)
func.func @conv_2d_nhwc_fhwc_q(%known: memref<1x1x1x1xi32>, %b: memref<?x?x?x?xi32>, %c: memref<?x?x?x?xi32>, %z: i32) {
  %a = memref.cast %known : memref<1x1x1x1xi32> to memref<?x?x?x?xi32>
  linalg.conv_2d_nhwc_fhwc_q ins(%a, %b, %z, %z : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%c : memref<?x?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d_nhwc_hwcf)
func.func @conv_2d_nhwc_hwcf(%known: memref<1x1x1x1xf32>, %b: memref<?x?x?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.conv_2d_nhwc_hwcf ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d_nhwc_hwcf_q)
func.func @conv_2d_nhwc_hwcf_q(%known: memref<1x1x1x1xi32>, %b: memref<?x?x?x?xi32>, %c: memref<?x?x?x?xi32>, %z: i32) {
  %a = memref.cast %known : memref<1x1x1x1xi32> to memref<?x?x?x?xi32>
  linalg.conv_2d_nhwc_hwcf_q ins(%a, %b, %z, %z : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%c : memref<?x?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d_nhwgc_gfhwc)
func.func @conv_2d_nhwgc_gfhwc(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.conv_2d_nhwgc_gfhwc ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_2d_nhwgc_gfhwc_q)
func.func @conv_2d_nhwgc_gfhwc_q(%known: memref<1x1x1x1x1xi32>, %b: memref<?x?x?x?x?xi32>, %c: memref<?x?x?x?x?xi32>, %z: i32) {
  %a = memref.cast %known : memref<1x1x1x1x1xi32> to memref<?x?x?x?x?xi32>
  linalg.conv_2d_nhwgc_gfhwc_q ins(%a, %b, %z, %z : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i32, i32) outs(%c : memref<?x?x?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.conv_3d)
func.func @conv_3d(%known: memref<1x1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.conv_3d ins(%a, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_3d_ncdhw_fcdhw)
func.func @conv_3d_ncdhw_fcdhw(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.conv_3d_ncdhw_fcdhw ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_3d_ndhwc_dhwcf)
func.func @conv_3d_ndhwc_dhwcf(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.conv_3d_ndhwc_dhwcf ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.conv_3d_ndhwc_dhwcf_q)
func.func @conv_3d_ndhwc_dhwcf_q(%known: memref<1x1x1x1x1xi32>, %b: memref<?x?x?x?x?xi32>, %c: memref<?x?x?x?x?xi32>, %z: i32) {
  %a = memref.cast %known : memref<1x1x1x1x1xi32> to memref<?x?x?x?x?xi32>
  linalg.conv_3d_ndhwc_dhwcf_q ins(%a, %b, %z, %z : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i32, i32) outs(%c : memref<?x?x?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.copy)
func.func @copy(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.copy ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.depthwise_conv_1d_ncw_cw)
func.func @depthwise_conv_1d_ncw_cw(%known: memref<1x1x1xf32>, %b: memref<?x?xf32>, %c: memref<?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.depthwise_conv_1d_ncw_cw ins(%a, %b : memref<?x?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.depthwise_conv_1d_nwc_wc)
func.func @depthwise_conv_1d_nwc_wc(%known: memref<1x1x1xf32>, %b: memref<?x?xf32>, %c: memref<?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.depthwise_conv_1d_nwc_wc ins(%a, %b : memref<?x?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.depthwise_conv_1d_nwc_wcm)
func.func @depthwise_conv_1d_nwc_wcm(%known: memref<1x1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.depthwise_conv_1d_nwc_wcm ins(%a, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.depthwise_conv_2d_nchw_chw)
func.func @depthwise_conv_2d_nchw_chw(%known: memref<1x1x1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.depthwise_conv_2d_nchw_chw ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.depthwise_conv_2d_nhwc_hwc)
func.func @depthwise_conv_2d_nhwc_hwc(%known: memref<1x1x1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.depthwise_conv_2d_nhwc_hwc ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.depthwise_conv_2d_nhwc_hwc_q)
func.func @depthwise_conv_2d_nhwc_hwc_q(%known: memref<1x1x1x1xi32>, %b: memref<?x?x?xi32>, %c: memref<?x?x?x?xi32>, %z: i32) {
  %a = memref.cast %known : memref<1x1x1x1xi32> to memref<?x?x?x?xi32>
  linalg.depthwise_conv_2d_nhwc_hwc_q ins(%a, %b, %z, %z : memref<?x?x?x?xi32>, memref<?x?x?xi32>, i32, i32) outs(%c : memref<?x?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.depthwise_conv_2d_nhwc_hwcm)
func.func @depthwise_conv_2d_nhwc_hwcm(%known: memref<1x1x1x1xf32>, %b: memref<?x?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.depthwise_conv_2d_nhwc_hwcm ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.depthwise_conv_2d_nhwc_hwcm_q)
func.func @depthwise_conv_2d_nhwc_hwcm_q(%known: memref<1x1x1x1xi32>, %b: memref<?x?x?x?xi32>, %c: memref<?x?x?x?x?xi32>, %z: i32) {
  %a = memref.cast %known : memref<1x1x1x1xi32> to memref<?x?x?x?xi32>
  linalg.depthwise_conv_2d_nhwc_hwcm_q ins(%a, %b, %z, %z : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%c : memref<?x?x?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.depthwise_conv_3d_ncdhw_cdhw)
func.func @depthwise_conv_3d_ncdhw_cdhw(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.depthwise_conv_3d_ncdhw_cdhw ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.depthwise_conv_3d_ndhwc_dhwc)
func.func @depthwise_conv_3d_ndhwc_dhwc(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.depthwise_conv_3d_ndhwc_dhwc ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.depthwise_conv_3d_ndhwc_dhwcm)
func.func @depthwise_conv_3d_ndhwc_dhwcm(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?x?x?xf32>, %c: memref<?x?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.depthwise_conv_3d_ndhwc_dhwcm ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%c : memref<?x?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.div)
func.func @div(%known: memref<1xf32>, %b: memref<?xf32>, %c: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.div ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.div_unsigned)
func.func @div_unsigned(%known: memref<1xi32>, %b: memref<?xi32>, %c: memref<?xi32>) {
  %a = memref.cast %known : memref<1xi32> to memref<?xi32>
  linalg.div_unsigned ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%c : memref<?xi32>)
  return
}
// -----
// RULE: fold(linalg.dot)
func.func @dot(%known: memref<1xf32>, %b: memref<?xf32>, %c: memref<f32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.dot ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<f32>)
  return
}
// -----
// RULE: fold(linalg.elementwise)
func.func @elementwise(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.erf)
func.func @erf(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.erf ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.exp)
func.func @exp(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.exp ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.fill_rng_2d)
func.func @fill_rng_2d(%known: memref<1x1xf32>, %x: f64, %z: i32) {
  %a = memref.cast %known : memref<1x1xf32> to memref<?x?xf32>
  linalg.fill_rng_2d ins(%x, %x, %z : f64, f64, i32) outs(%a : memref<?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.floor)
func.func @floor(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.floor ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.generic)
func.func @generic(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<?xf32>) outs(%b : memref<?xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// RULE: fold(linalg.log)
func.func @log(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.log ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.matmul)
func.func @matmul(%known: memref<1x1xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  %a = memref.cast %known : memref<1x1xf32> to memref<?x?xf32>
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.matvec)
func.func @matvec(%known: memref<1x1xf32>, %b: memref<?xf32>, %c: memref<?xf32>) {
  %a = memref.cast %known : memref<1x1xf32> to memref<?x?xf32>
  linalg.matvec ins(%a, %b : memref<?x?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.max)
func.func @max(%known: memref<1xf32>, %b: memref<?xf32>, %c: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.max ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.min)
func.func @min(%known: memref<1xf32>, %b: memref<?xf32>, %c: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.min ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.mmt4d)
func.func @mmt4d(%known: memref<1x1x1x1xf32>, %b: memref<?x?x?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.mmt4d ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.mul)
func.func @mul(%known: memref<1xf32>, %b: memref<?xf32>, %c: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.mul ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.negf)
func.func @negf(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.negf ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nchw_max)
func.func @pooling_nchw_max(%known: memref<1x1x1x1xf32>, %b: memref<?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.pooling_nchw_max ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nchw_sum)
func.func @pooling_nchw_sum(%known: memref<1x1x1x1xf32>, %b: memref<?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.pooling_nchw_sum ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_ncw_max)
func.func @pooling_ncw_max(%known: memref<1x1x1xf32>, %b: memref<?xf32>, %c: memref<?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.pooling_ncw_max ins(%a, %b : memref<?x?x?xf32>, memref<?xf32>) outs(%c : memref<?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_ncw_sum)
func.func @pooling_ncw_sum(%known: memref<1x1x1xf32>, %b: memref<?xf32>, %c: memref<?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.pooling_ncw_sum ins(%a, %b : memref<?x?x?xf32>, memref<?xf32>) outs(%c : memref<?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_ndhwc_max)
func.func @pooling_ndhwc_max(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.pooling_ndhwc_max ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_ndhwc_min)
func.func @pooling_ndhwc_min(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.pooling_ndhwc_min ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_ndhwc_sum)
func.func @pooling_ndhwc_sum(%known: memref<1x1x1x1x1xf32>, %b: memref<?x?x?xf32>, %c: memref<?x?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1x1xf32> to memref<?x?x?x?x?xf32>
  linalg.pooling_ndhwc_sum ins(%a, %b : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%c : memref<?x?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nhwc_max)
func.func @pooling_nhwc_max(%known: memref<1x1x1x1xf32>, %b: memref<?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.pooling_nhwc_max ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nhwc_max_unsigned)
func.func @pooling_nhwc_max_unsigned(%known: memref<1x1x1x1xi32>, %b: memref<?x?xi32>, %c: memref<?x?x?x?xi32>) {
  %a = memref.cast %known : memref<1x1x1x1xi32> to memref<?x?x?x?xi32>
  linalg.pooling_nhwc_max_unsigned ins(%a, %b : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%c : memref<?x?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nhwc_min)
func.func @pooling_nhwc_min(%known: memref<1x1x1x1xf32>, %b: memref<?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.pooling_nhwc_min ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nhwc_min_unsigned)
func.func @pooling_nhwc_min_unsigned(%known: memref<1x1x1x1xi32>, %b: memref<?x?xi32>, %c: memref<?x?x?x?xi32>) {
  %a = memref.cast %known : memref<1x1x1x1xi32> to memref<?x?x?x?xi32>
  linalg.pooling_nhwc_min_unsigned ins(%a, %b : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%c : memref<?x?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nhwc_sum)
func.func @pooling_nhwc_sum(%known: memref<1x1x1x1xf32>, %b: memref<?x?xf32>, %c: memref<?x?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1x1xf32> to memref<?x?x?x?xf32>
  linalg.pooling_nhwc_sum ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nwc_max)
func.func @pooling_nwc_max(%known: memref<1x1x1xf32>, %b: memref<?xf32>, %c: memref<?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.pooling_nwc_max ins(%a, %b : memref<?x?x?xf32>, memref<?xf32>) outs(%c : memref<?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nwc_max_unsigned)
func.func @pooling_nwc_max_unsigned(%known: memref<1x1x1xi32>, %b: memref<?xi32>, %c: memref<?x?x?xi32>) {
  %a = memref.cast %known : memref<1x1x1xi32> to memref<?x?x?xi32>
  linalg.pooling_nwc_max_unsigned ins(%a, %b : memref<?x?x?xi32>, memref<?xi32>) outs(%c : memref<?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nwc_min)
func.func @pooling_nwc_min(%known: memref<1x1x1xf32>, %b: memref<?xf32>, %c: memref<?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.pooling_nwc_min ins(%a, %b : memref<?x?x?xf32>, memref<?xf32>) outs(%c : memref<?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nwc_min_unsigned)
func.func @pooling_nwc_min_unsigned(%known: memref<1x1x1xi32>, %b: memref<?xi32>, %c: memref<?x?x?xi32>) {
  %a = memref.cast %known : memref<1x1x1xi32> to memref<?x?x?xi32>
  linalg.pooling_nwc_min_unsigned ins(%a, %b : memref<?x?x?xi32>, memref<?xi32>) outs(%c : memref<?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.pooling_nwc_sum)
func.func @pooling_nwc_sum(%known: memref<1x1x1xf32>, %b: memref<?xf32>, %c: memref<?x?x?xf32>) {
  %a = memref.cast %known : memref<1x1x1xf32> to memref<?x?x?xf32>
  linalg.pooling_nwc_sum ins(%a, %b : memref<?x?x?xf32>, memref<?xf32>) outs(%c : memref<?x?x?xf32>)
  return
}
// -----
// RULE: fold(linalg.powf)
func.func @powf(%known: memref<1xf32>, %b: memref<?xf32>, %c: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.powf ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.quantized_batch_matmul)
func.func @quantized_batch_matmul(%known: memref<1x1x1xi32>, %b: memref<?x?x?xi32>, %c: memref<?x?x?xi32>, %z: i32) {
  %a = memref.cast %known : memref<1x1x1xi32> to memref<?x?x?xi32>
  linalg.quantized_batch_matmul ins(%a, %b, %z, %z : memref<?x?x?xi32>, memref<?x?x?xi32>, i32, i32) outs(%c : memref<?x?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.quantized_matmul)
func.func @quantized_matmul(%known: memref<1x1xi32>, %b: memref<?x?xi32>, %c: memref<?x?xi32>, %z: i32) {
  %a = memref.cast %known : memref<1x1xi32> to memref<?x?xi32>
  linalg.quantized_matmul ins(%a, %b, %z, %z : memref<?x?xi32>, memref<?x?xi32>, i32, i32) outs(%c : memref<?x?xi32>)
  return
}
// -----
// RULE: fold(linalg.reciprocal)
func.func @reciprocal(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.reciprocal ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.round)
func.func @round(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.round ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.rsqrt)
func.func @rsqrt(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.rsqrt ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.select)
func.func @select(%known: memref<1xi1>, %b: memref<?xi1>, %c: memref<?xi1>, %d: memref<?xi1>) {
  %a = memref.cast %known : memref<1xi1> to memref<?xi1>
  linalg.select ins(%a, %b, %c : memref<?xi1>, memref<?xi1>, memref<?xi1>) outs(%d : memref<?xi1>)
  return
}
// -----
// RULE: fold(linalg.sqrt)
func.func @sqrt(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.sqrt ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.square)
func.func @square(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.square ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.sub)
func.func @sub(%known: memref<1xf32>, %b: memref<?xf32>, %c: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.sub ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.tanh)
func.func @tanh(%known: memref<1xf32>, %b: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.tanh ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}
// -----
// RULE: fold(linalg.vecmat)
func.func @vecmat(%known: memref<1xf32>, %b: memref<?x?xf32>, %c: memref<?xf32>) {
  %a = memref.cast %known : memref<1xf32> to memref<?xf32>
  linalg.vecmat ins(%a, %b : memref<?xf32>, memref<?x?xf32>) outs(%c : memref<?xf32>)
  return
}
