//! What the dialect's `.td` files give to PDLL.

use super::compare::PREDICATE;
use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "IndexOps.td",
    constraints: &[
        ("IndexCmpPredicateAttr", Attrs("cmp_predicate")),
        ("IndexCmpPredicate", Numbers(&PREDICATE)),
        ("CastOpInterface", Ops("casts castu")),
        ("InferIntRangeInterface", AllOpsBut("")),
    ],
    attr_prefix: None,
};
