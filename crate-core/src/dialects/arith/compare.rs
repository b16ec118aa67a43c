//! Comparisons.

use std::cmp::Ordering;

use super::{ELEMENTWISE, FASTMATH_ATTR};
use crate::dialects::prelude::*;

/// The `predicate` of `arith.cmpi`. `index.cmp` numbers its own alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Eq,
    Ne,
    Slt,
    Sle,
    Sgt,
    Sge,
    Ult,
    Ule,
    Ugt,
    Uge,
}

use Predicate::*;

impl Predicate {
    pub const CASES: &[(&str, u64)] = &[
        ("eq", 0),
        ("ne", 1),
        ("slt", 2),
        ("sle", 3),
        ("sgt", 4),
        ("sge", 5),
        ("ult", 6),
        ("ule", 7),
        ("ugt", 8),
        ("uge", 9),
    ];

    pub fn from_case(case: u64) -> Predicate {
        [Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge][case.min(9) as usize]
    }

    pub fn of(ir: &Ir, cmpi: Op) -> Predicate {
        Predicate::from_case(ir.case(cmpi, "predicate"))
    }

    pub fn attr(self) -> Attr {
        INT_PREDICATE.attr(self as u64)
    }

    /// Holds just when this one does not.
    pub fn inverted(self) -> Predicate {
        [Ne, Eq, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult][self as usize]
    }

    /// Says the same of the operands in the other order.
    pub fn swapped(self) -> Predicate {
        [Eq, Ne, Sgt, Sge, Slt, Sle, Ugt, Uge, Ult, Ule][self as usize]
    }

    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Eq => order.is_eq(),
            Ne => order.is_ne(),
            Slt | Ult => order.is_lt(),
            Sle | Ule => order.is_le(),
            Sgt | Ugt => order.is_gt(),
            Sge | Uge => order.is_ge(),
        }
    }

    pub fn holds(self, lhs: &Int, rhs: &Int) -> bool {
        self.accepts(lhs.compare(rhs, matches!(self, Slt | Sle | Sgt | Sge)))
    }
}

pub static INT_PREDICATE: EnumDef = EnumDef {
    description: "an integer comparison, such as eq or slt",
    cases: Predicate::CASES,
    separator: None,
    storage: EnumStorage::Int(64),
};

pub static FLOAT_PREDICATE: EnumDef = EnumDef {
    description: "a float comparison, such as oeq or ult",
    cases: &[
        ("false", 0),
        ("oeq", 1),
        ("ogt", 2),
        ("oge", 3),
        ("olt", 4),
        ("ole", 5),
        ("one", 6),
        ("ord", 7),
        ("ueq", 8),
        ("ugt", 9),
        ("uge", 10),
        ("ult", 11),
        ("ule", 12),
        ("une", 13),
        ("uno", 14),
        ("true", 15),
    ],
    separator: None,
    storage: EnumStorage::Int(64),
};

static INT_PREDICATE_RULE: AttrRule = AttrRule::of_enum(&INT_PREDICATE);
static FLOAT_PREDICATE_RULE: AttrRule = AttrRule::of_enum(&FLOAT_PREDICATE);

static COMPARISON: OpDef = ELEMENTWISE
    .results(&[one("result", &BOOL_LIKE)])
    .traits(Traits::SAME_OPERAND_TYPES)
    .ties(&[Tie::derived("result", "lhs", bool_like)]);

ops! {
    CMPI = COMPARISON.named("arith.cmpi", "Compares integers.")
        .operands(&[one("lhs", &INT_OR_INDEX_LIKE), one("rhs", &INT_OR_INDEX_LIKE)])
        .attrs(&[attr("predicate", &INT_PREDICATE_RULE)])
        .format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)");
    CMPF = COMPARISON.named("arith.cmpf", "Compares floats.")
        .operands(&[one("lhs", &FLOAT_LIKE), one("rhs", &FLOAT_LIKE)])
        .attrs(&[attr("predicate", &FLOAT_PREDICATE_RULE), FASTMATH_ATTR])
        .format("$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)");
}

pub fn cmpi(predicate: Predicate, lhs: Value, rhs: Value) -> Draft {
    CMPI.draft().attr("predicate", predicate.attr()).operands([lhs, rhs])
}
