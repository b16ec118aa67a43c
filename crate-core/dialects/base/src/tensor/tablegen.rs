//! What the dialect's `.td` files give to PDLL.

use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "TensorOps.td",
    constraints: &[
        ("ShapedDimOpInterface InferIntRangeInterface ConditionallySpeculatable", Ops("dim")),
        ("DestinationStyleOpInterface", Ops("insert insert_slice")),
        ("SubsetOpInterface SubsetExtractionOpInterface", Ops("extract_slice")),
        ("SubsetOpInterface SubsetInsertionOpInterface", Ops("insert_slice parallel_insert_slice")),
        ("ParallelCombiningOpInterface", Ops("parallel_insert_slice")),
        ("TilingInterface", Ops("pad")),
        ("BufferizableOpInterface", AllOpsBut("bitcast gather scatter yield")),
        (
            "ReifyRankedShapedTypeOpInterface",
            Ops("empty splat generate concat pad collapse_shape expand_shape extract_slice insert_slice"),
        ),
        ("RuntimeVerifiableOpInterface", Ops("cast dim extract insert extract_slice")),
        ("ValueBoundsOpInterface", Ops("empty dim rank cast pad collapse_shape expand_shape extract_slice")),
    ],
    attr_prefix: None,
};
