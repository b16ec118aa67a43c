// TOOLS: mlir-opt-19 mlir-opt-20
llvm.func @flags(%p: !llvm.ptr, %i: i64) {
  %0 = llvm.add %i, %i overflow<nsw, nuw> : i64
  %1 = llvm.mul %0, %i : i64
  %2 = llvm.trunc %1 : i64 to i32
  %3 = llvm.getelementptr inbounds %p[%2] : (!llvm.ptr, i32) -> !llvm.ptr, f32
  %4 = llvm.getelementptr %3[1] : (!llvm.ptr) -> !llvm.ptr, f32
  llvm.inline_asm has_side_effects "nop", "" : () -> ()
  llvm.return
}
// -----
// TOOLS: mlir-opt-20
llvm.func @narrow(%i: i64) {
  %0 = llvm.trunc %i overflow<nsw> : i64 to i32
  llvm.return
}
// -----
// TOOLS: mlir-opt-20
llvm.func @personality() -> i32
llvm.func @calls(%f: f32) attributes {personality = @personality} {
  llvm.call @calls(%f) {branch_weights = array<i32: 3>} : (f32) -> ()
  %0 = llvm.call_intrinsic "llvm.sqrt"(%f) : (f32) -> f32 {fastmathFlags = #llvm.fastmath<fast>}
  llvm.invoke @calls(%0) to ^end unwind ^thrown : (f32) -> ()
^thrown:
  %1 = llvm.landingpad cleanup : i32
  llvm.return
^end:
  llvm.return
}
// IN MLIR 22:
llvm.func @personality() -> i32
llvm.func @calls(%f: f32) attributes {personality = @personality} {
  llvm.call @calls(%f) {branch_weights = array<i32: 3>} : (f32) -> ()
  %0 = llvm.call_intrinsic "llvm.sqrt"(%f) {fastmathFlags = #llvm.fastmath<fast>} : (f32) -> f32
  llvm.invoke @calls(%0) to ^end unwind ^thrown : (f32) -> ()
^thrown:
  %1 = llvm.landingpad cleanup : i32
  llvm.return
^end:
  llvm.return
}
// -----
// TOOLS: mlir-opt-20
llvm.func @bundled(%p: !llvm.ptr, %b: i1) {
  llvm.call_intrinsic "llvm.assume"(%b) ["nonnull"(%p : !llvm.ptr)] : (i1) -> () {tag}
  llvm.return
}
// IN MLIR 22:
llvm.func @bundled(%p: !llvm.ptr, %b: i1) {
  llvm.call_intrinsic "llvm.assume"(%b) ["nonnull"(%p : !llvm.ptr)] {tag} : (i1) -> ()
  llvm.return
}
// -----
// TOOLS: mlir-opt-19
llvm.func @personality() -> i32
llvm.func @calls(%f: f32) attributes {personality = @personality} {
  llvm.call @calls(%f) {branch_weights = array<i32: 3>} : (f32) -> ()
  %0 = llvm.call_intrinsic "llvm.sqrt"(%f) : (f32) -> f32 {fastmathFlags = #llvm.fastmath<fast>}
  llvm.invoke @calls(%0) to ^end unwind ^thrown : (f32) -> ()
^thrown:
  %1 = llvm.landingpad cleanup : i32
  llvm.return
^end:
  llvm.return
}
llvm.func @intrinsics(%b: i1) {
  "llvm.intr.assume"(%b) : (i1) -> ()
  %0 = llvm.intr.experimental.stepvector : vector<4xi32>
  llvm.return
}
// IN MLIR 22:
llvm.func @personality() -> i32
llvm.func @calls(%f: f32) attributes {personality = @personality} {
  llvm.call @calls(%f) {branch_weights = array<i32: 3>} : (f32) -> ()
  %0 = llvm.call_intrinsic "llvm.sqrt"(%f) {fastmathFlags = #llvm.fastmath<fast>} : (f32) -> f32
  llvm.invoke @calls(%0) to ^end unwind ^thrown : (f32) -> ()
^thrown:
  %1 = llvm.landingpad cleanup : i32
  llvm.return
^end:
  llvm.return
}
llvm.func @intrinsics(%b: i1) {
  llvm.intr.assume %b : i1
  %0 = llvm.intr.stepvector : vector<4xi32>
  llvm.return
}
// -----
// Nothing here tells the release, and yet only this spelling goes back into it.
// TOOLS: mlir-opt-19 mlir-opt-21
llvm.func @traps() {
  "llvm.intr.trap"() : () -> ()
  "llvm.intr.debugtrap"() : () -> ()
  "llvm.intr.ubsantrap"() <{failureKind = 3 : i8}> : () -> ()
  llvm.return
}
// -----
// TOOLS: mlir-opt-19 mlir-opt-21
llvm.func @lifetimes(%n: i32) {
  %0 = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start 4, %0 : !llvm.ptr
  llvm.intr.lifetime.end -1, %0 : !llvm.ptr
  llvm.return
}
// IN MLIR 22:
llvm.func @lifetimes(%n: i32) {
  %0 = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %0 {size = 4} : !llvm.ptr
  llvm.intr.lifetime.end %0 : !llvm.ptr
  llvm.return
}
// -----
// TOOLS: mlir-opt-19
llvm.func @reads() attributes {memory = #llvm.memory_effects<other = read, argMem = write, inaccessibleMem = none>, unsafe_fp_math = true}
// IN MLIR 22:
llvm.func @reads() attributes {memory_effects = #llvm.memory_effects<other = read, argMem = write, inaccessibleMem = none, errnoMem = read, targetMem0 = none, targetMem1 = none>, unsafe_fp_math = true}
// -----
// TOOLS: mlir-opt-20 mlir-opt-21
llvm.func @reads() attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write>, approx_func_fp_math = true}
// IN MLIR 22:
llvm.func @reads() attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = none, targetMem0 = write, targetMem1 = write>, approx_func_fp_math = true}
// -----
// TOOLS: mlir-opt-19 mlir-opt-20
llvm.mlir.global internal thread_local @count(0 : i32) : i32
llvm.func @start() {
  llvm.return
}
llvm.mlir.global_ctors {ctors = [@start], priorities = [1 : i32]}
llvm.mlir.global_dtors {dtors = [@start], priorities = [2 : i32]}
// IN MLIR 22:
llvm.mlir.global internal thread_local @count(0 : i32) : i32
llvm.func @start() {
  llvm.return
}
llvm.mlir.global_ctors ctors = [@start], priorities = [1 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@start], priorities = [2 : i32], data = [#llvm.zero]
// -----
// TOOLS: mlir-opt-19
#variable = #llvm.di_global_variable<file = <"a.c" in "/">, line = 1, type = #llvm.di_null_type>
llvm.mlir.global external @described() {dbg_expr = #llvm.di_global_variable_expression<var = #variable>} : i32
// -----
// TOOLS: mlir-opt-19 mlir-opt-20
llvm.func @vectors(%p: !llvm.ptr, %i: vector<4xi32>, %s: !llvm.struct<(vec<2 x ptr<1>>, ppc_fp128)>, %t: !llvm.vec<? x 2 x ptr>) {
  %0 = llvm.getelementptr %p[%i] : (!llvm.ptr, vector<4xi32>) -> !llvm.vec<4 x ptr>, f32
  %1 = llvm.icmp "eq" %0, %0 : !llvm.vec<4 x ptr>
  llvm.return
}
// IN MLIR 22:
llvm.func @vectors(%p: !llvm.ptr, %i: vector<4xi32>, %s: !llvm.struct<(vector<2x!llvm.ptr<1>>, ppc_fp128)>, %t: vector<[2]x!llvm.ptr>) {
  %0 = llvm.getelementptr %p[%i] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, f32
  %1 = llvm.icmp "eq" %0, %0 : vector<4x!llvm.ptr>
  llvm.return
}
// -----
// TOOLS: mlir-opt-19
llvm.func @multimedia(!llvm.x86_mmx)
