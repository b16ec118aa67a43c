// RUN: --mlir-print-op-generic
func.func @transfers(%m: memref<?x8xf32>, %t: tensor<4x?xf32>, %i: index, %pad: f32, %on: vector<2x[4]xi1>, %one: vector<1xi1>) {
  %a = vector.transfer_read %m[%i, %i], %pad {in_bounds = [false], permutation_map = affine_map<(i, j) -> (j)>} : memref<?x8xf32>, vector<4xf32>
  %b = vector.transfer_read %t[%i, %i], %pad, %on {in_bounds = [false, true, true], note, permutation_map = affine_map<(i, j) -> (j, 0, i)>}
    : tensor<4x?xf32>, vector<[4]x3x2xf32>
  %c = vector.transfer_read %t[%i, %i], %pad, %one : tensor<4x?xf32>, vector<f32>
  vector.transfer_write %a, %m[%i, %i] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, memref<?x8xf32>
  %d = vector.transfer_write %c, %t[%i, %i], %one : vector<f32>, tensor<4x?xf32>
  return
}
// -----
func.func @transfers_of_other_elements(%m: memref<6xvector<2xi32>>, %bytes: memref<16xi8>, %i: index, %pad: vector<2xi32>, %x: vector<2xf32>) {
  %a = vector.transfer_read %m[%i], %pad : memref<6xvector<2xi32>>, vector<3x2xi32>
  vector.transfer_write %pad, %m[%i] : vector<2xi32>, memref<6xvector<2xi32>>
  vector.transfer_write %x, %bytes[%i] : vector<2xf32>, memref<16xi8>
  return
}
// -----
func.func @loads_and_stores(%m: memref<8x8xi8>, %s: memref<8xi8, strided<[3]>>, %i: index, %on: vector<4xi1>, %x: vector<4xi8>) {
  %a = vector.load %m[%i, %i] {alignment = 4, nontemporal = true} : memref<8x8xi8>, vector<2x[2]xi8>
  vector.store %a, %m[%i, %i] {nontemporal = false} : memref<8x8xi8>, vector<2x[2]xi8>
  %b = vector.load %s[%i] : memref<8xi8, strided<[3]>>, vector<1xi8>
  %c = vector.maskedload %m[%i, %i], %on, %x {alignment = 2} : memref<8x8xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  vector.maskedstore %m[%i, %i], %on, %x : memref<8x8xi8>, vector<4xi1>, vector<4xi8>
  %d = vector.expandload %m[%i, %i], %on, %x : memref<8x8xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  vector.compressstore %m[%i, %i], %on, %x {note} : memref<8x8xi8>, vector<4xi1>, vector<4xi8>
  %e = vector.type_cast %m : memref<8x8xi8> to memref<8xvector<8xi8>>
  return
}
// -----
func.func @gathers_and_scatters(%m: memref<?xi8>, %t: tensor<2x?xi8>, %i: index, %on: vector<4xi1>, %x: vector<4xi8>) {
  %a = vector.gather %t[%i, %i] [%x], %on, %x : tensor<2x?xi8>, vector<4xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  vector.scatter %m[%i] [%x], %on, %a {alignment = 1} : memref<?xi8>, vector<4xi8>, vector<4xi1>, vector<4xi8>
  %b = vector.scatter %t[%i, %i] [%x], %on, %a : tensor<2x?xi8>, vector<4xi8>, vector<4xi1>, vector<4xi8> -> tensor<2x?xi8>
  return
}
// -----
func.func @masks(%m: memref<?xi8>, %i: index, %pad: i8, %on: vector<4xi1>, %x: vector<4xi8>) {
  %a = vector.mask %on, %x { vector.transfer_read %m[%i], %pad : memref<?xi8>, vector<4xi8> } {note} : vector<4xi1> -> vector<4xi8>
  vector.mask %on { vector.transfer_write %a, %m[%i] : vector<4xi8>, memref<?xi8> } : vector<4xi1>
  %b = vector.mask %on {
    %sum = vector.reduction <add>, %x : vector<4xi8> into i8
    vector.yield %sum : i8
  } : vector<4xi1> -> i8
  %c = vector.mask %on { vector.yield %x : vector<4xi8> } : vector<4xi1> -> vector<4xi8>
  vector.mask %on { } : vector<4xi1>
  return
}
