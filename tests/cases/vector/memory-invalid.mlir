// RUN:
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m[%i], %pad : memref<8xi32>
  return
}
// -----
func.func @f(%any: tensor<*xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %any[%i], %pad : tensor<*xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m[%i], %pad : memref<8xi32>, i32
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m[%i], %pad : memref<8xi32>, vector<2x4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m[%i, %i], %pad : memref<8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m[%i], %pad {masked = [true]} : memref<8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m[%i], %pad {in_bounds = [true, true]} : memref<8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m[%i], %pad {in_bounds = [1]} : memref<8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m[%i], %pad : memref<8xi32>, vector<3xi8>
  return
}
// -----
func.func @f(%m2: memref<8x8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m2[%i, %i], %pad {permutation_map = affine_map<(i) -> (i)>} : memref<8x8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m2: memref<8x8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m2[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (i, j)>} : memref<8x8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m2: memref<8x8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m2[%i, %i], %pad {permutation_map = affine_map<(i, j)[s] -> (j)>} : memref<8x8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m2: memref<8x8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m2[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (i + j)>} : memref<8x8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m2: memref<8x8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m2[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (1)>} : memref<8x8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m2: memref<8x8xi32>, %i: index, %pad: i32) {
  %r = vector.transfer_read %m2[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (i, i)>} : memref<8x8xi32>, vector<2x4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32, %two: vector<2xi1>) {
  %r = vector.transfer_read %m[%i], %pad, %two : memref<8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%mv: memref<8xvector<4xi32>>, %i: index, %x: vector<4xi32>, %two: vector<2xi1>) {
  %r = vector.transfer_read %mv[%i], %x, %two : memref<8xvector<4xi32>>, vector<2x4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index) {
  %r = "vector.transfer_read"(%m, %i, %i) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (memref<8xi32>, index, index) -> vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %x: vector<4xi32>) {
  vector.transfer_write %x, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xi32>, memref<8xi32>
  return
}
// -----
func.func @f(%t: tensor<8xi32>, %i: index, %x: vector<4xi32>) {
  "vector.transfer_write"(%x, %t, %i) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (vector<4xi32>, tensor<8xi32>, index) -> ()
  return
}
// -----
func.func @f(%gaps: memref<8xi32, strided<[2]>>, %i: index) {
  %r = vector.load %gaps[%i] : memref<8xi32, strided<[2]>>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index) {
  %r = vector.load %m[%i] : memref<8xi32>, vector<2x4xi32>
  return
}
// -----
func.func @f(%mv: memref<8xvector<4xi32>>, %i: index) {
  %r = vector.load %mv[%i] : memref<8xvector<4xi32>>, vector<8xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index) {
  %r = vector.load %m[%i] {alignment = 6} : memref<8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %f: vector<4xf32>) {
  vector.store %f, %m[%i] : memref<8xi32>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %x: vector<4xi32>) {
  vector.store %x, %m[] : memref<8xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %x: vector<4xi32>, %two: vector<2xi1>) {
  %r = vector.maskedload %m[%i], %two, %x : memref<8xi32>, vector<2xi1>, vector<4xi32> into vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %f: vector<4xf32>, %on: vector<4xi1>) {
  %r = vector.maskedload %m[%i], %on, %f : memref<8xi32>, vector<4xi1>, vector<4xf32> into vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %x: vector<4xi32>) {
  vector.maskedstore %m[%i], %x, %x : memref<8xi32>, vector<4xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %x: vector<4xi32>, %two: vector<2xi1>) {
  %r = vector.expandload %m[%i], %two, %x : memref<8xi32>, vector<2xi1>, vector<4xi32> into vector<4xi32>
  return
}
// -----
func.func @f(%m2: memref<8x8xi32>, %i: index, %x: vector<4xi32>, %on: vector<4xi1>) {
  vector.compressstore %m2[%i], %on, %x : memref<8x8xi32>, vector<4xi1>, vector<4xi32>
  return
}
// -----
func.func @f(%any: tensor<*xi32>, %i: index, %x: vector<4xi32>, %on: vector<4xi1>) {
  %r = vector.gather %any[%i] [%x], %on, %x : tensor<*xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %x: vector<4xi32>, %on: vector<4xi1>, %short: vector<3xi8>) {
  %r = vector.gather %m[%i] [%short], %on, %x : memref<8xi32>, vector<3xi8>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %x: vector<4xi32>, %f: vector<4xf32>, %on: vector<4xi1>) {
  vector.scatter %m[%i] [%f], %on, %x : memref<8xi32>, vector<4xf32>, vector<4xi1>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %x: vector<4xi32>, %f: vector<4xf32>, %on: vector<4xi1>) {
  vector.scatter %m[%i] [%x], %on, %f : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}
// -----
func.func @f(%gaps: memref<8xi32, strided<[2]>>) {
  %r = vector.type_cast %gaps : memref<8xi32, strided<[2]>> to memref<vector<8xi32>>
  return
}
// -----
func.func @f(%m: memref<8xi32>) {
  %r = vector.type_cast %m : memref<8xi32> to memref<vector<8xi32>, 1>
  return
}
// -----
func.func @f(%m: memref<8xi32>) {
  %r = vector.type_cast %m : memref<8xi32> to memref<vector<8xf32>>
  return
}
// -----
func.func @f(%m: memref<8xi32>) {
  %r = vector.type_cast %m : memref<8xi32> to memref<2xvector<4xi32>>
  return
}
// -----
func.func @f(%x: vector<4xi32>, %on: vector<4xi1>) {
  %r = vector.mask %on { arith.addi %x, %x : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32, %two: vector<2xi1>) {
  %r = vector.mask %two { vector.transfer_read %m[%i], %pad : memref<8xi32>, vector<4xi32> } : vector<2xi1> -> vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32, %on: vector<4xi1>) {
  vector.mask %on { vector.transfer_read %m[%i], %pad : memref<8xi32>, vector<4xi32> } : vector<4xi1>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32, %on: vector<4xi1>) {
  %r = vector.mask %on { vector.transfer_read %m[%i], %pad : memref<8xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32, %x: vector<4xi32>, %on: vector<4xi1>) {
  %r = vector.mask %on {
    %a = vector.transfer_read %m[%i], %pad : memref<8xi32>, vector<4xi32>
    vector.yield %x : vector<4xi32>
  } : vector<4xi1> -> vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %pad: i32, %on: vector<4xi1>) {
  vector.mask %on {
    %a = vector.transfer_read %m[%i], %pad : memref<8xi32>, vector<4xi32>
    %b = vector.transfer_read %m[%i], %pad : memref<8xi32>, vector<4xi32>
  } : vector<4xi1>
  return
}
// -----
func.func @f(%m: memref<8xi32>, %i: index, %x: vector<4xi32>, %on: vector<4xi1>) {
  vector.mask %on, %x { vector.transfer_write %x, %m[%i] : vector<4xi32>, memref<8xi32> } : vector<4xi1>
  return
}
// -----
func.func @f(%pad: i32, %x: vector<4xi32>, %on: vector<4xi1>) {
  %r = vector.mask %on, %pad { vector.reduction <add>, %x : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return
}
