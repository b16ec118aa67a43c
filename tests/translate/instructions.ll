source_filename = "LLVMDialectModule"

%node = type { i8, [2 x double] }

declare i32 @printf(ptr, ...)

declare i32 @may_throw(i32)

declare i32 @personality(...)

define float @numbers(i32 %0, i32 %1, float %2, <4 x float> %3) {
  %5 = add nuw nsw i32 %0, %1
  %6 = sdiv exact i32 %5, %1
  %7 = or disjoint i32 %6, %0
  %8 = trunc nuw i32 %7 to i8
  %9 = uitofp nneg i8 %8 to float
  %10 = fmul reassoc nnan contract float %9, %2
  %11 = fneg fast float %10
  %12 = fcmp ult float %11, %2
  %13 = insertelement <4 x float> %3, float %11, i32 %0
  %14 = shufflevector <4 x float> %13, <4 x float> %3, <3 x i32> <i32 0, i32 poison, i32 7>
  %15 = extractelement <3 x float> %14, i32 %1
  %16 = select i1 %12, float %15, float %2
  %17 = freeze float %16
  ret float %17
}

define i64 @memory(ptr %0, i64 %1) {
  %3 = alloca %node, i64 %1, align 8
  %4 = alloca i64, i32 1, align 8
  %5 = getelementptr nusw nuw %node, ptr %3, i64 %1, i32 1, i32 -1
  %6 = load volatile i64, ptr %5, align 4, !nontemporal !{i32 1}
  %7 = load <3 x i32>, ptr %0, align 16, !invariant.load !{}
  store atomic i64 %6, ptr %4 syncscope("agent") release, align 8
  %8 = atomicrmw xor ptr %0, i64 %6 acq_rel, align 8
  %9 = cmpxchg weak ptr %0, i64 %6, i64 %8 seq_cst monotonic, align 8
  fence acquire
  %10 = extractvalue { i64, i1 } %9, 0
  %11 = va_arg ptr %0, i32
  ret i64 %10
}

define i32 @flow(i32 %0, i1 %1) {
  br label %5

3:
  %4 = phi i32 [ %13, %12 ], [ %11, %10 ], [ 0, %8 ], [ %6, %5 ]
  ret i32 %4

5:
  %6 = phi i32 [ %7, %5 ], [ 0, %2 ]
  %7 = add i32 %6, %0
  switch i32 %7, label %5 [
    i32 -1, label %3
    i32 4, label %8
    i32 9, label %10
  ]

8:
  br i1 %1, label %3, label %12, !prof !{!"branch_weights", i32 9, i32 1}

9:
  unreachable

10:
  %11 = phi i32 [ %0, %5 ]
  br label %3

12:
  %13 = phi i32 [ %7, %8 ]
  br label %3
}

define i32 @calls(ptr %0, i32 %1) personality ptr @personality {
  %3 = call i32 (ptr, ...) @printf(ptr %0, i32 %1)
  tail call fastcc void %0(i32 zeroext %3) nounwind [ "deopt"(i32 %1) ]
  %4 = call i32 asm sideeffect inteldialect "bswap $0", "=r,r"(i32 %1)
  %5 = invoke i32 @may_throw(i32 %4)
          to label %6 unwind label %7

6:
  ret i32 %5

7:
  %8 = landingpad { ptr, i32 }
          cleanup
          catch ptr null
  resume { ptr, i32 } %8
}

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
