// A struct is padded, and numbers have their low byte first.
// GIVES: 24 : i64
// GIVES: 4 : i8
// GIVES: 7.000000e+00 : f64
// GIVES: #ub.poison
!record = !llvm.struct<(i8, i32, array<2 x f64>)>
func.func @f() -> (i64, i8, f64, i8) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %null = llvm.mlir.zero : !llvm.ptr
  %end = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !record
  %size = llvm.ptrtoint %end : !llvm.ptr to i64
  %slot = llvm.alloca %one x !record : (i32) -> !llvm.ptr
  %zero = llvm.mlir.zero : !record
  %word = llvm.mlir.constant(0x01020304 : i32) : i32
  %seven = llvm.mlir.constant(7.0 : f64) : f64
  %half = llvm.insertvalue %word, %zero[1] : !record
  llvm.store %half, %slot : !record, !llvm.ptr
  %last = llvm.getelementptr inbounds %slot[0, 2, %one] : (!llvm.ptr, i32) -> !llvm.ptr, !record
  llvm.store %seven, %last : f64, !llvm.ptr
  %low = llvm.getelementptr %slot[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %byte = llvm.load %low : !llvm.ptr -> i8
  %whole = llvm.load %slot : !llvm.ptr -> !record
  %read = llvm.extractvalue %whole[2, 1] : !record
  %gap = llvm.getelementptr %slot[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %padding = llvm.load %gap : !llvm.ptr -> i8
  return %size, %byte, %read, %padding : i64, i8, f64, i8
}
// -----
// The lanes of a vector are packed, and each keeps its own poison.
// ARG: dense<[true, false, true, true]> : vector<4xi1>
// GIVES: 13 : i8
// GIVES: #ub.poison
// GIVES: true
func.func @f(%v: vector<4xi1>) -> (i8, i1, i1) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  llvm.store %v, %slot : vector<4xi1>, !llvm.ptr
  %bits = llvm.load %slot : !llvm.ptr -> i8
  %poison = llvm.mlir.poison : i1
  %spoilt = llvm.insertelement %poison, %v[%one : i32] : vector<4xi1>
  llvm.store %spoilt, %slot : vector<4xi1>, !llvm.ptr
  %back = llvm.load %slot : !llvm.ptr -> vector<4xi1>
  %second = vector.extract %back[1] : i1 from vector<4xi1>
  %third = vector.extract %back[2] : i1 from vector<4xi1>
  return %bits, %second, %third : i8, i1, i1
}
// -----
// A pointer keeps its buffer through memory and through integers. `malloc` aligns to 16 bytes and no more.
// GIVES: 16 : i64
// GIVES: 5 : i32
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
func.func @f() -> (i64, i32) {
  %size = arith.constant 68 : i64
  %low = arith.constant 63 : i64
  %five = arith.constant 5 : i32
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %address = llvm.ptrtoint %block : !llvm.ptr to i64
  %misfit = arith.andi %address, %low : i64
  %bumped = arith.ori %address, %low : i64
  %before = llvm.inttoptr %bumped : i64 to !llvm.ptr
  %aligned = llvm.getelementptr %before[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %five, %aligned : i32, !llvm.ptr
  llvm.store %aligned, %block : !llvm.ptr, !llvm.ptr
  %again = llvm.load %block : !llvm.ptr -> !llvm.ptr
  %far = llvm.addrspacecast %again : !llvm.ptr to !llvm.ptr<1>
  %read = llvm.load %far : !llvm.ptr<1> -> i32
  llvm.call @free(%block) : (!llvm.ptr) -> ()
  return %misfit, %read : i64, i32
}
// -----
// Each flag of getelementptr gives poison where its promise is broken, and only there.
// GIVES: 16 : i8
// GIVES: #ub.poison
// GIVES: 20 : i8
// GIVES: 12 : i8
// GIVES: #ub.poison
// GIVES: #ub.poison
func.func @f() -> (i8, i8, i8, i8, i8, i8) {
  %four = arith.constant 4 : i32
  %huge = arith.constant 0x4000000000000000 : i64
  %slot = llvm.alloca %four x i32 : (i32) -> !llvm.ptr
  %0 = llvm.getelementptr inbounds %slot[4] : (!llvm.ptr) -> !llvm.ptr, i32
  %1 = llvm.getelementptr inbounds %slot[5] : (!llvm.ptr) -> !llvm.ptr, i32
  %2 = llvm.getelementptr nusw|nuw %slot[5] : (!llvm.ptr) -> !llvm.ptr, i32
  %3 = llvm.getelementptr inbounds %0[-1] : (!llvm.ptr) -> !llvm.ptr, i32
  %4 = llvm.getelementptr nuw %0[-1] : (!llvm.ptr) -> !llvm.ptr, i32
  %5 = llvm.getelementptr nusw %slot[%huge] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %a = llvm.ptrtoint %0 : !llvm.ptr to i8
  %b = llvm.ptrtoint %1 : !llvm.ptr to i8
  %c = llvm.ptrtoint %2 : !llvm.ptr to i8
  %d = llvm.ptrtoint %3 : !llvm.ptr to i8
  %e = llvm.ptrtoint %4 : !llvm.ptr to i8
  %f = llvm.ptrtoint %5 : !llvm.ptr to i8
  return %a, %b, %c, %d, %e, %f : i8, i8, i8, i8, i8, i8
}
// -----
// FAULTS: it reads 4 bytes at offset 14, outside the buffer of 16 bytes
func.func @f() -> i32 {
  %four = arith.constant 4 : i32
  %slot = llvm.alloca %four x i32 : (i32) -> !llvm.ptr
  %late = llvm.getelementptr %slot[14] : (!llvm.ptr) -> !llvm.ptr, i8
  %x = llvm.load %late : !llvm.ptr -> i32
  return %x : i32
}
// -----
// No distance leads from one buffer into another.
// FAULTS: the pointer is outside every buffer
func.func @f() {
  %one = arith.constant 1 : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %b = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %from = llvm.ptrtoint %a : !llvm.ptr to i64
  %to = llvm.ptrtoint %b : !llvm.ptr to i64
  %distance = arith.subi %to, %from : i64
  %stray = llvm.getelementptr %a[%distance] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %one, %stray : i32, !llvm.ptr
  return
}
// -----
// FAULTS: the pointer is null
func.func @f() -> i32 {
  %null = llvm.mlir.zero : !llvm.ptr
  %x = llvm.load %null : !llvm.ptr -> i32
  return %x : i32
}
// -----
// FAULTS: the buffer was on the stack, and its scope has ended
llvm.func @slot() -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.return %slot : !llvm.ptr
}
func.func @f() -> i32 {
  %slot = llvm.call @slot() : () -> !llvm.ptr
  %x = llvm.load %slot : !llvm.ptr -> i32
  return %x : i32
}
// -----
// ARG: true
// FAULTS: the buffer was on the stack, and its scope has ended
func.func @f(%late: i1) {
  %one = arith.constant 1 : i32
  %kept = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %top = llvm.intr.stacksave : !llvm.ptr
  %lost = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.stackrestore %top : !llvm.ptr
  %slot = arith.select %late, %lost, %kept : !llvm.ptr
  llvm.store %one, %slot : i32, !llvm.ptr
  return
}
// -----
// GIVES: 1 : i32
// GIVES: #ub.poison
func.func @f() -> (i32, i32) {
  %one = arith.constant 1 : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %top = llvm.intr.stacksave : !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.store %one, %slot : i32, !llvm.ptr
  llvm.intr.stackrestore %top : !llvm.ptr
  %alive = llvm.load %slot : !llvm.ptr -> i32
  llvm.intr.lifetime.end %slot : !llvm.ptr
  %dead = llvm.load %slot : !llvm.ptr -> i32
  return %alive, %dead : i32, i32
}
// -----
// FAULTS: the buffer is already freed
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @realloc(!llvm.ptr, i64) -> !llvm.ptr
func.func @f() -> i8 {
  %size = arith.constant 8 : i64
  %old = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %new = llvm.call @realloc(%old, %size) : (!llvm.ptr, i64) -> !llvm.ptr
  %x = llvm.load %old : !llvm.ptr -> i8
  return %x : i8
}
// -----
// FAULTS: the pointer is not the one that was allocated
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
func.func @f() {
  %size = arith.constant 8 : i64
  %block = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %inside = llvm.getelementptr %block[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @free(%inside) : (!llvm.ptr) -> ()
  return
}
// -----
// FAULTS: the buffer is on the stack
llvm.func @free(!llvm.ptr)
func.func @f() {
  %one = arith.constant 1 : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.call @free(%slot) : (!llvm.ptr) -> ()
  return
}
// -----
// FAULTS: the buffer is constant
llvm.mlir.global internal constant @table(dense<[1, 2]> : tensor<2xi32>) : !llvm.array<2 x i32>
func.func @f() {
  %one = arith.constant 1 : i32
  %table = llvm.mlir.addressof @table : !llvm.ptr
  llvm.store %one, %table : i32, !llvm.ptr
  return
}
// -----
// FAULTS: the source and the target overlap
func.func @f() {
  %eight = arith.constant 8 : i64
  %slot = llvm.alloca %eight x i32 : (i64) -> !llvm.ptr
  %next = llvm.getelementptr %slot[1] : (!llvm.ptr) -> !llvm.ptr, i32
  "llvm.intr.memcpy"(%next, %slot, %eight) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  return
}
// -----
// A lane that is off may lie outside the buffer, and one that is on may not.
// ARG: dense<[true, true, false, true]> : vector<4xi1>
// FAULTS: it reads 4 bytes at offset 12, outside the buffer of 8 bytes
func.func @f(%mask: vector<4xi1>) -> vector<4xi32> {
  %two = arith.constant 2 : i32
  %slot = llvm.alloca %two x i32 : (i32) -> !llvm.ptr
  %v = llvm.intr.masked.load %slot, %mask {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xi32>
  return %v : vector<4xi32>
}
// -----
// GIVES: dense<[20, 40]> : vector<2xi16>
// GIVES: #ub.poison
llvm.mlir.global internal constant @blob(dense_resource<numbers> : tensor<4xi16>) : !llvm.array<4 x i16>
llvm.mlir.global internal @unset() : i32
func.func @f() -> (vector<2xi16>, i32) {
  %blob = llvm.mlir.addressof @blob : !llvm.ptr
  %second = llvm.getelementptr %blob[1] : (!llvm.ptr) -> !llvm.ptr, i16
  %stride = arith.constant 4 : i32
  %length = arith.constant 2 : i32
  %mask = arith.constant dense<true> : vector<2xi1>
  %odd = "llvm.intr.experimental.vp.strided.load"(%second, %stride, %mask, %length)
    : (!llvm.ptr, i32, vector<2xi1>, i32) -> vector<2xi16>
  %unset = llvm.mlir.addressof @unset : !llvm.ptr
  %x = llvm.load %unset : !llvm.ptr -> i32
  return %odd, %x : vector<2xi16>, i32
}
{-# dialect_resources: { builtin: { numbers: "0x020000000A0014001E002800" } } #-}
// -----
// The arguments are the state, its list of buffers, and the two buffers in that list.
// ARG: dense<[2, 0, 0, 0]> : tensor<4xi32>
// ARG: dense<0> : tensor<4xi32>
// ARG: dense<[1.0, 2.0, 4.0]> : tensor<3xf32>
// ARG: dense<[10.0]> : tensor<1xf32>
// GIVES: 1.400000e+01 : f32
llvm.func @f(%state: !llvm.ptr) -> f32 {
  %fields = llvm.load %state : !llvm.ptr -> !llvm.struct<(i32, ptr)>
  %index = llvm.extractvalue %fields[0] : !llvm.struct<(i32, ptr)>
  %buffers = llvm.extractvalue %fields[1] : !llvm.struct<(i32, ptr)>
  %next = llvm.getelementptr %buffers[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %second = llvm.load %next : !llvm.ptr -> !llvm.ptr
  %first = llvm.load %buffers : !llvm.ptr -> !llvm.ptr
  %at = llvm.getelementptr %first[%index] : (!llvm.ptr, i32) -> !llvm.ptr, f32
  %0 = llvm.load %at : !llvm.ptr -> f32
  %1 = llvm.load %second : !llvm.ptr -> f32
  %2 = llvm.fadd %0, %1 : f32
  llvm.return %2 : f32
}
