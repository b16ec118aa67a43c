// RUN: --canonicalize
// RULE: canonicalize(cf.assert)
func.func @f() {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "holds"
  cf.assert %false, "fails"
  return
}
// -----
// RULE: canonicalize(cf.br)
func.func @f(%a: i32) -> i32 {
  cf.br ^next(%a : i32)
^next(%x: i32):
  return %x : i32
}
// -----
// RULE: SimplifyConstCondBranchPred
func.func @f(%a: i32, %b: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %false, ^yes, ^no
^yes:
  return %a : i32
^no:
  return %b : i32
}
// -----
// RULE: SimplifyPassThroughCondBranch
func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c weights([9, 1]), ^hop(%a : i32), ^other
^hop(%x: i32):
  cf.br ^end(%x : i32)
^other:
  "some.effect"() : () -> ()
  cf.br ^end(%b : i32)
^end(%y: i32):
  return %y : i32
}
// -----
// RULE: SimplifyCondBranchIdenticalSuccessors
func.func @f(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^end(%a, %a : i32, i32), ^end(%a, %b : i32, i32)
^end(%x: i32, %y: i32):
  return %x, %y : i32, i32
}
// -----
// RULE: SimplifyCondBranchFromCondBranchOnSameCondition
func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.br ^first
^again:
  cf.cond_br %c, ^yes, ^no
^yes:
  return %a : i32
^no:
  return %b : i32
^first:
  cf.cond_br %c, ^again, ^no
}
// -----
// RULE: CondBranchTruthPropagation
func.func @f(%c: i1) -> i1 {
  cf.cond_br %c, ^yes, ^no
^yes:
  return %c : i1
^no:
  "some.use"(%c) : (i1) -> ()
  return %c : i1
}
// -----
// RULE: DropUnreachableCondBranch
func.func @f(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^never, ^end
^never:
  ub.unreachable
^end:
  return %a : i32
}
// -----
// RULE: simplifySwitchWithOnlyDefault
func.func @f(%a: i32) -> i32 {
  cf.switch %a : i32, [default: ^end(%a : i32)]
^end(%x: i32):
  return %x : i32
}
// -----
// RULE: dropSwitchCasesThatMatchDefault
func.func @f(%a: i32, %b: i32) -> i32 {
  cf.switch %a : i32, [default: ^end(%a : i32), 1: ^end(%a : i32), 2: ^end(%b : i32)]
^end(%x: i32):
  return %x : i32
}
// -----
// RULE: simplifyConstSwitchValue
func.func @f(%a: i32, %b: i32) -> i32 {
  %flag = arith.constant -2 : i8
  cf.switch %flag : i8, [default: ^end(%a : i32), -2: ^end(%b : i32)]
^end(%x: i32):
  return %x : i32
}
// -----
// RULE: simplifyPassThroughSwitch
func.func @f(%a: i32, %b: i32) -> i32 {
  cf.switch %a : i32, [default: ^end(%a : i32), 1: ^hop]
^hop:
  cf.br ^end(%b : i32)
^end(%x: i32):
  return %x : i32
}
// -----
// RULE: simplifySwitchFromSwitchOnSameCondition
func.func @f(%a: i32, %b: i32, %c: i32) -> i32 {
  cf.switch %a : i32, [default: ^end(%a : i32), 1: ^again]
^again:
  cf.switch %a : i32, [default: ^end(%b : i32), 1: ^end(%c : i32)]
^end(%x: i32):
  return %x : i32
}
// -----
// RULE: simplifySwitchFromDefaultSwitchOnSameCondition
func.func @f(%a: i32, %b: i32, %c: i32) -> i32 {
  cf.switch %a : i32, [default: ^again, 1: ^end(%a : i32)]
^again:
  cf.switch %a : i32, [default: ^end(%b : i32), 1: ^end(%c : i32), 2: ^end(%c : i32)]
^end(%x: i32):
  return %x : i32
}
// -----
func.func @a_cycle_of_branches_stays(%c: i1) {
  cf.cond_br %c, ^ping, ^pong
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}
