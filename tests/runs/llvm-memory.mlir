// Globals, the heap, blocks of bytes, atomics and masked lanes.
!nested = !llvm.struct<(i8, vector<3xf32>, struct<packed (i8, i32)>, i16, f80, i128, array<3 x i24>)>
llvm.func @calloc(i64, i64) -> !llvm.ptr
llvm.func @realloc(!llvm.ptr, i64) -> !llvm.ptr
llvm.func @aligned_alloc(i64, i64) -> !llvm.ptr
llvm.func @posix_memalign(!llvm.ptr, i64, i64) -> i32
llvm.func @memset(!llvm.ptr, i32, i64) -> !llvm.ptr
llvm.func @memcmp(!llvm.ptr, !llvm.ptr, i64) -> i32
llvm.func @strlen(!llvm.ptr) -> i64
llvm.func @free(!llvm.ptr)
llvm.mlir.global internal constant @text("crease\00")
llvm.mlir.global internal constant @table(dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi32>) : !llvm.array<2 x array<4 x i32>>
llvm.mlir.global internal constant @rows(dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>) : !llvm.array<2 x vector<3xi32>>
llvm.mlir.global internal @counter(10 : i32) : i32
llvm.mlir.global internal constant @links() : !llvm.struct<(ptr, ptr)> {
  %0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr)>
  %self = llvm.mlir.addressof @links : !llvm.ptr
  %double = llvm.mlir.addressof @double : !llvm.ptr
  %1 = llvm.insertvalue %self, %0[0] : !llvm.struct<(ptr, ptr)>
  %2 = llvm.insertvalue %double, %1[1] : !llvm.struct<(ptr, ptr)>
  llvm.return %2 : !llvm.struct<(ptr, ptr)>
}
llvm.func @double(%x: i32) -> i32 {
  %0 = llvm.add %x, %x : i32
  llvm.return %0 : i32
}

func.func @layout() -> vector<8xi64> {
  %null = llvm.mlir.zero : !llvm.ptr
  %p0 = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !nested
  %p1 = llvm.getelementptr %null[0, 1] : (!llvm.ptr) -> !llvm.ptr, !nested
  %p2 = llvm.getelementptr %null[0, 2, 1] : (!llvm.ptr) -> !llvm.ptr, !nested
  %p3 = llvm.getelementptr %null[0, 3] : (!llvm.ptr) -> !llvm.ptr, !nested
  %p4 = llvm.getelementptr %null[0, 4] : (!llvm.ptr) -> !llvm.ptr, !nested
  %p5 = llvm.getelementptr %null[0, 6, 2] : (!llvm.ptr) -> !llvm.ptr, !nested
  %p6 = llvm.getelementptr %null[3] : (!llvm.ptr) -> !llvm.ptr, vector<17xi1>
  %p7 = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, vector<20xf32>)>
  %0 = llvm.ptrtoint %p0 : !llvm.ptr to i64
  %1 = llvm.ptrtoint %p1 : !llvm.ptr to i64
  %2 = llvm.ptrtoint %p2 : !llvm.ptr to i64
  %3 = llvm.ptrtoint %p3 : !llvm.ptr to i64
  %4 = llvm.ptrtoint %p4 : !llvm.ptr to i64
  %5 = llvm.ptrtoint %p5 : !llvm.ptr to i64
  %6 = llvm.ptrtoint %p6 : !llvm.ptr to i64
  %7 = llvm.ptrtoint %p7 : !llvm.ptr to i64
  %all = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7 : vector<8xi64>
  return %all : vector<8xi64>
}

func.func @heap() -> (vector<8xi16>, i32, i32, i64) {
  %two = arith.constant 2 : i64
  %six = arith.constant 6 : i64
  %sixteen = arith.constant 16 : i64
  %one = arith.constant 1 : i32
  %nine = arith.constant 9 : i8
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %small = llvm.call @calloc(%two, %six) : (i64, i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%small, %text, %six) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %block = llvm.call @realloc(%small, %sixteen) : (!llvm.ptr, i64) -> !llvm.ptr
  %at2 = llvm.getelementptr %block[2] : (!llvm.ptr) -> !llvm.ptr, i8
  %at12 = llvm.getelementptr %block[12] : (!llvm.ptr) -> !llvm.ptr, i8
  %at14 = llvm.getelementptr %block[14] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memmove"(%at2, %block, %six) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memset.inline"(%at12, %nine) <{isVolatile = false, len = 2 : i64}> : (!llvm.ptr, i8) -> ()
  %same = llvm.call @memset(%at14, %one, %two) : (!llvm.ptr, i32, i64) -> !llvm.ptr
  %bytes = llvm.load %block {alignment = 2 : i64} : !llvm.ptr -> vector<8xi16>
  %order = llvm.call @memcmp(%at2, %text, %six) : (!llvm.ptr, !llvm.ptr, i64) -> i32
  %length = llvm.call @strlen(%block) : (!llvm.ptr) -> i64
  %aligned = llvm.call @aligned_alloc(%sixteen, %sixteen) : (i64, i64) -> !llvm.ptr
  %error = llvm.call @posix_memalign(%aligned, %six, %six) : (!llvm.ptr, i64, i64) -> i32
  llvm.call @free(%aligned) : (!llvm.ptr) -> ()
  llvm.call @free(%block) : (!llvm.ptr) -> ()
  return %bytes, %order, %error, %length : vector<8xi16>, i32, i32, i64
}

func.func @atomics() -> vector<10xi32> {
  %p = llvm.mlir.addressof @counter : !llvm.ptr
  %three = arith.constant 3 : i32
  %minus = arith.constant -7 : i32
  %0 = llvm.atomicrmw sub %p, %three monotonic : !llvm.ptr, i32
  %1 = llvm.atomicrmw udec_wrap %p, %three monotonic : !llvm.ptr, i32
  %2 = llvm.atomicrmw uinc_wrap %p, %three monotonic : !llvm.ptr, i32
  %3 = llvm.atomicrmw usub_cond %p, %three monotonic : !llvm.ptr, i32
  %4 = llvm.atomicrmw umax %p, %minus monotonic : !llvm.ptr, i32
  %5 = llvm.atomicrmw nand %p, %three monotonic : !llvm.ptr, i32
  %6 = llvm.atomicrmw max %p, %three monotonic : !llvm.ptr, i32
  llvm.fence seq_cst
  %missed = llvm.cmpxchg %p, %minus, %0 acq_rel monotonic : !llvm.ptr, i32
  %hit = llvm.cmpxchg %p, %three, %minus acq_rel monotonic : !llvm.ptr, i32
  %7 = llvm.extractvalue %hit[0] : !llvm.struct<(i32, i1)>
  %8 = llvm.atomicrmw xchg %p, %three monotonic : !llvm.ptr, i32
  %links = llvm.mlir.addressof @links : !llvm.ptr
  %self = llvm.load %links : !llvm.ptr -> !llvm.ptr
  %field = llvm.getelementptr %self[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %double = llvm.load %field : !llvm.ptr -> !llvm.ptr
  %9 = llvm.call %double(%8) : !llvm.ptr, (i32) -> i32
  %all = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : vector<10xi32>
  return %all : vector<10xi32>
}

func.func @f(%v: vector<4xi32>) -> (vector<8xi64>, vector<8xi16>, i32, i32, i64, vector<10xi32>, vector<4xi32>, vector<4xi32>,
    vector<4xi32>, vector<12xi32>, vector<3xi32>) {
  %layout = call @layout() : () -> vector<8xi64>
  %heap:4 = call @heap() : () -> (vector<8xi16>, i32, i32, i64)
  %atomics = call @atomics() : () -> vector<10xi32>
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %picks = arith.constant dense<[7, 1000, 5, 5]> : vector<4xi32>
  %sources = llvm.getelementptr %table[%picks] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i32
  %masked = llvm.intr.masked.load %table, %mask, %v {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  %gathered = llvm.intr.masked.gather %sources, %mask, %v {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  %expanded = "llvm.intr.masked.expandload"(%table, %mask, %v) : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  %one = arith.constant 1 : i32
  %zero = arith.constant dense<0> : vector<12xi32>
  %slot = llvm.alloca %one x vector<12xi32> : (i32) -> !llvm.ptr
  llvm.store %zero, %slot : vector<12xi32>, !llvm.ptr
  %targets = llvm.getelementptr %slot[%picks] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i32
  %tail = llvm.getelementptr %slot[9] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.intr.masked.store %v, %slot, %mask {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr
  llvm.intr.masked.scatter %v, %targets, %mask {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>
  "llvm.intr.masked.compressstore"(%v, %tail, %mask) : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> ()
  %written = llvm.load %slot : !llvm.ptr -> vector<12xi32>
  %rows = llvm.mlir.addressof @rows : !llvm.ptr
  %padded = llvm.getelementptr %rows[4] : (!llvm.ptr) -> !llvm.ptr, i32
  %row = llvm.load %padded : !llvm.ptr -> vector<3xi32>
  return %layout, %heap#0, %heap#1, %heap#2, %heap#3, %atomics, %masked, %gathered, %expanded, %written, %row
    : vector<8xi64>, vector<8xi16>, i32, i32, i64, vector<10xi32>, vector<4xi32>, vector<4xi32>, vector<4xi32>, vector<12xi32>, vector<3xi32>
}
