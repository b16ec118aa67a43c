//! Where mlir-opt 22 goes wrong on affine ops.

use crease_engine::defects::SUM_AS_REMAINDER;
use crease_engine::define::Defect;
use crease_engine::ir::affine::AffineDefect;

pub static ALL: &[&Defect] = &[
    &EXACT_QUOTIENT,
    &INNER_QUOTIENT,
    &REPEATED_TERM,
    &REMAINDER_BOUND,
    &WRAPPED_CONSTANT,
    &DIVISION_OVERFLOW,
    &UNREADABLE_MAP,
    &INDEX_AS_SYMBOL,
    &ZERO_STEP,
    &TRIP_COUNT_OVERFLOW,
    &BOUND_WITHOUT_RESULTS,
    &BOUND_OPERANDS,
    &LOAD_OUT_OF_BOUNDS,
    &BASIS_MADE_STATIC,
    &POISON_INDEX,
    &MERGED_SIZE,
    &INVENTED_BOUND,
];

pub fn of_affine(defect: AffineDefect) -> &'static Defect {
    match defect {
        AffineDefect::ExactQuotient => &EXACT_QUOTIENT,
        AffineDefect::InnerQuotient => &INNER_QUOTIENT,
        AffineDefect::RepeatedTerm => &REPEATED_TERM,
        AffineDefect::RemainderBound => &REMAINDER_BOUND,
        AffineDefect::Overflow => &WRAPPED_CONSTANT,
        AffineDefect::SumAsRemainder => &SUM_AS_REMAINDER,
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

static INNER_QUOTIENT: Defect = Defect::new(
    "affine-inner-quotient",
    "SimplifyAffineOp",
    "To divide by a symbol, mlir-opt cancels it inside an inner quotient, even if that is multiplied or added to \
     another quotient. Then too much is rounded away. The guard keeps the division.",
    "func.func @f(%s: index) -> index {
  %r = affine.apply affine_map<()[s0] -> (((s0 floordiv 3) * s0) floordiv s0)>()[%s]
  return %r : index
}",
);

static REPEATED_TERM: Defect = Defect::in_gallery(
    "Reordering a sum loses a term",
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
);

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

pub static WRAPPED_CONSTANT: Defect = Defect::new(
    "affine-wrapped-constant",
    "SimplifyAffineOp, and the folds of affine.for, affine.if and affine.parallel",
    "Multiplying out a map, or bounding it, lets its constants wrap around, even where the map itself does not \
     overflow. The guard leaves the map alone.",
    "func.func @f(%x: index) -> index {
  %base = arith.constant 4611686018427387904 : index
  %r = affine.apply affine_map<(d0)[s0] -> ((d0 - s0) * 4)>(%x)[%base]
  return %r : index
}",
);

pub static DIVISION_OVERFLOW: Defect = Defect::new(
    "affine-division-overflow",
    "fold(affine.apply), fold(affine.min), fold(affine.max), fold(affine.for)",
    "mlir-opt evaluates floordiv of the least index by -1 with a machine division, which traps. The guard lets the \
     quotient wrap around.",
    "func.func @f() -> index {
  %least = arith.constant -9223372036854775808 : index
  %minus = arith.constant -1 : index
  %r = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%least)[%minus]
  return %r : index
}",
);

pub static UNREADABLE_MAP: Defect = Defect::new(
    "affine-unreadable-map",
    "SimplifyAffineOp",
    "A factor or divisor that depends on a loop's index is made a dimension, or the least index is pulled into a map. \
     mlir-opt exits 0, and the map that it prints does not parse. The guard leaves the op alone.",
    "func.func @f(%m: memref<9xindex>) {
  affine.for %i = 0 to 9 {
    %r = affine.min affine_map<(d0)[s0] -> (d0 * s0, 5)>(%i)[%i]
    affine.store %r, %m[%i] : memref<9xindex>
  }
  return
}",
);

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

pub static ZERO_STEP: Defect = Defect::new(
    "affine-zero-step",
    "SimplifyAffineOp, fold(affine.for)",
    "The verifier accepts a loop with step 0, and mlir-opt divides by the step to find the last value of its index. \
     The guard goes by the upper bound alone.",
    "func.func @f(%m: memref<4xindex>) {
  affine.for %i = 0 to 9 step 0 {
    affine.store %i, %m[%i mod 4] : memref<4xindex>
  }
  return
}",
);

pub static TRIP_COUNT_OVERFLOW: Defect = Defect::new(
    "affine-trip-count-overflow",
    "fold(affine.for)",
    "When the length of a loop plus its step overflows, mlir-opt takes the loop for one that never runs and \
     drops it. The guard counts exactly.",
    "func.func @f(%n: index) -> index {
  %r = affine.for %i = -9000000000000000000 to 9000000000000000000 step 6000000000000000000
      iter_args(%last = %n) -> index {
    affine.yield %i : index
  }
  return %r : index
}",
);

pub static BOUND_WITHOUT_RESULTS: Defect = Defect::new(
    "affine-bound-without-results",
    "fold(affine.for)",
    "Inside a loop that never runs, each result of a min or max bound can seem to be outdone by another, and mlir-opt \
     drops them all. The guard leaves the bound alone.",
    "func.func @f(%m: memref<9xindex>) {
  affine.for %i = 5 to 0 {
    affine.for %j = 0 to min affine_map<(d0) -> (d0, d0 + 1)>(%i) {
      affine.store %i, %m[%j] : memref<9xindex>
    }
  }
  return
}",
);

pub static BOUND_OPERANDS: Defect = Defect::new(
    "affine-bound-operands",
    "the verifiers of affine.for and affine.parallel",
    "In generic syntax, a loop may have more or fewer operands than its bound maps have inputs. The guard refuses that.",
    r#"func.func @f() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<(d0) -> (d0)>, step = 1 : index,
      operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}"#,
)
.pipeline("");

pub static LOAD_OUT_OF_BOUNDS: Defect = Defect::new(
    "affine-load-out-of-bounds",
    "fold(affine.load)",
    "A load from a constant global is folded without a look at the bounds, so mlir-opt reads its own memory, and \
     prints what it finds or dies. The guard leaves the load alone.",
    "memref.global constant @table : memref<2xi32> = dense<[1, 2]>
func.func @f() -> i32 {
  %t = memref.get_global @table : memref<2xi32>
  %r = affine.load %t[5] : memref<2xi32>
  return %r : i32
}",
);

pub static BASIS_MADE_STATIC: Defect = Defect::new(
    "affine-basis-made-static",
    "fold(affine.delinearize_index), fold(affine.linearize_index)",
    "A constant size is made static even if it is zero, negative or poison. The op no longer verifies, and a later \
     fold may divide by the size. The guard keeps such a size an operand.",
    "func.func @f(%x: index) -> index {
  %zero = arith.constant 0 : index
  %r:2 = affine.delinearize_index %x into (3, %zero) : index, index
  return %r#1 : index
}",
);

pub static POISON_INDEX: Defect = Defect::new(
    "affine-poison-index",
    "fold(affine.delinearize_index), fold(affine.linearize_index)",
    "mlir-opt takes every constant index for an integer, and reads a number out of memory that holds none when the \
     index is poison. The guard leaves the op alone.",
    "func.func @f() -> index {
  %p = ub.poison : index
  %r:2 = affine.delinearize_index %p into (3, 4) : index, index
  return %r#1 : index
}",
);

pub static MERGED_SIZE: Defect = Defect::new(
    "affine-merged-size",
    "CancelLinearizeOfDelinearizePortion",
    "The product of the merged sizes is computed just before the delinearize_index, where a size of the \
     linearize_index may not be defined yet. The guard leaves both ops alone.",
    "func.func @f(%x: index, %y: index, %n: index) -> index {
  %d:2 = affine.delinearize_index %x into (4) : index, index
  %size = arith.addi %n, %n : index
  %r = affine.linearize_index disjoint [%y, %d#0, %d#1] by (%size, 4) : index
  return %r : index
}",
);

pub static INVENTED_BOUND: Defect = Defect::new(
    "affine-invented-bound",
    "CancelLinearizeOfDelinearizePortion",
    "The outermost size of the linearize_index, which does not affect its value, becomes a bound of the \
     delinearize_index. An index that is negative or past that bound then gives poison. The guard does not merge.",
    "func.func @f(%x: index) -> index {
  %d:3 = affine.delinearize_index %x into (4, 2) : index, index, index
  %r = affine.linearize_index [%d#0, %d#1] by (3, 4) : index
  return %r : index
}",
);
