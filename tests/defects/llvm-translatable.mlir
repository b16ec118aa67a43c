// pipeline:
// kind: sound
// This translates to valid LLVM IR, so none of the checks for gaps in the llvm verifiers may refuse it.
llvm.mlir.global internal thread_local @own(dense<0> : tensor<1xi32>) : !llvm.array<4 x i32>
llvm.mlir.global external @handle() : !llvm.struct<"handle", opaque>
llvm.mlir.alias @other : i32 {
  %0 = llvm.mlir.addressof @same : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @same(%n: i32 {llvm.returned, llvm.range = #llvm.constant_range<i32, 0, 9>}) -> i32 {
  %0 = llvm.call musttail @same(%n) : (i32) -> i32
  llvm.return %0 : i32
}
llvm.func @f(%out: !llvm.ptr {llvm.sret = i64, llvm.inreg}, %v: vector<4xi32>, %m: vector<4xi1>, %n: i32)
    attributes {personality = @same} {
  %0 = llvm.getelementptr %out[%v, %n] : (!llvm.ptr, vector<4xi32>, i32) -> vector<4x!llvm.ptr>, !llvm.array<2 x i32>
  %1 = llvm.intr.masked.gather %0, %m, %v {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  %2 = llvm.select %m, %1, %v : vector<4xi1>, vector<4xi32>
  %3 = llvm.shufflevector %2, %v [7, -1] : vector<4xi32>
  %4 = llvm.bitcast %3 : vector<2xi32> to f64
  %5 = llvm.trunc %n : i32 to i32
  %6 = "llvm.intr.vp.sext"(%v, %m, %n) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
  %7 = "llvm.intr.uadd.with.overflow"(%v, %v) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
  %8 = llvm.alloca %n x vector<[2]xf64> : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %8 : !llvm.ptr
  llvm.store %4, %8 {alignment = 0} : f64, !llvm.ptr
  %9 = llvm.mlir.addressof @own : !llvm.ptr
  %10 = "llvm.intr.threadlocal.address"(%9) : (!llvm.ptr) -> !llvm.ptr
  %11 = llvm.invoke @same(%n) to ^next unwind ^caught : (i32) -> i32
^next:
  llvm.switch %11 : i32, ^done [1: ^done, -1: ^done]
^done:
  llvm.return
^caught:
  %12 = llvm.landingpad cleanup : i32
  llvm.resume %12 : i32
}
