// RUN:
llvm.func @numbers(%x: f32, %w: vector<4xf32>, %i: i32, %d: f64, %v: vector<4xi32>) {
  %0 = "llvm.intr.fabs"(%x) : (f32) -> f32
  %1 = "llvm.intr.sqrt"(%x) : (f32) -> f32
  %2 = "llvm.intr.copysign"(%w, %w) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %3 = "llvm.intr.fma"(%x, %x, %x) : (f32, f32, f32) -> f32
  %4 = "llvm.intr.powi"(%x, %i) : (f32, i32) -> f32
  %5 = "llvm.intr.ldexp"(%x, %i) : (f32, i32) -> f32
  %6 = "llvm.intr.frexp"(%x) : (f32) -> !llvm.struct<(f32, i32)>
  %7 = "llvm.intr.sincos"(%x) : (f32) -> !llvm.struct<(f32, f32)>
  %8 = "llvm.intr.lround"(%x) : (f32) -> i64
  %9 = "llvm.intr.llround"(%x) : (f32) -> i64
  %10 = "llvm.intr.lrint"(%x) : (f32) -> i64
  %11 = "llvm.intr.is.fpclass"(%x) <{bit = 3 : i32}> : (f32) -> i1
  %12 = "llvm.intr.experimental.constrained.sitofp"(%i) <{roundingmode = 7, fpExceptionBehavior = 2}> : (i32) -> f32
  %13 = "llvm.intr.experimental.constrained.fptrunc"(%d) <{roundingmode = 0, fpExceptionBehavior = 1}> : (f64) -> f32
  %14 = "llvm.intr.experimental.constrained.fpext"(%x) <{fpExceptionBehavior = 0}> : (f32) -> f64
  %15 = "llvm.intr.abs"(%i) <{is_int_min_poison = true}> : (i32) -> i32
  %16 = "llvm.intr.ctlz"(%v) <{is_zero_poison = false}> : (vector<4xi32>) -> vector<4xi32>
  %17 = "llvm.intr.bswap"(%i) : (i32) -> i32
  %18 = "llvm.intr.ctpop"(%i) : (i32) -> i32
  %19 = "llvm.intr.smax"(%i, %i) : (i32, i32) -> i32
  %20 = "llvm.intr.uadd.sat"(%i, %i) : (i32, i32) -> i32
  %21 = "llvm.intr.expect"(%i, %i) : (i32, i32) -> i32
  %22 = "llvm.intr.expect.with.probability"(%i, %i) <{prob = 0.25}> : (i32, i32) -> i32
  %23 = "llvm.intr.scmp"(%i, %i) : (i32, i32) -> i8
  %24 = "llvm.intr.fshl"(%i, %i, %i) : (i32, i32, i32) -> i32
  %25 = "llvm.intr.umul.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  llvm.return
}
// -----
llvm.func @memory(%p: !llvm.ptr, %n: i64, %b: i8) {
  "llvm.intr.memcpy"(%p, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memmove"(%p, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy.inline"(%p, %p) <{isVolatile = true, len = 8}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memset"(%p, %b, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memset.inline"(%p, %b) <{isVolatile = false, len = 8 : i32}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.prefetch"(%p) <{rw = 0 : i32, hint = 3 : i32, cache = 1 : i32}> : (!llvm.ptr) -> ()
  %0 = "llvm.intr.ptrmask"(%p, %n) : (!llvm.ptr, i64) -> !llvm.ptr
  %1 = "llvm.intr.threadlocal.address"(%p) : (!llvm.ptr) -> !llvm.ptr
  %2 = "llvm.intr.launder.invariant.group"(%p) : (!llvm.ptr) -> !llvm.ptr
  "llvm.intr.lifetime.start"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.stackrestore"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.vastart"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.coro.resume"(%p) : (!llvm.ptr) -> ()
  %3 = "llvm.intr.invariant.start"(%p) <{size = 4}> : (!llvm.ptr) -> !llvm.ptr
  "llvm.intr.invariant.end"(%p, %p) <{size = 4}> : (!llvm.ptr, !llvm.ptr) -> ()
  %4 = "llvm.intr.stacksave"() : () -> !llvm.ptr
  "llvm.intr.vacopy"(%p, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
// -----
llvm.func @runtime(%i: i32, %p: !llvm.ptr, %t: !llvm.token, %c: i1, %n: i64, %x: f32) {
  %0 = "llvm.intr.coro.id"(%i, %p, %p, %p) : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %1 = "llvm.intr.coro.begin"(%t, %p) : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %2 = "llvm.intr.coro.free"(%t, %p) : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %3 = "llvm.intr.coro.size"() : () -> i64
  %4 = "llvm.intr.vscale"() : () -> i64
  %5 = "llvm.intr.coro.save"(%p) : (!llvm.ptr) -> !llvm.token
  %6 = "llvm.intr.coro.suspend"(%t, %c) : (!llvm.token, i1) -> i8
  %7 = "llvm.intr.coro.end"(%p, %c, %t) : (!llvm.ptr, i1, !llvm.token) -> i1
  %8 = "llvm.intr.coro.promise"(%p, %i, %c) : (!llvm.ptr, i32, i1) -> !llvm.ptr
  %9 = "llvm.intr.eh.typeid.for"(%p) : (!llvm.ptr) -> i32
  "llvm.intr.trap"() : () -> ()
  "llvm.intr.ubsantrap"() <{failureKind = 3 : i8}> : () -> ()
  "llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32>}> : (i1) -> ()
  "llvm.intr.assume"(%c, %p, %n) <{op_bundle_sizes = array<i32: 2>, op_bundle_tags = ["align"]}> : (i1, !llvm.ptr, i64) -> ()
  %10 = "llvm.intr.ssa.copy"(%x) : (f32) -> f32
  %11 = "llvm.intr.is.constant"(%i) : (i32) -> i1
  "llvm.intr.var.annotation"(%p, %p, %p, %i, %p) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
  %12 = "llvm.intr.ptr.annotation"(%p, %p, %p, %i, %p) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  %13 = "llvm.intr.annotation"(%n, %p, %p, %i) : (i64, !llvm.ptr, !llvm.ptr, i32) -> i64
  llvm.return
}
// -----
llvm.func @vectors(%v: vector<4xi32>, %w: vector<4xf32>, %x: f32, %p: !llvm.ptr, %n: i64, %i: i32, %m: vector<4xi1>, %ps: vector<4x!llvm.ptr>, %h: vector<2xi32>) {
  %0 = "llvm.intr.vector.reduce.add"(%v) : (vector<4xi32>) -> i32
  %1 = "llvm.intr.vector.reduce.fmax"(%w) : (vector<4xf32>) -> f32
  %2 = "llvm.intr.vector.reduce.fadd"(%x, %w) : (f32, vector<4xf32>) -> f32
  %3 = "llvm.intr.matrix.column.major.load"(%p, %n) <{isVolatile = false, rows = 2 : i32, columns = 2 : i32}> : (!llvm.ptr, i64) -> vector<4xf32>
  "llvm.intr.matrix.column.major.store"(%w, %p, %n) <{isVolatile = false, rows = 2 : i32, columns = 2 : i32}> : (vector<4xf32>, !llvm.ptr, i64) -> ()
  %4 = "llvm.intr.matrix.multiply"(%w, %w) <{lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %5 = "llvm.intr.matrix.transpose"(%w) <{rows = 1 : i32, columns = 4 : i32}> : (vector<4xf32>) -> vector<4xf32>
  %6 = "llvm.intr.get.active.lane.mask"(%i, %i) : (i32, i32) -> vector<4xi1>
  %7 = "llvm.intr.masked.load"(%p, %m, %v) <{alignment = 4 : i32}> : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  "llvm.intr.masked.store"(%v, %p, %m) <{alignment = 4 : i32}> : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> ()
  %8 = "llvm.intr.masked.gather"(%ps, %m) <{alignment = 4 : i32}> : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xi32>
  "llvm.intr.masked.scatter"(%v, %ps, %m) <{alignment = 4 : i32}> : (vector<4xi32>, vector<4x!llvm.ptr>, vector<4xi1>) -> ()
  %9 = "llvm.intr.masked.expandload"(%p, %m, %v) : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  "llvm.intr.masked.compressstore"(%v, %p, %m) : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> ()
  %10 = "llvm.intr.stepvector"() : () -> vector<4xi32>
  %11 = "llvm.intr.vector.insert"(%v, %h) <{pos = 2}> : (vector<4xi32>, vector<2xi32>) -> vector<4xi32>
  %12 = "llvm.intr.vector.extract"(%v) <{pos = 2}> : (vector<4xi32>) -> vector<2xi32>
  %13 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>
  %14 = "llvm.intr.vector.deinterleave2"(%v) : (vector<4xi32>) -> !llvm.struct<(vector<2xi32>, vector<2xi32>)>
  llvm.return
}
// -----
llvm.func @predicated(%v: vector<4xi32>, %m: vector<4xi1>, %i: i32, %w: vector<4xf32>, %x: f32, %p: !llvm.ptr, %n: i64, %ps: vector<4x!llvm.ptr>) {
  %0 = "llvm.intr.vp.add"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %1 = "llvm.intr.vp.fdiv"(%w, %w, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %2 = "llvm.intr.vp.fneg"(%w, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %3 = "llvm.intr.vp.fma"(%w, %w, %w, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %4 = "llvm.intr.vp.reduce.umax"(%i, %v, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %5 = "llvm.intr.vp.reduce.fadd"(%x, %w, %m, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %6 = "llvm.intr.vp.merge"(%m, %v, %v, %i) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
  %7 = "llvm.intr.vp.load"(%p, %m, %i) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.store"(%v, %p, %m, %i) : (vector<4xi32>, !llvm.ptr, vector<4xi1>, i32) -> ()
  %8 = "llvm.intr.experimental.vp.strided.load"(%p, %n, %m, %i) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.experimental.vp.strided.store"(%v, %p, %n, %m, %i) : (vector<4xi32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
  %9 = "llvm.intr.vp.trunc"(%v, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi8>
  %10 = "llvm.intr.vp.sext"(%v, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
  %11 = "llvm.intr.vp.fpext"(%w, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
  %12 = "llvm.intr.vp.fptoui"(%w, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
  %13 = "llvm.intr.vp.sitofp"(%v, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
  %14 = "llvm.intr.vp.inttoptr"(%v, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
  %15 = "llvm.intr.vp.ptrtoint"(%ps, %m, %i) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi32>
  llvm.return
}
