// RUN: --canonicalize --mlir-print-debuginfo --mlir-print-local-scope
// The locations of the ops and arguments that rules make.

// A pattern in TableGen fuses locations. A matched constant takes the place of the op around it.
func.func @merged_constants(%x: i32) -> (i32, i32, i32, i32) {
  %a = arith.constant 3 : i32 loc("a")
  %b = arith.constant 10 : i32 loc("b")
  %minus = arith.constant -1 : i32 loc("minus")
  %sum = arith.addi %x, %a : i32 loc("inner")
  %0 = arith.addi %sum, %b : i32 loc("sum")
  %1 = arith.subi %b, %sum : i32 loc("difference")
  %negated = arith.muli %0, %minus : i32 loc("negated")
  %2 = arith.addi %1, %negated : i32 loc("plus negated")
  %less = arith.subi %x, %2 : i32 loc("less")
  %3 = arith.subi %less, %x : i32 loc("less again")
  return %0, %1, %2, %3 : i32, i32, i32, i32
}
// -----
func.func @both_operands(%a: i8, %b: i8, %x: f32, %y: f32) -> (i32, i1, f32) {
  %wide_a = arith.extui %a : i8 to i32 loc("wide a")
  %wide_b = arith.extui %b : i8 to i32 loc(fused["wide b", "wide a"])
  %0 = arith.andi %wide_a, %wide_b : i32 loc("and")
  %1 = arith.cmpi eq, %wide_b, %wide_a : i32 loc(unknown)
  %minus_x = arith.negf %x : f32 loc("minus x")
  %minus_y = arith.negf %y : f32 loc("minus y")
  %2 = arith.mulf %minus_x, %minus_y : f32 loc("product")
  return %0, %1, %2 : i32, i1, f32
}
// -----
func.func @conditions(%p: i1, %a: i32, %b: i32) -> (i1, i32, i32, i1) {
  %true = arith.constant true loc("true")
  %false = arith.constant false loc("false")
  %less = arith.cmpi slt, %a, %b : i32 loc("less")
  %0 = arith.xori %less, %true : i1 loc("not less")
  %not = arith.xori %p, %true : i1 loc("not")
  %1 = arith.select %not, %a, %b : i32 loc("swapped")
  %inner = arith.select %p, %a, %b : i32 loc("inner")
  %2 = arith.select %p, %inner, %1 : i32 loc("outer")
  %3 = arith.select %0, %false, %true : i1 loc("negation")
  return %0, %1, %2, %3 : i1, i32, i32, i1
}
// -----
func.func @casts(%a: i8, %b: i32) -> (i64, i8) {
  %wide = arith.extui %a : i8 to i32 loc("wide")
  %0 = arith.extsi %wide : i32 to i64 loc("wider")
  %bits = arith.constant 24 : i32 loc("bits")
  %high = arith.shrsi %b, %bits : i32 loc("high")
  %1 = arith.trunci %high : i32 to i8 loc("narrow")
  return %0, %1 : i64, i8
}
// -----
// The arguments of a copied region keep their locations.
func.func @copied_region(%a: tensor<4xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %vague = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%vague : tensor<?xf32>) outs(%b : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32 loc("given")):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
func.func @fills(%v: f32, %d: tensor<2x3xf32>) -> (tensor<6xf32>, tensor<3x3xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<2x3xf32>) -> tensor<2x3xf32>
  %0 = tensor.collapse_shape %f [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %1 = tensor.pad %f low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x3xf32> to tensor<3x3xf32>
  return %0, %1 : tensor<6xf32>, tensor<3x3xf32>
}
// -----
func.func @combined_ifs(%c: i1) -> i32 {
  %r = scf.if %c -> i32 {
    %x = "some.op"() : () -> i32
    scf.yield %x : i32
  } else {
    %y = "other.op"() : () -> i32
    scf.yield %y : i32
  }
  scf.if %c {
    "third.op"() : () -> ()
    scf.yield
  }
  return %r : i32
}
// -----
func.func @loop_of_a_cast(%a: tensor<4xf32>, %n: index, %step: index) -> tensor<?xf32> {
  %start = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %step to %n step %step iter_args(%t = %start) -> tensor<?xf32> {
    %next = "some.update"(%t) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// -----
// Columns count bytes.
func.func @columns() attributes {note = "größe"} { return }
