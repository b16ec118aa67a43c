module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu", llvm.data_layout = "e-i64:64-p1:32:32-S128"} {
  llvm.comdat @groups {
    llvm.comdat_selector @shared any
  }
  llvm.mlir.global private unnamed_addr constant @greeting("hi \"you\"\0A\00") {alignment = 1 : i64}
  llvm.mlir.global external @elsewhere() : i32
  llvm.mlir.global internal @unset() : f64
  llvm.mlir.global weak_odr hidden thread_local @shared(7 : i64) comdat(@groups::@shared) {section = ".data.own"} : i16
  llvm.mlir.global @"with space"(0.1 : f32) {addr_space = 1 : i32, dso_local, externally_initialized} : f32
  llvm.mlir.global @grid(dense<[[1, 2, 3], [0, 0, 0]]> : tensor<2x3xi8>) : !llvm.array<2 x array<3 x i8>>
  llvm.mlir.global @ones(dense<1.0> : tensor<2x2xf16>) : !llvm.array<2 x vector<2xf16>>
  llvm.mlir.global @cleared(dense<0> : tensor<100000000xi32>) : !llvm.array<100000000 x i32>
  llvm.mlir.global @pair([1 : i32, 2.5 : f64]) : !llvm.struct<"pair", packed (i32, f64)>
  llvm.mlir.global internal constant @table() : !llvm.struct<(ptr, i64, ptr)> {
    %empty = llvm.mlir.undef : !llvm.struct<(ptr, i64, ptr)>
    %text = llvm.mlir.addressof @greeting : !llvm.ptr
    %rest = llvm.getelementptr inbounds %text[0, 3] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<10 x i8>
    %number = llvm.ptrtoint %text : !llvm.ptr to i64
    %0 = llvm.insertvalue %rest, %empty[0] : !llvm.struct<(ptr, i64, ptr)>
    %1 = llvm.insertvalue %number, %0[1] : !llvm.struct<(ptr, i64, ptr)>
    llvm.return %1 : !llvm.struct<(ptr, i64, ptr)>
  }
  llvm.mlir.alias external @start : i8 {
    %0 = llvm.mlir.addressof @grid : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.global_ctors ctors = [@setup], priorities = [5 : i32], data = [#llvm.zero]
  llvm.func internal fastcc @setup() attributes {no_inline, no_unwind, passthrough = ["cold", ["stack-probe-size", "64"], "own-mark"]} {
    llvm.return
  }
  llvm.func protected @fill(!llvm.ptr {llvm.sret = !llvm.struct<(i64, i64)>, llvm.align = 8 : i64}, i8 {llvm.signext},
      !llvm.ptr {llvm.nocapture, llvm.dereferenceable = 4 : i64, llvm.readonly}, ...)
  llvm.func @tuned(%at: !llvm.ptr<1>) -> (i64 {llvm.noundef}) attributes {
    target_cpu = "znver3", target_features = #llvm.target_features<["+avx", "-sse4a"]>, alignment = 32 : i64,
    frame_pointer = #llvm.framePointerKind<all>, uwtable_kind = #llvm.uwtableKind<sync>, no_nans_fp_math = true,
    denormal_fp_math_f32 = "ieee", section = ".text.hot", garbageCollector = "shadow-stack", dso_local,
    memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none, targetMem1 = none>
  } {
    %0 = llvm.load %at : !llvm.ptr<1> -> i64
    llvm.return %0 : i64
  }
}
