// ARG: -7
// GIVES: -3 : index
// GIVES: -2 : index
// GIVES: 2 : index
// GIVES: #ub.poison
func.func @f(%x: index) -> (index, index, index, index) {
  %floor = affine.min affine_map<()[x] -> (x floordiv 3, 0)>()[%x]
  %ceil = affine.max affine_map<()[x] -> (x ceildiv 3, x)>()[%x]
  %rest = affine.apply affine_map<()[x] -> (x mod 3)>()[%x]
  %huge = affine.apply affine_map<()[x] -> (x * 4611686018427387904)>()[%x]
  return %floor, %ceil, %rest, %huge : index, index, index, index
}

// -----
// The loop takes 1, 3, 5 and 7, of which 3 and 7 pass the test.
// ARG: dense<[0, 10, 20, 30, 40, 50, 60, 70, 80, 90]> : tensor<10xi32>
// ARG: 8
// GIVES: 120 : i32
// GIVES: 50 : i32
// GIVES: dense<[80, 90]> : vector<2xi32>
func.func @f(%a: memref<10xi32>, %n: index) -> (i32, i32, vector<2xi32>) {
  %zero = arith.constant 0 : i32
  %sum = affine.for %i = 1 to min affine_map<()[n] -> (n, 9)>()[%n] step 2 iter_args(%s = %zero) -> i32 {
    %next = affine.if affine_set<(i) : (i mod 4 - 3 == 0)>(%i) -> i32 {
      %x = affine.load %a[%i + 1] : memref<10xi32>
      %more = arith.addi %s, %x : i32
      affine.yield %more : i32
    } else {
      affine.yield %s : i32
    }
    affine.yield %next : i32
  }
  %total = affine.parallel (%i, %j) = (0, 2) to (1, 4) reduce ("addi") -> i32 {
    %x = affine.load %a[%i + %j] : memref<10xi32>
    affine.yield %x : i32
  }
  %lanes = affine.vector_load %a[symbol(%n)] : memref<10xi32>, vector<2xi32>
  return %sum, %total, %lanes : i32, i32, vector<2xi32>
}

// -----
// ARG: -1
// GIVES: -1 : index
// GIVES: 2 : index
// GIVES: 3 : index
// GIVES: -1 : index
// GIVES: #ub.poison
func.func @f(%x: index) -> (index, index, index, index, index) {
  %p:3 = affine.delinearize_index %x into (3, 4) : index, index, index
  %back = affine.linearize_index [%p#0, %p#1, %p#2] by (3, 4) : index
  %broken = affine.linearize_index disjoint [%p#1, %p#2] by (3, 3) : index
  return %p#0, %p#1, %p#2, %back, %broken : index, index, index, index, index
}

// -----
// ARG: 0
// FAULTS: 'affine.apply' faults: a divisor must be positive, but is 0
func.func @f(%x: index) -> index {
  %r = affine.apply affine_map<()[x] -> (8 mod x)>()[%x]
  return %r : index
}

// -----
// ARG: #ub.poison
// FAULTS: a divisor is poison
func.func @f(%size: index) -> index {
  %rest = affine.apply affine_map<()[s0] -> (7 mod s0)>()[%size]
  return %rest : index
}
