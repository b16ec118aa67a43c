// RUN:
func.func private @declared(i32 {my.attr}, f32) -> (i32 {my.attr = 1 : i8}, f32) attributes {no_inline}
func.func nested @"odd name"(%a: i32 {my.attr}) -> (() -> ()) {
  %f = constant {note} @nothing : () -> ()
  call_indirect %f() {note} : () -> ()
  func.return {note} %f : () -> ()
}
func.func public @nothing() {
  %a = arith.constant 1 : i32
  %f = call @"odd name"(%a) {arg_attrs = [{my.attr}], no_inline} : (i32) -> (() -> ())
  return
}
