func.func @double(%x: i32, %y: i64) -> (i32, i64) {
  %two = arith.constant 2 : i32
  %wide = arith.constant 2 : i64
  %0 = arith.muli %two, %x : i32
  %1 = arith.muli %y, %wide : i64
  return %0, %1 : i32, i64
}
func.func @factor(%a: i32, %b: i32, %c: i32) -> (i32, i32) {
  %0 = arith.muli %a, %b : i32
  %1 = arith.muli %a, %c : i32
  %2 = arith.subi %0, %1 : i32
  %3 = arith.muli %c, %b : i32
  %4 = arith.subi %3, %1 : i32
  return %2, %4 : i32, i32
}
func.func @compare(%a: vector<4xi32>, %b: vector<4xi32>, %x: i8, %y: i1) -> (vector<4xi1>, vector<4xi1>, i64, i64) {
  %0 = arith.cmpi sgt, %a, %b : vector<4xi32>
  %1 = arith.cmpi ugt, %a, %b : vector<4xi32>
  %2 = arith.extsi %x : i8 to i64
  %3 = arith.extsi %y : i1 to i64
  return %0, %1, %2, %3 : vector<4xi1>, vector<4xi1>, i64, i64
}
func.func @flags(%a: f32, %b: f32) -> f32 {
  %0 = arith.negf %b : f32
  %1 = arith.subf %a, %0 : f32
  %2 = arith.subf %1, %0 fastmath<nnan> : f32
  return %2 : f32
}
func.func @halves(%a: i8, %b: i8, %c: i8) -> (i8, i8) {
  %low, %high = arith.mului_extended %a, %b : i8
  %0 = arith.andi %low, %c : i8
  %1 = arith.ori %high, %c : i8
  return %0, %1 : i8, i8
}
