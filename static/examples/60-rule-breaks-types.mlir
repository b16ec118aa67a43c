// title: Your own rule: one that breaks types
// about: A PDLL rule drops a widening and a narrowing, and forgets that they need not cancel. Switch it off, and its repair takes over.

func.func @resize(%x: i8) -> (i8, i16) {
  %wide = arith.extsi %x : i8 to i32
  %same = "toy.narrow"(%wide) : (i32) -> i8
  %half = "toy.narrow"(%wide) : (i32) -> i16
  return %same, %half : i8, i16
}
//--- rules
// Narrowing undoes widening. Wrong: the two may end at another type than they began with.
Pattern DropRoundTrip with benefit(2) {
  replace op<toy.narrow>(op<arith.extsi>(x: Value)) with x;
}

// The repair asks for one type at both ends.
Pattern DropExactRoundTrip {
  replace op<toy.narrow>(op<arith.extsi>(x: Value<t: Type>)) -> (t) with x;
}
