llvm.func @numbers(%a: i32, %x: f64, %v: vector<4xf32>, %s: vector<[2]xi16>, %c: i1) {
  %0 = llvm.intr.fma(%x, %x, %x) {fastmathFlags = #llvm.fastmath<afn>} : (f64, f64, f64) -> f64
  %1 = llvm.intr.sqrt(%v) : (vector<4xf32>) -> vector<4xf32>
  %2 = llvm.intr.umax(%s, %s) : (vector<[2]xi16>, vector<[2]xi16>) -> vector<[2]xi16>
  %3 = llvm.intr.powi(%x, %a) : (f64, i32) -> f64
  %4 = llvm.intr.lround(%x) : (f64) -> i64
  %5 = "llvm.intr.ctlz"(%a) <{is_zero_poison = true}> : (i32) -> i32
  %6 = "llvm.intr.abs"(%a) <{is_int_min_poison = false}> : (i32) -> i32
  %7 = "llvm.intr.smul.with.overflow"(%a, %a) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %8 = llvm.intr.frexp(%x) : (f64) -> !llvm.struct<(f64, i32)>
  %9 = llvm.intr.scmp(%a, %a) : (i32, i32) -> i8
  %10 = "llvm.intr.is.fpclass"(%x) <{bit = 3 : i32}> : (f64) -> i1
  %11 = llvm.intr.expect.with.probability %a, %a, 0.75 : i32
  %12 = llvm.intr.experimental.constrained.fptrunc %x downward maytrap : f64 to bf16
  %13 = llvm.intr.vector.reduce.fmax(%v) : (vector<4xf32>) -> f32
  %one = llvm.mlir.constant(1.0 : f32) : f32
  %14 = "llvm.intr.vector.reduce.fadd"(%one, %v) : (f32, vector<4xf32>) -> f32
  %15 = llvm.intr.vector.extract %s[0] : vector<2xi16> from vector<[2]xi16>
  %16 = llvm.intr.vector.insert %15, %s[0] : vector<2xi16> into vector<[2]xi16>
  %17 = "llvm.intr.vscale"() : () -> i64
  %18 = llvm.intr.get.active.lane.mask %a, %a : i32, i32 to vector<8xi1>
  %19 = llvm.intr.sincos(%x) : (f64) -> !llvm.struct<(f64, f64)>
  llvm.intr.assume %c : i1
  llvm.intr.trap
  llvm.return
}

llvm.func @memory(%p: !llvm.ptr, %q: !llvm.ptr<3>, %n: i64, %byte: i8, %m: vector<2xi1>, %ps: vector<2x!llvm.ptr>) {
  "llvm.intr.memcpy"(%p, %q, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr<3>, i64) -> ()
  "llvm.intr.memset"(%p, %byte, %n) <{isVolatile = true, arg_attrs = [{llvm.align = 4 : i64}, {}, {}]}> : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memcpy.inline"(%p, %p) <{len = 12 : i32, isVolatile = false}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.prefetch"(%p) <{rw = 0 : i32, hint = 3 : i32, cache = 1 : i32}> : (!llvm.ptr) -> ()
  %top = llvm.intr.stacksave : !llvm.ptr
  %slot = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.intr.stackrestore %top : !llvm.ptr
  %0 = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<2xi1>) -> vector<2xf32>
  llvm.intr.masked.store %0, %p, %m {alignment = 4 : i32} : vector<2xf32>, vector<2xi1> into !llvm.ptr
  %1 = llvm.intr.masked.gather %ps, %m, %0 {alignment = 4 : i32} : (vector<2x!llvm.ptr>, vector<2xi1>, vector<2xf32>) -> vector<2xf32>
  llvm.intr.masked.scatter %1, %ps, %m {alignment = 4 : i32} : vector<2xf32>, vector<2xi1> into vector<2x!llvm.ptr>
  %true = llvm.mlir.constant(true) : i1
  llvm.intr.assume %true ["align"(%p, %n : !llvm.ptr, i64)] : i1
  llvm.return
}
