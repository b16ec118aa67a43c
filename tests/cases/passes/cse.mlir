// RUN: --cse
func.func @operand_order_and_attributes(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.addi %a, %b {note} : i32
  %3 = arith.subi %a, %b : i32
  %4 = arith.subi %b, %a : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}
// -----
func.func @only_the_last_of_a_dead_chain_goes(%a: i32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.muli %0, %0 : i32
  return
}
// -----
func.func @reads(%m: memref<i32>, %c: i1) -> (i32, i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  %other = memref.alloc() : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  scf.if %c {
    %inner = memref.load %m[] : memref<i32>
    memref.store %inner, %other[] : memref<i32>
  }
  %2 = memref.load %m[] : memref<i32>
  "some.effect"() : () -> ()
  %3 = memref.load %m[] : memref<i32>
  return %0, %1, %2, %3 : i32, i32, i32, i32
}
// -----
func.func @dominance(%a: i32, %c: i1) -> (i32, i32) {
  %0 = arith.addi %a, %a : i32
  cf.cond_br %c, ^side, ^end
^side:
  %1 = arith.muli %a, %a : i32
  "some.use"(%1) : (i32) -> ()
  cf.br ^end
^end:
  %2 = arith.addi %a, %a : i32
  %3 = arith.muli %a, %a : i32
  return %2, %3 : i32, i32
}
// -----
func.func @regions(%a: i32, %c: i1) -> (i32, i32) {
  %0 = scf.if %c -> i32 {
    %x = arith.addi %a, %a : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  %1 = scf.if %c -> i32 {
    %x = arith.addi %a, %a : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  return %0, %1 : i32, i32
}
// -----
func.func @an_unknown_op_may_be_isolated() -> i32 {
  %0 = arith.constant 1 : i32
  "some.region"() ({
    %1 = arith.constant 1 : i32
    "some.use"(%1) : (i32) -> ()
  }) : () -> ()
  return %0 : i32
}
// -----
// In a graph region, a use may come first.
%sum = arith.addi %first, %second : i32
%first = arith.constant 1 : i32
%second = arith.constant 1 : i32
"some.use"(%sum, %second) : (i32, i32) -> ()
