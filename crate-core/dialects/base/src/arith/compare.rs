//! `arith.cmpi`.

use std::cmp::Ordering;

use super::matching::{input_of, inputs_of_both, sides};
use super::{ELEMENTWISE, EXTSI, EXTUI, kernels};
use crate::common::elementwise::{fold_constants, is_int, poison_operand};
use crate::common::kernel::truth;
use crate::prelude::*;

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

static INT_PREDICATE_RULE: AttrRule = AttrRule::of_enum(&INT_PREDICATE);

pub(super) static COMPARISON: OpDef = ELEMENTWISE
    .results(&[one("result", &BOOL_LIKE)])
    .traits(Traits::SAME_OPERAND_TYPES)
    .ties(&[Tie::derived("result", "lhs", bool_like)]);

ops! {
    CMPI = COMPARISON.named("arith.cmpi", "Compares integers.")
        .operands(&[one("lhs", &INT_OR_INDEX_LIKE), one("rhs", &INT_OR_INDEX_LIKE)])
        .attrs(&[attr("predicate", &INT_PREDICATE_RULE)])
        .format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)")
        .interfaces(&[&kernels::COMPARE])
        .fold("Decides constants and equal operands, drops a test of an i1, and moves a constant to the right.", fold)
        .patterns(&[
            Pattern::new("CmpIExtSI", "Tests two sign-extended values for equality before the extension.", |rw, op| {
                before_extension(rw, op, &EXTSI)
            }),
            Pattern::new("CmpIExtUI", "Tests two zero-extended values for equality before the extension.", |rw, op| {
                before_extension(rw, op, &EXTUI)
            }),
        ]);
}

pub fn cmpi(predicate: Predicate, lhs: Value, rhs: Value) -> Draft {
    CMPI.draft().attr("predicate", predicate.attr()).operands([lhs, rhs])
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let (lhs, rhs) = sides(rw, op);
    let predicate = Predicate::of(rw, op);
    if lhs == rhs {
        return Some(Attr::uniform(rw.result_type(op), truth(predicate.accepts(Ordering::Equal))).into());
    }
    let tested = match predicate {
        Ne if is_int(rw, rhs, Int::is_zero) => input_of(rw, lhs, &EXTSI).or(input_of(rw, lhs, &EXTUI)).or(Some(lhs)),
        Eq if is_int(rw, rhs, Int::is_one) => Some(lhs),
        _ => None,
    };
    if let Some(boolean) = tested.filter(|&value| rw.ty(value).element().is_i(1)) {
        return Some(boolean.into());
    }
    if rw.constant(lhs).is_some() && rw.constant(rhs).is_none() {
        rw.set_attr(op, "predicate", predicate.swapped().attr());
        rw.set_operands(op, &[rhs, lhs]);
        return Some(Folded::InPlace);
    }
    if poison_operand(rw, op).is_some() { None } else { fold_constants(rw, op) }
}

fn before_extension(rw: &mut Rewriter, op: Op, extension: &OpDef) -> Match {
    let [x, y] = inputs_of_both(rw, op, extension)?;
    let predicate = Predicate::of(rw, op);
    ensure!(matches!(predicate, Eq | Ne), "the predicate is neither eq nor ne");
    rw.fuse_locations(op, &rw.operands(op));
    rw.replace_with(op, cmpi(predicate, x, y).result(rw.result_type(op)));
    Ok(())
}
