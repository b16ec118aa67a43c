//! What the dialect's `.td` files give to PDLL.

use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "BuiltinOps.td",
    constraints: &[("CastOpInterface", Ops("unrealized_conversion_cast"))],
    attr_prefix: None,
};
