//! Where mlir-opt 22 goes wrong in index.

use crease_engine::define::Defect;

pub static COMPARED_DIFFERENCE: Defect = Defect::in_gallery(
    "A comparison forgets that differences wrap",
    "index-cmp-difference",
    "canonicalize(index.cmp)",
    "x - y is ordered against zero as x is against y, which is false when the difference wraps: 1 - 2 is above zero \
     as an unsigned number. The guard does this for eq and ne only.",
    "func.func @f(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %d = index.sub %x, %y
  %r = index.cmp ugt(%d, %zero)
  return %r : i1
}",
);

pub static CEILING_OF_MINIMUM: Defect = Defect::new(
    "index-ceildivs-minimum",
    "fold(index.ceildivs)",
    "The fold negates the least index, which overflows, so the quotient gets the wrong sign. The guard gives the \
     right one.",
    "func.func @f() -> index {
  %least = index.constant -9223372036854775808
  %two = index.constant 2
  %r = index.ceildivs %least, %two
  return %r : index
}",
);
