// RUN: --sccp
func.func @a_loop_keeps_its_value(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %square = arith.muli %x, %x : i32
  cf.cond_br %c, ^head(%square : i32), ^end
^end:
  return %square : i32
}
// -----
func.func @untaken_branches_do_not_count(%a: i32) -> i32 {
  %two = arith.constant 2 : i32
  cf.switch %two : i32, [default: ^other, 2: ^end(%two : i32)]
^other:
  cf.br ^end(%a : i32)
^end(%x: i32):
  return %x : i32
}
// -----
func.func @both_edges_to_one_block_count(%a: i32) -> i32 {
  %true = arith.constant true
  %two = arith.constant 2 : i32
  cf.cond_br %true, ^end(%two : i32), ^end(%a : i32)
^end(%x: i32):
  return %x : i32
}
// -----
func.func @regions(%a: i32, %n: index) -> (i32, i32, i32) {
  %false = arith.constant false
  %zero = arith.constant 0 : i32
  %chosen = scf.if %false -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %zero : i32
  }
  %kept = scf.for %i = %n to %n step %n iter_args(%x = %chosen) -> i32 {
    %product = arith.muli %a, %x : i32
    "some.use"(%i, %x) : (index, i32) -> ()
    scf.yield %product : i32
  }
  %left = scf.while (%x = %zero) : (i32) -> i32 {
    scf.condition(%false) %x : i32
  } do {
  ^bb0(%y: i32):
    scf.yield %a : i32
  }
  return %chosen, %kept, %left : i32, i32, i32
}
// -----
func.func private @closed(%x: i32) -> i32 {
  %twice = arith.addi %x, %x : i32
  return %twice : i32
}
func.func @public(%x: i32) -> i32 {
  return %x : i32
}
func.func private @escapes(%x: i32) -> i32 {
  return %x : i32
}
func.func private @never_called() -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  return %two : i32
}
func.func @f() -> (i32, i32, i32, i32) {
  %three = arith.constant 3 : i32
  %0 = call @closed(%three) : (i32) -> i32
  %1 = call @public(%three) : (i32) -> i32
  %2 = call @escapes(%three) : (i32) -> i32
  %g = constant @escapes : (i32) -> i32
  %3 = call_indirect %g(%three) : (i32) -> i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}
// -----
module @library {
  func.func nested @inner(%x: i32) -> i32 {
    return %x : i32
  }
  func.func @f() -> i32 {
    %three = arith.constant 3 : i32
    %0 = call @inner(%three) : (i32) -> i32
    return %0 : i32
  }
}
module {
  func.func private @inner(%x: i32) -> i32 {
    return %x : i32
  }
  func.func @f() -> i32 {
    %three = arith.constant 3 : i32
    %0 = call @inner(%three) {also = @inner} : (i32) -> i32
    return %0 : i32
  }
}
// -----
func.func @a_fold_that_replaces_results_itself(%m: memref<4x?xf32>) -> (index, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  %twice = arith.addi %sizes#0, %sizes#0 : index
  return %twice, %sizes#1 : index, index
}
// -----
llvm.func @through_llvm_calls(%a: i32) -> i32 {
  %three = llvm.mlir.constant(3 : i32) : i32
  %r = llvm.call @identity(%three) : (i32) -> i32
  llvm.return %r : i32
}
llvm.func @identity(%x: i32) -> i32 attributes {sym_visibility = "private"} {
  llvm.return %x : i32
}
// -----
func.func @through_affine_loops(%n: index) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %once = affine.for %i = 0 to 1 iter_args(%x = %one) -> i32 {
    affine.yield %two : i32
  }
  %any = affine.for %i = 0 to %n iter_args(%x = %one) -> i32 {
    affine.yield %x : i32
  }
  return %once, %any : i32, i32
}
