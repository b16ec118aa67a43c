//! Where Crease stops short of what mlir-opt does. That is no break, but nothing is known of what would have followed.

use std::fmt;

use super::Rewriter;
use crate::define::{Traits, Why};
use crate::ir::affine::AffineExpr;
use crate::ir::{Attr, Dense, Name, Op, Type};
use crate::limits;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Limit {
    /// This and `Growth` hold the number that the pass was allowed.
    Steps(usize),
    Growth(usize),
    InPlaceFolds,
    ConstantBytes,
    ReducedElements,
    IntWidth(u32),
    Operands,
    AffineSize,
    Substitutions,
    RuleUsers,
    RuleRange,
}

/// Completes "Crease's limit of …".
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (most, unit) = match *self {
            Limit::Steps(most) => (most, "steps for this pass"),
            Limit::Growth(most) => (most, "ops, values and operands for this pass"),
            Limit::InPlaceFolds => (limits::IN_PLACE_FOLDS, "folds of one op in place"),
            Limit::ConstantBytes => ((limits::FOLDED_BYTES >> 20) as usize, "MiB for a constant"),
            Limit::ReducedElements => (limits::REDUCED_ELEMENTS as usize, "elements for a constant to reduce"),
            Limit::IntWidth(most) => (most as usize, "bits for an integer"),
            Limit::Operands => (limits::FOLDED_OPERANDS, "operands for an op"),
            Limit::AffineSize => {
                write!(f, "{} nodes or ", AffineExpr::MAX_SIZE)?;
                (AffineExpr::MAX_DEPTH as usize, "levels for an affine expression")
            }
            Limit::Substitutions => (limits::SUBSTITUTIONS, "ops pulled into one affine map"),
            Limit::RuleUsers => (limits::RULE_USERS, "users for one match"),
            Limit::RuleRange => (limits::RULE_RANGE, "entries for a range"),
        };
        write!(f, "{most} {unit}")
    }
}

impl Rewriter {
    /// Declares that a limit keeps the rule from doing what mlir-opt's does. A rule that gives up returns this.
    pub fn past_limit(&mut self, limit: Limit) -> Why {
        self.attempt.limit = Some(limit);
        "it would pass one of Crease's limits"
    }

    /// Declares that the rule gives up for want of a definition. `unknown` completes "Crease does not know …".
    pub fn cannot_decide(&mut self, unknown: Name) {
        self.attempt.unknown = Some(unknown);
    }
}

/// The limit that keeps an elementwise op from being computed, if all its operands are constants.
pub(super) fn of_elementwise_fold(rw: &Rewriter, op: Op) -> Option<Limit> {
    if !rw.has(op, Traits::ELEMENTWISE) {
        return None;
    }
    // Splats give a splat, which takes no room however many elements it has.
    let mut is_uniform = true;
    for index in 0..rw.operand_count(op) {
        is_uniform &= has_one_value(rw.operand_constant(op, index)?);
    }
    let mut types = rw.operand_types(op).into_iter().chain(rw.result_types(op));
    types.find_map(|ty| Limit::of_width(ty).or_else(|| if is_uniform { None } else { Limit::of_elements(ty) }))
}

fn has_one_value(constant: Attr) -> bool {
    !constant.is_elements() || constant.as_dense().is_some_and(|dense| dense.is_splat())
}

impl Limit {
    /// The limit that computing with elements of this type would pass.
    pub fn of_width(ty: Type) -> Option<Limit> {
        let is_too_wide = ty.element().width()? > limits::FOLDED_INT_WIDTH;
        if is_too_wide { Some(Limit::IntWidth(limits::FOLDED_INT_WIDTH)) } else { None }
    }

    /// The limit that storing each element of this type would pass.
    pub fn of_elements(ty: Type) -> Option<Limit> {
        let bytes = (ty.element_count()? as u64).saturating_mul(Dense::element_size(ty) as u64);
        if bytes > limits::FOLDED_BYTES { Some(Limit::ConstantBytes) } else { None }
    }
}
