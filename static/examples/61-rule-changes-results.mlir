// title: Your own rule: one that changes results
// about: Dividing by a power of two is a shift only for unsigned numbers. The IR stays valid, and the meaning check finds an input that differs. Switch the rule off, and its repair takes over.

func.func @quarters(%x: i32) -> (i32, i32) {
  %four = arith.constant 4 : i32
  %signed = arith.divsi %x, %four : i32
  %unsigned = arith.divui %x, %four : i32
  return %signed, %unsigned : i32, i32
}
//--- rules
Rewrite Exponent(power: Value) -> Value => op<arith.constant> {value = Log2(power)};

// Divides by shifting. Wrong: a shift rounds a negative number down, and a division towards zero.
Pattern DivideByShift {
  replace op<arith.divsi>(x: Value, d: [Value, IsPowerOfTwo]) with op<arith.shrsi>(x, Exponent(d));
}

// The repair shifts only where there is no sign.
Pattern DivideUnsignedByShift {
  replace op<arith.divui>(x: Value, d: [Value, IsPowerOfTwo]) with op<arith.shrui>(x, Exponent(d));
}
