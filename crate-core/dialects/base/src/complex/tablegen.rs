//! What the dialect's `.td` files give to PDLL.

use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "ComplexOps.td",
    constraints: &[("Complex_NumberAttr", Attrs("number")), ("CastOpInterface", NotOps("bitcast"))],
    attr_prefix: None,
};
