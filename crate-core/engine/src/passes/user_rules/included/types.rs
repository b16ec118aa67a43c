//! The general constraints on types that belong to no family.

use crate::define::Accepted::{self, TypesWhere};
use crate::define::constraints::{BOOL_LIKE, FLOAT_LIKE, INT_OR_INDEX_LIKE, value_element};
use crate::ir::strided::Strided;
use crate::ir::{Signedness, Type, TypeKind};

pub static CONSTRAINTS: &[(&str, Accepted)] = &[
    ("AnyType", TypesWhere(|_| true)),
    ("NoneType Builtin_None", TypesWhere(|ty| *ty.kind() == TypeKind::None)),
    ("FunctionType Builtin_Function", TypesWhere(Type::is_function)),
    ("AnyTuple Builtin_Tuple", TypesWhere(|ty| matches!(ty.kind(), TypeKind::Tuple(_)))),
    // Numbers.
    ("AnyInteger Builtin_Integer", TypesWhere(Type::is_int)),
    ("AnySignlessInteger", TypesWhere(Type::is_signless_int)),
    ("AnySignedInteger", TypesWhere(|ty| matches!(ty.kind(), TypeKind::Int(_, Signedness::Signed)))),
    ("AnyUnsignedInteger", TypesWhere(Type::is_unsigned_int)),
    ("AnySignlessIntegerOrIndex", TypesWhere(Type::is_signless_int_or_index)),
    ("AnyFloat FloatTypeInterface", TypesWhere(Type::is_float)),
    ("AnyComplex Builtin_Complex", TypesWhere(|ty| ty.complex_part().is_some())),
    ("BoolLike", TypesWhere(BOOL_LIKE.accepts)),
    ("SignlessIntegerLike", TypesWhere(|ty| value_element(ty).is_signless_int())),
    ("SignlessIntegerOrIndexLike", TypesWhere(INT_OR_INDEX_LIKE.accepts)),
    ("FloatLike", TypesWhere(FLOAT_LIKE.accepts)),
    // Shaped types.
    ("AnyShaped ShapedTypeInterface", TypesWhere(Type::is_shaped)),
    ("AnyTensor", TypesWhere(Type::is_tensor)),
    ("AnyRankedTensor Builtin_RankedTensor", TypesWhere(Type::is_ranked_tensor)),
    ("AnyUnrankedTensor Builtin_UnrankedTensor", TypesWhere(|ty| ty.is_tensor() && !ty.is_ranked())),
    ("AnyStaticShapeTensor", TypesWhere(|ty| ty.is_tensor() && ty.has_static_shape())),
    ("AnyNon0RankedTensor", TypesWhere(|ty| ty.is_tensor() && ty.rank() > 0)),
    ("AnyNon0RankedOrUnrankedTensor", TypesWhere(|ty| ty.is_tensor() && !has_rank_0(ty))),
    ("AnyRankedOrUnrankedMemRef PtrLikeTypeInterface", TypesWhere(Type::is_memref)),
    ("AnyMemRef Builtin_MemRef DestructurableTypeInterface", TypesWhere(Type::is_ranked_memref)),
    ("AnyUnrankedMemRef Builtin_UnrankedMemRef", TypesWhere(|ty| ty.is_memref() && !ty.is_ranked())),
    ("AnyStaticShapeMemRef", TypesWhere(|ty| ty.is_memref() && ty.has_static_shape())),
    ("AnyStridedMemRef", TypesWhere(|ty| Strided::of(ty).is_some())),
    ("AnyNon0RankedMemRef", TypesWhere(|ty| ty.is_memref() && ty.rank() > 0)),
    ("AnyNon0RankedOrUnrankedMemRef", TypesWhere(|ty| ty.is_memref() && !has_rank_0(ty))),
    ("AnyVectorOfAnyRank Builtin_Vector", TypesWhere(Type::is_vector)),
    ("AnyVectorOfNonZeroRank", TypesWhere(|ty| ty.is_vector() && ty.rank() > 0)),
    ("AnyFixedVectorOfAnyRank", TypesWhere(|ty| ty.is_vector() && !ty.is_scalable())),
    ("AnyFixedVectorOfNonZeroRank", TypesWhere(|ty| ty.is_vector() && !ty.is_scalable() && ty.rank() > 0)),
    ("AnyScalableVectorOfAnyRank", TypesWhere(Type::is_scalable)),
    ("VectorElementTypeInterface Builtin_VectorTypeElementType", TypesWhere(is_vector_element)),
    // No builtin type has this interface, though a memref may hold many of them.
    (
        "MemRefElementTypeInterface",
        TypesWhere(|ty| matches!(ty.kind(), TypeKind::Dialect(class, _) if class.is_memref_element)),
    ),
];

fn has_rank_0(ty: Type) -> bool {
    ty.is_ranked() && ty.rank() == 0
}

fn is_vector_element(ty: Type) -> bool {
    ty.width().is_some() || matches!(ty.kind(), TypeKind::Dialect(class, _) if class.is_vector_element)
}
