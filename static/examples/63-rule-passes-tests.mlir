// title: Your own rule: one that passes the tests
// about: No multiple of 7 is 10, and every input that is tried agrees. But the product wraps, and the prover finds the one `i32` in four billion that breaks the rule. Its repair asks for `nsw`, and is proved.

func.func @is_ten(%x: i32, %y: i32) -> (i1, i1) {
  %seven = arith.constant 7 : i32
  %ten = arith.constant 10 : i32
  %wraps = arith.muli %x, %seven : i32
  %exact = arith.muli %y, %seven overflow<nsw> : i32
  %first = arith.cmpi eq, %wraps, %ten : i32
  %second = arith.cmpi eq, %exact, %ten : i32
  return %first, %second : i1, i1
}
//--- rules
Constraint Seven() -> Value => op<arith.constant> {value = attr<"7 : i32">};
Constraint Ten() -> Value => op<arith.constant> {value = attr<"10 : i32">};
Constraint Equal(a: Value, b: Value) -> Op => op<arith.cmpi>(a, b) {predicate = attr<"0 : i64">};
Rewrite False() -> Op => op<arith.constant> {value = attr<"false">};

// x·7 == 10 is false. Wrong: 7 is odd, so a product that wraps takes every value once.
Pattern NeverTen {
  replace Equal(op<arith.muli>(_: Value, Seven()), Ten()) with False();
}

// The repair asks for a product that promises not to wrap.
Pattern NeverTenWithoutWrap with benefit(2) {
  let product = op<arith.muli>(_: Value, Seven()) {overflowFlags = attr<"#arith.overflow<nsw>">};
  replace Equal(product, Ten()) with False();
}
