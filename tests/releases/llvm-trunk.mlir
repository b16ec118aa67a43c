// TOOLS: iree-opt iree-opt-3.14
#group = #llvm.access_group<id = distinct[0]<>>
llvm.func @accesses(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.load volatile %p noundef <alignment = 4, nontemporal, access_groups = [#group]> {tag} : !llvm.ptr -> i32
  llvm.store %0, %p atomic release <alignment = 4> : i32, !llvm.ptr
  %1 = llvm.atomicrmw add %p, %i monotonic <alignment = 8> : !llvm.ptr, i32
  %2 = llvm.cmpxchg weak %p, %i, %1 seq_cst monotonic <alignment = 4> : !llvm.ptr, i32
  llvm.return
}
// IN MLIR 22:
#group = #llvm.access_group<id = distinct[0]<>>
llvm.func @accesses(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.load volatile %p {alignment = 4, nontemporal, access_groups = [#group], noundef, tag} : !llvm.ptr -> i32
  llvm.store %0, %p atomic release {alignment = 4} : i32, !llvm.ptr
  %1 = llvm.atomicrmw add %p, %i monotonic {alignment = 8} : !llvm.ptr, i32
  %2 = llvm.cmpxchg weak %p, %i, %1 seq_cst monotonic {alignment = 4} : !llvm.ptr, i32
  llvm.return
}
// -----
// TOOLS: iree-opt
llvm.func @fast(%f: f32, %v: vector<4xf32>) {
  %0 = llvm.fadd %f, %f fastmath<nnan, ninf> {tag} : f32
  %1 = llvm.fneg %0 fastmath<fast> : f32
  %2 = llvm.fcmp "olt" %0, %1 fastmath<nsz> : f32
  %3 = llvm.select %2, %0, %1 fastmath<nnan> : i1, f32
  %4 = llvm.intr.fmuladd(%0, %1, %3) fastmath<contract> : (f32, f32, f32) -> f32
  %5 = llvm.intr.vector.reduce.fadd(%4, %v) fastmath<reassoc> : (f32, vector<4xf32>) -> f32
  %6 = llvm.intr.vector.reduce.fmul(%5, %v) : (f32, vector<4xf32>) -> f32
  %7 = llvm.fpext %6 fastmath<contract> : f32 to f64
  %8 = llvm.fptrunc %7 : f64 to f32
  %9 = llvm.intr.experimental.constrained.fptrunc %7 upward ignore fastmath<nnan> : f64 to f32
  llvm.return
}
// IN MLIR 22:
llvm.func @fast(%f: f32, %v: vector<4xf32>) {
  %0 = llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<nnan, ninf>, tag} : f32
  %1 = llvm.fneg %0 {fastmathFlags = #llvm.fastmath<fast>} : f32
  %2 = llvm.fcmp "olt" %0, %1 {fastmathFlags = #llvm.fastmath<nsz>} : f32
  %3 = llvm.select %2, %0, %1 {fastmathFlags = #llvm.fastmath<nnan>} : i1, f32
  %4 = llvm.intr.fmuladd(%0, %1, %3) {fastmathFlags = #llvm.fastmath<contract>} : (f32, f32, f32) -> f32
  %5 = "llvm.intr.vector.reduce.fadd"(%4, %v) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32
  %6 = "llvm.intr.vector.reduce.fmul"(%5, %v) : (f32, vector<4xf32>) -> f32
  %7 = llvm.fpext %6 {fastmathFlags = #llvm.fastmath<contract>} : f32 to f64
  %8 = llvm.fptrunc %7 : f64 to f32
  %9 = llvm.intr.experimental.constrained.fptrunc %7 upward ignore {fastmathFlags = #llvm.fastmath<nnan>} : f64 to f32
  llvm.return
}
// -----
// This commit has one clause, and the rest still in dictionaries.
// TOOLS: iree-opt-3.12
llvm.func @halfway(%p: !llvm.ptr, %m: vector<4xi1>, %v: vector<4xf32>) {
  %0 = llvm.load %p {alignment = 4} : !llvm.ptr -> f32
  %1 = llvm.fpext %0 fastmath<contract> : f32 to f64
  %2 = llvm.fadd %0, %0 {fastmathFlags = #llvm.fastmath<fast>} : f32
  %3 = "llvm.intr.vector.reduce.fadd"(%2, %v) : (f32, vector<4xf32>) -> f32
  %4 = llvm.intr.masked.load %p, %m {alignment = 4} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.store %4, %p, %m {alignment = 4} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  llvm.intr.ubsantrap <failureKind = 3>
  llvm.return
}
// IN MLIR 22:
llvm.func @halfway(%p: !llvm.ptr, %m: vector<4xi1>, %v: vector<4xf32>) {
  %0 = llvm.load %p {alignment = 4} : !llvm.ptr -> f32
  %1 = llvm.fpext %0 {fastmathFlags = #llvm.fastmath<contract>} : f32 to f64
  %2 = llvm.fadd %0, %0 {fastmathFlags = #llvm.fastmath<fast>} : f32
  %3 = "llvm.intr.vector.reduce.fadd"(%2, %v) : (f32, vector<4xf32>) -> f32
  %4 = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.store %4, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  llvm.intr.ubsantrap <{failureKind = 3 : i8}>
  llvm.return
}
// -----
// This commit has new attributes of functions, and none of the later changes.
// TOOLS: iree-opt-3.11
llvm.mlir.global internal thread_local @count(0 : i32) : i32
llvm.func @early(%p: !llvm.ptr, %m: vector<4xi1>) attributes {cold, function_entry_count = 7} {
  %0 = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  llvm.return
}
// -----
// TOOLS: iree-opt
llvm.func @masked(%p: !llvm.ptr, %ps: vector<4x!llvm.ptr>, %m: vector<4xi1>, %v: vector<4xf32>) {
  %0 = llvm.intr.masked.load(%p, %m, %v), alignment(4) <nontemporal> : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  %1 = llvm.intr.masked.gather(%ps, %m), alignment(1) : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.store(%0, %p, %m), alignment(16) <nontemporal> : vector<4xf32>, vector<4xi1> into !llvm.ptr
  llvm.intr.masked.scatter(%1, %ps, %m) : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  llvm.return
}
// IN MLIR 22:
llvm.func @masked(%p: !llvm.ptr, %ps: vector<4x!llvm.ptr>, %m: vector<4xi1>, %v: vector<4xf32>) {
  %0 = llvm.intr.masked.load %p, %m, %v {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  %1 = llvm.intr.masked.gather %ps, %m {alignment = 1 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.store %0, %p, %m {alignment = 16 : i32, nontemporal} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  llvm.intr.masked.scatter %1, %ps, %m {alignment = 0 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  llvm.return
}
// -----
// TOOLS: iree-opt
llvm.func @matrices(%p: !llvm.ptr, %n: i64) {
  %0 = llvm.intr.matrix.column.major.load %p, <stride = %n>, is_volatile = false, rows = 2, columns = 3 : vector<6xf32> from !llvm.ptr stride i64
  %1 = llvm.intr.matrix.transpose %0, rows = 2, columns = 3 : vector<6xf32> into vector<6xf32>
  %2 = llvm.intr.matrix.multiply %0, %1, lhs_rows = 2, lhs_columns = 3, rhs_columns = 2 : (vector<6xf32>, vector<6xf32>) -> vector<4xf32>
  llvm.intr.matrix.column.major.store %2, %p, <stride = %n>, is_volatile = true, rows = 1, columns = 4 : vector<4xf32> to !llvm.ptr stride i64
  llvm.return
}
// IN MLIR 22:
llvm.func @matrices(%p: !llvm.ptr, %n: i64) {
  %0 = llvm.intr.matrix.column.major.load %p, <stride = %n> {isVolatile = false, rows = 2 : i32, columns = 3 : i32} : vector<6xf32> from !llvm.ptr stride i64
  %1 = llvm.intr.matrix.transpose %0 {rows = 2 : i32, columns = 3 : i32} : vector<6xf32> into vector<6xf32>
  %2 = llvm.intr.matrix.multiply %0, %1 {lhs_rows = 2 : i32, lhs_columns = 3 : i32, rhs_columns = 2 : i32} : (vector<6xf32>, vector<6xf32>) -> vector<4xf32>
  llvm.intr.matrix.column.major.store %2, %p, <stride = %n> {isVolatile = true, rows = 1 : i32, columns = 4 : i32} : vector<4xf32> to !llvm.ptr stride i64
  llvm.return
}
// -----
// TOOLS: iree-opt
#loop = #llvm.loop_annotation<mustProgress = true>
llvm.func @branches(%b: i1, %i: i32) {
  llvm.br ^head loop_annotation = #loop
^head:
  llvm.cond_br %b weights([1, 2]), ^head, ^choice loop_annotation = #loop {tag}
^choice:
  llvm.switch %i : i32, ^head [3: ^end] weights([5, 6])
^end:
  llvm.intr.ubsantrap failureKind = 3
  llvm.return
}
// IN MLIR 22:
#loop = #llvm.loop_annotation<mustProgress = true>
llvm.func @branches(%b: i1, %i: i32) {
  llvm.br ^head {loop_annotation = #loop}
^head:
  llvm.cond_br %b weights([1, 2]), ^head, ^choice {loop_annotation = #loop, tag}
^choice:
  llvm.switch %i : i32, ^head [3: ^end] {branch_weights = array<i32: 5, 6>}
^end:
  llvm.intr.ubsantrap <{failureKind = 3 : i8}>
  llvm.return
}
// -----
// TOOLS: iree-opt
llvm.func @fail(i32) attributes {allocsize = array<i32: 0>, cold, noreturn}
llvm.func @personality() -> i32
llvm.func @calls(%i: i32) attributes {function_entry_count = #llvm.function_entry_count<entry_count = 7>, optsize, personality = @personality} {
  llvm.call @fail(%i) {hot, nobuiltin, trap_func_name = "stop"} : (i32) -> ()
  llvm.invoke @fail(%i) to ^end unwind ^thrown {uniform_work_group_size} : (i32) -> ()
^thrown:
  %0 = llvm.landingpad cleanup : i32
  llvm.return
^end:
  llvm.return
}
// IN MLIR 22:
llvm.func @fail(i32) attributes {allocsize = array<i32: 0>, cold, noreturn}
llvm.func @personality() -> i32
llvm.func @calls(%i: i32) attributes {function_entry_count = 7, optsize, personality = @personality} {
  llvm.call @fail(%i) {hot, nobuiltin, trap_func_name = "stop"} : (i32) -> ()
  llvm.invoke @fail(%i) to ^end unwind ^thrown {uniform_work_group_size} : (i32) -> ()
^thrown:
  %0 = llvm.landingpad cleanup : i32
  llvm.return
^end:
  llvm.return
}
// -----
// TOOLS: iree-opt
llvm.comdat "private" @groups {
  llvm.comdat_selector "nested" @any any
}
llvm.mlir.global internal thread_local @general(1 : i32) : i32
llvm.mlir.global internal thread_local(initialexec) unnamed_addr @initial(2 : i32) {associated = @general} : i32
llvm.mlir.alias external thread_local(localexec) @other : i32 {
  %0 = llvm.mlir.addressof @general : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @resolver() -> !llvm.ptr<1> {
  %0 = llvm.mlir.zero : !llvm.ptr<1>
  llvm.return %0 : !llvm.ptr<1>
}
llvm.mlir.ifunc "private" internal @picked : !llvm.func<void ()>, !llvm.ptr<1> @resolver dso_local, addr_space = 1
// IN MLIR 22:
llvm.comdat @groups {
  llvm.comdat_selector @any any {sym_visibility = "nested"}
} {sym_visibility = "private"}
llvm.mlir.global internal thread_local @general(1 : i32) : i32
llvm.mlir.global internal thread_local unnamed_addr @initial(2 : i32) {associated = @general, tls_mode = 3} : i32
llvm.mlir.alias external thread_local @other {tls_mode = 4} : i32 {
  %0 = llvm.mlir.addressof @general : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @resolver() -> !llvm.ptr<1> {
  %0 = llvm.mlir.zero : !llvm.ptr<1>
  llvm.return %0 : !llvm.ptr<1>
}
llvm.mlir.ifunc internal @picked : !llvm.func<void ()>, !llvm.ptr<1> @resolver {address_space = 1 : i32, dso_local, sym_visibility = "private"}
// -----
// TOOLS: iree-opt iree-opt-3.12
llvm.func @coroutine(%p: !llvm.ptr, %b: i1) {
  %0 = llvm.intr.coro.save %p : (!llvm.ptr) -> token
  %1 = llvm.intr.coro.suspend %0, %b : i8
  llvm.return
}
// IN MLIR 22:
llvm.func @coroutine(%p: !llvm.ptr, %b: i1) {
  %0 = llvm.intr.coro.save %p : (!llvm.ptr) -> !llvm.token
  %1 = llvm.intr.coro.suspend %0, %b : i8
  llvm.return
}
// -----
// TOOLS: iree-opt
// UNCHECKED: 'range' of 'llvm.load' is newer than MLIR 22
// UNCHECKED: 'inrange' of 'llvm.getelementptr' is newer than MLIR 22
// UNCHECKED: 'ignore_denormal_mode' of 'llvm.atomicrmw' is newer than MLIR 22
// UNCHECKED: 'convergent' of 'llvm.inline_asm' is newer than MLIR 22
llvm.func @no_hints(%p: !llvm.ptr, %f: f32) {
  %0 = llvm.getelementptr inbounds inrange <i64, -4, 4> %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %1 = llvm.load %0 range<i32, 0, 4> <alignment = 4> : !llvm.ptr -> i32
  %2 = llvm.atomicrmw ignore_denormal_mode fadd %p, %f monotonic : !llvm.ptr, f32
  llvm.inline_asm convergent "nop", "" : () -> ()
  llvm.return
}
// -----
// TOOLS: iree-opt
// UNCHECKED: 'function_entry_count' of 'llvm.func' is newer than MLIR 22
// UNCHECKED: 'denormal_fpenv' of 'llvm.func' is newer than MLIR 22
// UNCHECKED: 'absolute_symbol' of 'llvm.mlir.global' is newer than MLIR 22
llvm.mlir.global external @port() {absolute_symbol = [16, 32]} : i8
llvm.func @imports() attributes {function_entry_count = #llvm.function_entry_count<entry_count = 7, imports = 1, 2>} {
  llvm.return
}
llvm.func @flushes() attributes {denormal_fpenv = #llvm.denormal_fpenv<default_output_mode = preservesign, default_input_mode = ieee, float_output_mode = ieee, float_input_mode = ieee>}
// -----
// TOOLS: iree-opt
// UNCHECKED: 'llvm.ptrtoaddr' is newer than MLIR 22
// UNCHECKED: 'llvm.intr.experimental.constrained.fadd' is newer than MLIR 22
// UNCHECKED: 'llvm.named_metadata' is newer than MLIR 22
// UNCHECKED: 'byte' is newer than MLIR 22
llvm.named_metadata "notes" [#llvm.md_node<#llvm.md_string<"a">>]
llvm.func @newer(%p: !llvm.ptr, %f: f32, %b: !llvm.byte<8>) {
  %0 = llvm.ptrtoaddr %p : !llvm.ptr to i64
  %1 = llvm.intr.experimental.constrained.fadd %f, %f upward ignore : f32
  %2 = llvm.atomicrmw fmaximumnum %p, %f monotonic : !llvm.ptr, f32
  llvm.store %b, %p : !llvm.byte<8>, !llvm.ptr
  llvm.return
}
