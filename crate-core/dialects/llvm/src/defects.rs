//! Where mlir-opt's folds for the dialect go wrong. [`super::verifier_gaps`] has the gaps in its verifiers.

use crease_base::prelude::*;

use super::verifier_gaps;

pub static ALL: &[&Defect] = &[
    &CONSTANT_WIDTH,
    &GEP_INDEX_TRUNCATED,
    &EXTRACT_FROM_RESOURCE,
    &EXTRACT_UNCHECKED_MEMBER,
    &INSERTION_CYCLE,
    &SCALABLE_SHUFFLE,
    &TAGGED_BLOCK_ERASED,
    &POINTER_LANES,
    &verifier_gaps::GEP_ADDRESS_SPACE.defect,
    &verifier_gaps::GEP_SHAPE.defect,
    &verifier_gaps::UNSIZED_TYPE.defect,
    &verifier_gaps::BAD_ALIGNMENT.defect,
    &verifier_gaps::ATOMIC_SIZE.defect,
    &verifier_gaps::FOREIGN_TYPE.defect,
    &verifier_gaps::CAST_TYPES.defect,
    &verifier_gaps::SELECT_SHAPE.defect,
    &verifier_gaps::SHUFFLE_MASK.defect,
    &verifier_gaps::EMPTY_POSITION.defect,
    &verifier_gaps::INITIAL_VALUE.defect,
    &verifier_gaps::INVOKE_SIGNATURE.defect,
    &verifier_gaps::IMPOSSIBLE_CALL.defect,
    &verifier_gaps::MUST_TAIL.defect,
    &verifier_gaps::REPEATED_CASE.defect,
    &verifier_gaps::EXCEPTION_FLOW.defect,
    &verifier_gaps::SYMBOL_LINKAGE.defect,
    &verifier_gaps::GLOBAL_TYPE.defect,
    &verifier_gaps::ALIAS_TARGET.defect,
    &verifier_gaps::FUNCTION_ADDRESS.defect,
    &verifier_gaps::PARAMETER_ATTRIBUTES.defect,
    &verifier_gaps::FUNCTION_SIGNATURE.defect,
    &verifier_gaps::INTRINSIC_SIGNATURE.defect,
];

pub static CONSTANT_WIDTH: Defect = Defect::new(
    "llvm-constant-width",
    "fold(llvm.zext), fold(llvm.shl), fold(llvm.or) and fold(llvm.getelementptr)",
    "A constant's attribute may be wider or narrower than its type. These folds work in the attribute's width, so an \
     i32 of all ones that is written '-1 : i64' widens to -1. The guard first brings the number to its type.",
    "llvm.func @f() -> i64 {
  %ones = llvm.mlir.constant(-1 : i64) : i32
  %wide = llvm.zext %ones : i32 to i64
  llvm.return %wide : i64
}",
);

pub static GEP_INDEX_TRUNCATED: Defect = Defect::new(
    "llvm-gep-index-truncated",
    "fold(llvm.getelementptr)",
    "When the fold writes one constant index into the op, it cuts the others to 29 bits, which changes the address. \
     The guard keeps them as they are.",
    "llvm.func @f(%base: !llvm.ptr) -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i32) : i32
  %at = llvm.getelementptr %base[300000000, %one] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i8>
  llvm.return %at : !llvm.ptr
}",
);

pub static EXTRACT_FROM_RESOURCE: Defect = Defect::new(
    "llvm-extract-from-resource",
    "fold(llvm.extractvalue)",
    "The fold asks a dense_resource constant for one element, which it cannot give, and mlir-opt dies. The guard \
     leaves the op alone.",
    "llvm.func @f() -> i32 {
  %all = llvm.mlir.constant(dense_resource<blob> : tensor<2xi32>) : !llvm.array<2 x i32>
  %one = llvm.extractvalue %all[1] : !llvm.array<2 x i32>
  llvm.return %one : i32
}",
);

pub static EXTRACT_UNCHECKED_MEMBER: Defect = Defect::new(
    "llvm-extract-unchecked-member",
    "fold(llvm.extractvalue)",
    "The members of a constant are hardly verified. The fold makes a constant op of one, and that op can be invalid: \
     the address of a symbol that does not exist, or the zero of a type that has none. The guard leaves the op alone.",
    "llvm.func @f() -> !llvm.ptr {
  %table = llvm.mlir.constant([[@missing]]) : !llvm.array<1 x struct<(ptr)>>
  %entry = llvm.extractvalue %table[0, 0] : !llvm.array<1 x struct<(ptr)>>
  llvm.return %entry : !llvm.ptr
}",
);

pub static INSERTION_CYCLE: Defect = Defect::new(
    "llvm-insertion-cycle",
    "fold(llvm.extractvalue)",
    "Where order does not matter, an insertion can take its own result. The fold follows such a cycle for ever. The \
     guard leaves the op alone.",
    "%at = llvm.mlir.zero : !llvm.ptr
%pair = llvm.insertvalue %at, %pair[1] : !llvm.array<2 x ptr>
%first = llvm.extractvalue %pair[0] : !llvm.array<2 x ptr>
llvm.store %first, %at : !llvm.ptr, !llvm.ptr",
);

pub static SCALABLE_SHUFFLE: Defect = Defect::new(
    "llvm-scalable-shuffle",
    "fold(llvm.shufflevector)",
    "A vector of [1] lanes has vscale of them, but is taken to have one. So a shuffle that repeats its first lane is \
     dropped. The guard keeps it.",
    "func.func @f(%v: vector<[1]xi32>) -> vector<[1]xi32> {
  %r = llvm.shufflevector %v, %v [0] : vector<[1]xi32>
  return %r : vector<[1]xi32>
}",
);

pub static TAGGED_BLOCK_ERASED: Defect = Defect::in_gallery(
    "A block is erased though its address is taken",
    "llvm-tagged-block-erased",
    "erase-unreachable-blocks",
    "A block that no branch leads to is erased even if its address is taken, which leaves the llvm.blockaddress \
     invalid. The guard keeps the unreachable blocks of that function.",
    "llvm.func @f() -> !llvm.ptr {
  %at = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return %at : !llvm.ptr
^marked:
  llvm.blocktag <id = 1>
  llvm.unreachable
}",
);

pub static POINTER_LANES: Defect = Defect::new(
    "llvm-pointer-lanes",
    "the verifiers of llvm.intr.vector.insert and llvm.intr.vector.extract",
    "To bound the size of a vector, the verifier takes a pointer for a number, and mlir-opt dies before any pass runs. \
     The guard accepts the op.",
    "llvm.func @f(%all: vector<4x!llvm.ptr>) -> vector<2x!llvm.ptr> {
  %half = llvm.intr.vector.extract %all[0] : vector<2x!llvm.ptr> from vector<4x!llvm.ptr>
  llvm.return %half : vector<2x!llvm.ptr>
}",
);
