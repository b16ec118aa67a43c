// RUN: --verify-roundtrip --canonicalize
func.func @f(%a: i32 loc("a")) -> i32 {
  %0 = arith.subi %a, %a : i32 loc(fused["b", "c":1:2])
  "a.use"() {data = dense_resource<blob> : tensor<1xi8>, id = distinct[7]<>} : () -> ()
  return %0 : i32
}
{-# dialect_resources: {builtin: {blob: "0x0100000001"}} #-}
// -----
// The empty name of a symbol is printed as text that does not parse.
module {
  "a.use"() {symbol = @""} : () -> ()
}
// -----
// This sum is printed with "+ -(", which is read back as a subtraction.
module {
  "a.use"() {map = affine_map<(d0)[s0, s1] -> ((-(s0 + s0 * s1) + s1) + (d0 + s0))>} : () -> ()
}
