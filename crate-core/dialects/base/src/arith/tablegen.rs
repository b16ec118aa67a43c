//! What the dialect's `.td` files give to PDLL.

use super::compare::INT_PREDICATE;
use super::flags::{ATOMIC_RMW_KIND, FASTMATH, OVERFLOW, ROUNDING};
use super::float_compare::FLOAT_PREDICATE;
use crate::prelude::Accepted::*;
use crate::prelude::*;

pub static TABLEGEN: TableGen = TableGen {
    op_file: |_| "ArithOps.td",
    constraints: &[
        ("Arith_CmpIPredicateAttr", Numbers(&INT_PREDICATE)),
        ("Arith_CmpFPredicateAttr", Numbers(&FLOAT_PREDICATE)),
        ("Arith_RoundingModeAttr", Numbers(&ROUNDING)),
        ("Arith_FastMathAttr", Attrs("fastmath")),
        ("FastMathFlags", Numbers(&FASTMATH)),
        ("Arith_IntegerOverflowAttr", Attrs("overflow")),
        ("Arith_IntegerOverflowFlags", Numbers(&OVERFLOW)),
        ("AtomicRMWKindAttr", Numbers(&ATOMIC_RMW_KIND)),
        ("ATOMIC_RMW_KIND_", EachCase(&ATOMIC_RMW_KIND)),
        ("ArithFastMathInterface", OpsWhere(|def| def.is_inherent("fastmath"))),
        ("ArithIntegerOverflowFlagsInterface", Ops("addi subi muli shli trunci")),
        ("ArithRoundingModeInterface", Ops("truncf scaling_truncf")),
        ("CastOpInterface", Ops("scaling_extf scaling_truncf")),
        ("ConditionallySpeculatable", Ops("divsi divui ceildivsi ceildivui")),
        ("SelectLikeOpInterface BufferDeallocationOpInterface BufferViewFlowOpInterface", Ops("select")),
        ("BufferizableOpInterface", Ops("constant index_cast select")),
        (
            "InferIntRangeInterface",
            Ops("constant select cmpi addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori \
                 xori shli shrsi shrui minsi minui maxsi maxui extsi extui trunci index_cast index_castui"),
        ),
        ("ValueBoundsOpInterface", Ops("constant addi subi muli floordivsi select")),
        ("VectorUnrollOpInterface", AllOpsBut("constant")),
    ],
    attr_prefix: None,
};
