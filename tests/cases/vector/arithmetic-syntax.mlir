// RUN:
func.func @f(%m: vector<2x[3]xi8>, %v: vector<[3]xi8>, %acc: vector<2xi32>, %h: vector<4xf16>, %s: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"], early}
      %m, %v, %acc {late} : vector<2x[3]xi8>, vector<[3]xi8> into vector<2xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"], kind = #vector.kind<maxnumf>}
      %h, %h, %s : vector<4xf16>, vector<4xf16> into f32
  return
}
// -----
func.func @f(%a: vector<2xf32>, %b: vector<[3]xf32>, %acc: vector<2x[3]xf32>, %s: f32, %z: vector<f64>) {
  %0 = vector.outerproduct %a, %b {kind = #vector.kind<mul>, unprinted} : vector<2xf32>, vector<[3]xf32>
  %1 = vector.outerproduct %a, %b, %acc {tag} : vector<2xf32>, vector<[3]xf32>
  %2 = vector.outerproduct %b, %s, %b {kind = #vector.kind<minimumf>} : vector<[3]xf32>, f32
  %3 = vector.fma %acc, %0, %1 {tag} : vector<2x[3]xf32>
  %4 = vector.fma %z, %z, %z : vector<f64>
  return
}
// -----
func.func @f(%v: vector<[4]xf32>, %s: f32, %z: vector<index>, %t: vector<2x[3]x4xui8>, %acc: vector<[3]xui8>, %first: vector<f32>) {
  %0 = vector.reduction <mul>, %v, %s fastmath<reassoc> {tag} : vector<[4]xf32> into f32
  %1 = vector.reduction <xor>, %z fastmath<none> : vector<index> into index
  %2 = vector.multi_reduction <maxui>, %t, %acc {tag} [2, 0, 2, 7] : vector<2x[3]x4xui8> to vector<[3]xui8>
  %3 = vector.multi_reduction <and>, %v, %s [0] : vector<[4]xf32> to f32
  %4:2 = vector.scan <maximumf>, %v, %first {inclusive = true, reduction_dim = 0} : vector<[4]xf32>, vector<f32>
  return
}
// -----
func.func @f(%n: index) {
  %0 = vector.create_mask %n, %n {tag} : vector<2x[4]xi1>
  %1 = vector.create_mask %n : vector<i1>
  %2 = vector.constant_mask [1, 4] {tag} : vector<2x[4]xi1>
  %3 = vector.constant_mask [0] : vector<i1>
  return
}
