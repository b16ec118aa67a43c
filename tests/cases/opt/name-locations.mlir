// RUN: --mlir-use-nameloc-as-prefix
// Names that collide share one counter, and may take the names of later arguments.
func.func @f(%a: i32 loc("x"), %b: i32 loc("arg2"), %c: i32, %d: i32 loc("x")) -> i32 {
  %0 = arith.addi %a, %b : i32 loc("x")
  %1 = arith.addi %0, %c : i32 loc("x_0")
  %2 = arith.addi %1, %d : i32
  return %2 : i32
}
func.func @g(%a: i32 loc("x")) {
  return
}
// -----
%0 = "a.value"() : () -> i1 loc("two words")
%1 = "a.value"() : () -> i1 loc("7up")
%2 = "a.value"() : () -> i1 loc("conv/bias:0")
%3 = "a.value"() : () -> i1 loc("/root")
%4 = "a.value"() : () -> i1 loc(" lead")
%5 = "a.value"() : () -> i1 loc("\C3\A9\FF")
%6 = "a.value"() : () -> i1 loc("$a.b-c")
%7 = "a.value"() : () -> i1 loc("")
// -----
// The first name in a location counts.
%0 = "a.value"() : () -> i1 loc("outer"("inner"))
%1 = "a.value"() : () -> i1 loc(fused["file":1:1, "first", "second"])
%2 = "a.value"() : () -> i1 loc(callsite("callee" at "caller"))
%3 = "a.value"() : () -> i1 loc(callsite("file":1:1 at "caller"))
%4 = "a.value"() : () -> i1 loc(fused<loc("metadata")>["file":1:1])
%5 = "a.value"() : () -> i1 loc("file":1:1)
// -----
// A location takes the place of an op's own names.
func.func @f(%m: memref<?x?xf32>, %t: tensor<4xf32>) {
  %0 = arith.constant 1 : i32 loc("one")
  %1 = arith.constant 2 : i32 loc("")
  %2:2 = "a.pair"() : () -> (i32, i32) loc("pair")
  %3:6 = memref.extract_strided_metadata %m : memref<?x?xf32> -> memref<f32>, index, index, index, index, index loc("part")
  %4 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%a: f32 loc("element"), %b: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  cf.br ^next(%2#0, %2#1 : i32, i32)
^next(%x: i32 loc("left"), %y: i32):
  return
}
