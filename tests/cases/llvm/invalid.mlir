// RUN:
func.func private @f(!llvm.struct<"a">)
// -----
func.func private @f(!llvm.struct<"a", (i32)>, !llvm.struct<"a", opaque>)
// -----
func.func private @f(!llvm.struct<"a", (struct<"a", (i8)>)>)
// -----
func.func private @f(!llvm.array<2 x void>)
// -----
func.func private @f(!llvm.func<void (void)>)
// -----
func.func private @f(!llvm.func<void (..., i8)>)
// -----
func.func private @f(!llvm.ptr<4294967296>)
// -----
func.func private @f(!llvm.target<"t", 1, i8>)
// -----
func.func private @f(memref<2x!llvm.ptr>)
// -----
func.func private @f(i32 {llvm.noalias})
// -----
func.func private @f(!llvm.ptr {llvm.align})
// -----
module attributes {a.b = #llvm.blocktag<>} {}
// -----
module attributes {a.b = #llvm.blocktag<id = 1, id = 1>} {}
// -----
module attributes {a.b = #llvm.loop_licm<disabled = true>} {}
// -----
module attributes {a.b = #llvm.di_label<scope = #llvm.di_null_type>} {}
// -----
module attributes {a.b = #llvm.di_basic_type<name = "a", tag = base>} {}
// -----
module attributes {a.b = #llvm.target_features<["sve"]>} {}
// -----
module attributes {a.b = #llvm.mlir.module_flag<max, "CG Profile", 1>} {}
// -----
module attributes {llvm.data_layout = "i32:24"} {}
// -----
module attributes {llvm.data_layout = "e--p:64:64"} {}
// -----
llvm.func @f(%v: vector<2x2xi8>) {
  %0 = llvm.add %v, %v : vector<2x2xi8>
  llvm.return
}
// -----
llvm.func @f(%i: i32) {
  %0 = llvm.icmp "less" %i, %i : i32
  llvm.return
}
// -----
llvm.func @f(%i: i32) {
  %0 = "llvm.add"(%i, %i) <{overflowFlags = 4 : i32}> : (i32, i32) -> i32
  llvm.return
}
// -----
llvm.func @f(%i: i32) {
  %0 = llvm.sext %i : i32 to i32
  llvm.return
}
// -----
llvm.func @f(%i: i32) {
  %0 = llvm.zext %i : i32 to vector<1xi64>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}
// -----
llvm.func @f(%s: !llvm.array<2 x i8>) {
  %0 = llvm.extractvalue %s[2] : !llvm.array<2 x i8>
  llvm.return
}
// -----
llvm.func @f(%s: !llvm.array<2 x i8>) {
  %0 = llvm.extractvalue %s[0, 0] : !llvm.array<2 x i8>
  llvm.return
}
// -----
llvm.func @f(%v: vector<[2]xi8>) {
  %0 = llvm.shufflevector %v, %v [0, 1] : vector<[2]xi8>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr inbounds_flag %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
// -----
llvm.func @f(%i: i32) {
  %0 = llvm.alloca %i x !llvm.target<"t"> : (i32) -> !llvm.ptr
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i24
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  llvm.store %i, %p {syncscope = "agent"} : i32, !llvm.ptr
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.cmpxchg %p, %i, %i seq_cst release : !llvm.ptr, i32
  llvm.return
}
// -----
llvm.func @f() {
  llvm.fence monotonic
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.mlir.constant(1 : i8) : f32
  %1 = llvm.load %p {alignment = 4 : i8} : !llvm.ptr -> i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.mlir.constant(1 : i8) : f32
  %1 = "llvm.load"(%p) <{ordering = 3}> : (!llvm.ptr) -> i32
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant("ab") : !llvm.array<3 x i8>
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant(1.0 : f16) : i8
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant([1 : i8]) : !llvm.struct<(i16)>
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<1> : tensor<3xi8>) : vector<2xi8>
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<[2]xi8>
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant([1 : i8]) : !llvm.array<1 x i8>
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant(@f) : !llvm.ptr
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.zero : !llvm.target<"t">
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}
// -----
llvm.func @f() {
  llvm.blocktag <id = 1>
  llvm.blocktag <id = 1>
  llvm.return
}
// -----
llvm.func @f(%i: i32) {
  llvm.call @f() : () -> ()
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.call @f() : () -> i32
  llvm.return
}
// -----
llvm.func @f(...) {
  llvm.call @f() : () -> ()
  llvm.return
}
// -----
llvm.func @f() {
  llvm.call @f() vararg(!llvm.func<void ()>) : () -> ()
  llvm.return
}
// -----
llvm.func @f(%i: i32) {
  llvm.call %i() : i32, () -> ()
  llvm.return
}
// -----
llvm.func @f() {
  llvm.call_intrinsic "ctpop"() : () -> ()
  llvm.return
}
// -----
llvm.func @f() {
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}
// -----
llvm.func @f(%c: i1) {
  llvm.cond_br %c weights([1]), ^end, ^end
^end:
  llvm.return
}
// -----
llvm.func @f(%i: i32) {
  llvm.switch %i : i32, ^end [1: ^end] {branch_weights = array<i32: 0, 0>}
^end:
  llvm.return
}
// -----
llvm.func @f() {
  llvm.invoke @f() to ^end unwind ^end : () -> ()
^end:
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  %0 = llvm.landingpad (catch %p : !llvm.ptr) : i32
  llvm.return
}
// -----
llvm.func @f(%i: i32) attributes {personality = @f} {
  %0 = llvm.landingpad cleanup : i8
  llvm.resume %i : i32
}
// -----
llvm.func @f(%i: i32) {
  llvm.return %i : i32
}
// -----
llvm.func @f(%x: f32) {
  %0 = llvm.intr.sincos(%x) : (f32) -> f32
  llvm.return
}
// -----
llvm.func @f(%v: vector<4xi8>) {
  %0 = llvm.intr.vector.extract %v[0] : vector<[2]xi8> from vector<4xi8>
  llvm.return
}
// -----
llvm.func @f(index)
// -----
llvm.func @f() -> (i8, i8)
// -----
llvm.func internal @f()
// -----
llvm.func @f() -> (!llvm.ptr {llvm.readonly})
// -----
llvm.func @f() comdat(@f)
// -----
llvm.func @f() attributes {optimize_none} {
  llvm.unreachable
}
// -----
llvm.mlir.global @g(1 : i32)
// -----
llvm.mlir.global @g() : !llvm.token
// -----
llvm.mlir.global common @g(1 : i32) : i32
// -----
llvm.mlir.global appending @g() : i32
// -----
llvm.mlir.global @g() {alignment = 3} : i32
// -----
llvm.mlir.global @g() : i32 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}
// -----
llvm.mlir.global @g() : i32 {
  %0 = llvm.mlir.zero : i32
  llvm.fence acquire
  llvm.return %0 : i32
}
// -----
llvm.mlir.alias @a : i32 {
  %0 = llvm.mlir.zero : i32
  llvm.return %0 : i32
}
// -----
llvm.mlir.global @g() {addr_space = 1 : i32} : i32
llvm.func @f() {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}
// -----
llvm.func @pick() -> !llvm.ptr
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @pick
// -----
llvm.func @f()
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]
// -----
llvm.mlir.global_dtors dtors = [], priorities = [0 : i32], data = []
// -----
llvm.comdat @c {
  llvm.func @f()
}
// -----
llvm.func @f() {
  llvm.linker_options ["-lm"]
  llvm.return
}
