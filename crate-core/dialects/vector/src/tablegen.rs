//! What the dialect's `.td` files give to PDLL.

use crease_base::prelude::Accepted::*;
use crease_base::prelude::*;

use super::enums::{COMBINING_KIND, ITERATOR_TYPE, PUNCTUATION};

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "VectorOps.td",
    constraints: &[
        ("Vector_CombiningKindAttr", Attrs("kind")),
        ("CombiningKind", Numbers(&COMBINING_KIND)),
        ("COMBINING_KIND_", EachCase(&COMBINING_KIND)),
        ("Vector_IteratorTypeEnum", Attrs("iterator_type")),
        ("Vector_IteratorTypeArrayAttr", ArraysOf("iterator_type")),
        ("Vector_IteratorType", Numbers(&ITERATOR_TYPE)),
        ("Vector_PrintPunctuation", Attrs("punctuation")),
        ("PrintPunctuation", Numbers(&PUNCTUATION)),
        (
            "VectorTransferOpInterface VectorUnrollOpInterface MaskableOpInterface DestinationStyleOpInterface \
             SubsetOpInterface BufferizableOpInterface ConditionallySpeculatable \
             MemorySpaceCastConsumerOpInterface",
            Ops("transfer_read transfer_write"),
        ),
        ("SubsetExtractionOpInterface", Ops("transfer_read")),
        ("SubsetInsertionOpInterface", Ops("transfer_write")),
        (
            "AlignmentAttrOpInterface MemorySpaceCastConsumerOpInterface",
            Ops("load store maskedload maskedstore expandload compressstore gather scatter"),
        ),
        ("MaskableOpInterface", Ops("contract outerproduct reduction multi_reduction gather")),
        ("MaskingOpInterface", Ops("mask")),
        (
            "VectorUnrollOpInterface",
            Ops(
                "fma contract reduction multi_reduction broadcast shape_cast transpose step constant_mask create_mask \
                 load store gather",
            ),
        ),
        ("IndexingMapOpInterface", Ops("contract")),
        ("InferIntRangeInterface", Ops("broadcast extract insert shape_cast transpose step")),
        ("BufferizableOpInterface", Ops("gather scatter mask yield")),
        ("ValueBoundsOpInterface", Ops("vscale")),
        ("ViewLikeOpInterface", Ops("type_cast")),
    ],
    attr_prefix: None,
};
