// RUN:
// Types, named and recursive.
!node = !llvm.struct<"node", (i32, ptr, struct<"link", packed (array<0 x struct<"node">>)>)>
func.func private @types(!node, !llvm.struct<"handle", opaque>, !llvm.struct<()>, !llvm.ptr<0>, !llvm.ptr<7>,
  !llvm.array<2 x !llvm.array<3 x vector<4x!llvm.ptr<1>>>>, !llvm.func<void (...)>, !llvm.func<ptr (i8, ppc_fp128, ...)>,
  !llvm.target<"spirv.Image", void, i32, 0, 2>, !llvm.target<"plain">, !llvm.x86_amx, !llvm.token, !llvm.label,
  !llvm.metadata, !llvm<struct<(index)>>)
llvm.func @inner(%node: !node) {
  %link = llvm.extractvalue %node[2] : !node
  "other.use"(%link) : (!llvm.struct<"link", packed (array<0 x !llvm.struct<"node", (i32, ptr, struct<"link">)>>)>) -> ()
  llvm.return
}
// -----
llvm.func @arithmetic(%i: i32, %x: f32, %v: vector<[2]xi32>, %p: !llvm.ptr, %c: i1) {
  %0 = llvm.add %i, %i overflow<nuw, nsw> : i32
  %1 = llvm.sub %v, %v overflow<none> : vector<[2]xi32>
  %2 = llvm.mul %i, %i {overflowFlags = #llvm.overflow<nsw>} : i32
  %3 = "llvm.shl"(%i, %i) <{overflowFlags = #llvm.overflow<nuw>}> : (i32, i32) -> i32
  %4 = llvm.udiv exact %i, %i : i32
  %5 = llvm.srem %i, %i : i32
  %6 = llvm.or disjoint %i, %i : i32
  %7 = llvm.ashr exact %i, %i : i32
  %8 = llvm.fadd %x, %x {fastmathFlags = #llvm.fastmath<reassoc, nnan>} : f32
  %9 = llvm.fneg %x {fastmathFlags = #llvm.fastmath<none>} : f32
  %10 = llvm.icmp "ult" %p, %p : !llvm.ptr
  %11 = llvm.icmp "sge" %v, %v : vector<[2]xi32>
  %12 = llvm.fcmp "_true" %x, %x {fastmathFlags = #llvm.fastmath<fast>} : f32
  %13 = llvm.select %c, %x, %x : i1, f32
  %14 = llvm.freeze %i : i32
  llvm.return
}
// -----
llvm.func @casts(%i: i32, %x: f32, %p: !llvm.ptr) {
  %0 = llvm.bitcast %i : i32 to vector<2xi16>
  %1 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %2 = llvm.inttoptr %i dereferenceable<bytes = 8, mayBeNull = true> : i32 to !llvm.ptr
  %3 = llvm.ptrtoint %p : !llvm.ptr to i64
  %4 = llvm.sext %i : i32 to i64
  %5 = llvm.zext nneg %i : i32 to i64
  %6 = llvm.trunc %i overflow<nsw> : i32 to i8
  %7 = llvm.sitofp %i : i32 to f16
  %8 = llvm.uitofp nneg %i : i32 to f16
  %9 = llvm.fptosi %x : f32 to i8
  %10 = llvm.fptoui %x : f32 to i8
  %11 = llvm.fpext %x : f32 to f80
  %12 = llvm.fptrunc %x : f32 to bf16
  llvm.return
}
// -----
llvm.func @aggregates(%s: !llvm.struct<(i8, array<2 x f32>)>, %v: vector<4xf32>, %x: f32, %i: i32) {
  %0 = llvm.extractvalue %s[1, 0] : !llvm.struct<(i8, array<2 x f32>)>
  %1 = llvm.insertvalue %x, %s[1, 1] {note} : !llvm.struct<(i8, array<2 x f32>)>
  %2 = llvm.extractelement %v[%i : i32] : vector<4xf32>
  %3 = llvm.insertelement %x, %v[%i : i32] : vector<4xf32>
  %4 = llvm.shufflevector %v, %v [7, -1] : vector<4xf32>
  llvm.return
}
// -----
llvm.func @memory(%p: !llvm.ptr, %i: i32, %x: f32, %v: vector<2xi64>) {
  %0 = llvm.alloca %i x f32 {alignment = 16} : (i32) -> !llvm.ptr
  %1 = llvm.alloca inalloca %i x !llvm.array<2 x i8> {alignment = 0} : (i32) -> !llvm.ptr<5>
  %2 = llvm.getelementptr inbounds|nuw %p[%i, 1, %i] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.struct<(i8, array<2 x f32>)>
  %3 = llvm.getelementptr nusw %p[%v] : (!llvm.ptr, vector<2xi64>) -> vector<2x!llvm.ptr>, i8
  %4 = llvm.load volatile %p atomic syncscope("agent") acquire {alignment = 4} : !llvm.ptr -> i32
  %5 = llvm.load %p invariant invariant_group dereferenceable<bytes = 4> {nontemporal} : !llvm.ptr -> !llvm.ptr
  llvm.store volatile %x, %p atomic release invariant_group {alignment = 4} : f32, !llvm.ptr
  llvm.store %i, %p : i32, !llvm.ptr
  %6 = llvm.atomicrmw volatile fmax %p, %x syncscope("agent") seq_cst : !llvm.ptr, f32
  %7 = llvm.atomicrmw _xor %p, %i monotonic : !llvm.ptr, i32
  %8 = llvm.atomicrmw xchg %p, %i acq_rel : !llvm.ptr, i32
  %9 = llvm.cmpxchg weak volatile %p, %i, %i acq_rel monotonic {alignment = 8} : !llvm.ptr, i32
  llvm.fence syncscope("singlethread") release
  %10 = llvm.va_arg %p : (!llvm.ptr) -> f64
  llvm.return
}
// -----
llvm.func @constants() {
  %0 = llvm.mlir.constant(7 : index) : i32
  %1 = llvm.mlir.constant(1.5 : f8E5M2) : i8
  %2 = llvm.mlir.constant(2.5 : f32) : f32
  %3 = llvm.mlir.constant("hi\00") : !llvm.array<3 x i8>
  %4 = llvm.mlir.constant(dense<1.0> : vector<[4]xf16>) : vector<[4]xf16>
  %5 = llvm.mlir.constant(dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>) : !llvm.array<2 x vector<2xi8>>
  %6 = llvm.mlir.constant([1 : i8, 2.0]) : !llvm.struct<(i8, f64)>
  %7 = llvm.mlir.constant([[1 : i8], #llvm.zero, #llvm.undef]) : !llvm.array<3 x struct<(i8)>>
  %8 = llvm.mlir.undef : i1
  %9 = llvm.mlir.poison : f32
  %10 = llvm.mlir.zero : !llvm.ptr
  %11 = llvm.mlir.none : !llvm.token
  %12 = llvm.mlir.addressof @constants : !llvm.ptr
  %13 = llvm.dso_local_equivalent @constants : !llvm.ptr
  llvm.return
}
// -----
llvm.func @branches(%c: i1, %n: i8) -> i8 {
  llvm.cond_br %c weights([3, 1]), ^pick(%n : i8), ^jump
^pick(%m: i8):
  llvm.switch %m : i8, ^jump [200: ^done(%n : i8), 3: ^empty] {branch_weights = array<i32: 1, 2, 3>}
^empty:
  llvm.switch %n : i8, ^done(%n : i8) []
^jump:
  %target = llvm.blockaddress <function = @branches, tag = <id = 4>> : !llvm.ptr
  llvm.indirectbr %target : !llvm.ptr, [^stop, ^done(%n : i8)]
^stop:
  llvm.blocktag <id = 4>
  llvm.unreachable
^done(%r: i8):
  llvm.br ^exit
^exit:
  llvm.return %r : i8
}
// -----
llvm.func @print(!llvm.ptr {llvm.nonnull}, ...) -> (i32 {llvm.noundef})
llvm.func @personality(...) -> i32
llvm.func internal fastcc @calls(%p: !llvm.ptr, %i: i32, %kinds: !llvm.array<1 x ptr>) attributes {personality = @personality} {
  %0 = llvm.call tail @print(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.nonnull}, i32) -> (i32 {llvm.noundef})
  llvm.call coldcc %p(%i) ["deopt"(%i, %p : i32, !llvm.ptr), "empty"()] {no_unwind} : !llvm.ptr, (i32) -> ()
  %1 = llvm.call_intrinsic "llvm.ctpop"(%i) {fastmathFlags = #llvm.fastmath<none>} : (i32) -> i32
  %2 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel "mov $0, $1", "=r,r" %i : (i32) -> i32
  llvm.inline_asm "nop", "" : () -> ()
  %null = llvm.mlir.zero : !llvm.ptr
  %3 = llvm.invoke @print(%p) to ^next(%i : i32) unwind ^caught vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
^next(%j: i32):
  llvm.invoke fastcc %p() to ^done unwind ^caught ["funclet"(%j : i32)] : !llvm.ptr, () -> ()
^done:
  llvm.return
^caught:
  %4 = llvm.landingpad cleanup (catch %null : !llvm.ptr) (filter %kinds : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %4 : !llvm.struct<(ptr, i32)>
}
// -----
module attributes {llvm.data_layout = "e-m:e-p270:32:32-p:64:64:64:32-i64:64-f80:128-a:0:64-n8:16-ni:1-Fi8-S128-A5"} {
  llvm.comdat @groups {
    llvm.comdat_selector @big largest
  }
  llvm.mlir.global @declared() : i32
  llvm.mlir.global private unnamed_addr constant @greeting("hello")
  llvm.mlir.global weak hidden thread_local @counter(3 : i64) comdat(@groups::@big) {addr_space = 2 : i32, section = ".data"} : i64
  llvm.mlir.global common @zeros(dense<0.0> : tensor<2xf32>) {alignment = 8} : !llvm.array<2 x f32>
  llvm.mlir.global internal @where() : !llvm.ptr<2> {
    %0 = llvm.mlir.addressof @counter : !llvm.ptr<2>
    llvm.return %0 : !llvm.ptr<2>
  }
  llvm.func linkonce_odr protected local_unnamed_addr @pick() -> !llvm.ptr vscale_range(1, 16) comdat(@groups::@big)
      attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, uwtable_kind = #llvm.uwtableKind<async>} {
    llvm.unreachable
  }
  llvm.mlir.alias private thread_local @other {dso_local} : !llvm.func<ptr ()> {
    %0 = llvm.mlir.addressof @pick : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc weak hidden @best : !llvm.func<void ()>, !llvm.ptr @other {dso_local}
  llvm.mlir.global_ctors ctors = [@pick], priorities = [1 : i32], data = [@declared]
  llvm.mlir.global_dtors dtors = [@pick], priorities = [1 : i32], data = [#llvm.zero]
  llvm.linker_options ["-lm"]
}
