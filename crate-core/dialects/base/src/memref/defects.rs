//! Where mlir-opt 22 goes wrong on memrefs.

use crease_engine::define::Defect;

use crate::common::reshape::SIZE_BESIDE_ZERO;

pub static DEFECTS: &[&Defect] = &[
    &CAST_CHAIN,
    &CAST_ABSORBED,
    &COLLAPSE_OF_GAPS,
    &COLLAPSE_OF_ZERO,
    &EXPAND_NEGATIVE_SIZE,
    &SIZE_BESIDE_ZERO,
    &EARLY_SHAPE_LOAD,
    &REINTERPRET_CONSTANT,
    &REINTERPRET_SAME_TYPE,
    &SUBVIEW_MARKER_STRIDE,
    &SUBVIEW_DROPPED_DIMS,
    &SUBVIEW_DIM,
    &SUBVIEW_SAME_TYPE,
    &VIEW_NEGATIVE_SIZE,
    &SPECULATED_ALLOCA,
    &ATOMIC_INDICES,
    &ATOMIC_KIND,
];

pub static CAST_CHAIN: Defect = Defect::in_gallery(
    "Two casts merge into an impossible one",
    "memref-cast-chain",
    "fold(memref.cast)",
    "Two casts are merged although the first one's source and the second one's result contradict each other. The guard \
     keeps both.",
    "func.func @f(%a: memref<2xi8>) -> memref<7xi8> {
  %any = memref.cast %a : memref<2xi8> to memref<?xi8>
  %r = memref.cast %any : memref<?xi8> to memref<7xi8>
  return %r : memref<7xi8>
}",
);

pub static CAST_ABSORBED: Defect = Defect::new(
    "memref-cast-absorbed",
    "any rule that absorbs a memref.cast",
    "An op is given the memref behind a cast, whose type contradicts the op's other operands or its result. The guard \
     keeps the cast.",
    "func.func @f(%a: memref<2xi8>, %b: memref<7xi8>) {
  %any = memref.cast %a : memref<2xi8> to memref<?xi8>
  memref.copy %any, %b : memref<?xi8> to memref<7xi8>
  return
}",
);

pub static COLLAPSE_OF_GAPS: Defect = Defect::new(
    "memref-collapse-of-gaps",
    "CollapseShapeOpMemRefCastFolder",
    "The collapse moves before a cast that hid gaps between rows. No layout describes the result, and mlir-opt dies. \
     The guard keeps the cast.",
    "func.func @f(%a: memref<2x3xi8, strided<[5, 1]>>) -> memref<6xi8, strided<[1]>> {
  %any = memref.cast %a : memref<2x3xi8, strided<[5, 1]>> to memref<2x3xi8, strided<[?, 1]>>
  %r = memref.collapse_shape %any [[0, 1]] : memref<2x3xi8, strided<[?, 1]>> into memref<6xi8, strided<[1]>>
  return %r : memref<6xi8, strided<[1]>>
}",
);

pub static COLLAPSE_OF_ZERO: Defect = Defect::new(
    "memref-collapse-of-zero",
    "CollapseShapeOpMemRefCastFolder",
    "The new collapse takes 0 times a dynamic size to be 0, where its verifier wants a dynamic size. The guard keeps \
     the cast.",
    "func.func @f(%a: memref<0x?xi8>) -> memref<?xi8> {
  %any = memref.cast %a : memref<0x?xi8> to memref<?x?xi8>
  %r = memref.collapse_shape %any [[0, 1]] : memref<?x?xi8> into memref<?xi8>
  return %r : memref<?xi8>
}",
);

pub static EXPAND_NEGATIVE_SIZE: Defect = Defect::new(
    "memref-expand-negative-size",
    "ExpandShapeOpMemRefCastFolder",
    "A negative constant is put into the expanded type. The guard keeps the cast and the operands.",
    "func.func @f(%a: memref<4xi8>) -> memref<?x?xi8> {
  %n = arith.constant -2 : index
  %any = memref.cast %a : memref<4xi8> to memref<?xi8>
  %r = memref.expand_shape %any [[0, 1]] output_shape [%n, %n] : memref<?xi8> into memref<?x?xi8>
  return %r : memref<?x?xi8>
}",
);

pub static EARLY_SHAPE_LOAD: Defect = Defect::new(
    "memref-early-shape-load",
    "DimOfMemRefReshape",
    "The load that replaces a 'memref.dim' goes next to the reshape, outside any condition that kept the index in \
     range. The guard moves it to another block only if the index is a constant in range.",
    "func.func @f(%a: memref<4xi8>, %i: index) -> index {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %shape = memref.alloca() : memref<1xindex>
  memref.store %four, %shape[%zero] : memref<1xindex>
  %shaped = memref.reshape %a(%shape) : (memref<4xi8>, memref<1xindex>) -> memref<?xi8>
  %exists = arith.cmpi eq, %i, %zero : index
  %r = scf.if %exists -> index {
    %size = memref.dim %shaped, %i : memref<?xi8>
    scf.yield %size : index
  } else {
    scf.yield %zero : index
  }
  return %r : index
}",
);

pub static REINTERPRET_CONSTANT: Defect = Defect::new(
    "memref-reinterpret-constant",
    "ReinterpretCastOpConstantFolder",
    "Any constant is made static: a negative offset or size, which is invalid, and the lowest index, which is the mark \
     of a dynamic number. The guard keeps the operands.",
    "func.func @f(%a: memref<9xi8>) -> memref<?xi8> {
  %n = arith.constant -1 : index
  %r = memref.reinterpret_cast %a to offset: [0], sizes: [%n], strides: [1] : memref<9xi8> to memref<?xi8>
  return %r : memref<?xi8>
}",
);

pub static REINTERPRET_SAME_TYPE: Defect = Defect::in_gallery(
    "A new stride is forgotten",
    "memref-reinterpret-same-type",
    "fold(memref.reinterpret_cast)",
    "The op is dropped because the type stays the same, although the type leaves open the offset or a stride that the \
     op sets. The guard drops it only if the layout is static.",
    "func.func @f(%a: memref<2xi8, strided<[?]>>, %stride: index) -> memref<2xi8, strided<[?]>> {
  %r = memref.reinterpret_cast %a to offset: [0], sizes: [2], strides: [%stride]
    : memref<2xi8, strided<[?]>> to memref<2xi8, strided<[?]>>
  return %r : memref<2xi8, strided<[?]>>
}",
);

const SUBVIEW_CONSTANTS: &str = "OpWithOffsetSizesAndStridesConstantArgumentFolder<SubViewOp>";

pub static SUBVIEW_MARKER_STRIDE: Defect = Defect::new(
    "memref-subview-marker-stride",
    SUBVIEW_CONSTANTS,
    "The lowest index is made a static stride, but is the mark of a dynamic one, and mlir-opt dies looking for its \
     operand. The guard keeps that stride as an operand.",
    "func.func @f(%a: memref<9xi8>) -> memref<1xi8, strided<[?]>> {
  %lowest = arith.constant -9223372036854775808 : index
  %r = memref.subview %a[0] [1] [%lowest] : memref<9xi8> to memref<1xi8, strided<[?]>>
  return %r : memref<1xi8, strided<[?]>>
}",
);

pub static SUBVIEW_DROPPED_DIMS: Defect = Defect::new(
    "memref-subview-dropped-dims",
    SUBVIEW_CONSTANTS,
    "Which of several dimensions of size 1 a subview drops is judged by the source's strides, not by the slice's. \
     mlir-opt picks the wrong one, or finds none and goes on regardless. The guard leaves the op alone.",
    "func.func @f(%a: memref<4x4xi8>) -> memref<1xi8, strided<[4], offset: ?>> {
  %i = arith.constant 1 : index
  %r = memref.subview %a[%i, 0] [1, 1] [2, 4] : memref<4x4xi8> to memref<1xi8, strided<[4], offset: ?>>
  return %r : memref<1xi8, strided<[4], offset: ?>>
}",
);

pub static SUBVIEW_DIM: Defect = Defect::new(
    "memref-subview-dim",
    "fold(memref.dim)",
    "The dimensions that a subview drops are judged by the source's strides, so the fold gives the size of another \
     dimension, or mlir-opt dies. The guard goes by the slice's strides.",
    "!part = memref<?x?x1xi8, strided<[4, 2, 8]>>
func.func @f(%a: memref<2x2x2x2xi8>, %rows: index, %columns: index) -> index {
  %one = arith.constant 1 : index
  %part = memref.subview %a[0, 0, 0, 0] [1, %rows, %columns, 1] [2, 1, 1, 8] : memref<2x2x2x2xi8> to !part
  %r = memref.dim %part, %one : !part
  return %r : index
}",
);

pub static SUBVIEW_SAME_TYPE: Defect = Defect::new(
    "memref-subview-same-type",
    "fold(memref.subview)",
    "A subview is dropped because the type stays the same, although the layout is an affine map whose symbols hide a \
     new offset or stride. The guard drops it only if it starts at 0 and steps by 1.",
    "!row = memref<4xi8, affine_map<(i)[offset, stride] -> (offset + i * stride)>>
func.func @f(%a: !row) -> !row {
  %reversed = memref.subview %a[3] [4] [-1] : !row to !row
  return %reversed : !row
}",
);

pub static VIEW_NEGATIVE_SIZE: Defect = Defect::new(
    "memref-view-negative-size",
    "ViewOpShapeFolder",
    "A negative constant is put into the view's type. mlir-opt exits 0, and its output does not parse. The guard keeps \
     the operands.",
    "func.func @f(%a: memref<9xi8>, %at: index) -> memref<?xi16> {
  %n = arith.constant -1 : index
  %r = memref.view %a[%at][%n] : memref<9xi8> to memref<?xi16>
  return %r : memref<?xi16>
}",
);

pub static SPECULATED_ALLOCA: Defect = Defect::new(
    "memref-speculated-alloca",
    "AllocaScopeHoister",
    "A stack allocation moves out of a condition that may have kept its size sound. The guard moves it only if its \
     sizes are constant.",
    "func.func @f(%n: index, %out: memref<?xf32>) {
  %zero = arith.constant 0 : index
  %is_sound = arith.cmpi sgt, %n, %zero : index
  scf.if %is_sound {
    memref.alloca_scope {
      %a = memref.alloca(%n) : memref<?xf32>
      memref.copy %out, %a : memref<?xf32> to memref<?xf32>
    }
  }
  return
}",
);

pub static ATOMIC_INDICES: Defect = Defect::new(
    "memref-atomic-indices",
    "the verifier of memref.generic_atomic_rmw",
    "Any number of indices is accepted. The guard demands one for each dimension.",
    "func.func @f(%a: memref<4x4xi8>, %i: index) -> i8 {
  %r = memref.generic_atomic_rmw %a[%i] : memref<4x4xi8> {
  ^bb0(%old: i8):
    memref.atomic_yield %old : i8
  }
  return %r : i8
}",
)
.pipeline("");

pub static ATOMIC_KIND: Defect = Defect::new(
    "memref-atomic-kind",
    "the verifier of memref.atomic_rmw",
    "'maxnumf' and 'minnumf' are accepted on integers. The guard demands floats.",
    "func.func @f(%a: memref<i8>, %x: i8) -> i8 {
  %r = memref.atomic_rmw maxnumf %x, %a[] : (i8, memref<i8>) -> i8
  return %r : i8
}",
)
.pipeline("");
