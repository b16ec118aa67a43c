//! Defects in the ops that read and write elements.

use crease_engine::define::Defect;

pub static LATE_POISON_INDEX: Defect = Defect::new(
    "vector-late-poison-index",
    "fold(vector.insert), fold(vector.extract)",
    "A constant operand of -1 becomes a static poison index after the fold has looked for one. The rest of the fold \
     takes it for a number, so it reads or writes out of bounds, or makes an invalid position. The guard leaves the \
     op alone.",
    "func.func @f() -> vector<16xi32> {
  %ones = arith.constant dense<1> : vector<16xi32>
  %nine = arith.constant 9 : i32
  %i = arith.constant -1 : index
  %r = vector.insert %nine, %ones[%i] : i32 into vector<16xi32>
  return %r : vector<16xi32>
}",
);

pub static SCCP_KEEPS_GUESSED_INDEX: Defect = Defect::new(
    "vector-sccp-keeps-guessed-index",
    "fold(vector.extract), fold(vector.insert)",
    "sccp tries these folds with the index that a loop has in its first iteration. They write it into the op before \
     they give a result, and sccp does not take that back, so every iteration uses it. The guard restores the operand.",
    "func.func @f(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %both = vector.from_elements %a, %b : vector<2xi32>
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  %r = vector.extract %both[%i] : i32 from vector<2xi32>
  %is_last = arith.cmpi eq, %i, %c1 : index
  cf.cond_br %is_last, ^end, ^loop(%c1 : index)
^end:
  return %r : i32
}",
)
.pipeline("sccp");

pub static UNIT_VECTOR_FOR_SCALAR: Defect = Defect::new(
    "vector-extract-unit-vector",
    "fold(vector.extract)",
    "An extract may give vector<1xT> in place of T, or the reverse, but its rules count dimensions as if it could \
     not. They die, leave invalid IR, or read the wrong element. The guard leaves the op alone.",
    "func.func @f(%a: vector<6xi32>) -> i32 {
  %x = vector.shape_cast %a : vector<6xi32> to vector<2x3x1xi32>
  %r = vector.extract %x[1, 2] : i32 from vector<2x3x1xi32>
  return %r : i32
}",
);

pub static EXTRACT_IGNORES_VSCALE: Defect = Defect::new(
    "vector-extract-ignores-vscale",
    "fold(vector.extract), foldExtractFromShapeCastToShapeCast",
    "An extract looks through a shape cast or a broadcast as if vscale were 1. With a larger one it reads other \
     elements, and its result may no longer fit its source. The guard leaves the op alone.",
    "func.func @f(%a: vector<[8]xi32>) -> i32 {
  %x = vector.shape_cast %a : vector<[8]xi32> to vector<2x[4]xi32>
  %r = vector.extract %x[1, 0] : i32 from vector<2x[4]xi32>
  return %r : i32
}",
);

pub static EXTRACT_OF_SCALABLE_MASK: Defect = Defect::new(
    "vector-extract-of-scalable-mask",
    "ExtractOpFromCreateMask",
    "A constant bound that covers a scalable dimension when vscale is 1 is thought to cover it always, so a row at a \
     dynamic index past the bound is no longer all false. The guard leaves the op alone.",
    "func.func @f(%i: index) -> vector<4xi1> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %mask = vector.create_mask %c1, %c3 : vector<[1]x4xi1>
  %r = vector.extract %mask[%i] : vector<4xi1> from vector<[1]x4xi1>
  return %r : vector<4xi1>
}",
);

pub static EXTRACT_OF_RANK_ZERO_SHUFFLE: Defect = Defect::new(
    "vector-extract-of-0d-shuffle",
    "fold(vector.extract)",
    "mlir-opt dies on reading an element of a shuffle of 0-d vectors, which have no first dimension to count in. The \
     guard leaves the op alone.",
    "func.func @f(%a: vector<i32>, %b: vector<i32>) -> i32 {
  %x = vector.shuffle %a, %b [1, 0, 1] : vector<i32>, vector<i32>
  %r = vector.extract %x[0] : i32 from vector<3xi32>
  return %r : i32
}",
);

pub static EXTRACT_FROM_CYCLE: Defect = Defect::new(
    "vector-extract-from-cycle",
    "fold(vector.extract)",
    "In a graph region, an insertion or a transpose can depend on its own result, and the fold never gets to the \
     start of the chain. The guard leaves the op alone.",
    "%one = arith.constant 1 : i32
%a = vector.insert %one, %b[0] : i32 into vector<3xi32>
%b = vector.insert %one, %a[1] : i32 into vector<3xi32>
%last = vector.extract %b[2] : i32 from vector<3xi32>
vector.print %last : i32",
);

pub static INSERT_INTO_ITSELF: Defect = Defect::new(
    "vector-insert-into-itself",
    "fold(vector.insert)",
    "In a graph region, an insertion can have its own result as its destination. The fold skips it as overwritten, \
     which changes nothing, and never stops. The guard leaves the op alone.",
    "%one = arith.constant 1 : i32
%a = vector.insert %one, %a[1] : i32 into vector<3xi32>
vector.print %a : vector<3xi32>",
);

pub static INSERTED_VALUE_UNCHECKED: Defect = Defect::new(
    "vector-inserted-value-unchecked",
    "verify(vector.insert)",
    "The verifier checks the rank of the inserted value but not its sizes, takes a tensor or a memref for a scalar, \
     and allows surplus index operands. The rules then write out of bounds or leave invalid IR. The guard rejects the \
     op.",
    "func.func @f(%row: vector<3xi32>, %a: vector<2x4xi32>) -> vector<2x4xi32> {
  %r = vector.insert %row, %a[1] : vector<3xi32> into vector<2x4xi32>
  return %r : vector<2x4xi32>
}",
)
.pipeline("");

pub static INSERT_IGNORES_VSCALE: Defect = Defect::new(
    "vector-insert-ignores-vscale",
    "InsertToBroadcast",
    "An insertion into a dimension of size [1] is thought to replace every element, and becomes a broadcast that \
     overwrites the other vscale - 1 entries too. The guard keeps the insertion.",
    "func.func @f(%row: vector<4xi32>, %a: vector<[1]x4xi32>) -> vector<[1]x4xi32> {
  %r = vector.insert %row, %a[0] : vector<4xi32> into vector<[1]x4xi32>
  return %r : vector<[1]x4xi32>
}",
);

pub static ELEMENT_NOT_A_NUMBER: Defect = Defect::new(
    "vector-element-not-a-number",
    "fold(vector.insert), fold(vector.from_elements)",
    "Any constant is copied into a dense literal as a number, even inserted poison, a sparse literal or \
     llvm.mlir.undef. mlir-opt dies, or stores whatever was in memory. The guard leaves the op alone.",
    "func.func @f() -> vector<2x2xi32> {
  %row = arith.constant sparse<[[1]], [5]> : vector<2xi32>
  %ones = arith.constant dense<1> : vector<2x2xi32>
  %r = vector.insert %row, %ones[0] : vector<2xi32> into vector<2x2xi32>
  return %r : vector<2x2xi32>
}",
);

pub static ELEMENT_SIGN_EXTENDED: Defect = Defect::new(
    "vector-element-sign-extended",
    "fold(vector.insert), fold(vector.from_elements)",
    "An llvm.mlir.constant that is written as an i1 or a narrow unsigned number is extended with zeros. These folds \
     extend its sign, so true becomes -1. The guard extends it with zeros.",
    "func.func @f() -> vector<1xi8> {
  %one = llvm.mlir.constant(true) : i8
  %r = vector.from_elements %one : vector<1xi8>
  return %r : vector<1xi8>
}",
);

pub static HUGE_VECTOR_LISTED: Defect = Defect::new(
    "vector-huge-vector-listed",
    "fold(vector.shuffle), fold(vector.insert), InsertChainFullyInitialized",
    "These rules make a list with an entry for each element, even of a splat. mlir-opt dies if the vector is too \
     large for that. The guard leaves the op alone.",
    "func.func @f() -> vector<1xi8> {
  %ones = arith.constant dense<1> : vector<4294967296xi8>
  %r = vector.shuffle %ones, %ones [7] : vector<4294967296xi8>, vector<4294967296xi8>
  return %r : vector<1xi8>
}",
);

pub static ROW_AT_DYNAMIC_INDEX: Defect = Defect::new(
    "vector-row-at-dynamic-index",
    "FromElementsToShapeCast",
    "The elements of a row at a dynamic index become one extract of that row, which lacks the operand for the index. \
     They need not even share that index. The guard keeps the elements.",
    "func.func @f(%a: vector<3x2xi32>, %i: index) -> vector<2xi32> {
  %x = vector.extract %a[%i, 0] : i32 from vector<3x2xi32>
  %y = vector.extract %a[%i, 1] : i32 from vector<3x2xi32>
  %r = vector.from_elements %x, %y : vector<2xi32>
  return %r : vector<2xi32>
}",
);

pub static ELEMENTS_OF_SCALABLE_ROW: Defect = Defect::new(
    "vector-elements-of-scalable-row",
    "FromElementsToShapeCast",
    "The first elements of a scalable vector are taken for all of it, which leaves a shape cast from a scalable \
     vector to a fixed one. The guard keeps the elements.",
    "func.func @f(%a: vector<[2]xi32>) -> vector<2xi32> {
  %x = vector.extract %a[0] : i32 from vector<[2]xi32>
  %y = vector.extract %a[1] : i32 from vector<[2]xi32>
  %r = vector.from_elements %x, %y : vector<2xi32>
  return %r : vector<2xi32>
}",
);

pub static SCALABLE_TO_ELEMENTS: Defect = Defect::new(
    "vector-scalable-to-elements",
    "verify(vector.to_elements)",
    "The op is documented not to take scalable vectors, but the verifier accepts one, with as many results as it has \
     elements when vscale is 1. The guard rejects it.",
    "func.func @f(%a: vector<[2]xi32>) -> i32 {
  %r:2 = vector.to_elements %a : vector<[2]xi32>
  return %r#1 : i32
}",
)
.pipeline("");

pub static STEP_IGNORES_VSCALE: Defect = Defect::new(
    "vector-step-ignores-vscale",
    "StepCompareFolder",
    "A comparison of a scalable step with a splat is decided as if vscale were 1, although the further elements may \
     reach the bound. The guard keeps the comparison.",
    "func.func @f() -> vector<[4]xi1> {
  %step = vector.step : vector<[4]xindex>
  %bound = arith.constant dense<4> : vector<[4]xindex>
  %r = arith.cmpi ult, %step, %bound : vector<[4]xindex>
  return %r : vector<[4]xi1>
}",
);
