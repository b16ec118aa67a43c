//! Where mlir-opt 22 goes wrong at the border between tensors and buffers.

use crease_engine::define::Defect;

pub static ALL: &[&Defect] = &[
    &LOAD_PAST_STORE,
    &OVERWRITTEN_BUFFER,
    &ASSUMED_CONTIGUOUS,
    &OTHER_MEMORY_SPACE,
    &ALLOCATION_SYMBOLS,
    &UNRANKED_AS_RANK_ZERO,
    &CLONE_PAST_FREE,
    &CLONE_LAYOUT,
    &CLONE_TYPES,
    &VIEW_CYCLE,
    &MEMORY_SPACE_DROPPED,
    &UNRANKED_ALLOCATION,
];

pub static LOAD_PAST_STORE: Defect = Defect::in_gallery(
    "A load forgets the store before it",
    "bufferization-load-past-store",
    "LoadOfToBuffer",
    "A load from the buffer of a tensor takes the element from the tensor, although the buffer has been written to \
     since. The guard keeps the load.",
    "func.func @f(%t: tensor<2xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = bufferization.to_buffer %t : tensor<2xi32> to memref<2xi32>
  memref.store %x, %m[%c0] : memref<2xi32>
  %r = memref.load %m[%c0] : memref<2xi32>
  return %r : i32
}",
);

pub static OVERWRITTEN_BUFFER: Defect = Defect::new(
    "bufferization-overwritten-buffer",
    "fold(bufferization.to_buffer) and ToBufferToTensorFolding",
    "The buffer of a tensor is replaced by the one that the tensor was read from, although that has been written to or \
     freed since. The guard keeps both conversions.",
    "func.func @f(%m: memref<i32>, %x: i32) -> memref<i32> {
  %old = bufferization.to_tensor %m : memref<i32> to tensor<i32>
  memref.store %x, %m[] : memref<i32>
  %r = bufferization.to_buffer %old : tensor<i32> to memref<i32>
  return %r : memref<i32>
}",
);

pub static ASSUMED_CONTIGUOUS: Defect = Defect::new(
    "bufferization-assumed-contiguous",
    "ToBufferToTensorFolding",
    "A buffer with a dynamic stride is cast to the identity layout, whose stride is dynamic too but leaves no gap \
     between rows. The guard copies the buffer.",
    "func.func @f(%m: memref<2x?xi32, strided<[?, 1]>>) -> memref<2x?xi32> {
  %t = bufferization.to_tensor %m : memref<2x?xi32, strided<[?, 1]>> to tensor<2x?xi32>
  %r = bufferization.to_buffer %t : tensor<2x?xi32> to memref<2x?xi32>
  return %r : memref<2x?xi32>
}",
);

pub static OTHER_MEMORY_SPACE: Defect = Defect::new(
    "bufferization-other-memory-space",
    "ToBufferToTensorFolding",
    "A buffer is cast to an unranked memref in another memory space, which no memref.cast can do. The guard keeps both \
     conversions.",
    "func.func @f(%m: memref<*xf32, 1>) -> memref<*xf32, 2> {
  %t = bufferization.to_tensor %m : memref<*xf32, 1> to tensor<*xf32>
  %r = bufferization.to_buffer %t : tensor<*xf32> to memref<*xf32, 2>
  return %r : memref<*xf32, 2>
}",
);

pub static ALLOCATION_SYMBOLS: Defect = Defect::new(
    "bufferization-allocation-symbols",
    "ToBufferToTensorFolding",
    "A buffer is copied to a new one whose layout has a dynamic stride or offset, and the memref.alloc gets no operand \
     for that. The guard keeps both conversions.",
    "func.func @f(%m: memref<4xf32, 1>) -> memref<4xf32, strided<[?]>> {
  %t = bufferization.to_tensor %m : memref<4xf32, 1> to tensor<4xf32>
  %r = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32, strided<[?]>>
  return %r : memref<4xf32, strided<[?]>>
}",
);

pub static UNRANKED_AS_RANK_ZERO: Defect = Defect::new(
    "bufferization-unranked-as-rank-zero",
    "the verifiers of bufferization.to_tensor and bufferization.to_buffer",
    "An unranked type passes for one of rank 0, and the rules that look through the conversion then leave invalid IR. \
     The guard rejects the conversion.",
    "func.func @f(%t: tensor<*xf32>) -> memref<f32> {
  %m = bufferization.to_buffer %t : tensor<*xf32> to memref<f32>
  return %m : memref<f32>
}",
)
.pipeline("");

pub static CLONE_PAST_FREE: Defect = Defect::new(
    "bufferization-clone-past-free",
    "SimplifyClones",
    "A clone and its source become one buffer, although one of them is freed while the other is in use. The pattern \
     misses a deallocation in a region, in a call or by bufferization.dealloc. The guard keeps the clone.",
    "func.func @f(%x: i32, %done: i1) -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %copy = bufferization.clone %m : memref<i32> to memref<i32>
  scf.if %done {
    memref.dealloc %m : memref<i32>
  }
  %r = memref.load %copy[] : memref<i32>
  memref.dealloc %copy : memref<i32>
  return %r : i32
}",
);

pub static CLONE_LAYOUT: Defect = Defect::new(
    "bufferization-clone-layout",
    "SimplifyClones",
    "A clone is replaced by a cast of its source, which need not have the clone's layout. The guard keeps the clone.",
    "func.func @f(%m: memref<2xi32, strided<[?], offset: ?>>) -> tensor<2xi32> {
  %dense = bufferization.clone %m : memref<2xi32, strided<[?], offset: ?>> to memref<2xi32>
  %r = bufferization.to_tensor %dense : memref<2xi32> to tensor<2xi32>
  memref.dealloc %dense : memref<2xi32>
  return %r : tensor<2xi32>
}",
);

pub static CLONE_TYPES: Defect = Defect::new(
    "bufferization-clone-types",
    "the verifier of bufferization.clone",
    "A clone may have another shape or element type than its source. The guard rejects it.",
    "func.func @f(%m: memref<2xf32>) -> memref<3x3xi8> {
  %r = bufferization.clone %m : memref<2xf32> to memref<3x3xi8>
  return %r : memref<3x3xi8>
}",
)
.pipeline("");

pub static VIEW_CYCLE: Defect = Defect::new(
    "bufferization-view-cycle",
    "SimplifyClones",
    "Where order does not matter, a view can take its own result. The pattern follows such a cycle for ever. The guard \
     leaves the clone alone.",
    "%shape = memref.alloc() : memref<1xindex>
%m = memref.reshape %m(%shape) : (memref<2xf32>, memref<1xindex>) -> memref<2xf32>
%copy = bufferization.clone %m : memref<2xf32> to memref<2xf32>
memref.dealloc %copy : memref<2xf32>",
);

pub static MEMORY_SPACE_DROPPED: Defect = Defect::new(
    "bufferization-memory-space-dropped",
    "ReplaceStaticShapeDims",
    "When constant sizes move into its type, an alloc_tensor loses its memory_space, and so is later allocated in the \
     default one. The guard keeps the attribute.",
    "func.func @f() -> tensor<?xf32> {
  %n = arith.constant 4 : index
  %t = bufferization.alloc_tensor(%n) {memory_space = 3 : i64} : tensor<?xf32>
  return %t : tensor<?xf32>
}",
);

pub static UNRANKED_ALLOCATION: Defect = Defect::new(
    "bufferization-unranked-allocation",
    "ReplaceStaticShapeDims",
    "The pattern reads a shape from the type of an unranked alloc_tensor, and mlir-opt dies or goes on with whatever is \
     in its memory. The guard leaves the op alone.",
    "func.func @f() -> tensor<*xf32> {
  %t = bufferization.alloc_tensor() : tensor<*xf32>
  return %t : tensor<*xf32>
}",
);
