//! What the dialect's `.td` files give to PDLL.

use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "UBOps.td",
    constraints: &[("PoisonAttr PoisonAttrInterface", Attrs("poison"))],
    attr_prefix: None,
};
