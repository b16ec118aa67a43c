//! What the dialect's `.td` files give to PDLL.

use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "AffineOps.td",
    constraints: &[
        ("AffineReadOpInterface AffineMapAccessInterface", Ops("load vector_load")),
        ("AffineWriteOpInterface AffineMapAccessInterface", Ops("store vector_store")),
        ("AffineMapAccessInterface", Ops("prefetch dma_start dma_wait")),
        ("ConditionallySpeculatable", Ops("for if parallel")),
        ("LoopLikeOpInterface", Ops("for parallel")),
        ("InferIntRangeInterface", Ops("apply")),
        ("ValueBoundsOpInterface", Ops("apply min max delinearize_index linearize_index")),
    ],
    attr_prefix: None,
};
