// RUN: --cse
// A transfer has an effect only on a memref, and a scatter on a tensor too.
func.func @f(%m: memref<8xi32>, %t: tensor<8xi32>, %i: index, %pad: i32, %x: vector<4xi32>, %on: vector<4xi1>) -> (vector<4xi32>, vector<4xi32>, vector<4xi32>, vector<4xi32>, vector<4xi32>) {
  %a = vector.transfer_read %t[%i], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  %b = vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
  %unused = vector.transfer_write %x, %t[%i] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %c = vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
  %kept = vector.scatter %t[%i] [%x], %on, %x : tensor<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> -> tensor<8xi32>
  %d = vector.transfer_read %t[%i], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  %e = vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
  return %a, %b, %c, %d, %e : vector<4xi32>, vector<4xi32>, vector<4xi32>, vector<4xi32>, vector<4xi32>
}
