// RUN: --canonicalize
// RULE: SimplifyAllocConst<AllocOp>
func.func @f(%n: index) -> memref<?x?x?xf32> {
  %three = arith.constant 3 : index
  %negative = arith.constant -3 : index
  %r = memref.alloc(%three, %n, %negative) {alignment = 8} : memref<?x?x?xf32>
  return %r : memref<?x?x?xf32>
}
// -----
// RULE: SimplifyAllocConst<AllocaOp>
// RULE: fold(memref.load)
func.func @f(%i: index) -> f32 {
  %three = arith.constant 3 : index
  %a = memref.alloca(%three) : memref<?xf32>
  %r = memref.load %a[%i] : memref<?xf32>
  return %r : f32
}
// -----
// RULE: SimplifyDeadAlloc<AllocOp>
// RULE: SimplifyDeadAlloc<AllocaOp>
func.func @f(%x: f32) {
  %heap = memref.alloc() : memref<f32>
  %stack = memref.alloca() : memref<f32>
  memref.store %x, %heap[] : memref<f32>
  memref.store %x, %stack[] : memref<f32>
  memref.dealloc %heap : memref<f32>
  return
}
// -----
// RULE: SimplifyDeadAlloc<ReallocOp>
func.func @f(%a: memref<2xf32>) {
  %r = memref.realloc %a : memref<2xf32> to memref<5xf32>
  memref.dealloc %r : memref<5xf32>
  return
}
// -----
// RULE: fold(memref.dealloc)
// RULE: fold(memref.prefetch)
// RULE: fold(memref.atomic_rmw)
func.func @f(%a: memref<3xf32>, %i: index, %x: f32) {
  %any = memref.cast %a : memref<3xf32> to memref<?xf32>
  memref.prefetch %any[%i], write, locality<2>, data : memref<?xf32>
  %old = memref.atomic_rmw addf %x, %any[%i] : (f32, memref<?xf32>) -> f32
  memref.dealloc %any : memref<?xf32>
  return
}
// -----
// RULE: fold(memref.store)
func.func @f(%a: memref<3xf32>, %rows: memref<2xmemref<?xf32>>, %i: index) {
  %row = memref.cast %a : memref<3xf32> to memref<?xf32>
  %any = memref.cast %rows : memref<2xmemref<?xf32>> to memref<?xmemref<?xf32>>
  memref.store %row, %any[%i] : memref<?xmemref<?xf32>>
  return
}
// -----
// RULE: fold(memref.dma_start)
// RULE: fold(memref.dma_wait)
func.func @f(%a: memref<3xf32>, %b: memref<3xf32, 1>, %tag: memref<1xi32>, %i: index) {
  %any = memref.cast %tag : memref<1xi32> to memref<?xi32>
  memref.dma_start %a[%i], %b[%i], %i, %any[%i] : memref<3xf32>, memref<3xf32, 1>, memref<?xi32>
  memref.dma_wait %any[%i], %i : memref<?xi32>
  return
}
// -----
// RULE: fold(memref.cast)
func.func @f(%a: memref<3x5xf32>) -> memref<?x5xf32> {
  %any = memref.cast %a : memref<3x5xf32> to memref<?x?xf32>
  %r = memref.cast %any : memref<?x?xf32> to memref<?x5xf32>
  return %r : memref<?x5xf32>
}
// -----
// RULE: fold(memref.memory_space_cast)
func.func @f(%a: memref<3xf32>) -> memref<3xf32> {
  %far = memref.memory_space_cast %a : memref<3xf32> to memref<3xf32, 2>
  %r = memref.memory_space_cast %far : memref<3xf32, 2> to memref<3xf32>
  return %r : memref<3xf32>
}
// -----
// RULE: fold(memref.copy)
func.func @f(%a: memref<3xf32>, %b: memref<?xf32>) {
  %looser = memref.cast %a : memref<3xf32> to memref<?xf32>
  %tighter = memref.cast %b : memref<?xf32> to memref<3xf32>
  memref.copy %looser, %tighter : memref<?xf32> to memref<3xf32>
  return
}
// -----
// RULE: FoldEmptyCopy
func.func @f(%a: memref<3x0xf32>, %b: memref<*xf32>) {
  memref.copy %a, %b : memref<3x0xf32> to memref<*xf32>
  return
}
// -----
// RULE: FoldSelfCopy
func.func @f(%a: memref<3xf32>) {
  memref.copy %a, %a : memref<3xf32> to memref<3xf32>
  return
}
// -----
// RULE: fold(memref.dim)
// RULE: fold(memref.rank)
func.func @f(%a: memref<7x?xf32>, %n: index) -> (index, index, index) {
  %zero = arith.constant 0 : index
  %row = memref.subview %a[0, 0] [1, %n] [1, 1] : memref<7x?xf32> to memref<?xf32, strided<[1]>>
  %rows = memref.dim %a, %zero : memref<7x?xf32>
  %length = memref.dim %row, %zero : memref<?xf32, strided<[1]>>
  %rank = memref.rank %a : memref<7x?xf32>
  return %rows, %length, %rank : index, index, index
}
// -----
// RULE: DimOfMemRefReshape
func.func @f(%a: memref<?xf32>, %shape: memref<?xi32>, %i: index, %x: i32) -> index {
  %shaped = memref.reshape %a(%shape) : (memref<?xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %x, %shape[%i] : memref<?xi32>
  %r = memref.dim %shaped, %i : memref<*xf32>
  return %r : index
}
// -----
func.func @index_comes_later(%a: memref<?xf32>, %shape: memref<?xindex>, %i: index) -> index {
  %shaped = memref.reshape %a(%shape) : (memref<?xf32>, memref<?xindex>) -> memref<*xf32>
  %j = arith.muli %i, %i : index
  %r = memref.dim %shaped, %j : memref<*xf32>
  return %r : index
}
// -----
// RULE: AllocaScopeInliner
func.func @f(%a: memref<f32>) -> f32 {
  %r = memref.alloca_scope -> f32 {
    %x = memref.load %a[] : memref<f32>
    memref.alloca_scope.return %x : f32
  }
  return %r : f32
}
// -----
// RULE: AllocaScopeHoister
func.func @f(%c: i1, %n: index, %out: memref<?xf32>) {
  scf.if %c {
    memref.alloca_scope {
      %a = memref.alloca(%n) : memref<?xf32>
      memref.copy %a, %out : memref<?xf32> to memref<?xf32>
    }
  }
  return
}
// -----
// RULE: fold(memref.assume_alignment)
func.func @f(%a: memref<3xf32>) -> memref<3xf32> {
  %once = memref.assume_alignment %a, 32 : memref<3xf32>
  %twice = memref.assume_alignment %once, 32 : memref<3xf32>
  return %twice : memref<3xf32>
}
// -----
// RULE: fold(memref.view)
func.func @f(%a: memref<8xi8>) -> memref<8xi8> {
  %zero = arith.constant 0 : index
  %r = memref.view %a[%zero][] : memref<8xi8> to memref<8xi8>
  return %r : memref<8xi8>
}
// -----
// RULE: ViewOpShapeFolder
func.func @f(%a: memref<64xi8>, %n: index) -> memref<?x?xf32> {
  %two = arith.constant 2 : index
  %r = memref.view %a[%n][%two, %n] : memref<64xi8> to memref<?x?xf32>
  return %r : memref<?x?xf32>
}
// -----
// RULE: ViewOpMemrefCastFolder
func.func @f(%a: memref<64xi8>, %at: index) -> memref<2xf32> {
  %any = memref.cast %a : memref<64xi8> to memref<?xi8>
  %r = memref.view %any[%at][] : memref<?xi8> to memref<2xf32>
  return %r : memref<2xf32>
}
// -----
// RULE: fold(memref.transpose)
func.func @f(%a: memref<2x3xf32>) -> memref<2x3xf32> {
  %turned = memref.transpose %a (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %r = memref.transpose %turned (i, j) -> (j, i) : memref<3x2xf32, strided<[1, 3]>> to memref<2x3xf32>
  return %r : memref<2x3xf32>
}
// -----
// RULE: fold(memref.subview)
func.func @f(%a: memref<2x3xf32>) -> memref<2x3xf32> {
  %r = memref.subview %a[0, 0] [2, 3] [1, 1] : memref<2x3xf32> to memref<2x3xf32>
  return %r : memref<2x3xf32>
}
// -----
func.func @whole_of_subview(%a: memref<9xf32>, %n: index) -> memref<?xf32> {
  %part = memref.subview %a[0] [%n] [1] : memref<9xf32> to memref<?xf32>
  %r = memref.subview %part[0] [%n] [1] : memref<?xf32> to memref<?xf32>
  return %r : memref<?xf32>
}
// -----
// RULE: OpWithOffsetSizesAndStridesConstantArgumentFolder<SubViewOp, SubViewReturnTypeCanonicalizer, SubViewCanonicalizer>
func.func @f(%a: memref<5x9xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
  %two = arith.constant 2 : index
  %r = memref.subview %a[%two, 0] [1, %two] [1, %two] : memref<5x9xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}
// -----
// RULE: SubViewOpMemRefCastFolder
func.func @f(%a: memref<5x9xf32>) -> memref<2x2xf32, strided<[?, 1], offset: ?>> {
  %any = memref.cast %a : memref<5x9xf32> to memref<?x?xf32>
  %r = memref.subview %any[1, 1] [2, 2] [1, 1] : memref<?x?xf32> to memref<2x2xf32, strided<[?, 1], offset: ?>>
  return %r : memref<2x2xf32, strided<[?, 1], offset: ?>>
}
// -----
// RULE: TrivialSubViewOpFolder
func.func @f(%a: memref<2x3xf32>) -> memref<2x3xf32, strided<[3, 1]>> {
  %r = memref.subview %a[0, 0] [2, 3] [1, 1] : memref<2x3xf32> to memref<2x3xf32, strided<[3, 1]>>
  return %r : memref<2x3xf32, strided<[3, 1]>>
}
// -----
// RULE: fold(memref.extract_strided_metadata)
func.func @f(%a: memref<?x3xf32>) -> (index, index, index) {
  %any = memref.cast %a : memref<?x3xf32> to memref<?x?xf32>
  %buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %any
    : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  return %offset, %sizes#0, %strides#0 : index, index, index
}
// -----
// RULE: fold(memref.reinterpret_cast)
func.func @f(%a: memref<9xf32>) -> memref<2x2xf32> {
  %front = memref.subview %a[0] [4] [1] : memref<9xf32> to memref<4xf32>
  %r = memref.reinterpret_cast %front to offset: [0], sizes: [2, 2], strides: [2, 1] : memref<4xf32> to memref<2x2xf32>
  return %r : memref<2x2xf32>
}
// -----
// RULE: ReinterpretCastOpExtractStridedMetadataFolder
func.func @f(%a: memref<?xf32>) -> memref<?xf32> {
  %buffer, %offset, %size, %stride = memref.extract_strided_metadata %a : memref<?xf32> -> memref<f32>, index, index, index
  %r = memref.reinterpret_cast %buffer to offset: [0], sizes: [%size], strides: [1] : memref<f32> to memref<?xf32>
  return %r : memref<?xf32>
}
// -----
// RULE: ReinterpretCastOpConstantFolder
func.func @f(%a: memref<9xf32>) -> memref<?xf32> {
  %four = arith.constant 4 : index
  %r = memref.reinterpret_cast %a to offset: [0], sizes: [%four], strides: [1] : memref<9xf32> to memref<?xf32>
  return %r : memref<?xf32>
}
// -----
// RULE: fold(memref.expand_shape)
func.func @f(%a: memref<?x3xf32>, %n: index) -> memref<?x3xf32> {
  %flat = memref.collapse_shape %a [[0, 1]] : memref<?x3xf32> into memref<?xf32>
  %r = memref.expand_shape %flat [[0, 1]] output_shape [%n, 3] : memref<?xf32> into memref<?x3xf32>
  return %r : memref<?x3xf32>
}
// -----
// RULE: fold(memref.collapse_shape)
func.func @f(%a: memref<6xf32>) -> memref<6xf32> {
  %rows = memref.expand_shape %a [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  %r = memref.collapse_shape %rows [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  return %r : memref<6xf32>
}
// -----
// RULE: ComposeReassociativeReshapeOps<ExpandShapeOp, kExpand>
func.func @f(%a: memref<30xf32>) -> memref<2x3x5xf32> {
  %rows = memref.expand_shape %a [[0, 1]] output_shape [6, 5] : memref<30xf32> into memref<6x5xf32>
  %r = memref.expand_shape %rows [[0, 1], [2]] output_shape [2, 3, 5] : memref<6x5xf32> into memref<2x3x5xf32>
  return %r : memref<2x3x5xf32>
}
// -----
// RULE: ComposeReassociativeReshapeOps<CollapseShapeOp, kCollapse>
func.func @f(%a: memref<2x3x5xf32>) -> memref<30xf32> {
  %rows = memref.collapse_shape %a [[0, 1], [2]] : memref<2x3x5xf32> into memref<6x5xf32>
  %r = memref.collapse_shape %rows [[0, 1]] : memref<6x5xf32> into memref<30xf32>
  return %r : memref<30xf32>
}
// -----
// RULE: ComposeExpandOfCollapseOp<ExpandShapeOp, CollapseShapeOp>
func.func @f(%a: memref<?x3x5xf32>, %n: index) -> memref<?x15xf32> {
  %flat = memref.collapse_shape %a [[0, 1, 2]] : memref<?x3x5xf32> into memref<?xf32>
  %r = memref.expand_shape %flat [[0, 1]] output_shape [%n, 15] : memref<?xf32> into memref<?x15xf32>
  return %r : memref<?x15xf32>
}
// -----
// RULE: ComposeCollapseOfExpandOp<CollapseShapeOp, ExpandShapeOp, CastOp, DimOp, MemRefType>
func.func @f(%a: memref<?xf32>, %n: index) -> memref<?x5xf32> {
  %cube = memref.expand_shape %a [[0, 1, 2]] output_shape [%n, 3, 5] : memref<?xf32> into memref<?x3x5xf32>
  %r = memref.collapse_shape %cube [[0, 1], [2]] : memref<?x3x5xf32> into memref<?x5xf32>
  return %r : memref<?x5xf32>
}
// -----
// RULE: ExpandShapeOpMemRefCastFolder
func.func @f(%a: memref<6xf32>) -> memref<?x3xf32> {
  %two = arith.constant 2 : index
  %any = memref.cast %a : memref<6xf32> to memref<?xf32>
  %r = memref.expand_shape %any [[0, 1]] output_shape [%two, 3] : memref<?xf32> into memref<?x3xf32>
  return %r : memref<?x3xf32>
}
// -----
// RULE: CollapseShapeOpMemRefCastFolder
func.func @f(%a: memref<2x3xf32>) -> memref<?xf32> {
  %any = memref.cast %a : memref<2x3xf32> to memref<?x3xf32>
  %r = memref.collapse_shape %any [[0, 1]] : memref<?x3xf32> into memref<?xf32>
  return %r : memref<?xf32>
}
// -----
func.func @zero_stride_stays_dynamic(%a: memref<5xi8>) -> memref<3xi8, strided<[?]>> {
  %zero = arith.constant 0 : index
  %r = memref.subview %a[0] [3] [%zero] : memref<5xi8> to memref<3xi8, strided<[?]>>
  return %r : memref<3xi8, strided<[?]>>
}
// -----
// Nothing is made static in a subview that would then have a stride of 0.
func.func @zero_strides(%m: memref<4x4xf32>) -> (memref<?x2xf32, strided<[0, 1]>>, memref<2x2xf32, strided<[?, ?]>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.subview %m[0, 0] [%c1, 2] [0, 1] : memref<4x4xf32> to memref<?x2xf32, strided<[0, 1]>>
  %b = memref.subview %m[0, 0] [2, 2] [%c0, %c1] : memref<4x4xf32> to memref<2x2xf32, strided<[?, ?]>>
  return %a, %b : memref<?x2xf32, strided<[0, 1]>>, memref<2x2xf32, strided<[?, ?]>>
}
