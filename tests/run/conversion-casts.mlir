// ARG: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// GIVES: 1 : index
// GIVES: 3 : i64
// GIVES: 5 : i32
// GIVES: dense<[[3], [6]]> : tensor<2x1xi32>
!descriptor = !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
!column = memref<2x1xi32, strided<[3, 1], offset: ?>>
func.func @f(%a: memref<2x3xi32>) -> (index, i64, i32, !column) {
  %part = memref.subview %a[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2x1xi32, strided<[3, 1], offset: 1>>
  %d = builtin.unrealized_conversion_cast %part : memref<2x1xi32, strided<[3, 1], offset: 1>> to !descriptor
  %aligned = llvm.extractvalue %d[1] : !descriptor
  %offset = llvm.extractvalue %d[2] : !descriptor
  %stride = llvm.extractvalue %d[4, 0] : !descriptor
  %index = builtin.unrealized_conversion_cast %offset : i64 to index
  %at = llvm.getelementptr %aligned[4] : (!llvm.ptr) -> !llvm.ptr, i32
  %x = llvm.load %at : !llvm.ptr -> i32
  %two = arith.constant 2 : i64
  %moved = llvm.insertvalue %two, %d[2] : !descriptor
  %column = builtin.unrealized_conversion_cast %moved : !descriptor to !column
  return %index, %stride, %x, %column : index, i64, i32, !column
}
// -----
// Unranked descriptors, bare pointers, and the fields of a descriptor one by one.
// ARG: dense<[7, 8]> : tensor<2xi16>
// GIVES: 1 : i64
// GIVES: dense<[7, 8]> : tensor<2xi16>
// GIVES: dense<[[7], [8]]> : tensor<2x1xi16>
// GIVES: dense<8> : tensor<1xi16>
func.func @f(%a: memref<2xi16>) -> (i64, memref<*xi16>, memref<2x1xi16>, memref<?xi16, strided<[?], offset: ?>>) {
  %any = memref.cast %a : memref<2xi16> to memref<*xi16>
  %d = builtin.unrealized_conversion_cast %any : memref<*xi16> to !llvm.struct<(i64, ptr)>
  %rank = llvm.extractvalue %d[0] : !llvm.struct<(i64, ptr)>
  %back = builtin.unrealized_conversion_cast %d : !llvm.struct<(i64, ptr)> to memref<*xi16>
  %bare = builtin.unrealized_conversion_cast %a : memref<2xi16> to !llvm.ptr
  %tall = builtin.unrealized_conversion_cast %bare : !llvm.ptr to memref<2x1xi16>
  %f:5 = builtin.unrealized_conversion_cast %a : memref<2xi16> to !llvm.ptr, !llvm.ptr, i64, i64, i64
  %tail = builtin.unrealized_conversion_cast %f#0, %f#1, %rank, %rank, %f#4
    : !llvm.ptr, !llvm.ptr, i64, i64, i64 to memref<?xi16, strided<[?], offset: ?>>
  return %rank, %back, %tall, %tail : i64, memref<*xi16>, memref<2x1xi16>, memref<?xi16, strided<[?], offset: ?>>
}
// -----
// ARG: dense<[[1, 2], [3, 4]]> : vector<2x2xindex>
// ARG: dense<9> : vector<i8>
// GIVES: dense<[3, 4]> : vector<2xi32>
// GIVES: dense<[[3, 4], [3, 4]]> : vector<2x2xindex>
// GIVES: dense<9> : vector<1xi8>
!rows = !llvm.array<2 x vector<2xi32>>
func.func @f(%v: vector<2x2xindex>, %lone: vector<i8>) -> (vector<2xi32>, vector<2x2xindex>, vector<1xi8>) {
  %rows = builtin.unrealized_conversion_cast %v : vector<2x2xindex> to !rows
  %last = llvm.extractvalue %rows[1] : !rows
  %twice = llvm.insertvalue %last, %rows[0] : !rows
  %back = builtin.unrealized_conversion_cast %twice : !rows to vector<2x2xindex>
  %lane = builtin.unrealized_conversion_cast %lone : vector<i8> to vector<1xi8>
  return %last, %back, %lane : vector<2xi32>, vector<2x2xindex>, vector<1xi8>
}
// -----
// ARG: dense<[200, 1]> : tensor<2xui8>
// ARG: -3
// GIVES: dense<[-56, 1]> : tensor<2xi8>
// GIVES: -3 : index
// GIVES: 2.000000e+00 : f32
// GIVES: 56 : i8
func.func @f(%t: tensor<2xui8>, %n: i32) -> (tensor<2xi8>, index, f32, i8) {
  %signless = builtin.unrealized_conversion_cast %t : tensor<2xui8> to tensor<2xi8>
  %index = builtin.unrealized_conversion_cast %n : i32 to index
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %pair = builtin.unrealized_conversion_cast %z : complex<f32> to !llvm.struct<(f32, f32)>
  %im = llvm.extractvalue %pair[1] : !llvm.struct<(f32, f32)>
  %swapped = llvm.insertvalue %im, %pair[0] : !llvm.struct<(f32, f32)>
  %w = builtin.unrealized_conversion_cast %swapped : !llvm.struct<(f32, f32)> to complex<f32>
  %re = complex.re %w : complex<f32>
  %small = arith.constant 1.0 : f8E4M3FN
  %bits = builtin.unrealized_conversion_cast %small : f8E4M3FN to i8
  return %signless, %index, %re, %bits : tensor<2xi8>, index, f32, i8
}
// -----
// GIVES: 6 : i32
func.func private @six() -> i32 {
  %six = arith.constant 6 : i32
  return %six : i32
}
func.func @f() -> i32 {
  %six = func.constant @six : () -> i32
  %address = builtin.unrealized_conversion_cast %six : () -> i32 to !llvm.ptr
  %again = builtin.unrealized_conversion_cast %address : !llvm.ptr to () -> i32
  %x = func.call_indirect %again() : () -> i32
  return %x : i32
}
// -----
// A memref of memrefs holds descriptors, and a memref's address leads to its elements.
// ARG: dense<[4, 5]> : tensor<2xi32>
// GIVES: 2 : i64
// GIVES: 5 : i32
func.func @f(%a: memref<?xi32>) -> (i64, i32) {
  %one = arith.constant 1 : index
  %box = memref.alloca() : memref<memref<?xi32>>
  memref.store %a, %box[] : memref<memref<?xi32>>
  %address = memref.extract_aligned_pointer_as_index %box : memref<memref<?xi32>> -> index
  %number = arith.index_cast %address : index to i64
  %pointer = llvm.inttoptr %number : i64 to !llvm.ptr
  %field = llvm.getelementptr %pointer[3] : (!llvm.ptr) -> !llvm.ptr, i64
  %size = llvm.load %field : !llvm.ptr -> i64
  %back = memref.load %box[] : memref<memref<?xi32>>
  %x = memref.load %back[%one] : memref<?xi32>
  return %size, %x : i64, i32
}
// -----
// A descriptor cannot make a buffer larger.
// FAULTS: it writes 4 bytes at offset 8, outside the buffer of 8 bytes
!descriptor = !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
func.func @f() {
  %a = memref.alloc() : memref<2xi32>
  %d = builtin.unrealized_conversion_cast %a : memref<2xi32> to !descriptor
  %three = arith.constant 3 : i64
  %longer = llvm.insertvalue %three, %d[3, 0] : !descriptor
  %b = builtin.unrealized_conversion_cast %longer : !descriptor to memref<?xi32>
  %two = arith.constant 2 : index
  %x = arith.constant 1 : i32
  memref.store %x, %b[%two] : memref<?xi32>
  return
}
