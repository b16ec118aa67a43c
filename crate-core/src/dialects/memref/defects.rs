//! Where mlir-opt 22 goes wrong on memrefs.

use crate::define::Defect;

pub static DEFECTS: &[&Defect] = &[&CAST_CHAIN, &CAST_ABSORBED];

pub static CAST_CHAIN: Defect = Defect::new(
    "memref-cast-chain",
    "fold(memref.cast)",
    "Two casts are merged although the first one's source and the second one's result contradict each other. The guard \
     keeps both.",
    "func.func @f(%a: memref<2xi8>) -> memref<7xi8> {
  %any = memref.cast %a : memref<2xi8> to memref<?xi8>
  %r = memref.cast %any : memref<?xi8> to memref<7xi8>
  return %r : memref<7xi8>
}",
)
.in_gallery("Two casts merge into an impossible one");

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
