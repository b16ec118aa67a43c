// LOWER: --buffer-results-to-out-params
// LOWER: --convert-func-to-llvm=use-bare-ptr-memref-call-conv --convert-to-llvm --reconcile-unrealized-casts --canonicalize --cse
func.func private @next(memref<2xi32>, i32) -> (memref<2xi32>, i32)
func.func @f(%m: memref<2xi32>, %n: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c1] : memref<2xi32>
  %d = arith.subi %x, %n : i32
  memref.store %d, %m[%c1] : memref<2xi32>
  %made, %count = call @next(%m, %n) : (memref<2xi32>, i32) -> (memref<2xi32>, i32)
  %y = memref.load %made[%c1] : memref<2xi32>
  %r = arith.xori %y, %count : i32
  return %r : i32
}
