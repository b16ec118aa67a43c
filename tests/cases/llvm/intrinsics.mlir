// RUN: --mlir-print-op-generic
llvm.func @numbers(%arg0: f32, %arg1: vector<4xf32>, %arg2: i32, %arg3: f64, %arg4: vector<4xi32>) {
  %0 = llvm.intr.fabs(%arg0) : (f32) -> f32
  %1 = llvm.intr.sqrt(%arg0) : (f32) -> f32
  %2 = llvm.intr.copysign(%arg1, %arg1) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %3 = llvm.intr.fma(%arg0, %arg0, %arg0) : (f32, f32, f32) -> f32
  %4 = llvm.intr.powi(%arg0, %arg2) : (f32, i32) -> f32
  %5 = llvm.intr.ldexp(%arg0, %arg2) : (f32, i32) -> f32
  %6 = llvm.intr.frexp(%arg0) : (f32) -> !llvm.struct<(f32, i32)>
  %7 = llvm.intr.sincos(%arg0) : (f32) -> !llvm.struct<(f32, f32)>
  %8 = llvm.intr.lround(%arg0) : (f32) -> i64
  %9 = llvm.intr.llround(%arg0) : (f32) -> i64
  %10 = llvm.intr.lrint(%arg0) : (f32) -> i64
  %11 = "llvm.intr.is.fpclass"(%arg0) <{bit = 3 : i32}> : (f32) -> i1
  %12 = llvm.intr.experimental.constrained.sitofp %arg2 dynamic strict : i32 to f32
  %13 = llvm.intr.experimental.constrained.fptrunc %arg3 towardzero maytrap : f64 to f32
  %14 = llvm.intr.experimental.constrained.fpext %arg0 ignore : f32 to f64
  %15 = "llvm.intr.abs"(%arg2) <{is_int_min_poison = true}> : (i32) -> i32
  %16 = "llvm.intr.ctlz"(%arg4) <{is_zero_poison = false}> : (vector<4xi32>) -> vector<4xi32>
  %17 = llvm.intr.bswap(%arg2) : (i32) -> i32
  %18 = llvm.intr.ctpop(%arg2) : (i32) -> i32
  %19 = llvm.intr.smax(%arg2, %arg2) : (i32, i32) -> i32
  %20 = llvm.intr.uadd.sat(%arg2, %arg2) : (i32, i32) -> i32
  %21 = llvm.intr.expect %arg2, %arg2 : i32
  %22 = llvm.intr.expect.with.probability %arg2, %arg2, 2.500000e-01 : i32
  %23 = llvm.intr.scmp(%arg2, %arg2) : (i32, i32) -> i8
  %24 = llvm.intr.fshl(%arg2, %arg2, %arg2) : (i32, i32, i32) -> i32
  %25 = "llvm.intr.umul.with.overflow"(%arg2, %arg2) : (i32, i32) -> !llvm.struct<(i32, i1)>
  llvm.return
}
// -----
llvm.func @memory(%arg0: !llvm.ptr, %arg1: i64, %arg2: i8) {
  "llvm.intr.memcpy"(%arg0, %arg0, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memmove"(%arg0, %arg0, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy.inline"(%arg0, %arg0) <{isVolatile = true, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memset"(%arg0, %arg2, %arg1) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memset.inline"(%arg0, %arg2) <{isVolatile = false, len = 8 : i32}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.prefetch"(%arg0) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
  %0 = llvm.intr.ptrmask %arg0, %arg1 : (!llvm.ptr, i64) -> !llvm.ptr
  %1 = "llvm.intr.threadlocal.address"(%arg0) : (!llvm.ptr) -> !llvm.ptr
  %2 = llvm.intr.launder.invariant.group %arg0 : !llvm.ptr
  llvm.intr.lifetime.start %arg0 : !llvm.ptr
  llvm.intr.stackrestore %arg0 : !llvm.ptr
  llvm.intr.vastart %arg0 : !llvm.ptr
  llvm.intr.coro.resume %arg0 : !llvm.ptr
  %3 = llvm.intr.invariant.start 4, %arg0 : !llvm.ptr
  llvm.intr.invariant.end %arg0, 4, %arg0 : !llvm.ptr
  %4 = llvm.intr.stacksave : !llvm.ptr
  llvm.intr.vacopy %arg0 to %arg0 : !llvm.ptr, !llvm.ptr
  llvm.return
}
// -----
llvm.func @runtime(%arg0: i32, %arg1: !llvm.ptr, %arg2: !llvm.token, %arg3: i1, %arg4: i64, %arg5: f32) {
  %0 = llvm.intr.coro.id %arg0, %arg1, %arg1, %arg1 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %1 = llvm.intr.coro.begin %arg2, %arg1 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %2 = llvm.intr.coro.free %arg2, %arg1 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %3 = llvm.intr.coro.size : i64
  %4 = "llvm.intr.vscale"() : () -> i64
  %5 = llvm.intr.coro.save %arg1 : (!llvm.ptr) -> !llvm.token
  %6 = llvm.intr.coro.suspend %arg2, %arg3 : i8
  %7 = llvm.intr.coro.end %arg1, %arg3, %arg2 : (!llvm.ptr, i1, !llvm.token) -> i1
  %8 = llvm.intr.coro.promise %arg1, %arg0, %arg3 : (!llvm.ptr, i32, i1) -> !llvm.ptr
  %9 = llvm.intr.eh.typeid.for %arg1 : (!llvm.ptr) -> i32
  llvm.intr.trap
  llvm.intr.ubsantrap <{failureKind = 3 : i8}>
  llvm.intr.assume %arg3 : i1
  llvm.intr.assume %arg3 ["align"(%arg1, %arg4 : !llvm.ptr, i64)] : i1
  %10 = llvm.intr.ssa.copy %arg5 : f32
  %11 = "llvm.intr.is.constant"(%arg0) : (i32) -> i1
  "llvm.intr.var.annotation"(%arg1, %arg1, %arg1, %arg0, %arg1) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
  %12 = "llvm.intr.ptr.annotation"(%arg1, %arg1, %arg1, %arg0, %arg1) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  %13 = "llvm.intr.annotation"(%arg4, %arg1, %arg1, %arg0) : (i64, !llvm.ptr, !llvm.ptr, i32) -> i64
  llvm.return
}
// -----
llvm.func @vectors(%arg0: vector<4xi32>, %arg1: vector<4xf32>, %arg2: f32, %arg3: !llvm.ptr, %arg4: i64, %arg5: i32, %arg6: vector<4xi1>, %arg7: vector<4x!llvm.ptr>, %arg8: vector<2xi32>) {
  %0 = "llvm.intr.vector.reduce.add"(%arg0) : (vector<4xi32>) -> i32
  %1 = llvm.intr.vector.reduce.fmax(%arg1) : (vector<4xf32>) -> f32
  %2 = "llvm.intr.vector.reduce.fadd"(%arg2, %arg1) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  %3 = llvm.intr.matrix.column.major.load %arg3, <stride = %arg4> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i64
  llvm.intr.matrix.column.major.store %arg1, %arg3, <stride = %arg4> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> to !llvm.ptr stride i64
  %4 = llvm.intr.matrix.multiply %arg1, %arg1 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %5 = llvm.intr.matrix.transpose %arg1 {columns = 4 : i32, rows = 1 : i32} : vector<4xf32> into vector<4xf32>
  %6 = llvm.intr.get.active.lane.mask %arg5, %arg5 : i32, i32 to vector<4xi1>
  %7 = llvm.intr.masked.load %arg3, %arg6, %arg0 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  llvm.intr.masked.store %arg0, %arg3, %arg6 {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr
  %8 = llvm.intr.masked.gather %arg7, %arg6 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xi32>
  llvm.intr.masked.scatter %arg0, %arg7, %arg6 {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>
  %9 = "llvm.intr.masked.expandload"(%arg3, %arg6, %arg0) : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  "llvm.intr.masked.compressstore"(%arg0, %arg3, %arg6) : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> ()
  %10 = llvm.intr.stepvector : vector<4xi32>
  %11 = llvm.intr.vector.insert %arg8, %arg0[2] : vector<2xi32> into vector<4xi32>
  %12 = llvm.intr.vector.extract %arg0[2] : vector<2xi32> from vector<4xi32>
  %13 = "llvm.intr.vector.interleave2"(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>
  %14 = "llvm.intr.vector.deinterleave2"(%arg0) : (vector<4xi32>) -> !llvm.struct<(vector<2xi32>, vector<2xi32>)>
  llvm.return
}
// -----
llvm.func @predicated(%arg0: vector<4xi32>, %arg1: vector<4xi1>, %arg2: i32, %arg3: vector<4xf32>, %arg4: f32, %arg5: !llvm.ptr, %arg6: i64, %arg7: vector<4x!llvm.ptr>) {
  %0 = "llvm.intr.vp.add"(%arg0, %arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %1 = "llvm.intr.vp.fdiv"(%arg3, %arg3, %arg1, %arg2) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %2 = "llvm.intr.vp.fneg"(%arg3, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %3 = "llvm.intr.vp.fma"(%arg3, %arg3, %arg3, %arg1, %arg2) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %4 = "llvm.intr.vp.reduce.umax"(%arg2, %arg0, %arg1, %arg2) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %5 = "llvm.intr.vp.reduce.fadd"(%arg4, %arg3, %arg1, %arg2) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %6 = "llvm.intr.vp.merge"(%arg1, %arg0, %arg0, %arg2) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
  %7 = "llvm.intr.vp.load"(%arg5, %arg1, %arg2) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.store"(%arg0, %arg5, %arg1, %arg2) : (vector<4xi32>, !llvm.ptr, vector<4xi1>, i32) -> ()
  %8 = "llvm.intr.experimental.vp.strided.load"(%arg5, %arg6, %arg1, %arg2) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.experimental.vp.strided.store"(%arg0, %arg5, %arg6, %arg1, %arg2) : (vector<4xi32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
  %9 = "llvm.intr.vp.trunc"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi8>
  %10 = "llvm.intr.vp.sext"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
  %11 = "llvm.intr.vp.fpext"(%arg3, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
  %12 = "llvm.intr.vp.fptoui"(%arg3, %arg1, %arg2) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
  %13 = "llvm.intr.vp.sitofp"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
  %14 = "llvm.intr.vp.inttoptr"(%arg0, %arg1, %arg2) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
  %15 = "llvm.intr.vp.ptrtoint"(%arg7, %arg1, %arg2) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi32>
  llvm.return
}
