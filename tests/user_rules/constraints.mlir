func.func @types(%a: i32, %t: tensor<2xf32>, %d: tensor<?xf32>, %h: tensor<2xf16>) {
  %two = arith.constant 2 : i32
  %0 = arith.muli %a, %two : i32
  %1 = arith.cmpi slt, %0, %a : i32
  %4 = arith.addf %t, %t fastmath<nnan> : tensor<2xf32>
  %5 = arith.addf %d, %d : tensor<?xf32>
  %6 = arith.addf %h, %h : tensor<2xf16>
  "my.use"(%1, %4, %5, %6) : (i1, tensor<2xf32>, tensor<?xf32>, tensor<2xf16>) -> ()
  return
}
func.func @comparisons(%a: index, %b: index, %v: vector<2xi32>, %w: vector<2xi32>) -> (i1, vector<2xi1>) {
  %0 = arith.cmpi slt, %a, %b : index
  %1 = arith.cmpi slt, %v, %w : vector<2xi32>
  return %0, %1 : i1, vector<2xi1>
}
func.func @attributes(%x: i32) -> i32 {
  %0 = "my.tag"(%x) {tag = 1 : i32} : (i32) -> i32
  %1 = "my.tag"(%0) {tag = 1 : si32} : (i32) -> i32
  %2 = "my.tag"(%1) {tag = [1, 2]} : (i32) -> i32
  %3 = "my.tag"(%2) {tag = [1, 2 : i32]} : (i32) -> i32
  %4 = "my.tag"(%3) {tag = array<i64: 1, 2>} : (i32) -> i32
  %5 = "my.tag"(%4) {tag = array<i32: 1, 2>} : (i32) -> i32
  %6 = "my.tag"(%5) {tag = #vector.kind<add>} : (i32) -> i32
  %7 = "my.tag"(%6) {tag = #vector.iterator_type<parallel>} : (i32) -> i32
  return %7 : i32
}
func.func @ranks(%m: tensor<2x2xf32>, %v: tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>) {
  %0 = tosa.abs %m : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = tosa.abs %v : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<2x2xf32>, tensor<2xf32>
}
func.func @interfaces(%x: i8, %m: tensor<2x2xf32>) {
  %0 = arith.extsi %x : i8 to i32
  "my.sink"(%0) : (i32) -> ()
  %1 = math.absi %x : i8
  "my.sink"(%1) : (i8) -> ()
  %2 = linalg.matmul ins(%m, %m : tensor<2x2xf32>, tensor<2x2xf32>) outs(%m : tensor<2x2xf32>) -> tensor<2x2xf32>
  "my.observe"(%2) : (tensor<2x2xf32>) -> ()
  %3 = linalg.exp ins(%m : tensor<2x2xf32>) outs(%m : tensor<2x2xf32>) -> tensor<2x2xf32>
  "my.observe"(%3) : (tensor<2x2xf32>) -> ()
  %4 = math.exp %m : tensor<2x2xf32>
  "my.observe"(%4) : (tensor<2x2xf32>) -> ()
  return
}
