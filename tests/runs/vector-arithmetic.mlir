func.func @f(%a: vector<2x3xf32>, %b: vector<3x2xf32>, %c: vector<2x2xf32>, %n: vector<2x3xi32>, %v: vector<3xi32>, %x: i32)
    -> (vector<2x2xf32>, vector<3x3xi32>, vector<3xi32>, i32, vector<2x3xi32>, vector<3xi32>, vector<2x3xf32>) {
  %product = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<2x3xf32>, vector<3x2xf32> into vector<2x2xf32>
  %outer = vector.outerproduct %v, %v : vector<3xi32>, vector<3xi32>
  %columns = vector.multi_reduction <maxui>, %n, %v [0] : vector<2x3xi32> to vector<3xi32>
  %two = arith.constant 2 : index
  %on = vector.create_mask %two : vector<3xi1>
  %sum = vector.mask %on { vector.reduction <add>, %v, %x : vector<3xi32> into i32 } : vector<3xi1> -> i32
  %running, %last = vector.scan <add>, %n, %v {inclusive = false, reduction_dim = 0 : i64} : vector<2x3xi32>, vector<3xi32>
  %fused = vector.fma %a, %a, %a : vector<2x3xf32>
  vector.print %fused : vector<2x3xf32>
  return %product, %outer, %columns, %sum, %running, %last, %fused
    : vector<2x2xf32>, vector<3x3xi32>, vector<3xi32>, i32, vector<2x3xi32>, vector<3xi32>, vector<2x3xf32>
}
