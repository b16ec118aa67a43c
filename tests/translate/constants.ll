source_filename = "LLVMDialectModule"

@cell = global i32 0

declare void @use(...)

define void @literals() {
  call void (...) @use(i32 -1, i8 1, float 5.000000e-01, float 0x7FF4000020000000, bfloat 0xR3FC0, x86_fp80 0xKC0008000000000000000, fp128 0xL00000000000000004000800000000000, i8 60, <4 x i32> splat (i32 7), <2 x i1> <i1 true, i1 false>, <vscale x 4 x float> splat (float 2.000000e+00), <3 x i64> <i64 0, i64 5, i64 0>, double 1.000000e+300)
  ret void
}

define void @folded() {
  call void (...) @use(i32 -2147483646, i32 poison, i32 poison, i32 poison, float 0x41E0000000000000, i8 poison, i32 -2147483646, i32 1325400064, <3 x i32> <i32 0, i32 0, i32 undef>, i32 poison, { i32, [2 x i32] } { i32 poison, [2 x i32] [i32 3, i32 poison] }, [2 x i32] [i32 3, i32 poison], i32 0)
  ret void
}

define void @addresses() {
  call void (...) @use(i64 24, i64 30, i64 144, ptr @cell, ptr inttoptr (i64 6 to ptr), i64 6, i64 xor (i64 ptrtoint (ptr @cell to i64), i64 6), i64 ptrtoint (ptr @cell to i64), i64 add (i64 ptrtoint (ptr @cell to i64), i64 6), i1 false, i64 0, ptr addrspace(1) addrspacecast (ptr null to ptr addrspace(1)), ptr inttoptr (i64 16 to ptr), ptr getelementptr inbounds nuw (i8, ptr @cell, i64 12), ptr inttoptr (i64 24 to ptr))
  ret void
}

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
