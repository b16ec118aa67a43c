source_filename = "LLVMDialectModule"
target datalayout = "e-i64:64-p1:32:32-S128"
target triple = "x86_64-unknown-linux-gnu"

%pair = type <{ i32, double }>

$shared = comdat any

@greeting = private unnamed_addr constant [10 x i8] c"hi \22you\22\0A\00", align 1
@elsewhere = external global i32
@unset = internal global double undef
@shared = weak_odr hidden thread_local global i16 7, section ".data.own", comdat($shared)
@"with space" = dso_local addrspace(1) externally_initialized global float 0x3FB99999A0000000
@grid = global [2 x [3 x i8]] [[3 x i8] c"\01\02\03", [3 x i8] zeroinitializer]
@ones = global [2 x <2 x half>] [<2 x half> splat (half 0xH3C00), <2 x half> splat (half 0xH3C00)]
@cleared = global [100000000 x i32] zeroinitializer
@pair = global %pair <{ i32 1, double 2.500000e+00 }>
@table = internal constant { ptr, i64, ptr } { ptr getelementptr inbounds nuw (i8, ptr @greeting, i64 3), i64 ptrtoint (ptr @greeting to i64), ptr undef }
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 5, ptr @setup, ptr null }]
@start = alias i8, ptr @grid

define internal fastcc void @setup() nounwind noinline cold "stack-probe-size"="64" "own-mark" {
  ret void
}

declare protected void @fill(ptr align 8 sret({ i64, i64 }), i8 signext, ptr dereferenceable(4) captures(none) readonly, ...)

define dso_local noundef i64 @tuned(ptr addrspace(1) %0) memory(none, argmem: read, inaccessiblemem: readwrite) uwtable(sync) "target-cpu"="znver3" "target-features"="+avx,-sse4a" "frame-pointer"="all" "no-nans-fp-math"="true" "denormal-fp-math-f32"="ieee" section ".text.hot" align 32 gc "shadow-stack" {
  %2 = load i64, ptr addrspace(1) %0, align 8
  ret i64 %2
}

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
