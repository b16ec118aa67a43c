// ARG: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// ARG: dense<[[true, false, true], [true, true, true]]> : vector<2x3xi1>
// GIVES: dense<[[5, 6, -1], [-1, -1, -1]]> : vector<2x3xi32>
// GIVES: dense<[[1, 4], [-1, 5], [3, 6]]> : vector<3x2xi32>
// GIVES: dense<[[2, 2], [5, 5]]> : vector<2x2xi32>
// GIVES: dense<[[1, 4], [9, 5], [3, 6]]> : vector<3x2xi32>
func.func @f(%t: tensor<2x3xi32>, %on: vector<2x3xi1>) -> (vector<2x3xi32>, vector<3x2xi32>, vector<2x2xi32>, vector<3x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %nines = arith.constant dense<9> : vector<3x2xi32>
  %padded = vector.transfer_read %t[%c1, %c1], %pad : tensor<2x3xi32>, vector<2x3xi32>
  %turned = vector.transfer_read %t[%c0, %c0], %pad, %on {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x3xi32>, vector<3x2xi32>
  %column = vector.transfer_read %t[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (i, 0)>} : tensor<2x3xi32>, vector<2x2xi32>
  %passed = vector.mask %on, %nines {
    vector.transfer_read %t[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x3xi32>, vector<3x2xi32>
  } : vector<2x3xi1> -> vector<3x2xi32>
  return %padded, %turned, %column, %passed : vector<2x3xi32>, vector<3x2xi32>, vector<2x2xi32>, vector<3x2xi32>
}
// -----
// VSCALE: 2
// ARG: dense<0> : tensor<5xi32>
// ARG: dense<[1, 2, 3, 4]> : vector<4xi32>
// GIVES: dense<[0, 0, 1, 2, 3]> : tensor<5xi32>
// GIVES: dense<[1, 2, 3, 0, 0]> : tensor<5xi32>
func.func @f(%t: tensor<5xi32>, %x: vector<[2]xi32>) -> (tensor<5xi32>, tensor<5xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %cut = vector.transfer_write %x, %t[%c2] : vector<[2]xi32>, tensor<5xi32>
  %on = vector.create_mask %c3 : vector<[2]xi1>
  %masked = vector.mask %on { vector.transfer_write %x, %t[%c0] : vector<[2]xi32>, tensor<5xi32> } : vector<[2]xi1> -> tensor<5xi32>
  return %cut, %masked : tensor<5xi32>, tensor<5xi32>
}
// -----
// ARG: dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
// ARG: dense<[false, true, true, false]> : vector<4xi1>
// GIVES: dense<[0, 5, 6, 0]> : vector<4xi32>
// GIVES: dense<[0, 4, 5, 0]> : vector<4xi32>
// GIVES: dense<[5, 6, 3, 4, 4, 5]> : tensor<6xi32>
func.func @f(%m: memref<6xi32>, %on: vector<4xi1>) -> (vector<4xi32>, vector<4xi32>, memref<6xi32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %zeros = arith.constant dense<0> : vector<4xi32>
  %masked = vector.maskedload %m[%c3], %on, %zeros : memref<6xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %expanded = vector.expandload %m[%c3], %on, %zeros : memref<6xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %m[%c0], %on, %masked : memref<6xi32>, vector<4xi1>, vector<4xi32>
  vector.maskedstore %m[%c3], %on, %expanded : memref<6xi32>, vector<4xi1>, vector<4xi32>
  return %masked, %expanded, %m : vector<4xi32>, vector<4xi32>, memref<6xi32>
}
// -----
// ARG: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// ARG: dense<[4, -1, 99]> : vector<3xi8>
// GIVES: dense<[6, 1, 0]> : vector<3xi32>
// GIVES: dense<[[0, 2, 3], [4, 5, 0]]> : tensor<2x3xi32>
func.func @f(%t: tensor<2x3xi32>, %at: vector<3xi8>) -> (vector<3xi32>, tensor<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %on = vector.constant_mask [2] : vector<3xi1>
  %zeros = arith.constant dense<0> : vector<3xi32>
  %got = vector.gather %t[%c0, %c1] [%at], %on, %zeros : tensor<2x3xi32>, vector<3xi8>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  %put = vector.scatter %t[%c0, %c1] [%at], %on, %zeros : tensor<2x3xi32>, vector<3xi8>, vector<3xi1>, vector<3xi32> -> tensor<2x3xi32>
  return %got, %put : vector<3xi32>, tensor<2x3xi32>
}
// -----
// ARG: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// GIVES: dense<[[3, 4], [0, 0]]> : vector<2x2xi32>
// GIVES: dense<[[3, 4], [3, 4]]> : tensor<2x2xi32>
// GIVES: dense<4> : vector<1xi32>
func.func @f(%m: memref<2x2xi32>) -> (vector<2x2xi32>, memref<2x2xi32>, vector<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zeros = arith.constant dense<0> : vector<2xi32>
  %rows = vector.type_cast %m : memref<2x2xi32> to memref<2xvector<2xi32>>
  %tail = vector.transfer_read %rows[%c1], %zeros : memref<2xvector<2xi32>>, vector<2x2xi32>
  %row = vector.load %rows[%c1] : memref<2xvector<2xi32>>, vector<2xi32>
  vector.store %row, %rows[%c0] : memref<2xvector<2xi32>>, vector<2xi32>
  %whole = memref.alloca() : memref<vector<2x2xi32>>
  %scalars = vector.type_cast %whole : memref<vector<2x2xi32>> to memref<2x2xi32>
  vector.store %tail, %scalars[%c0, %c0] : memref<2x2xi32>, vector<2x2xi32>
  %one = vector.load %scalars[%c0, %c1] : memref<2x2xi32>, vector<1xi32>
  return %tail, %m, %one : vector<2x2xi32>, memref<2x2xi32>, vector<1xi32>
}
// -----
// ARG: dense<[true, false]> : vector<2xi1>
// ARG: dense<[1, 2]> : vector<2xi32>
// ARG: dense<[3, 4]> : vector<2xi32>
// GIVES: dense<[1, 4]> : vector<2xi32>
func.func @f(%on: vector<2xi1>, %x: vector<2xi32>, %y: vector<2xi32>) -> vector<2xi32> {
  %r = vector.mask %on, %y { vector.yield %x : vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
// -----
// ARG: dense<0> : tensor<4xi32>
// ARG: dense<[1, 1]> : vector<2xi32>
// FAULTS: 'vector.scatter' faults: two lanes are written to the index [1]
func.func @f(%m: memref<4xi32>, %x: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %on = arith.constant dense<true> : vector<2xi1>
  vector.scatter %m[%c0] [%x], %on, %x : memref<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32>
  return
}
// -----
// ARG: dense<0> : tensor<4xi32>
// ARG: dense<1> : vector<2xi32>
// FAULTS: 'vector.maskedstore' faults: the index [4] is outside the shape [4]
func.func @f(%m: memref<4xi32>, %x: vector<2xi32>) {
  %c3 = arith.constant 3 : index
  %on = arith.constant dense<true> : vector<2xi1>
  vector.maskedstore %m[%c3], %on, %x : memref<4xi32>, vector<2xi1>, vector<2xi32>
  return
}
