//! One inferred dimension, and where it came from.

use crate::define::Arity;
use crate::ir::{DYNAMIC, Ir, Op};

#[derive(Clone, Copy)]
pub struct Dimension {
    /// [`DYNAMIC`] if it is not known.
    pub size: i64,
    /// Completes "dimension 0 is 4: …". `{}` stands for the source.
    how: &'static str,
    source: Option<OperandDim>,
}

#[derive(Clone, Copy)]
struct OperandDim {
    operand: usize,
    dim: usize,
}

impl Dimension {
    pub const fn new(size: i64, how: &'static str) -> Dimension {
        Dimension { size, how, source: None }
    }

    pub const fn unknown(why: &'static str) -> Dimension {
        Dimension::new(DYNAMIC, why)
    }

    /// A dimension of an operand; unknown if the operand has no such dimension.
    pub fn of(ir: &Ir, op: Op, operand: usize, dim: usize) -> Dimension {
        let size = ir.operand_type(op, operand).dim(dim);
        Dimension { size, how: "it is {}", source: Some(OperandDim { operand, dim }) }
    }

    pub fn known(self) -> Option<i64> {
        (self.size != DYNAMIC).then_some(self.size)
    }

    pub fn or(self, other: Dimension) -> Dimension {
        if self.size == DYNAMIC && other.size != DYNAMIC { other } else { self }
    }

    /// A size that is worked out from this one, and is unknown if this one is or if `compute` gives none.
    pub fn derive(self, how: &'static str, compute: impl FnOnce(i64) -> Option<i64>) -> Dimension {
        Dimension { size: self.known().and_then(compute).unwrap_or(DYNAMIC), how, ..self }
    }

    /// Where it came from, as a clause.
    pub fn origin(self, ir: &Ir, op: Op) -> String {
        let Some(OperandDim { operand, dim }) = self.source else { return self.how.to_string() };
        let mut slots = ir.def(op).operands.iter().enumerate();
        let source = match slots.find(|&(slot, _)| ir.group_range_at(op, slot).contains(&operand)) {
            Some((_, slot)) if slot.arity != Arity::Variadic => format!("dimension {dim} of '{}'", slot.name),
            _ => format!("dimension {dim} of operand {operand}"),
        };
        self.how.replace("{}", &source)
    }
}
