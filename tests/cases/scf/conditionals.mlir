// RUN: --canonicalize
// RULE: fold(scf.if)
func.func @f(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "first.effect"() : () -> ()
  } else {
    "second.effect"() : () -> ()
  }
  return
}
// -----
// RULE: CombineIfs
func.func @f(%c: i1) {
  %r = scf.if %c -> i32 {
    %a = "first.value"() : () -> i32
    scf.yield %a : i32
  } else {
    %b = "second.value"() : () -> i32
    scf.yield %b : i32
  }
  scf.if %c {
    "some.use"(%r) : (i32) -> ()
  }
  return
}
// -----
func.func @opposite_conditions(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    "first.effect"() : () -> ()
  }
  scf.if %not {
    "second.effect"() : () -> ()
  }
  return
}
// -----
// RULE: CombineNestedIfs
func.func @f(%c: i1, %d: i1, %a: i32, %b: i32) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %s = scf.if %d -> i32 {
      %v = "some.value"() : () -> i32
      scf.yield %v : i32
    } else {
      scf.yield %b : i32
    }
    scf.yield %s, %a : i32, i32
  } else {
    scf.yield %b, %b : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// -----
// RULE: ConditionPropagation
func.func @f(%c: i1) {
  scf.if %c {
    "first.use"(%c) : (i1) -> ()
  } else {
    "second.use"(%c) : (i1) -> ()
  }
  return
}
// -----
// RULE: ConvertTrivialIfToSelect
func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
  %r = scf.if %c -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %r : i32
}
// -----
// RULE: RemoveEmptyElseBranch
func.func @f(%c: i1) {
  scf.if %c {
    "some.effect"() : () -> ()
  } else {
  } {note}
  return
}
// -----
// RULE: RemoveStaticCondition
func.func @f() {
  %false = arith.constant false
  scf.if %false {
    "first.effect"() : () -> ()
  } else {
    "second.effect"() : () -> ()
  }
  return
}
// -----
// RULE: ReplaceIfYieldWithConditionOrValue
func.func @f(%c: i1, %a: i32) -> i1 {
  %r = scf.if %c -> i1 {
    %never = arith.cmpi ne, %a, %a : i32
    scf.yield %never : i1
  } else {
    %always = arith.cmpi eq, %a, %a : i32
    scf.yield %always : i1
  }
  return %r : i1
}
// -----
// RULE: FoldConstantCase
func.func @f(%a: i32, %b: i32) -> i32 {
  %c5 = arith.constant 5 : index
  %r = scf.index_switch %c5 -> i32
  case 5 {
    scf.yield %a : i32
  }
  default {
    scf.yield %b : i32
  }
  return %r : i32
}
// -----
// RULE: SingleBlockExecuteInliner
func.func @f() -> i32 {
  %r = scf.execute_region -> i32 {
    %v = "some.value"() : () -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// -----
// RULE: MultiBlockExecuteInliner
func.func @f(%c: i1, %a: i32) -> i32 {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^yes, ^no
  ^yes:
    scf.yield %a : i32
  ^no:
    %v = "some.value"() : () -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// -----
func.func @no_inline_keeps_the_region(%a: i32) -> i32 {
  %r = scf.execute_region -> i32 no_inline {
    "some.effect"() : () -> ()
    scf.yield %a : i32
  }
  return %r : i32
}
