llvm.mlir.global @cell(0 : i32) : i32
llvm.func @use(...)

llvm.func @literals() {
  %0 = llvm.mlir.constant(-1 : index) : i32
  %1 = llvm.mlir.constant(true) : i8
  %2 = llvm.mlir.constant(0.5 : f32) : f32
  %3 = llvm.mlir.constant(0x7FA00001 : f32) : f32
  %4 = llvm.mlir.constant(1.5 : bf16) : bf16
  %5 = llvm.mlir.constant(-2.0 : f80) : f80
  %6 = llvm.mlir.constant(3.0 : f128) : f128
  %7 = llvm.mlir.constant(1.0 : f8E5M2) : i8
  %8 = llvm.mlir.constant(dense<7> : vector<4xi32>) : vector<4xi32>
  %9 = llvm.mlir.constant(dense<[true, false]> : vector<2xi1>) : vector<2xi1>
  %10 = llvm.mlir.constant(dense<2.0> : vector<[4]xf32>) : vector<[4]xf32>
  %11 = llvm.mlir.constant(sparse<[[1]], [5]> : vector<3xi64>) : vector<3xi64>
  %12 = llvm.mlir.constant(1.0e300 : f64) : f64
  llvm.call @use(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12) vararg(!llvm.func<void (...)>)
    : (i32, i8, f32, f32, bf16, f80, f128, i8, vector<4xi32>, vector<2xi1>, vector<[4]xf32>, vector<3xi64>, f64) -> ()
  llvm.return
}

llvm.func @folded() {
  %zero = llvm.mlir.zero : i32
  %three = llvm.mlir.constant(3 : i32) : i32
  %max = llvm.mlir.constant(2147483647 : i32) : i32
  %poison = llvm.mlir.poison : i32
  %0 = llvm.add %max, %three overflow<nsw> : i32
  %1 = llvm.udiv %three, %zero : i32
  %2 = llvm.shl %three, %max : i32
  %3 = llvm.mul %poison, %three : i32
  %4 = llvm.sitofp %max : i32 to f32
  %5 = llvm.fptosi %4 : f32 to i8
  %6 = llvm.icmp "slt" %three, %max : i32
  %7 = llvm.select %6, %0, %three : i1, i32
  %8 = llvm.bitcast %4 : f32 to i32
  %lanes = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<2xi32>
  %9 = llvm.insertelement %three, %lanes[%zero : i32] : vector<2xi32>
  %10 = llvm.shufflevector %9, %lanes [3, 0, -1] : vector<2xi32>
  %11 = llvm.sub %10, %10 : vector<3xi32>
  %12 = llvm.extractelement %lanes[%three : i32] : vector<2xi32>
  %empty = llvm.mlir.poison : !llvm.struct<(i32, array<2 x i32>)>
  %13 = llvm.insertvalue %three, %empty[1, 0] : !llvm.struct<(i32, array<2 x i32>)>
  %14 = llvm.extractvalue %13[1] : !llvm.struct<(i32, array<2 x i32>)>
  %15 = llvm.lshr exact %three, %three : i32
  llvm.call @use(%0, %1, %2, %3, %4, %5, %7, %8, %11, %12, %13, %14, %15) vararg(!llvm.func<void (...)>)
    : (i32, i32, i32, i32, f32, i8, i32, i32, vector<3xi32>, i32, !llvm.struct<(i32, array<2 x i32>)>, !llvm.array<2 x i32>, i32) -> ()
  llvm.return
}

llvm.func @addresses() {
  %null = llvm.mlir.zero : !llvm.ptr
  %cell = llvm.mlir.addressof @cell : !llvm.ptr
  %six = llvm.mlir.constant(6 : i64) : i64
  %zero = llvm.mlir.constant(0 : i64) : i64
  %end = llvm.getelementptr %null[%six] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %0 = llvm.ptrtoint %end : !llvm.ptr to i64
  %1 = llvm.add %0, %six : i64
  %2 = llvm.mul %0, %six : i64
  %3 = llvm.getelementptr %cell[0] : (!llvm.ptr) -> !llvm.ptr, i32
  %4 = llvm.inttoptr %six : i64 to !llvm.ptr
  %5 = llvm.ptrtoint %4 : !llvm.ptr to i64
  %6 = llvm.ptrtoint %cell : !llvm.ptr to i64
  %7 = llvm.xor %6, %six : i64
  %8 = llvm.sub %6, %zero : i64
  %9 = llvm.add %six, %6 : i64
  %10 = llvm.icmp "eq" %4, %null : !llvm.ptr
  %11 = llvm.ptrtoint %null : !llvm.ptr to i64
  %12 = llvm.addrspacecast %null : !llvm.ptr to !llvm.ptr<1>
  %13 = llvm.getelementptr %null[1, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i64)>
  %14 = llvm.getelementptr inbounds %cell[3] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.call @use(%0, %1, %2, %3, %4, %5, %7, %8, %9, %10, %11, %12, %13, %14, %end) vararg(!llvm.func<void (...)>)
    : (i64, i64, i64, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, i1, i64, !llvm.ptr<1>, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
