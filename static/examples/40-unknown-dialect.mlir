// title: Ops of a dialect that Crease does not know
// about: Paste IR from your own compiler. Unknown ops are carried along and marked unchecked, while the ops around them still fold.

func.func @launch(%queue: !acme.queue, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %sent = acme.send %queue, %same priority(high) : i32
  %reply = "acme.wait"(%queue) {timeout = #acme.ms<20>} : (!acme.queue) -> i32
  %one = arith.constant 1 : i32
  %result = arith.muli %reply, %one : i32
  return %result : i32
}
