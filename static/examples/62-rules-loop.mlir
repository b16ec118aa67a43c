// title: Your own rules: a pair that loops
// about: Each of two rules undoes the other, so the pass never ends. Switch off Distribute, and its repair takes over.

func.func @sums(%a: i32, %b: i32, %c: i32) -> (i32, i32) {
  %three = arith.constant 3 : i32
  %ab = arith.muli %b, %a : i32
  %ac = arith.muli %c, %a : i32
  %free = arith.addi %ab, %ac : i32
  %sum = arith.addi %b, %c : i32
  %scaled = arith.muli %sum, %three : i32
  return %free, %scaled : i32, i32
}
//--- rules
Rewrite Spread(x: Value, y: Value, k: Value) -> Op => op<arith.addi>(op<arith.muli>(x, k), op<arith.muli>(y, k));

// x·k + y·k becomes (x + y)·k, unless k is a constant.
Pattern Factor {
  let root = op<arith.addi>(op<arith.muli>(x: Value, k: Value), op<arith.muli>(y: Value, k));
  not IsConstant(k);
  replace root with op<arith.muli>(op<arith.addi>(x, y), k);
}

// (x + y)·k becomes x·k + y·k. Wrong: Factor turns that back.
Pattern Distribute with benefit(2) {
  replace op<arith.muli>(op<arith.addi>(x: Value, y: Value), k: Value) with Spread(x, y, k);
}

// The repair takes only the case that Factor leaves alone.
Pattern DistributeConstant {
  replace op<arith.muli>(op<arith.addi>(x: Value, y: Value), k: [Value, IsConstant]) with Spread(x, y, k);
}
