// RUN:
func.func @too_few_operands() {
  cf.br ^next
^next(%x: i32):
  return
}
// -----
func.func @wrong_type(%c: i1, %a: i64) {
  cf.cond_br %c, ^end, ^next(%a : i64)
^next(%x: i32):
  return
^end:
  return
}
// -----
func.func @weight_count(%c: i1) {
  cf.cond_br %c weights([1, 2, 3]), ^end, ^end
^end:
  return
}
// -----
func.func @zero_weights(%c: i1) {
  cf.cond_br %c weights([0, 0]), ^end, ^end
^end:
  return
}
// -----
func.func @index_flag(%a: index) {
  cf.switch %a : index, [
    default: ^end
  ]
^end:
  return
}
// -----
func.func @no_default(%a: i32) {
  cf.switch %a : i32, [
    1: ^end
  ]
^end:
  return
}
// -----
func.func @case_operands(%a: i32) {
  cf.switch %a : i32, [
    default: ^end,
    1: ^end(%a : i32)
  ]
^end:
  return
}
// -----
func.func @case_type(%a: i32) {
  "cf.switch"(%a)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<4> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}
// -----
func.func @case_count(%a: i32) {
  "cf.switch"(%a)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<4> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}
