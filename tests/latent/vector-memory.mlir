func.func @transfers(%m: memref<2x8xi32>, %pad: i32, %x: vector<4xi32>, %on: vector<4xi1>, %i: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %padded = vector.transfer_read %m[%c0, %c5], %pad : memref<2x8xi32>, vector<4xi32>
  %masked = vector.transfer_read %m[%c0, %c5], %pad, %on {in_bounds = [true]} : memref<2x8xi32>, vector<4xi32>
  %open = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true]} : memref<2x8xi32>, vector<4xi32>
  vector.mask %on { vector.transfer_write %x, %m[%c0, %c5] {in_bounds = [true]} : vector<4xi32>, memref<2x8xi32> } : vector<4xi1>
  %past = vector.transfer_read %m[%c0, %c5], %pad {in_bounds = [true]} : memref<2x8xi32>, vector<4xi32> // WARNS: the index is 8, which is outside dimension 1
  vector.transfer_write %x, %m[%c2, %c0] : vector<4xi32>, memref<2x8xi32> // WARNS: the index is 2, which is outside dimension 0
  %all = arith.constant dense<true> : vector<4xi1>
  vector.transfer_write %x, %m[%c2, %i], %all : vector<4xi32>, memref<2x8xi32> // WARNS: the index is 2, which is outside dimension 0
  return
}

func.func @a_write_keeps_its_sizes(%x: vector<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %empty = tensor.empty(%c3) : tensor<?xi32>
  %written = vector.transfer_write %x, %empty[%c0] : vector<4xi32>, tensor<?xi32>
  %r = tensor.extract %written[%c3] : tensor<?xi32> // WARNS: the index is 3, which is outside dimension 0
  return %r : i32
}

func.func @only_a_store_must_stay_inside(%m: memref<6xi32>) {
  %c3 = arith.constant 3 : index
  %x = vector.load %m[%c3] : memref<6xi32>, vector<4xi32>
  vector.store %x, %m[%c3] : memref<6xi32>, vector<4xi32> // WARNS: the index is 6, which is outside dimension 0
  return
}
