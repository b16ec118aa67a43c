// RUN: --sccp
// What depends on how MLIR's solver goes about its work.

// A fold that gives a value leaves its changes to the op behind.
llvm.func @moved_operand(%pair: !llvm.array<2 x i32>, %a: i32, %b: i32) -> i32 {
  %first = llvm.insertvalue %a, %pair[0] : !llvm.array<2 x i32>
  %both = llvm.insertvalue %b, %first[1] : !llvm.array<2 x i32>
  %found = llvm.extractvalue %both[0] : !llvm.array<2 x i32>
  llvm.return %found : i32
}
// -----
func.func @there_and_back(%a: memref<3xf32>) -> memref<3xf32> {
  %far = memref.memory_space_cast %a : memref<3xf32> to memref<3xf32, 2>
  %r = memref.memory_space_cast %far : memref<3xf32, 2> to memref<3xf32>
  return %r : memref<3xf32>
}
// -----
// The counter is taken for 0, which it is only in the first iteration.
llvm.func @stale(%pair: !llvm.array<2 x i32>, %n: i32) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.br ^loop(%zero : i32)
^loop(%i: i32):
  %packed = llvm.insertvalue %i, %pair[0] : !llvm.array<2 x i32>
  %unpacked = llvm.extractvalue %packed[0] : !llvm.array<2 x i32>
  "some.use"(%unpacked) : (i32) -> ()
  %next = llvm.add %i, %n : i32
  llvm.br ^loop(%next : i32)
}
// -----
// The result of a forall has no lattice, so the loop that takes it is never entered.
func.func @after_forall(%t: tensor<2xi8>) {
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xi8> {
    %hoisted = arith.constant 1 : i8
    "some.use"(%hoisted) : (i8) -> ()
  }
  %s = scf.forall (%i) in (2) shared_outs(%o = %r) -> tensor<2xi8> {
    %stays = arith.constant 2 : i8
    "some.use"(%stays) : (i8) -> ()
  }
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = "some.size"(%s) : (tensor<2xi8>) -> index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %stays = arith.constant 3 : i8
    "some.use"(%stays) : (i8) -> ()
  }
  return
}
// -----
func.func @after_parallel(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c1) to (%n) step (%c1) init (%c1) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %a : index
    }
  }
  %zero = arith.subi %r, %r : index
  return %zero : index
}
// -----
func.func @out_of_a_scope() -> i32 {
  %r = memref.alloca_scope -> i32 {
    %five = arith.constant 5 : i32
    memref.alloca_scope.return %five : i32
  }
  return %r : i32
}
// -----
// The fold puts a constant at the start of the block, and the sum is never looked at.
func.func @new_first_op(%m: memref<4xf32>) -> (index, index) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index, index, index
  %c3 = arith.constant 3 : index
  %sum = arith.addi %c3, %c3 : index
  return %size, %sum : index, index
}
// -----
// Only what uses the new constant is left alone.
func.func @new_constant(%m: memref<4xf32>) -> (index, index) {
  %c3 = arith.constant 3 : index
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index, index, index
  %sum = arith.addi %c3, %c3 : index
  %other = arith.addi %c3, %size : index
  return %sum, %other : index, index
}
// -----
func.func @carry_of_a_computed_zero(%a: i32) -> i1 {
  %zero = arith.subi %a, %a : i32
  %sum, %carry = arith.addui_extended %a, %zero : i32, i1
  return %carry : i1
}
// -----
// The extensions are still there when the truncations are folded.
func.func @truncated_extensions() -> (i16, f32) {
  %small = arith.constant 2 : i8
  %wide = arith.extsi %small : i8 to i64
  %0 = arith.trunci %wide : i64 to i16
  %half = arith.constant 2.0 : f16
  %double = arith.extf %half : f16 to f64
  %1 = arith.truncf %double : f64 to f32
  return %0, %1 : i16, f32
}
// -----
func.func @constant_output() {
  %zeros = arith.constant dense<0> : tensor<2xi8>
  %r = scf.forall (%i) in (2) shared_outs(%o = %zeros) -> tensor<2xi8> {
    "some.use"(%i, %o) : (index, tensor<2xi8>) -> ()
  }
  return
}
// -----
// The fold looks for a constant op, and does not see the argument's lattice.
llvm.func @member(%pair: !llvm.array<2 x i32>) -> i32 attributes {sym_visibility = "private"} {
  %first = llvm.extractvalue %pair[0] : !llvm.array<2 x i32>
  llvm.return %first : i32
}
llvm.func @members(%a: i32) -> i32 {
  %zero = llvm.mlir.zero : !llvm.array<2 x i32>
  %first = llvm.call @member(%zero) : (!llvm.array<2 x i32>) -> i32
  %half = llvm.insertvalue %first, %zero[0] : !llvm.array<2 x i32>
  %second = llvm.extractvalue %half[1] : !llvm.array<2 x i32>
  llvm.return %second : i32
}
// -----
// The fold fails at the constant, but has moved its operand by then.
llvm.func @row(%v: vector<2xi8>) -> vector<2xi8> {
  %rows = llvm.mlir.constant(dense<[[1, 2], [3, 4]]> : vector<2x2xi8>) : !llvm.array<2 x vector<2xi8>>
  %changed = llvm.insertvalue %v, %rows[0] : !llvm.array<2 x vector<2xi8>>
  %second = llvm.extractvalue %changed[1] : !llvm.array<2 x vector<2xi8>>
  llvm.return %second : vector<2xi8>
}
