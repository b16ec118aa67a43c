// RUN: --canonicalize
// RULE: fold(arith.addi)
func.func @f(%a: i32, %b: i32) -> i32 {
  %d = arith.subi %a, %b : i32
  %r = arith.addi %d, %b : i32
  return %r : i32
}
// -----
// RULE: fold(arith.subi)
func.func @f(%a: i32, %b: i32) -> (i32, i32) {
  %r = arith.subi %a, %a : i32
  %x = arith.addi %a, %b : i32
  %s = arith.subi %x, %a : i32
  return %r, %s : i32, i32
}
// -----
// RULE: fold(arith.muli)
func.func @f(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r = arith.muli %one, %a : i32
  return %r : i32
}
// -----
// RULE: fold(arith.addui_extended)
func.func @f() -> (vector<3xi8>, vector<3xi1>) {
  %a = arith.constant dense<[200, 1, 255]> : vector<3xi8>
  %r, %s = arith.addui_extended %a, %a : vector<3xi8>, vector<3xi1>
  return %r, %s : vector<3xi8>, vector<3xi1>
}
// -----
// RULE: fold(arith.mulsi_extended)
func.func @f() -> (i8, i8) {
  %a = arith.constant -100 : i8
  %b = arith.constant 7 : i8
  %r, %s = arith.mulsi_extended %a, %b : i8
  return %r, %s : i8, i8
}
// -----
// RULE: fold(arith.mului_extended)
func.func @f(%a: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %r, %s = arith.mului_extended %a, %one : i32
  return %r, %s : i32, i32
}
// -----
// RULE: fold(arith.divui)
func.func @f(%a: i32, %b: i32) -> (i32, i32) {
  %p = arith.muli %a, %b overflow<nuw> : i32
  %r = arith.divui %p, %b : i32
  %s = arith.divsi %p, %b : i32
  return %r, %s : i32, i32
}
// -----
// RULE: fold(arith.divsi)
func.func @f() -> (i8, i8) {
  %a = arith.constant -128 : i8
  %b = arith.constant 5 : i8
  %m = arith.constant -1 : i8
  %r = arith.divsi %a, %b : i8
  %s = arith.divsi %a, %m : i8
  return %r, %s : i8, i8
}
// -----
// RULE: fold(arith.ceildivui)
func.func @f() -> i8 {
  %a = arith.constant 250 : i8
  %b = arith.constant 7 : i8
  %r = arith.ceildivui %a, %b : i8
  return %r : i8
}
// -----
// RULE: fold(arith.ceildivsi)
func.func @f() -> (i8, i8) {
  %a = arith.constant -9 : i8
  %b = arith.constant 4 : i8
  %least = arith.constant -128 : i8
  %r = arith.ceildivsi %a, %b : i8
  %s = arith.ceildivsi %least, %b : i8
  return %r, %s : i8, i8
}
// -----
// RULE: fold(arith.floordivsi)
func.func @f() -> i8 {
  %a = arith.constant -9 : i8
  %b = arith.constant 4 : i8
  %r = arith.floordivsi %a, %b : i8
  return %r : i8
}
// -----
// RULE: fold(arith.remui)
func.func @f(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r = arith.remui %a, %one : i32
  return %r : i32
}
// -----
// RULE: fold(arith.remsi)
func.func @f() -> (i8, i8) {
  %a = arith.constant -9 : i8
  %b = arith.constant 4 : i8
  %z = arith.constant 0 : i8
  %r = arith.remsi %a, %b : i8
  %s = arith.remsi %a, %z : i8
  return %r, %s : i8, i8
}
// -----
// RULE: fold(arith.andi)
func.func @f(%a: i32, %b: i32) -> (i32, i32) {
  %ones = arith.constant -1 : i32
  %not = arith.xori %a, %ones : i32
  %r = arith.andi %a, %not : i32
  %x = arith.andi %a, %b : i32
  %s = arith.andi %b, %x : i32
  return %r, %s : i32, i32
}
// -----
// RULE: fold(arith.ori)
func.func @f(%a: i32) -> i32 {
  %ones = arith.constant -1 : i32
  %not = arith.xori %a, %ones : i32
  %r = arith.ori %not, %a : i32
  return %r : i32
}
// -----
// RULE: fold(arith.xori)
func.func @f(%a: i32, %b: i32) -> i32 {
  %x = arith.xori %a, %b : i32
  %r = arith.xori %a, %x : i32
  return %r : i32
}
// -----
// RULE: fold(arith.shli)
func.func @f() -> (i8, i8) {
  %a = arith.constant 3 : i8
  %far = arith.constant 8 : i8
  %r = arith.shli %a, %a : i8
  %s = arith.shli %a, %far : i8
  return %r, %s : i8, i8
}
// -----
// RULE: fold(arith.shrui)
func.func @f() -> i8 {
  %a = arith.constant -16 : i8
  %b = arith.constant 2 : i8
  %r = arith.shrui %a, %b : i8
  return %r : i8
}
// -----
// RULE: fold(arith.shrsi)
func.func @f() -> vector<3xi8> {
  %a = arith.constant dense<-16> : vector<3xi8>
  %b = arith.constant dense<[9, 0, 2]> : vector<3xi8>
  %r = arith.shrsi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}
// -----
// RULE: fold(arith.maxsi)
func.func @f(%a: i8) -> i8 {
  %c = arith.constant 127 : i8
  %r = arith.maxsi %a, %c : i8
  return %r : i8
}
// -----
// RULE: fold(arith.maxui)
func.func @f(%a: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.maxui %a, %c : i8
  return %r : i8
}
// -----
// RULE: fold(arith.minsi)
func.func @f(%a: i8) -> i8 {
  %c = arith.constant 127 : i8
  %r = arith.minsi %a, %c : i8
  return %r : i8
}
// -----
// RULE: fold(arith.minui)
func.func @f() -> vector<3xi8> {
  %a = arith.constant dense<[1, -1, 9]> : vector<3xi8>
  %b = arith.constant dense<5> : vector<3xi8>
  %r = arith.minui %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}
// -----
func.func @f(%a: i32) -> (i32, i32, i1) {
  %p = ub.poison : i32
  %r = arith.addi %a, %p : i32
  %s = arith.shli %a, %p : i32
  %t = arith.cmpi slt, %p, %a : i32
  return %r, %s, %t : i32, i32, i1
}
// -----
func.func @f() -> tensor<2x2xi24> {
  %a = arith.constant sparse<[[0, 1], [1, 0]], [5, 7]> : tensor<2x2xi24>
  %b = arith.constant dense<1> : tensor<2x2xi24>
  %r = arith.subi %a, %b : tensor<2x2xi24>
  return %r : tensor<2x2xi24>
}
// -----
func.func @f() -> tensor<1000000x1000000xi128> {
  %a = arith.constant dense<3> : tensor<1000000x1000000xi128>
  %r = arith.muli %a, %a : tensor<1000000x1000000xi128>
  return %r : tensor<1000000x1000000xi128>
}
// -----
// RULE: AddIAddConstant
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i32
  %b = arith.constant 10 : i32
  %y = arith.addi %x, %a overflow<nsw, nuw> : i32
  %r = arith.addi %y, %b overflow<nsw> : i32
  return %r : i32
}
// -----
// RULE: AddISubConstantRHS
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i32
  %b = arith.constant 10 : i32
  %y = arith.subi %x, %a overflow<nsw, nuw> : i32
  %r = arith.addi %y, %b overflow<nsw> : i32
  return %r : i32
}
// -----
// RULE: AddISubConstantLHS
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i32
  %b = arith.constant 10 : i32
  %y = arith.subi %a, %x overflow<nsw, nuw> : i32
  %r = arith.addi %y, %b overflow<nsw> : i32
  return %r : i32
}
// -----
// RULE: SubIRHSAddConstant
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i32
  %b = arith.constant 10 : i32
  %y = arith.addi %x, %a overflow<nsw, nuw> : i32
  %r = arith.subi %y, %b overflow<nsw> : i32
  return %r : i32
}
// -----
// RULE: SubILHSAddConstant
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i32
  %b = arith.constant 10 : i32
  %y = arith.addi %x, %a overflow<nsw, nuw> : i32
  %r = arith.subi %b, %y overflow<nsw> : i32
  return %r : i32
}
// -----
// RULE: SubIRHSSubConstantRHS
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i32
  %b = arith.constant 10 : i32
  %y = arith.subi %x, %a overflow<nsw, nuw> : i32
  %r = arith.subi %y, %b overflow<nsw> : i32
  return %r : i32
}
// -----
// RULE: SubIRHSSubConstantLHS
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i32
  %b = arith.constant 10 : i32
  %y = arith.subi %a, %x overflow<nsw, nuw> : i32
  %r = arith.subi %y, %b overflow<nsw> : i32
  return %r : i32
}
// -----
// RULE: SubILHSSubConstantRHS
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i32
  %b = arith.constant 10 : i32
  %y = arith.subi %x, %a overflow<nsw, nuw> : i32
  %r = arith.subi %b, %y overflow<nsw> : i32
  return %r : i32
}
// -----
// RULE: SubILHSSubConstantLHS
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i32
  %b = arith.constant 10 : i32
  %y = arith.subi %a, %x overflow<nsw, nuw> : i32
  %r = arith.subi %b, %y overflow<nsw> : i32
  return %r : i32
}
// -----
// RULE: MulIMulIConstant
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i32
  %b = arith.constant 10 : i32
  %y = arith.muli %x, %a overflow<nsw, nuw> : i32
  %r = arith.muli %y, %b overflow<nsw> : i32
  return %r : i32
}
// -----
// RULE: AddIMulNegativeOneRhs
func.func @f(%a: i32, %b: i32) -> i32 {
  %m = arith.constant -1 : i32
  %x = arith.muli %b, %m : i32
  %r = arith.addi %a, %x : i32
  return %r : i32
}
// -----
// RULE: AddIMulNegativeOneLhs
func.func @f(%a: i32, %b: i32) -> i32 {
  %m = arith.constant -1 : i32
  %x = arith.muli %a, %m : i32
  %r = arith.addi %x, %b : i32
  return %r : i32
}
// -----
// RULE: SubISubILHSRHSLHS
func.func @f(%a: i32, %b: i32) -> i32 {
  %x = arith.subi %a, %b : i32
  %r = arith.subi %x, %a : i32
  return %r : i32
}
// -----
// RULE: AddUIExtendedToAddI
func.func @f(%a: i32, %b: i32) -> i32 {
  %r, %carry = arith.addui_extended %a, %b : i32, i1
  return %r : i32
}
// -----
// RULE: MulSIExtendedToMulI
func.func @f(%a: i32, %b: i32) -> i32 {
  %r, %high = arith.mulsi_extended %a, %b : i32
  return %r : i32
}
// -----
// RULE: MulUIExtendedToMulI
func.func @f(%a: i32, %b: i32) -> i32 {
  %r, %high = arith.mului_extended %a, %b : i32
  return %r : i32
}
// -----
// RULE: MulSIExtendedRHSOne
func.func @f(%a: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %r, %s = arith.mulsi_extended %a, %one : i32
  return %r, %s : i32, i32
}
// -----
// RULE: XOrINotCmpI
func.func @f(%a: i32, %b: i32) -> i1 {
  %true = arith.constant true
  %c = arith.cmpi slt, %a, %b : i32
  %r = arith.xori %c, %true : i1
  return %r : i1
}
// -----
// RULE: fold(arith.cmpi)
func.func @f(%a: i32) -> (i1, i1) {
  %c = arith.constant 5 : i32
  %r = arith.cmpi ult, %c, %a : i32
  %s = arith.cmpi sge, %a, %a : i32
  return %r, %s : i1, i1
}
// -----
func.func @f(%p: i1) -> i1 {
  %z = arith.constant 0 : i32
  %x = arith.extsi %p : i1 to i32
  %r = arith.cmpi ne, %x, %z : i32
  return %r : i1
}
// -----
// RULE: fold(arith.select)
func.func @f(%a: i32, %b: i32) -> i32 {
  %c = arith.cmpi eq, %a, %b : i32
  %r = arith.select %c, %a, %b : i32
  return %r : i32
}
// -----
func.func @f() -> vector<3xi8> {
  %c = arith.constant dense<[true, false, true]> : vector<3xi1>
  %a = arith.constant dense<[1, 2, 3]> : vector<3xi8>
  %b = arith.constant dense<9> : vector<3xi8>
  %r = arith.select %c, %a, %b : vector<3xi1>, vector<3xi8>
  return %r : vector<3xi8>
}
// -----
// RULE: RedundantSelectTrue
func.func @f(%p: i1, %a: i32, %b: i32, %c: i32) -> i32 {
  %x = arith.select %p, %a, %b : i32
  %r = arith.select %p, %x, %c : i32
  return %r : i32
}
// -----
// RULE: RedundantSelectFalse
func.func @f(%p: i1, %a: i32, %b: i32, %c: i32) -> i32 {
  %x = arith.select %p, %a, %b : i32
  %r = arith.select %p, %c, %x : i32
  return %r : i32
}
// -----
// RULE: SelectNotCond
func.func @f(%p: i1, %a: i32, %b: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %p, %true : i1
  %r = arith.select %not, %a, %b : i32
  return %r : i32
}
// -----
// RULE: SelectI1ToNot
func.func @f(%p: i1) -> i1 {
  %true = arith.constant true
  %false = arith.constant false
  %r = arith.select %p, %false, %true : i1
  return %r : i1
}
// -----
// RULE: SelectToExtUI
func.func @f(%p: i1) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %zero = arith.constant 0 : i32
  %r = arith.select %p, %one, %zero : i32
  %s = arith.select %p, %zero, %one : i32
  return %r, %s : i32, i32
}
// -----
// RULE: AndOfExtUI
func.func @f(%a: i32, %b: i32) -> i64 {
  %x = arith.extui %a : i32 to i64
  %y = arith.extui %b : i32 to i64
  %r = arith.andi %x, %y : i64
  return %r : i64
}
// -----
// RULE: OrOfExtUI
func.func @f(%a: i32, %b: i32) -> i64 {
  %x = arith.extui %a : i32 to i64
  %y = arith.extui %b : i32 to i64
  %r = arith.ori %x, %y : i64
  return %r : i64
}
// -----
// RULE: XOrIOfExtUI
func.func @f(%a: i32, %b: i32) -> i64 {
  %x = arith.extui %a : i32 to i64
  %y = arith.extui %b : i32 to i64
  %r = arith.xori %x, %y : i64
  return %r : i64
}
// -----
// RULE: CmpIExtUI
func.func @f(%a: i32, %b: i32) -> i1 {
  %x = arith.extui %a : i32 to i64
  %y = arith.extui %b : i32 to i64
  %r = arith.cmpi ne, %x, %y : i64
  return %r : i1
}
// -----
// RULE: AndOfExtSI
func.func @f(%a: i32, %b: i32) -> i64 {
  %x = arith.extsi %a : i32 to i64
  %y = arith.extsi %b : i32 to i64
  %r = arith.andi %x, %y : i64
  return %r : i64
}
// -----
// RULE: OrOfExtSI
func.func @f(%a: i32, %b: i32) -> i64 {
  %x = arith.extsi %a : i32 to i64
  %y = arith.extsi %b : i32 to i64
  %r = arith.ori %x, %y : i64
  return %r : i64
}
// -----
// RULE: XOrIOfExtSI
func.func @f(%a: i32, %b: i32) -> i64 {
  %x = arith.extsi %a : i32 to i64
  %y = arith.extsi %b : i32 to i64
  %r = arith.xori %x, %y : i64
  return %r : i64
}
// -----
// RULE: CmpIExtSI
func.func @f(%a: i32, %b: i32) -> i1 {
  %x = arith.extsi %a : i32 to i64
  %y = arith.extsi %b : i32 to i64
  %r = arith.cmpi ne, %x, %y : i64
  return %r : i1
}
