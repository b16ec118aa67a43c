// RUN:
func.func @f(%a: i32, %b: i32) -> (i32, i1, i8) {
  %x = arith.shli %a, %b overflow<nuw, nsw> {note} : i32
  %y = arith.divui %x, %b exact : i32
  %r, %s = arith.addui_extended %x, %y : i32, i1
  %t = arith.trunci %r overflow<nsw> : i32 to i8
  return %r, %s, %t : i32, i1, i8
}
// -----
func.func @f(%a: vector<[4]xf32>, %p: i1) -> (vector<[4]xi1>, vector<[4]xf32>) {
  %x = arith.negf %a fastmath<ninf,nnan> : vector<[4]xf32>
  %r = arith.cmpf uno, %x, %a fastmath<fast> : vector<[4]xf32>
  %y = arith.select %r, %x, %a : vector<[4]xi1>, vector<[4]xf32>
  %s = arith.select %p, %y, %a : vector<[4]xf32>
  return %r, %s : vector<[4]xi1>, vector<[4]xf32>
}
// -----
func.func @f(%a: f32, %scale: f8E8M0FNU) -> (f16, f32) {
  %r = arith.truncf %a downward fastmath<none> : f32 to f16
  %x = arith.scaling_truncf %a, %scale upward : f32, f8E8M0FNU to f4E2M1FN
  %s = arith.scaling_extf %x, %scale : f4E2M1FN, f8E8M0FNU to f32
  return %r, %s : f16, f32
}
// -----
func.func @f(%a: memref<?xi32>) -> (memref<?xindex>, index, i8) {
  %r = arith.index_cast %a : memref<?xi32> to memref<?xindex>
  %s = arith.constant -7 : index
  %t = arith.constant 255 : i8
  return %r, %s, %t : memref<?xindex>, index, i8
}

// -----
// The dictionary's predicate wins.
func.func @given_twice(%a: i32) -> i1 {
  %x = arith.cmpi eq, %a, %a {predicate = 1 : i64} : i32
  return %x : i1
}
