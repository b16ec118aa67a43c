func.func @identities(%x: i32, %y: i32) {
  %zero = arith.xori %x, %x : i32
  %a = arith.divsi %y, %zero : i32 // WARNS: the divisor is zero
  %sum = arith.addi %x, %y : i32
  %back = arith.subi %sum, %y : i32
  %none = arith.subi %back, %x : i32
  %b = arith.remui %y, %none : i32 // WARNS: the divisor is zero
  %product = arith.muli %y, %zero : i32
  %c = arith.divui %x, %product : i32 // WARNS: the divisor is zero
  %unknown = arith.subi %x, %y : i32
  %d = arith.divui %x, %unknown : i32
  %less = arith.cmpi slt, %x, %x : i32
  cf.assert %less, "ordered" // WARNS: the assertion "ordered" fails
  return
}

func.func @constants() {
  %least = arith.constant -128 : i8
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %minus_one = arith.subi %one, %two : i8
  %q = arith.divsi %least, %minus_one : i8 // WARNS: the quotient overflows
  return
}

func.func @one_computation_twice(%t: tensor<?xf32>, %u: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %a = tensor.dim %t, %c0 : tensor<?xf32>
  %b = tensor.dim %t, %c0 : tensor<?xf32>
  %c = tensor.dim %u, %c0 : tensor<?xf32>
  %zero = affine.apply affine_map<()[a, b] -> (a - b)>()[%a, %b]
  %q = index.divu %a, %zero // WARNS: the divisor is zero
  %open = index.sub %a, %c
  %r = index.divu %a, %open
  return
}

func.func @loads_differ(%m: memref<index>, %x: index) {
  %a = memref.load %m[] : memref<index>
  memref.store %x, %m[] : memref<index>
  %b = memref.load %m[] : memref<index>
  %open = index.sub %a, %b
  %q = index.divu %a, %open
  return
}

func.func @ranges(%t: tensor<8xf32>, %x: index, %byte: i8) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %large = arith.maxsi %x, %c8 : index
  %a = tensor.extract %t[%large] : tensor<8xf32> // WARNS: the index is at least 8, which is outside dimension 0
  %small = arith.minsi %x, %c0 : index
  scf.for %i = %c0 to %c8 step %small { // WARNS: the step must be positive, but is at most 0
  }
  %b = tensor.extract %t[%small] : tensor<8xf32>
  %wide = arith.index_castui %byte : i8 to index
  %past = arith.addi %wide, %c8 : index
  %c = tensor.extract %t[%past] : tensor<8xf32> // WARNS: the index is from 8 to 263
  %may_wrap = arith.addi %large, %large : index
  %d = tensor.extract %t[%may_wrap] : tensor<8xf32>
  %negative = arith.subi %c0, %past : index
  %e = memref.alloc(%negative) : memref<?xf32> // WARNS: a size cannot be negative
  return
}

func.func @shapes(%t: tensor<6xf32>, %m: memref<4xf32>, %n: index) {
  %c4 = arith.constant 4 : index
  %open = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  %any = tensor.cast %open : tensor<?xf32> to tensor<*xf32>
  %a = tensor.cast %any : tensor<*xf32> to tensor<5xf32> // WARNS: would have the shape [6]
  %b = tensor.cast %any : tensor<*xf32> to tensor<6xf32>
  %c = tensor.dim %any, %c4 : tensor<*xf32> // WARNS: no dimension
  %d = tensor.expand_shape %open [[0, 1]] output_shape [4, %n] : tensor<?xf32> into tensor<4x?xf32> // WARNS: element counts
  %e = tensor.expand_shape %open [[0, 1]] output_shape [3, %n] : tensor<?xf32> into tensor<3x?xf32>
  %f = tensor.extract_slice %open[%c4] [3] [1] : tensor<?xf32> to tensor<3xf32> // WARNS: slice ends is 6
  %g = tensor.extract_slice %open[%c4] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %four = tensor.empty(%c4) : tensor<?xf32>
  %h = arith.addf %open, %four : tensor<?xf32> // WARNS: the shapes [6] and [4]
  %i = linalg.copy ins(%open : tensor<?xf32>) outs(%four : tensor<?xf32>) -> tensor<?xf32> // WARNS: has size 4
  %view = memref.cast %m : memref<4xf32> to memref<?xf32>
  %j = memref.load %view[%c4] : memref<?xf32> // WARNS: the index is 4
  return
}

func.func @through_other_ops(%t: tensor<6xf32>, %n: index, %two: tensor<2xindex>, %one: tensor<1xindex>) {
  %part = tensor.extract_slice %t[2] [%n] [1] : tensor<6xf32> to tensor<?xf32>
  %a = tensor.cast %part : tensor<?xf32> to tensor<4xf32>
  %b = tensor.cast %part : tensor<?xf32> to tensor<5xf32> // WARNS: with the shape [5], the index at which the slice ends is 6
  %grid = tensor.reshape %t(%two) : (tensor<6xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %c = tensor.reshape %grid(%one) : (tensor<?x?xf32>, tensor<1xindex>) -> tensor<6xf32>
  %d = tensor.reshape %grid(%one) : (tensor<?x?xf32>, tensor<1xindex>) -> tensor<7xf32> // WARNS: element counts
  return
}

func.func @layouts(%m: memref<2x3xf32, strided<[5, 1]>>) {
  %open = memref.cast %m : memref<2x3xf32, strided<[5, 1]>> to memref<2x3xf32, strided<[?, 1]>>
  %a = memref.cast %open : memref<2x3xf32, strided<[?, 1]>> to memref<2x3xf32, strided<[5, 1]>>
  %b = memref.cast %open : memref<2x3xf32, strided<[?, 1]>> to memref<2x3xf32> // WARNS: stride 0 is 5
  %c = memref.collapse_shape %open [[0, 1]] // WARNS: leave gaps
    : memref<2x3xf32, strided<[?, 1]>> into memref<6xf32, strided<[1]>>
  return
}
