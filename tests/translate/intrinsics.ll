source_filename = "LLVMDialectModule"

define void @numbers(i32 %0, double %1, <4 x float> %2, <vscale x 2 x i16> %3, i1 %4) {
  %6 = call afn double @llvm.fma.f64(double %1, double %1, double %1)
  %7 = call <4 x float> @llvm.sqrt.v4f32(<4 x float> %2)
  %8 = call <vscale x 2 x i16> @llvm.umax.nxv2i16(<vscale x 2 x i16> %3, <vscale x 2 x i16> %3)
  %9 = call double @llvm.powi.f64.i32(double %1, i32 %0)
  %10 = call i64 @llvm.lround.i64.f64(double %1)
  %11 = call i32 @llvm.ctlz.i32(i32 %0, i1 true)
  %12 = call i32 @llvm.abs.i32(i32 %0, i1 false)
  %13 = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %0, i32 %0)
  %14 = call { double, i32 } @llvm.frexp.f64.i32(double %1)
  %15 = call i8 @llvm.scmp.i8.i32(i32 %0, i32 %0)
  %16 = call i1 @llvm.is.fpclass.f64(double %1, i32 3)
  %17 = call i32 @llvm.expect.with.probability.i32(i32 %0, i32 %0, double 7.500000e-01)
  %18 = call bfloat @llvm.experimental.constrained.fptrunc.bf16.f64(double %1, metadata !"round.downward", metadata !"fpexcept.maytrap") strictfp
  %19 = call float @llvm.vector.reduce.fmax.v4f32(<4 x float> %2)
  %20 = call float @llvm.vector.reduce.fadd.v4f32(float 1.000000e+00, <4 x float> %2)
  %21 = call <2 x i16> @llvm.vector.extract.v2i16.nxv2i16(<vscale x 2 x i16> %3, i64 0)
  %22 = call <vscale x 2 x i16> @llvm.vector.insert.nxv2i16.v2i16(<vscale x 2 x i16> %3, <2 x i16> %21, i64 0)
  %23 = call i64 @llvm.vscale.i64()
  %24 = call <8 x i1> @llvm.get.active.lane.mask.v8i1.i32(i32 %0, i32 %0)
  %25 = call { double, double } @llvm.sincos.f64(double %1)
  call void @llvm.assume(i1 %4)
  call void @llvm.trap()
  ret void
}

define void @memory(ptr %0, ptr addrspace(3) %1, i64 %2, i8 %3, <2 x i1> %4, <2 x ptr> %5) {
  call void @llvm.memcpy.p0.p3.i64(ptr %0, ptr addrspace(3) %1, i64 %2, i1 false)
  call void @llvm.memset.p0.i64(ptr align 4 %0, i8 %3, i64 %2, i1 true)
  call void @llvm.memcpy.inline.p0.p0.i32(ptr %0, ptr %0, i32 12, i1 false)
  call void @llvm.prefetch.p0(ptr %0, i32 0, i32 3, i32 1)
  %7 = call ptr @llvm.stacksave.p0()
  %8 = alloca i8, i64 %2, align 1
  call void @llvm.lifetime.start.p0(ptr %8)
  call void @llvm.stackrestore.p0(ptr %7)
  %9 = call <2 x float> @llvm.masked.load.v2f32.p0(ptr align 4 %0, <2 x i1> %4, <2 x float> poison)
  call void @llvm.masked.store.v2f32.p0(<2 x float> %9, ptr align 4 %0, <2 x i1> %4)
  %10 = call <2 x float> @llvm.masked.gather.v2f32.v2p0(<2 x ptr> align 4 %5, <2 x i1> %4, <2 x float> %9)
  call void @llvm.masked.scatter.v2f32.v2p0(<2 x float> %10, <2 x ptr> align 4 %5, <2 x i1> %4)
  call void @llvm.assume(i1 true) [ "align"(ptr %0, i64 %2) ]
  ret void
}

declare double @llvm.fma.f64(double, double, double)

declare <4 x float> @llvm.sqrt.v4f32(<4 x float>)

declare <vscale x 2 x i16> @llvm.umax.nxv2i16(<vscale x 2 x i16>, <vscale x 2 x i16>)

declare double @llvm.powi.f64.i32(double, i32)

declare i64 @llvm.lround.i64.f64(double)

declare i32 @llvm.ctlz.i32(i32, i1)

declare i32 @llvm.abs.i32(i32, i1)

declare { i32, i1 } @llvm.smul.with.overflow.i32(i32, i32)

declare { double, i32 } @llvm.frexp.f64.i32(double)

declare i8 @llvm.scmp.i8.i32(i32, i32)

declare i1 @llvm.is.fpclass.f64(double, i32)

declare i32 @llvm.expect.with.probability.i32(i32, i32, double)

declare bfloat @llvm.experimental.constrained.fptrunc.bf16.f64(double, metadata, metadata)

declare float @llvm.vector.reduce.fmax.v4f32(<4 x float>)

declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>)

declare <2 x i16> @llvm.vector.extract.v2i16.nxv2i16(<vscale x 2 x i16>, i64)

declare <vscale x 2 x i16> @llvm.vector.insert.nxv2i16.v2i16(<vscale x 2 x i16>, <2 x i16>, i64)

declare i64 @llvm.vscale.i64()

declare <8 x i1> @llvm.get.active.lane.mask.v8i1.i32(i32, i32)

declare { double, double } @llvm.sincos.f64(double)

declare void @llvm.assume(i1)

declare void @llvm.trap()

declare void @llvm.memcpy.p0.p3.i64(ptr, ptr addrspace(3), i64, i1)

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memcpy.inline.p0.p0.i32(ptr, ptr, i32, i1)

declare void @llvm.prefetch.p0(ptr, i32, i32, i32)

declare ptr @llvm.stacksave.p0()

declare void @llvm.lifetime.start.p0(ptr)

declare void @llvm.stackrestore.p0(ptr)

declare <2 x float> @llvm.masked.load.v2f32.p0(ptr, <2 x i1>, <2 x float>)

declare void @llvm.masked.store.v2f32.p0(<2 x float>, ptr, <2 x i1>)

declare <2 x float> @llvm.masked.gather.v2f32.v2p0(<2 x ptr>, <2 x i1>, <2 x float>)

declare void @llvm.masked.scatter.v2f32.v2p0(<2 x float>, <2 x ptr>, <2 x i1>)

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
