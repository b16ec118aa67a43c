// RUN: --canonicalize
// RULE: SimplifyTrivialLoops
func.func @f(%a: index) -> index {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %r = scf.for %i = %c2 to %c5 step %c5 iter_args(%x = %a) -> index {
    %sum = arith.addi %x, %i : index
    scf.yield %sum : index
  }
  return %r : index
}
// -----
func.func @trip_counts(%a: i8, %b: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %c3 = arith.constant 3 : i8
  %c200 = arith.constant 200 : i8
  %near = arith.addi %a, %c3 overflow<nsw> : i8
  scf.for %i = %a to %a step %b : i8 {
    "never.runs"() : () -> ()
  }
  scf.for %i = %c0 to %c200 step %c3 : i8 {
    "never.runs"() : () -> ()
  }
  scf.for %i = %a to %near step %c3 : i8 {
    "runs.once"(%i) : (i8) -> ()
  }
  scf.for unsigned %i = %a to %near step %c3 : i8 {
    "may.wrap"(%i) : (i8) -> ()
  }
  %r = scf.for unsigned %i = %c0 to %c200 step %c3 iter_args(%x = %a) -> i8 : i8 {
    scf.yield %b : i8
  }
  return %r : i8
}
// -----
// RULE: ForOpTensorCastFolder
func.func @f(%a: tensor<4xf32>, %n: index, %step: index) -> tensor<?xf32> {
  %start = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %step to %n step %step iter_args(%t = %start) -> tensor<?xf32> {
    %next = "some.update"(%t) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  } {note}
  return %r : tensor<?xf32>
}
// -----
// RULE: MakeRegionBranchOpSuccessorInputsDead
// RULE: RemoveDeadRegionBranchOpSuccessorInputs
func.func @f(%a: i32, %n: index, %step: index) -> i32 {
  %r = scf.for %i = %step to %n step %step iter_args(%x = %a) -> i32 {
    "some.use"(%x) : (i32) -> ()
    scf.yield %x : i32
  }
  return %r : i32
}
// -----
// RULE: RemoveDuplicateSuccessorInputUses
func.func @f(%a: i32, %n: index, %step: index) -> (i32, i32) {
  %r:2 = scf.for %i = %step to %n step %step iter_args(%x = %a, %y = %a) -> (i32, i32) {
    %sum = arith.addi %x, %y : i32
    scf.yield %sum, %sum : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// -----
// RULE: WhileConditionTruth
func.func @f() {
  %r = scf.while : () -> i1 {
    %c = "some.test"() : () -> i1
    scf.condition(%c) %c : i1
  } do {
  ^bb0(%held: i1):
    "some.use"(%held) : (i1) -> ()
    scf.yield
  }
  return
}
// -----
// RULE: WhileCmpCond
func.func @f(%limit: i32) {
  %r = scf.while : () -> i32 {
    %v = "some.value"() : () -> i32
    %c = arith.cmpi slt, %v, %limit : i32
    scf.condition(%c) %v : i32
  } do {
  ^bb0(%x: i32):
    %is_past = arith.cmpi sge, %x, %limit : i32
    "some.use"(%is_past, %x) : (i1, i32) -> ()
    scf.yield
  }
  return
}
// -----
// RULE: WhileOpAlignBeforeArgs
func.func @f(%a: i32, %b: f32) -> (f32, i32) {
  %r:2 = scf.while (%x = %a, %y = %b) : (i32, f32) -> (f32, i32) {
    %c = "some.test"(%x) : (i32) -> i1
    scf.condition(%c) %y, %x : f32, i32
  } do {
  ^bb0(%y: f32, %x: i32):
    %next:2 = "some.update"(%x, %y) : (i32, f32) -> (i32, f32)
    scf.yield %next#0, %next#1 : i32, f32
  }
  return %r#0, %r#1 : f32, i32
}
// -----
// RULE: WhileMoveIfDown
func.func @f(%a: i32, %limit: i32) -> i32 {
  %r = scf.while (%x = %a) : (i32) -> i32 {
    %c = arith.cmpi ult, %x, %limit : i32
    %v = scf.if %c -> i32 {
      %twice = arith.addi %x, %x : i32
      scf.yield %twice : i32
    } else {
      scf.yield %limit : i32
    }
    scf.condition(%c) %v : i32
  } do {
  ^bb0(%y: i32):
    scf.yield %y : i32
  }
  return %r : i32
}
// -----
// The known defect trip-count-overflow: only the low 64 bits of the count are read.
func.func @wide_count() {
  %from = arith.constant 0 : i128
  %to = arith.constant 0x10000000000000001 : i128
  %step = arith.constant 1 : i128
  scf.for %i = %from to %to step %step : i128 {
    "some.effect"() : () -> ()
  }
  return
}
