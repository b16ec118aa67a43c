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
// -----
// The new fill has a type that does not parse, and mlir-opt's verifier refuses it for another reason.
func.func @invalid_and_unreadable(%a: tensor<2xf32>, %v: f32) -> tensor<?xf32> {
  %n = arith.constant -5 : index
  %full = linalg.fill ins(%v : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.pad %full low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
