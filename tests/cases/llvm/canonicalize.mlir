// RUN: --canonicalize
// RULE: fold(llvm.add)
// RULE: fold(llvm.mul)
llvm.func @constant_to_the_right(%a: i32) -> i32 {
  %two = llvm.mlir.constant(2 : i32) : i32
  %sum = llvm.add %two, %a : i32
  %product = llvm.mul %two, %sum : i32
  llvm.return %product : i32
}
// -----
// RULE: fold(llvm.shl)
// RULE: fold(llvm.or)
llvm.func @bits() -> i8 {
  %one = llvm.mlir.constant(1 : i8) : i8
  %seven = llvm.mlir.constant(7 : index) : i8
  %high = llvm.shl %one, %seven : i8
  %both = llvm.or %high, %one : i8
  llvm.return %both : i8
}
// -----
llvm.func @shift_too_far() -> i8 {
  %eight = llvm.mlir.constant(8 : i8) : i8
  %poison = llvm.shl %eight, %eight : i8
  llvm.return %poison : i8
}
// -----
// RULE: fold(llvm.zext)
llvm.func @widen() -> i16 {
  %ones = llvm.mlir.constant(-1 : i8) : i8
  %wide = llvm.zext %ones : i8 to i16
  llvm.return %wide : i16
}
// -----
llvm.func @attributes_of_another_width() {
  %ones = llvm.mlir.constant(-1 : i64) : i32
  %wide = llvm.zext %ones : i32 to i64
  %small = llvm.mlir.constant(64 : i8) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %wrapped = llvm.shl %small, %one : i32
  %high = llvm.mlir.constant(256 : i32) : i32
  %cut = llvm.or %high, %small : i32
  "other.use"(%wide, %wrapped, %cut) : (i64, i32, i32) -> ()
  llvm.return
}
// -----
// RULE: fold(llvm.icmp)
llvm.func @equality(%v: vector<2xi8>, %n: i32) {
  %never = llvm.icmp "ne" %v, %v : vector<2xi8>
  %stays = llvm.icmp "sle" %n, %n : i32
  %slot = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %always = llvm.icmp "ne" %null, %slot : !llvm.ptr
  "other.use"(%never, %stays, %always) : (vector<2xi1>, i1, i1) -> ()
  llvm.return
}
// -----
// RULE: fold(llvm.bitcast)
llvm.func @bitcasts(%a: i32) -> vector<4xi8> {
  %float = llvm.bitcast %a : i32 to f32
  %bytes = llvm.bitcast %float : f32 to vector<4xi8>
  llvm.return %bytes : vector<4xi8>
}
// -----
// RULE: fold(llvm.addrspacecast)
llvm.func @there_and_back(%p: !llvm.ptr<1>) -> !llvm.ptr<1> {
  %flat = llvm.addrspacecast %p : !llvm.ptr<1> to !llvm.ptr
  %back = llvm.addrspacecast %flat : !llvm.ptr to !llvm.ptr<1>
  llvm.return %back : !llvm.ptr<1>
}
// -----
// RULE: fold(llvm.getelementptr)
llvm.func @indices(%p: !llvm.ptr, %i: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %huge = llvm.mlir.constant(268435456 : i64) : i64
  %same = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %at = llvm.getelementptr %same[%huge, %zero, %i] : (!llvm.ptr, i64, i64, i64) -> !llvm.ptr, !llvm.array<2 x array<2 x i8>>
  llvm.return %at : !llvm.ptr
}
// -----
llvm.func @index_cut_to_29_bits(%p: !llvm.ptr) -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i32) : i32
  %at = llvm.getelementptr %p[300000000, %one] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i8>
  llvm.return %at : !llvm.ptr
}
// -----
// RULE: fold(llvm.extractvalue)
llvm.func @inserted(%pair: !llvm.array<2 x i32>, %a: i32, %b: i32) -> i32 {
  %first = llvm.insertvalue %a, %pair[0] : !llvm.array<2 x i32>
  %both = llvm.insertvalue %b, %first[1] : !llvm.array<2 x i32>
  %found = llvm.extractvalue %both[0] : !llvm.array<2 x i32>
  llvm.return %found : i32
}
// -----
!grid = !llvm.array<2 x array<2 x i32>>
llvm.func @nested(%grid: !grid, %row: !llvm.array<2 x i32>, %a: i32) {
  %new_row = llvm.insertvalue %a, %row[0] : !llvm.array<2 x i32>
  %new_grid = llvm.insertvalue %new_row, %grid[1] : !grid
  %exact = llvm.extractvalue %new_grid[1, 0] : !grid
  %beside = llvm.extractvalue %new_grid[1, 1] : !grid
  %other_row = llvm.extractvalue %new_grid[0] : !grid
  %joined = llvm.extractvalue %other_row[1] : !llvm.array<2 x i32>
  %cell = llvm.insertvalue %a, %grid[0, 0] : !grid
  %around = llvm.extractvalue %cell[0] : !grid
  "other.use"(%exact, %beside, %joined, %around) : (i32, i32, i32, !llvm.array<2 x i32>) -> ()
  llvm.return
}
// -----
llvm.func @from_constants() {
  %dense = llvm.mlir.constant(dense<[4, 5]> : tensor<2xi32>) : !llvm.array<2 x i32>
  %0 = llvm.extractvalue %dense[1] : !llvm.array<2 x i32>
  %sparse = llvm.mlir.constant(sparse<[[1]], [9]> : tensor<2xi32>) : !llvm.array<2 x i32>
  %1 = llvm.extractvalue %sparse[0] : !llvm.array<2 x i32>
  %2 = llvm.extractvalue %sparse[1] : !llvm.array<2 x i32>
  %narrow = llvm.mlir.constant(dense<1> : tensor<2xi8>) : !llvm.array<2 x i32>
  %3 = llvm.extractvalue %narrow[0] : !llvm.array<2 x i32>
  %structs = llvm.mlir.constant([[7 : i32], #llvm.zero]) : !llvm.array<2 x struct<(i32)>>
  %4 = llvm.extractvalue %structs[0, 0] : !llvm.array<2 x struct<(i32)>>
  %5 = llvm.extractvalue %structs[1, 0] : !llvm.array<2 x struct<(i32)>>
  %poison = llvm.mlir.poison : !llvm.array<2 x i32>
  %6 = llvm.extractvalue %poison[0] : !llvm.array<2 x i32>
  %complex = llvm.mlir.constant(dense<(1, 2)> : tensor<1xcomplex<i32>>) : !llvm.array<1 x struct<(i32, i32)>>
  %7 = llvm.extractvalue %complex[0, 1] : !llvm.array<1 x struct<(i32, i32)>>
  "other.use"(%0, %1, %2, %3, %4, %5, %6, %7) : (i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  llvm.return
}
// -----
// RULE: fold(llvm.shufflevector)
llvm.func @one_lane(%a: vector<1xf32>, %b: vector<1xf32>) -> vector<1xf32> {
  %picked = llvm.shufflevector %a, %b [0] : vector<1xf32>
  llvm.return %picked : vector<1xf32>
}
// -----
llvm.func @effects(%p: !llvm.ptr, %n: i32) {
  %0 = llvm.load %p : !llvm.ptr -> i32
  %1 = llvm.load volatile %p : !llvm.ptr -> i32
  %2 = llvm.load %p atomic unordered {alignment = 4} : !llvm.ptr -> i32
  %3 = llvm.load %p atomic monotonic {alignment = 4} : !llvm.ptr -> i32
  %4 = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  %5 = llvm.sdiv %n, %n : i32
  llvm.inline_asm "nop", "" : () -> ()
  llvm.inline_asm has_side_effects "nop", "" : () -> ()
  %6 = llvm.intr.stacksave : !llvm.ptr
  %7 = llvm.intr.ctpop(%n) : (i32) -> i32
  llvm.return
}
// -----
llvm.func @zero_is_a_number(%p: !llvm.ptr) {
  %zero = llvm.mlir.zero : i32
  %same = llvm.mlir.constant(0 : i32) : i32
  %wide = llvm.zext %zero : i32 to i64
  %at = llvm.getelementptr %p[%zero] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  %lanes = llvm.mlir.zero : vector<2xf32>
  %dense = llvm.mlir.constant(dense<0.0> : vector<2xf32>) : vector<2xf32>
  "other.use"(%zero, %same, %wide, %at, %lanes, %dense) : (i32, i32, i64, !llvm.ptr, vector<2xf32>, vector<2xf32>) -> ()
  llvm.return
}
// -----
llvm.func @scalable_unit_shuffle(%v: vector<[1]xi32>) -> vector<[1]xi32> {
  %r = llvm.shufflevector %v, %v [0] : vector<[1]xi32>
  llvm.return %r : vector<[1]xi32>
}
