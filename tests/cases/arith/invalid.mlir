// RUN:
func.func @f(%a: ui32) -> ui32 {
  %r = arith.addi %a, %a : ui32
  return %r : ui32
}
// -----
func.func @f(%a: i32) -> i32 {
  %r = arith.addf %a, %a : i32
  return %r : i32
}
// -----
func.func @f(%a: i32) -> i32 {
  %r = arith.addi %a, %a overflow<never> : i32
  return %r : i32
}
// -----
func.func @f(%a: i32) -> i1 {
  %r = arith.cmpi oeq, %a, %a : i32
  return %r : i1
}
// -----
func.func @f(%a: i32) -> i32 {
  %r = arith.extsi %a : i32 to i32
  return %r : i32
}
// -----
func.func @f(%a: i32) -> i64 {
  %r = arith.trunci %a : i32 to i64
  return %r : i64
}
// -----
func.func @f(%a: f16) -> bf16 {
  %r = arith.extf %a : f16 to bf16
  return %r : bf16
}
// -----
func.func @f(%a: i32) -> i64 {
  %r = arith.index_cast %a : i32 to i64
  return %r : i64
}
// -----
func.func @f(%a: i32) -> f64 {
  %r = arith.bitcast %a : i32 to f64
  return %r : f64
}
// -----
func.func @f(%a: tensor<2xi8>) -> tensor<?xi16> {
  %r = arith.extui %a : tensor<2xi8> to tensor<?xi16>
  return %r : tensor<?xi16>
}
// -----
func.func @f(%a: tensor<2xi8>) -> tensor<2xi16, "sparse"> {
  %r = arith.extui %a : tensor<2xi8> to tensor<2xi16, "sparse">
  return %r : tensor<2xi16, "sparse">
}
// -----
func.func @f(%a: tensor<2xi8>) -> tensor<?xi8> {
  %r = "arith.addi"(%a, %a) : (tensor<2xi8>, tensor<2xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}
// -----
func.func @f(%p: tensor<?xi1>, %a: tensor<2xi8>) -> tensor<2xi8> {
  %r = arith.select %p, %a, %a : tensor<?xi1>, tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
func.func @f() -> si8 {
  %r = arith.constant 1 : si8
  return %r : si8
}
// -----
func.func @unranked_cast(%a: tensor<*xi8>) {
  %r = arith.extsi %a : tensor<*xi8> to tensor<*xi32>
  return
}
