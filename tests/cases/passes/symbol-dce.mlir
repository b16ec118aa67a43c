// RUN: --symbol-dce
memref.global "private" @unused : memref<i32>
memref.global "private" @used : memref<i32>
func.func private @leaf()
func.func private @dead() {
  call @leaf() : () -> ()
  return
}
func.func nested @also_dead()
func.func private @named_by_an_attribute()
func.func @f() attributes {uses = {list = [@named_by_an_attribute, @nothing]}} {
  %m = memref.get_global @used : memref<i32>
  return
}
// -----
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
// -----
module @open {
  func.func nested @used()
  func.func nested @unused()
}
module @closed attributes {sym_visibility = "private"} {
  func.func @public() {
    return
  }
}
module {
  func.func private @unused()
}
"some.use"() {symbol = @open::@used} : () -> ()
// -----
func.func private @maybe_used()
func.func @f() {
  "some.region"() ({
    "some.effect"() : () -> ()
  }) : () -> ()
  return
}
