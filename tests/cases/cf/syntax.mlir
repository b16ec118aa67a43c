// RUN:
func.func @branches(%c: i1, %a: i32, %b: f32) {
  cf.assert %c, "must \22hold\22" {note}
  cf.cond_br %c weights([3, 1]), ^one(%a : i32), ^two(%a, %b : i32, f32) {note}
^one(%x: i32):
  cf.br ^two(%x, %b : i32, f32) {note}
^two(%y: i32, %z: f32):
  return
}
// -----
func.func @switches(%a: i32, %b: i8, %c: ui16) {
  cf.switch %a : i32, [default: ^one(%a : i32), -1: ^two, 7: ^one(%a : i32)] {note}
^one(%x: i32):
  cf.switch %b : i8, [default: ^two]
^two:
  cf.switch %c : ui16, [default: ^end, 65535: ^end, 65537: ^end]
^end:
  return
}
// -----
func.func @generic(%a: i32) {
  "cf.switch"(%a, %a)[^one, ^two, ^one] <{case_operand_segments = array<i32: 1, 0>, case_values = dense<4> : tensor<2xi32>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (i32, i32) -> ()
^one:
  return
^two(%x: i32):
  return
}
