//! What the dialect's `.td` files give to PDLL.

use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "MemRefOps.td",
    constraints: &[
        ("MemRefTypeAttr", AttrsWhere(|attr| attr.as_type().is_some_and(Type::is_ranked_memref))),
        ("AlignmentAttrOpInterface", Ops("alloc alloca realloc global load store")),
        ("AllocationOpInterface", Ops("alloc alloca realloc")),
        ("BufferViewFlowOpInterface", Ops("realloc")),
        ("PromotableAllocationOpInterface DestructurableAllocationOpInterface", Ops("alloca")),
        ("PromotableMemOpInterface DestructurableAccessorOpInterface", Ops("load store")),
        ("ShapedDimOpInterface InferIntRangeInterface ConditionallySpeculatable", Ops("dim")),
        ("InferStridedMetadataOpInterface", Ops("subview")),
        ("ReifyRankedShapedTypeOpInterface", Ops("assume_alignment expand_shape")),
        (
            "ViewLikeOpInterface MemorySpaceCastConsumerOpInterface",
            Ops("assume_alignment cast collapse_shape expand_shape reinterpret_cast reshape subview view"),
        ),
        ("ViewLikeOpInterface", Ops("extract_strided_metadata memory_space_cast")),
        ("MemorySpaceCastConsumerOpInterface", Ops("load store atomic_rmw transpose")),
        ("MemorySpaceCastOpInterface", Ops("memory_space_cast")),
        (
            "RuntimeVerifiableOpInterface",
            Ops("load store atomic_rmw generic_atomic_rmw copy dim assume_alignment cast expand_shape subview"),
        ),
        ("ValueBoundsOpInterface", Ops("alloc alloca get_global dim rank cast collapse_shape expand_shape subview")),
    ],
    attr_prefix: None,
};
