//! What the dialect's `.td` files give to PDLL.

use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "SCFOps.td",
    constraints: &[
        // Only attributes of dialects that Crease lacks have these.
        ("DeviceMappingAttrInterface DeviceMaskingAttrInterface", Attrs("")),
        ("LoopLikeOpInterface", Ops("for forall parallel while")),
        ("ConditionallySpeculatable", Ops("for if")),
        ("InferTypeOpInterface", Ops("if")),
        ("RegionBranchTerminatorOpInterface", Ops("condition reduce")),
        ("DestinationStyleOpInterface", Ops("forall")),
        ("InParallelOpInterface", Ops("forall.in_parallel")),
        ("BufferizableOpInterface", AllOpsBut("parallel reduce reduce.return")),
        ("BufferDeallocationOpInterface", Ops("forall.in_parallel reduce.return")),
        ("ValueBoundsOpInterface", Ops("for forall if")),
    ],
    attr_prefix: None,
};
