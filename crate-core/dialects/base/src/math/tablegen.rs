//! What the dialect's `.td` files give to PDLL.

use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "MathOps.td",
    constraints: &[("VectorUnrollOpInterface", AllOpsBut(""))],
    attr_prefix: None,
};
