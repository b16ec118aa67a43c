// RUN: --canonicalize=region-simplify=aggressive
func.func @differences_become_arguments(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^yes, ^no
^yes:
  "some.use"(%a, %a, %b) : (i32, i32, i32) -> ()
  return
^no:
  "some.use"(%b, %b, %b) : (i32, i32, i32) -> ()
  return
}
// -----
func.func @an_unknown_branch_takes_no_more_operands(%a: i32, %b: i32) {
  "some.branch"()[^first, ^second, ^third, ^fourth] : () -> ()
^first:
  "some.use"(%a) : (i32) -> ()
  return
^second:
  "some.use"(%b) : (i32) -> ()
  return
^third:
  "some.effect"() : () -> ()
  return
^fourth:
  "some.effect"() : () -> ()
  return
}
// -----
func.func @one_value_from_all_sides(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^side, ^end(%a, %a : i32, i32)
^side:
  "some.effect"() : () -> ()
  cf.br ^end(%a, %b : i32, i32)
^end(%x: i32, %y: i32):
  return %x, %y : i32, i32
}
