//! What the dialect's `.td` files give to PDLL.

use crease_base::prelude::Accepted::*;
use crease_base::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "BufferizationOps.td",
    constraints: &[
        ("Bufferization_TensorLikeTypeInterface", TypesWhere(Type::is_tensor)),
        ("Bufferization_BufferLikeTypeInterface", TypesWhere(Type::is_memref)),
        ("BufferizableOpInterface", AllOpsBut("clone dealloc")),
        ("AllocationOpInterface", Ops("clone")),
        ("DestinationStyleOpInterface SubsetOpInterface SubsetInsertionOpInterface", Ops("materialize_in_destination")),
        ("ReifyRankedShapedTypeOpInterface", Ops("alloc_tensor materialize_in_destination")),
    ],
    attr_prefix: None,
};
