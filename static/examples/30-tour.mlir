// title: A run in which nothing breaks
// about: Folds, patterns and CSE take a small function apart. Press Play, or click an op to see where it came from.
// passes: canonicalize,cse

func.func @scale(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %six = arith.muli %two, %three : i32
  %a = arith.addi %x, %zero : i32
  %b = arith.addi %a, %two : i32
  %c = arith.addi %b, %three : i32
  %small = arith.cmpi slt, %six, %two : i32
  %r = scf.if %small -> i32 {
    scf.yield %zero : i32
  } else {
    %p = arith.muli %c, %y : i32
    scf.yield %p : i32
  }
  %q = arith.muli %c, %y : i32
  %sum = arith.addi %r, %q : i32
  return %sum : i32
}
