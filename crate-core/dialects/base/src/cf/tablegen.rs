//! What the dialect's `.td` files give to PDLL.

use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "ControlFlowOps.td",
    constraints: &[("BufferizableOpInterface", Ops("br cond_br")), ("BufferDeallocationOpInterface", Ops("cond_br"))],
    attr_prefix: None,
};
