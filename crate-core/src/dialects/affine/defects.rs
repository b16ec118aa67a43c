//! Where mlir-opt 22 goes wrong on affine ops.

use crate::define::Defect;
use crate::ir::affine::Slip;

pub static ALL: &[&Defect] = &[
    &EXACT_QUOTIENT,
    &REPEATED_TERM,
    &REMAINDER_BOUND,
    &DIVISION_OVERFLOW,
    &MAP_NOT_AFFINE,
    &EXTREME_WRONG_OPERAND,
    &INDEX_AS_SYMBOL,
];

pub fn of_slip(slip: Slip) -> &'static Defect {
    match slip {
        Slip::ExactQuotient => &EXACT_QUOTIENT,
        Slip::RepeatedTerm => &REPEATED_TERM,
        Slip::RemainderBound => &REMAINDER_BOUND,
    }
}

static EXACT_QUOTIENT: Defect = Defect::new(
    "affine-exact-quotient",
    "SimplifyAffineOp",
    "Dividing x - x mod s by the symbol s leaves no remainder, and mlir-opt concludes that the quotient is zero too. \
     The guard keeps the division.",
    "func.func @f(%x: index, %s: index) -> index {
  %r = affine.apply affine_map<(d0)[s0] -> ((d0 - d0 mod s0) floordiv s0)>(%x)[%s]
  return %r : index
}",
);

static REPEATED_TERM: Defect = Defect::new(
    "affine-repeated-term",
    "SimplifyAffineOp",
    "When it reorders a sum, mlir-opt tells products, quotients and remainders apart by their inputs alone. Of two \
     terms over the same inputs it takes the first twice and loses the second. The guard keeps both.",
    "func.func @f(%n: index) -> index {
  %zero = arith.constant 0 : index
  %r = affine.for %i = 0 to 4 iter_args(%last = %zero) -> index {
    %v = affine.apply affine_map<(d0)[s0] -> (d0 * s0 + d0 mod s0 + d0)>(%i)[%n]
    affine.yield %v : index
  }
  return %r : index
}",
)
.in_gallery("Reordering a sum loses a term");

static REMAINDER_BOUND: Defect = Defect::new(
    "affine-remainder-bound",
    "SimplifyAffineOp, fold(affine.for)",
    "mlir-opt takes the least value of i mod c to be the remainder of the least i, though it wraps around to zero \
     later in the loop, and simplifies with that bound. The guard takes zero.",
    "func.func @f(%n: index) -> index {
  %r = affine.for %i = 3 to 6 iter_args(%last = %n) -> index {
    %v = affine.apply affine_map<(d0) -> ((d0 mod 4) floordiv 3)>(%i)
    affine.yield %v : index
  }
  return %r : index
}",
);

pub static DIVISION_OVERFLOW: Defect = Defect::new(
    "affine-division-overflow",
    "fold(affine.apply), fold(affine.min), fold(affine.max), fold(affine.for)",
    "mlir-opt evaluates floordiv of the least index by -1 with a machine division, which traps. The guard leaves the \
     division in place.",
    "func.func @f() -> index {
  %least = arith.constant -9223372036854775808 : index
  %minus = arith.constant -1 : index
  %r = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%least)[%minus]
  return %r : index
}",
);

pub static MAP_NOT_AFFINE: Defect = Defect::new(
    "affine-map-not-affine",
    "SimplifyAffineOp",
    "A symbol that depends on a loop's index is turned into a dimension, even where it is a factor or a divisor. \
     mlir-opt exits 0, and the map that it prints does not parse. The guard leaves the op alone.",
    "func.func @f(%m: memref<9xindex>) {
  affine.for %i = 0 to 9 {
    %r = affine.min affine_map<(d0)[s0] -> (d0 * s0, 5)>(%i)[%i]
    affine.store %r, %m[%i] : memref<9xindex>
  }
  return
}",
);

pub static EXTREME_WRONG_OPERAND: Defect = Defect::new(
    "affine-min-wrong-operand",
    "fold(affine.min), fold(affine.max)",
    "When the map's only result is its only symbol, the op folds to its first operand, even if that is a dimension. \
     The guard takes the symbol's operand.",
    "func.func @f(%a: index, %b: index) -> index {
  %r = affine.min affine_map<(d0)[s0] -> (s0)>(%a)[%b]
  return %r : index
}",
)
.in_gallery("affine.min picks the wrong operand");

pub static INDEX_AS_SYMBOL: Defect = Defect::new(
    "affine-index-as-symbol",
    "CanonicalizeSingleResultAffineMinMaxOp",
    "affine.min and affine.max accept a loop's index as a symbol, but the affine.apply that replaces them does not. \
     The IR is invalid until a later step mends it. The guard waits until the index has become a dimension.",
    "func.func @f(%m: memref<9xindex>) {
  affine.for %i = 0 to 9 {
    %r = affine.min affine_map<()[s0] -> (s0 + 1)>()[%i]
    affine.store %r, %m[%i] : memref<9xindex>
  }
  return
}",
);
