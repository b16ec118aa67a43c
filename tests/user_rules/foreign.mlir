func.func @f(%x: !toy.thing<2>, %i: i32, %j: i32, %f: f32) {
  %0 = "toy.flip"(%x) : (!toy.thing<2>) -> !toy.thing<2>
  %1 = "toy.flip"(%0) : (!toy.thing<2>) -> !toy.thing<2>
  "toy.note"(%1) {stale} : (!toy.thing<2>) -> ()
  "toy.note"(%1) : (!toy.thing<2>) -> ()
  %2 = "toy.join"(%i, %j) : (i32, i32) -> i64
  %3 = "toy.join"(%f, %2) : (f32, i64) -> i128
  %4:2 = "toy.swap"(%i, %j) : (i32, i32) -> (i32, i32)
  %5:2 = "toy.swap"(%i, %f) : (i32, f32) -> (f32, i32)
  %6:2 = "toy.split"(%i) : (i32) -> (i16, i16)
  %7 = "toy.keep"(%6#0) : (i16) -> i16
  %8 = "toy.keep"(%6#1) : (i16) -> i16
  %9 = "toy.fill"() <{size = 3 : index}> : () -> tensor<3xf32>
  %10 = "toy.fill"() {size = 3 : i32} : () -> tensor<3xf32>
  %11:2 = "other.pass"(%i, %f) {identity} : (i32, f32) -> (i32, f32)
  %12 = "other.pass"(%i) {identity} : (i32) -> f32
  "toy.use"(%3, %4#0, %4#1, %5#0, %7, %8, %9, %10, %11#1, %12) : (i128, i32, i32, f32, i16, i16, tensor<3xf32>, tensor<3xf32>, f32, f32) -> ()
  return
}
func.func @units(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %zero = "toy.zero"() : () -> i32
  %one = "toy.one"() : () -> i32
  %0 = "toy.add"(%zero, %x) : (i32, i32) -> i32
  %1 = "toy.mul"(%one, %x) : (i32, i32) -> i32
  %2 = "toy.pick"(%x, %y) : (i32, i32) -> i32
  %3 = "toy.pick"(%x, %x) : (i32, i32) -> i32
  %4 = "toy.pick"(%x, %y) {left} : (i32, i32) -> i32
  %5 = "toy.pick"(%x, %x) {left} : (i32, i32) -> i32
  %6 = "toy.choose"(%x, %one) {left} : (i32, i32) -> i32
  %7 = "toy.max"(%one, %x) : (i32, i32) -> i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}
func.func @buffers() {
  %a = "toy.alloc"() : () -> !toy.buffer
  %b = "toy.alloc"() : () -> !toy.buffer
  "toy.unused"(%a) : (!toy.buffer) -> ()
  "toy.free"(%a) : (!toy.buffer) -> ()
  "toy.free"(%b) : (!toy.buffer) -> ()
  return
}
