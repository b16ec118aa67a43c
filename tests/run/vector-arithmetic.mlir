// ARG: dense<[[1, 2, 3], [-100, 5, 6]]> : vector<2x3xi8>
// ARG: dense<[10, 20, 30]> : vector<3xi8>
// ARG: dense<[1, 2]> : vector<2xi32>
// GIVES: dense<[141, -718]> : vector<2xi32>
// GIVES: dense<[40, 2]> : vector<2xi32>
func.func @f(%m: vector<2x3xi8>, %v: vector<3xi8>, %acc: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>) {
  %sum = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      %m, %v, %acc : vector<2x3xi8>, vector<3xi8> into vector<2xi32>
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %mask = vector.create_mask %one, %two : vector<2x3xi1>
  %max = vector.mask %mask {
    vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxsi>}
      %m, %v, %acc : vector<2x3xi8>, vector<3xi8> into vector<2xi32>
  } : vector<2x3xi1> -> vector<2xi32>
  return %sum, %max : vector<2xi32>, vector<2xi32>
}
// -----
// ARG: dense<[1, 2]> : vector<2xi8>
// ARG: dense<[3, 4, 5]> : vector<3xi8>
// GIVES: dense<[[3, 4, 5], [6, 8, 10]]> : vector<2x3xi8>
// GIVES: dense<[2, 4]> : vector<2xi8>
func.func @f(%a: vector<2xi8>, %b: vector<3xi8>) -> (vector<2x3xi8>, vector<2xi8>) {
  %p = vector.outerproduct %a, %b : vector<2xi8>, vector<3xi8>
  %three = arith.constant 3 : i8
  %x = vector.outerproduct %a, %three, %a {kind = #vector.kind<xor>} : vector<2xi8>, i8
  return %p, %x : vector<2x3xi8>, vector<2xi8>
}
// -----
// A product that was rounded first would lose the 1.
// GIVES: dense<1.000000e+00> : vector<1xf32>
// GIVES: dense<1.000000e+00> : vector<1xf32>
func.func @f() -> (vector<1xf32>, vector<1xf32>) {
  %a = arith.constant dense<4097.0> : vector<1xf32>
  %s = arith.constant 4097.0 : f32
  %c = arith.constant dense<-16785408.0> : vector<1xf32>
  %fma = vector.fma %a, %a, %c : vector<1xf32>
  %axpy = vector.outerproduct %a, %s, %c : vector<1xf32>, f32
  return %fma, %axpy : vector<1xf32>, vector<1xf32>
}
// -----
// ARG: dense<[-1, 2, 7]> : vector<3xi8>
// ARG: dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
// GIVES: 2 : i8
// GIVES: -128 : i8
// GIVES: 23 : i8
// GIVES: dense<[-4, 20, 7]> : vector<3xi8>
func.func @f(%v: vector<3xi8>, %t: vector<2x3xi8>) -> (i8, i8, i8, vector<3xi8>) {
  %none = vector.constant_mask [0] : vector<3xi1>
  %left = vector.constant_mask [2, 2] : vector<2x3xi1>
  %least = vector.reduction <minui>, %v : vector<3xi8> into i8
  %neutral = vector.mask %none { vector.reduction <maxsi>, %v : vector<3xi8> into i8 } : vector<3xi1> -> i8
  %total = vector.multi_reduction <add>, %t, %least [1, 0] : vector<2x3xi8> to i8
  %columns = vector.mask %left {
    vector.multi_reduction <mul>, %t, %v [0] : vector<2x3xi8> to vector<3xi8>
  } : vector<2x3xi1> -> vector<3xi8>
  return %least, %neutral, %total, %columns : i8, i8, i8, vector<3xi8>
}
// -----
// ARG: dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
// ARG: dense<[10, 20]> : vector<2xi8>
// GIVES: dense<[[1, 3, 6], [4, 9, 15]]> : vector<2x3xi8>
// GIVES: dense<[6, 15]> : vector<2xi8>
// GIVES: dense<[[10, 11, 13], [20, 24, 29]]> : vector<2x3xi8>
// GIVES: dense<[13, 29]> : vector<2xi8>
func.func @f(%t: vector<2x3xi8>, %first: vector<2xi8>) -> (vector<2x3xi8>, vector<2xi8>, vector<2x3xi8>, vector<2xi8>) {
  %in:2 = vector.scan <add>, %t, %first {inclusive = true, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  %ex:2 = vector.scan <add>, %t, %first {inclusive = false, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  return %in#0, %in#1, %ex#0, %ex#1 : vector<2x3xi8>, vector<2xi8>, vector<2x3xi8>, vector<2xi8>
}
// -----
// VSCALE: 4
// ARG: 5 : index
// GIVES: 5 : i8
// GIVES: 8 : i8
func.func @f(%n: index) -> (i8, i8) {
  %ones = arith.constant dense<1> : vector<[2]xi8>
  %some = vector.create_mask %n : vector<[2]xi1>
  %all = vector.constant_mask [2] : vector<[2]xi1>
  %0 = vector.mask %some { vector.reduction <add>, %ones : vector<[2]xi8> into i8 } : vector<[2]xi1> -> i8
  %1 = vector.mask %all { vector.reduction <add>, %ones : vector<[2]xi8> into i8 } : vector<[2]xi1> -> i8
  return %0, %1 : i8, i8
}
// -----
// VSCALE: 2
// FAULTS: 'vector.contract' faults: d0 has size 4 in the first factor, but 2 in the second
func.func @f() -> (i8) {
  %a = arith.constant dense<1> : vector<[2]xi8>
  %b = arith.constant dense<1> : vector<2xi8>
  %c = arith.constant 0 : i8
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %a, %b, %c : vector<[2]xi8>, vector<2xi8> into i8
  return %r : i8
}
