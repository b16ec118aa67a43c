// RUN:
// The factors differ in element type.
func.func @f(%a: vector<2xf32>, %b: vector<2xf16>, %c: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %a, %b, %c : vector<2xf32>, vector<2xf16> into f32
  return
}
// -----
// The factors are unsigned.
func.func @f(%a: vector<2xui8>, %b: vector<2xui8>, %c: i32) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %a, %b, %c : vector<2xui8>, vector<2xui8> into i32
  return
}
// -----
// A map is missing.
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["reduction"]}
      %a, %b, %c : vector<2xf32>, vector<2xf32> into f32
  return
}
// -----
// A map is for another rank.
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %a, %b, %c : vector<2x2xf32>, vector<2xf32> into f32
  return
}
// -----
// A map repeats a dim.
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %a, %b, %c : vector<2x2xf32>, vector<2xf32> into f32
  return
}
// -----
// Nothing is contracted.
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      %a, %b, %c : vector<2xf32>, vector<2xf32> into vector<2xf32>
  return
}
// -----
// The contracted sizes differ.
func.func @f(%a: vector<2xf32>, %b: vector<3xf32>, %c: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %a, %b, %c : vector<2xf32>, vector<3xf32> into f32
  return
}
// -----
// A loop indexes no factor.
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "parallel"]}
      %a, %b, %c : vector<2xf32>, vector<2xf32> into f32
  return
}
// -----
// A dot product gives a scalar.
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: vector<f32>) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %a, %b, %c : vector<2xf32>, vector<2xf32> into vector<f32>
  return
}
// -----
// The result has the wrong size.
func.func @f(%a: vector<2x3xf32>, %b: vector<3xf32>, %c: vector<3xf32>) {
  %r = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      %a, %b, %c : vector<2x3xf32>, vector<3xf32> into vector<3xf32>
  return
}
// -----
// The kind is for integers.
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"], kind = #vector.kind<xor>}
      %a, %b, %c : vector<2xf32>, vector<2xf32> into f32
  return
}
// -----
// The iterator type is unknown.
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["window"]}
      %a, %b, %c : vector<2xf32>, vector<2xf32> into f32
  return
}
// -----
// The iterator types are missing.
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = vector.contract {indexing_maps = []} %a, %b, %c : vector<2xf32>, vector<2xf32> into f32
  return
}
// -----
// One factor.
func.func @f(%a: vector<2xf32>) {
  %r = vector.outerproduct %a : vector<2xf32>, f32
  return
}
// -----
// The first factor is a scalar.
func.func @f(%a: f32, %b: f32) {
  %r = vector.outerproduct %a, %b : f32, f32
  return
}
// -----
// A factor has two dimensions.
func.func @f(%a: vector<2xf32>, %b: vector<2x2xf32>) {
  %r = vector.outerproduct %a, %b : vector<2xf32>, vector<2x2xf32>
  return
}
// -----
// Only the first factor is scalable.
func.func @f(%a: vector<[2]xf32>, %b: vector<2xf32>) {
  %r = vector.outerproduct %a, %b : vector<[2]xf32>, vector<2xf32>
  return
}
// -----
// The factors differ in element type.
func.func @f(%a: vector<2xf32>, %b: f64) {
  %r = vector.outerproduct %a, %b : vector<2xf32>, f64
  return
}
// -----
// The kind is for floats.
func.func @f(%a: vector<2xi8>, %b: i8) {
  %r = vector.outerproduct %a, %b {kind = #vector.kind<maxnumf>} : vector<2xi8>, i8
  return
}
// -----
// The result has the wrong size.
func.func @f(%a: vector<2xi8>, %b: i8) {
  %r = "vector.outerproduct"(%a, %b) : (vector<2xi8>, i8) -> vector<3xi8>
  return
}
// -----
// The accumulator is scalable, and the result is not.
func.func @f(%a: vector<2xi8>, %b: i8, %c: vector<[2]xi8>) {
  %r = "vector.outerproduct"(%a, %b, %c) : (vector<2xi8>, i8, vector<[2]xi8>) -> vector<2xi8>
  return
}
// -----
// Integers.
func.func @f(%a: vector<2xi8>) {
  %r = vector.fma %a, %a, %a : vector<2xi8>
  return
}
// -----
// Two dimensions.
func.func @f(%a: vector<2x2xi8>) {
  %r = vector.reduction <add>, %a : vector<2x2xi8> into i8
  return
}
// -----
// Another element type.
func.func @f(%a: vector<2xi8>) {
  %r = vector.reduction <add>, %a : vector<2xi8> into i16
  return
}
// -----
// The kind is for floats.
func.func @f(%a: vector<2xi8>) {
  %r = vector.reduction <minimumf>, %a : vector<2xi8> into i8
  return
}
// -----
// The accumulator has another type.
func.func @f(%a: vector<2xi8>, %b: i16) {
  %r = "vector.reduction"(%a, %b) <{kind = #vector.kind<add>}> : (vector<2xi8>, i16) -> i8
  return
}
// -----
// The kept dimension is scalable.
func.func @f(%a: vector<2x[3]xi8>, %b: vector<3xi8>) {
  %r = vector.multi_reduction <add>, %a, %b [0] : vector<2x[3]xi8> to vector<3xi8>
  return
}
// -----
// Reducing all gives a scalar.
func.func @f(%a: vector<2xi8>, %b: vector<i8>) {
  %r = vector.multi_reduction <add>, %a, %b [0] : vector<2xi8> to vector<i8>
  return
}
// -----
// No such dimension.
func.func @f(%a: vector<2x3xi8>, %b: vector<3xi8>) {
  %r:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 2} : vector<2x3xi8>, vector<3xi8>
  return
}
// -----
// A negative dimension.
func.func @f(%a: vector<2x3xi8>, %b: vector<3xi8>) {
  %r:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = -1} : vector<2x3xi8>, vector<3xi8>
  return
}
// -----
// The initial value has the scanned dimension.
func.func @f(%a: vector<2x3xi8>, %b: vector<2xi8>) {
  %r:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 0} : vector<2x3xi8>, vector<2xi8>
  return
}
// -----
// The kind is for floats.
func.func @f(%a: vector<2x3xi8>, %b: vector<3xi8>) {
  %r:2 = vector.scan <maxnumf>, %a, %b {inclusive = true, reduction_dim = 0} : vector<2x3xi8>, vector<3xi8>
  return
}
// -----
// A bound is missing.
func.func @f(%n: index) {
  %r = vector.create_mask %n : vector<2x2xi1>
  return
}
// -----
// A 0-d mask has one bound.
func.func @f() {
  %r = vector.create_mask : vector<i1>
  return
}
// -----
// The lanes are not i1.
func.func @f(%n: index) {
  %r = vector.create_mask %n : vector<2xi8>
  return
}
// -----
// A bound is missing.
func.func @f() {
  %r = vector.constant_mask [1] : vector<2x2xi1>
  return
}
// -----
// A bound is too large.
func.func @f() {
  %r = vector.constant_mask [3] : vector<2xi1>
  return
}
// -----
// A bound is negative.
func.func @f() {
  %r = vector.constant_mask [-1] : vector<2xi1>
  return
}
// -----
// A 0-d mask has one lane.
func.func @f() {
  %r = vector.constant_mask [2] : vector<i1>
  return
}
// -----
// Part of a scalable dimension.
func.func @f() {
  %r = vector.constant_mask [1] : vector<[2]xi1>
  return
}
// -----
// Only one bound is 0.
func.func @f() {
  %r = vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}
