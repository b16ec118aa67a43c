llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @may_throw(i32) -> i32
llvm.func @personality(...) -> i32

llvm.func @numbers(%a: i32, %b: i32, %x: f32, %v: vector<4xf32>) -> f32 {
  %0 = llvm.add %a, %b overflow<nsw, nuw> : i32
  %1 = llvm.sdiv exact %0, %b : i32
  %2 = llvm.or disjoint %1, %a : i32
  %3 = llvm.trunc %2 overflow<nuw> : i32 to i8
  %4 = llvm.uitofp nneg %3 : i8 to f32
  %5 = llvm.fmul %4, %x {fastmathFlags = #llvm.fastmath<nnan, contract, reassoc>} : f32
  %6 = llvm.fneg %5 {fastmathFlags = #llvm.fastmath<fast>} : f32
  %7 = llvm.fcmp "ult" %6, %x : f32
  %8 = llvm.insertelement %6, %v[%a : i32] : vector<4xf32>
  %9 = llvm.shufflevector %8, %v [0, -1, 7] : vector<4xf32>
  %10 = llvm.extractelement %9[%b : i32] : vector<3xf32>
  %11 = llvm.select %7, %10, %x : i1, f32
  %12 = llvm.freeze %11 : f32
  %13 = llvm.bitcast %12 : f32 to f32
  llvm.return %13 : f32
}

llvm.func @memory(%at: !llvm.ptr, %n: i64) -> i64 {
  %slot = llvm.alloca %n x !llvm.struct<"node", (i8, array<2 x f64>)> : (i64) -> !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  %wide = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %field = llvm.getelementptr nusw|nuw %slot[%n, 1, -1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<"node", (i8, array<2 x f64>)>
  %0 = llvm.load volatile %field {nontemporal} : !llvm.ptr -> i64
  %v = llvm.load %at invariant : !llvm.ptr -> vector<3xi32>
  llvm.store %0, %wide atomic syncscope("agent") release {alignment = 8 : i64} : i64, !llvm.ptr
  %1 = llvm.atomicrmw _xor %at, %0 acq_rel : !llvm.ptr, i64
  %2 = llvm.cmpxchg weak %at, %0, %1 seq_cst monotonic : !llvm.ptr, i64
  llvm.fence acquire
  %3 = llvm.extractvalue %2[0] : !llvm.struct<(i64, i1)>
  %4 = llvm.va_arg %at : (!llvm.ptr) -> i32
  llvm.return %3 : i64
}

llvm.func @flow(%n: i32, %c: i1) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.br ^head(%zero : i32)
^exit(%r: i32):
  llvm.return %r : i32
^head(%i: i32):
  %next = llvm.add %i, %n : i32
  llvm.switch %next : i32, ^head(%next : i32) [-1: ^exit(%i : i32), 4: ^both, 9: ^exit(%n : i32)]
^both:
  llvm.cond_br %c weights([9, 1]), ^exit(%zero : i32), ^exit(%next : i32)
^never:
  llvm.unreachable
}

llvm.func @calls(%f: !llvm.ptr, %a: i32) -> i32 attributes {personality = @personality} {
  %0 = llvm.call @printf(%f, %a) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.call fastcc tail %f(%0) ["deopt"(%a : i32)] {no_unwind} : !llvm.ptr, (i32 {llvm.zeroext}) -> ()
  %1 = llvm.inline_asm has_side_effects asm_dialect = intel "bswap $0", "=r,r" %a : (i32) -> i32
  %null = llvm.mlir.zero : !llvm.ptr
  %2 = llvm.invoke @may_throw(%1) to ^fine unwind ^thrown : (i32) -> i32
^fine:
  llvm.return %2 : i32
^thrown:
  %3 = llvm.landingpad cleanup (catch %null : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  llvm.resume %3 : !llvm.struct<(ptr, i32)>
}
