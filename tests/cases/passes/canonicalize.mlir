// RUN: --canonicalize
func.func @values_that_only_feed_each_other(%a: i32) {
  cf.br ^head(%a : i32)
^head(%x: i32):
  %next = arith.addi %x, %x : i32
  %c = "some.test"() : () -> i1
  cf.cond_br %c, ^head(%next : i32), ^end
^unreachable:
  "some.effect"() : () -> ()
  cf.br ^end
^end:
  return
}
// -----
func.func @constants_are_hoisted_and_merged(%c: i1) {
  scf.if %c {
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    "some.use"(%one, %two) : (i32, i32) -> ()
  }
  %one = arith.constant 1 : i32
  "some.region"(%one) ({
    %inner = arith.constant 1 : i32
    "some.use"(%inner) : (i32) -> ()
  }) : (i32) -> ()
  return
}
