// ARG: dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi32>
// GIVES: dense<[[6, 10], [8, 12]]> : tensor<2x2xi32>
// GIVES: 5 : index
// GIVES: 2 : index
// GIVES: dense<[[9, 10], [11, 12]]> : tensor<2x2xi32>
func.func @f(%a: memref<3x4xi32>) -> (memref<2x2xi32>, index, index, memref<2x2xi32, strided<[2, 1], offset: 8>>) {
  %part = memref.subview %a[1, 1] [2, 2] [1, 2] : memref<3x4xi32> to memref<2x2xi32, strided<[4, 2], offset: 5>>
  %turned = memref.transpose %part (i, j) -> (j, i)
    : memref<2x2xi32, strided<[4, 2], offset: 5>> to memref<2x2xi32, strided<[2, 4], offset: 5>>
  %copy = memref.alloc() : memref<2x2xi32>
  memref.copy %turned, %copy : memref<2x2xi32, strided<[2, 4], offset: 5>> to memref<2x2xi32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %turned
    : memref<2x2xi32, strided<[2, 4], offset: 5>> -> memref<i32>, index, index, index, index, index
  %tail = memref.reinterpret_cast %base to offset: [8], sizes: [2, 2], strides: [2, 1]
    : memref<i32> to memref<2x2xi32, strided<[2, 1], offset: 8>>
  return %copy, %offset, %strides#0, %tail : memref<2x2xi32>, index, index, memref<2x2xi32, strided<[2, 1], offset: 8>>
}

// -----
// ARG: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// GIVES: 4 : i32
// GIVES: 9 : i32
// GIVES: dense<[[1, 2], [3, 81], [5, 6]]> : tensor<3x2xi32>
func.func @f(%a: memref<2x3xi32>) -> (i32, i32, memref<3x2xi32>) {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %nine = arith.constant 9 : i32
  %flat = memref.collapse_shape %a [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %tall = memref.expand_shape %flat [[0, 1]] output_shape [3, 2] : memref<6xi32> into memref<3x2xi32>
  %old = memref.atomic_rmw maxs %nine, %tall[%one, %one] : (i32, memref<3x2xi32>) -> i32
  %next = memref.generic_atomic_rmw %flat[%three] : memref<6xi32> {
  ^bb0(%x: i32):
    %square = arith.muli %x, %x : i32
    memref.atomic_yield %square : i32
  }
  return %old, %next, %tall : i32, i32, memref<3x2xi32>
}

// -----
// ARG: 258
// GIVES: [#ub.poison, #ub.poison, 2, 1] : tensor<4xi8>
// GIVES: 258 : i16
func.func @f(%x: i16) -> (memref<4xi8>, i16) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %bytes = memref.alloc() : memref<4xi8>
  %words = memref.view %bytes[%two][] : memref<4xi8> to memref<1xi16>
  memref.store %x, %words[%zero] : memref<1xi16>
  %back = memref.load %words[%zero] : memref<1xi16>
  return %bytes, %back : memref<4xi8>, i16
}

// -----
// GIVES: [7, 8, #ub.poison] : tensor<3xi8>
memref.global "private" constant @table : memref<2xi8> = dense<[7, 8]>
func.func @f() -> memref<3xi8> {
  %table = memref.get_global @table : memref<2xi8>
  %short = memref.alloc() : memref<2xi8>
  memref.copy %table, %short : memref<2xi8> to memref<2xi8>
  %long = memref.realloc %short : memref<2xi8> to memref<3xi8>
  return %long : memref<3xi8>
}

// -----
// ARG: 1
// FAULTS: 'memref.store' faults: the buffer is constant
memref.global "private" constant @table : memref<i8> = dense<7>
func.func @f(%x: i8) {
  %table = memref.get_global @table : memref<i8>
  memref.store %x, %table[] : memref<i8>
  return
}

// -----
// FAULTS: 'memref.load' faults: the buffer is already freed
func.func @f() -> i8 {
  %a = memref.alloc() : memref<i8>
  memref.dealloc %a : memref<i8>
  %x = memref.load %a[] : memref<i8>
  return %x : i8
}

// -----
// ARG: dense<0> : tensor<8xi8>
// ARG: 2
// FAULTS: 'memref.cast' faults: stride 0 is 2, but memref<4xi8> calls for 1
func.func @f(%a: memref<8xi8>, %stride: index) {
  %part = memref.subview %a[0] [4] [%stride] : memref<8xi8> to memref<4xi8, strided<[?]>>
  %dense = memref.cast %part : memref<4xi8, strided<[?]>> to memref<4xi8>
  return
}

// -----
// The stride is that of the memory space with the lower number.
// ARG: dense<[1, 2, 3, 4, 5, 6, 7]> : tensor<7xi8>
// ARG: dense<0> : tensor<5xi8>
// ARG: dense<0> : tensor<7xi8>
// GIVES: dense<[1, 2, 4, 5, 7]> : tensor<5xi8>
// GIVES: dense<[1, 2, 0, 4, 5, 0, 7]> : tensor<7xi8>
func.func @f(%slow: memref<7xi8>, %fast: memref<5xi8, 1>, %back: memref<7xi8>) -> (memref<5xi8, 1>, memref<7xi8>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %slow[%c0], %fast[%c0], %c5, %tag[%c0], %c3, %c2 : memref<7xi8>, memref<5xi8, 1>, memref<1xi32>
  affine.dma_start %fast[0], %back[0], %tag[0], %c5, %c3, %c2 : memref<5xi8, 1>, memref<7xi8>, memref<1xi32>
  return %fast, %back : memref<5xi8, 1>, memref<7xi8>
}

// -----
// Of the two dimensions of size 1, only the later can be the one that is dropped.
// ARG: dense<[[[1], [2]]]> : tensor<1x2x1xi8>
// GIVES: dense<[[1, 2]]> : tensor<1x2xi8>
func.func @f(%a: memref<1x2x1xi8, strided<[?, ?, ?]>>) -> memref<1x2xi8, strided<[?, ?]>> {
  %r = memref.subview %a[0, 0, 0] [1, 2, 1] [1, 1, 1]
      : memref<1x2x1xi8, strided<[?, ?, ?]>> to memref<1x2xi8, strided<[?, ?]>>
  return %r : memref<1x2xi8, strided<[?, ?]>>
}

// -----
// FAULTS: the buffer was on the stack, and its scope has ended
func.func @f() -> f32 {
  %slot = memref.alloca_scope -> memref<f32> {
    %inner = memref.alloca() : memref<f32>
    memref.alloca_scope.return %inner : memref<f32>
  }
  %x = memref.load %slot[] : memref<f32>
  return %x : f32
}
