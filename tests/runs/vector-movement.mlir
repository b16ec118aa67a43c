func.func @f(%a: vector<2x4xi32>, %b: vector<4xi32>, %s: vector<[2]xi32>, %m: memref<3x5xi32>, %on: vector<4xi1>)
    -> (vector<4x2xi32>, vector<8xi16>, vector<3xi32>, vector<2x4xi32>, vector<[4]xi32>, vector<4x2xi32>, vector<4xi32>, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -7 : i32
  %turned = vector.transpose %a, [1, 0] : vector<2x4xi32> to vector<4x2xi32>
  %halves = vector.bitcast %b : vector<4xi32> to vector<8xi16>
  %row = vector.extract %a[1] : vector<4xi32> from vector<2x4xi32>
  %picked = vector.shuffle %row, %b [7, 0, 4] : vector<4xi32>, vector<4xi32>
  %patched = vector.insert_strided_slice %picked, %a {offsets = [0, 1], strides = [1]} : vector<3xi32> into vector<2x4xi32>
  %vscale = vector.vscale
  %factor = arith.index_cast %vscale : index to i32
  %factors = vector.broadcast %factor : i32 to vector<[2]xi32>
  %woven = vector.interleave %s, %factors : vector<[2]xi32> -> vector<[4]xi32>
  %padded = vector.transfer_read %m[%c2, %c2], %pad {permutation_map = affine_map<(i, j) -> (j, i)>}
    : memref<3x5xi32>, vector<4x2xi32>
  %offsets = arith.constant dense<[4, 0, 3, 1]> : vector<4xi32>
  %gathered = vector.gather %m[%c1, %c0] [%offsets], %on, %b
    : memref<3x5xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %expanded = vector.expandload %m[%c0, %c1], %on, %b : memref<3x5xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %m[%c0, %c0], %on, %row : memref<3x5xi32>, vector<4xi1>, vector<4xi32>
  vector.transfer_write %b, %m[%c1, %c2] : vector<4xi32>, memref<3x5xi32>
  vector.print %patched : vector<2x4xi32>
  return %turned, %halves, %picked, %patched, %woven, %padded, %gathered, %expanded
    : vector<4x2xi32>, vector<8xi16>, vector<3xi32>, vector<2x4xi32>, vector<[4]xi32>, vector<4x2xi32>, vector<4xi32>, vector<4xi32>
}
