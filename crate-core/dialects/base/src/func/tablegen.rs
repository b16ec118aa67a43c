//! What the dialect's `.td` files give to PDLL.

use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "FuncOps.td",
    constraints: &[("BufferizableOpInterface", Ops("func call return"))],
    attr_prefix: None,
};
