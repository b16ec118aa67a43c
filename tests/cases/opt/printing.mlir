// RUN: --mlir-print-unique-ssa-ids --mlir-print-elementsattrs-with-hex-if-larger=2 --mlir-elide-resource-strings-if-larger=14
func.func @f(%a: i32) {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi8>
  return
}
func.func @g(%a: i32) {
  %0 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %1 = arith.constant dense<1> : tensor<3xi8>
  return
}
// -----
"a.use"() {short = dense_resource<short> : tensor<1xi8>, long = dense_resource<long> : tensor<2xi8>} : () -> ()
{-# dialect_resources: {builtin: {short: "0x0100000001", long: "0x010000000102"}} #-}
// -----
{-# external_resources: {tool: {text: "more than the limit"}} #-}
