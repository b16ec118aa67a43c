//! Where mlir-opt 22 goes wrong in arith.

use crease_engine::define::Defect;

pub static ALL: &[&Defect] = &[
    &CARRY_OF_POISON,
    &TRIVIAL_FLOAT_PREDICATE,
    &CONVERSION_OVERFLOW,
    &WIDE_PRODUCT_OF_INDEX,
    &INDEX_CAST_ROUND_TRIP,
    &MERGED_OVERFLOW_FLAGS,
    &TRUNCATION_FLAGS,
    &DOUBLE_ROUNDING,
    &LOST_INFINITY,
];

pub static CARRY_OF_POISON: Defect = Defect::new(
    "addui-extended-poison",
    "fold(arith.addui_extended)",
    "The fold gets poison as the sum and then asks it for its type, so mlir-opt dies. The guard does not fold.",
    "func.func @f(%a: i32) -> (i32, i1) {
  %p = ub.poison : i32
  %sum, %carry = arith.addui_extended %a, %p : i32, i1
  return %sum, %carry : i32, i1
}",
);

pub static TRIVIAL_FLOAT_PREDICATE: Defect = Defect::new(
    "cmpf-trivial-predicate",
    "CmpFIntToFPConst",
    "The pattern has no case for the predicates 'true' and 'false', so mlir-opt dies. The guard leaves the op alone.",
    "func.func @f(%a: i8) -> i1 {
  %x = arith.sitofp %a : i8 to f32
  %c = arith.constant 3.0 : f32
  %r = arith.cmpf true, %x, %c : f32
  return %r : i1
}",
);

pub static CONVERSION_OVERFLOW: Defect = Defect::new(
    "cmpf-conversion-overflow",
    "CmpFIntToFPConst",
    "In a format without infinities, an integer that is out of range becomes a NaN or the largest number. The pattern \
     compares it as if it kept its size. The guard leaves the op alone where that changes the answer.",
    "func.func @f(%a: i32) -> i1 {
  %x = arith.uitofp %a : i32 to f8E4M3FN
  %c = arith.constant -1.0 : f8E4M3FN
  %r = arith.cmpf ult, %x, %c : f8E4M3FN
  return %r : i1
}",
);

pub static WIDE_PRODUCT_OF_INDEX: Defect = Defect::new(
    "mulsi-extended-index",
    "MulSIExtendedRHSOne",
    "The pattern builds the high half with arith.extsi, which cannot give an index. The guard leaves the op alone.",
    "func.func @f(%a: index) -> (index, index) {
  %one = arith.constant 1 : index
  %low, %high = arith.mulsi_extended %a, %one : index
  return %low, %high : index, index
}",
);

pub static INDEX_CAST_ROUND_TRIP: Defect = Defect::in_gallery(
    "A truncation disappears",
    "index-cast-round-trip",
    "IndexCastOfIndexCast, IndexCastUIOfIndexCastUI",
    "A cast and the cast back are dropped even when the first one loses bits: 300 through i8 should come back as 44. \
     The guard keeps both casts.",
    "func.func @f(%a: index) -> index {
  %narrow = arith.index_cast %a : index to i8
  %r = arith.index_cast %narrow : i8 to index
  return %r : index
}",
);

pub static MERGED_OVERFLOW_FLAGS: Defect = Defect::new(
    "merged-overflow-flags",
    "AddIAddConstant and the other patterns that merge two constants",
    "The merged op keeps nsw or nuw although combining the constants wrapped, so it gives poison where the two ops \
     gave a number. The guard drops that flag.",
    "func.func @f(%a: i8) -> i8 {
  %c = arith.constant 100 : i8
  %x = arith.addi %a, %c overflow<nsw> : i8
  %r = arith.addi %x, %c overflow<nsw> : i8
  return %r : i8
}",
);

pub static TRUNCATION_FLAGS: Defect = Defect::new(
    "trunci-overflow-flags",
    "fold(arith.trunci), TruncIShrSIToTrunciShrUI",
    "A truncation gets an operand with other high bits but keeps nsw or nuw, so it gives poison where it gave a \
     number. The guard drops that flag.",
    "func.func @f(%a: i32) -> i8 {
  %x = arith.trunci %a : i32 to i16
  %r = arith.trunci %x overflow<nuw> : i16 to i8
  return %r : i8
}",
);

pub static DOUBLE_ROUNDING: Defect = Defect::new(
    "truncf-double-rounding",
    "TruncFSIToFPToSIToFP, TruncFUIToFPToUIToFP",
    "An integer that was rounded twice is now rounded once, which can change the last bit. The guard keeps both steps.",
    "func.func @f(%a: i32) -> bf16 {
  %x = arith.sitofp %a : i32 to f32
  %r = arith.truncf %x : f32 to bf16
  return %r : bf16
}",
);

pub static LOST_INFINITY: Defect = Defect::new(
    "truncf-lost-infinity",
    "fold(arith.truncf)",
    "An infinity becomes a zero in the floats of 4 and 6 bits, where other large numbers saturate. The guard does not \
     fold.",
    "func.func @f() -> f4E2M1FN {
  %infinity = arith.constant 0x7F800000 : f32
  %r = arith.truncf %infinity : f32 to f4E2M1FN
  return %r : f4E2M1FN
}",
);
