// RUN: --canonicalize
// RULE: CanonicalizeContractAdd<AddIOp>
func.func @f(%a: vector<2xi8>, %c: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %p = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %a, %a, %zero {tag} : vector<2xi8>, vector<2xi8> into i32
  %r = arith.addi %c, %p : i32
  return %r, %p : i32, i32
}
// -----
// RULE: CanonicalizeContractAdd<AddFOp>
func.func @f(%m: vector<2x3xf32>, %v: vector<3xf32>, %c: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %zero = arith.constant dense<0.0> : vector<2xf32>
  %negative = arith.constant dense<-0.0> : vector<2xf32>
  %p = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      %m, %v, %zero : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
  %q = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      %m, %v, %negative : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
  %r = arith.addf %p, %c : vector<2xf32>
  %kept = arith.addf %q, %c : vector<2xf32>
  return %r, %kept : vector<2xf32>, vector<2xf32>
}
// -----
// RULE: ElideSingleElementReduction
func.func @f(%v: vector<1xf32>, %z: vector<f32>, %acc: f32, %m: vector<1xi1>) -> (f32, f32, f32) {
  %0 = vector.reduction <add>, %z : vector<f32> into f32
  %1 = vector.reduction <mul>, %v, %acc fastmath<nnan> : vector<1xf32> into f32
  %2 = vector.mask %m { vector.reduction <maxnumf>, %v, %acc : vector<1xf32> into f32 } : vector<1xi1> -> f32
  return %0, %1, %2 : f32, f32, f32
}
// -----
// RULE: ElideUnitDimsInMultiDimReduction
func.func @f(%v: vector<1x[4]x1xi32>, %acc: vector<[4]xi32>, %one: vector<1x1xindex>) -> (vector<[4]xi32>, index) {
  %zero = arith.constant 0 : index
  %0 = vector.multi_reduction <minsi>, %v, %acc [0, 2] : vector<1x[4]x1xi32> to vector<[4]xi32>
  %1 = vector.multi_reduction <add>, %one, %zero [0, 1] : vector<1x1xindex> to index
  return %0, %1 : vector<[4]xi32>, index
}
// -----
// RULE: fold(vector.multi_reduction)
func.func @f(%v: vector<4xi32>) -> (vector<4xi32>) {
  %zero = arith.constant dense<0> : vector<4xi32>
  %r = vector.multi_reduction <add>, %v, %zero [] : vector<4xi32> to vector<4xi32>
  return %r : vector<4xi32>
}
// -----
// RULE: CreateMaskFolder
func.func @f() -> (vector<3x4xi1>, vector<3x[4]xi1>, vector<3x[2]xi1>, vector<3x[4]xi1>, vector<[4]xi1>, vector<i1>) {
  %minus = arith.constant -1 : index
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %nine = arith.constant 9 : index
  %vscale = vector.vscale
  %twice = arith.muli %two, %vscale : index
  %clamped = vector.create_mask %two, %nine : vector<3x4xi1>
  %empty = vector.create_mask %two, %minus : vector<3x[4]xi1>
  %covered = vector.create_mask %two, %twice : vector<3x[2]xi1>
  %partial = vector.create_mask %two, %twice : vector<3x[4]xi1>
  %kept = vector.create_mask %zero : vector<[4]xi1>
  %single = vector.create_mask %nine : vector<i1>
  return %clamped, %empty, %covered, %partial, %kept, %single
    : vector<3x4xi1>, vector<3x[4]xi1>, vector<3x[2]xi1>, vector<3x[4]xi1>, vector<[4]xi1>, vector<i1>
}
// -----
// RULE: fold(vector.constant_mask)
func.func @f() -> (vector<2x[4]xi1>, vector<i1>, vector<2xi1>) {
  %all = vector.constant_mask [2, 4] : vector<2x[4]xi1>
  %none = vector.constant_mask [0] : vector<i1>
  %some = vector.constant_mask [1] : vector<2xi1>
  return %all, %none, %some : vector<2x[4]xi1>, vector<i1>, vector<2xi1>
}
