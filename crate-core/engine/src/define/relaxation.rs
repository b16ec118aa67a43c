//! Verifier rules of MLIR 22 that other releases do not have.

use super::{OpDef, Releases};
use crate::ir::{Ir, Op};

/// Ops that MLIR 22's verifier refuses and that of some other releases accepts:
/// `Relaxation::of(&[&SUBVIEW], Releases::UNTIL_20, &["slice-bounds"]).runs()`.
///
/// In a text of such a release, a lenient reader exempts the op from verification, and no rule rewrites it.
#[derive(Clone, Copy)]
pub struct Relaxation {
    /// Empty for all ops of the dialect.
    pub ops: &'static [&'static OpDef],
    pub releases: Releases,
    /// The codes of the problems that Crease finds in such ops.
    pub codes: &'static [&'static str],
    /// What those releases still ask. The op has passed only the checks that come before the one that failed.
    pub condition: fn(&Ir, Op) -> bool,
    pub exemption: Exemption,
}

/// What becomes of an op that only another release accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exemption {
    /// Its meaning is plain, and its evaluator copes with it, if only by reporting a fault.
    Runs,
    /// It is not run, and gets a warning.
    Unchecked,
    /// It may also lack parts that its custom syntax needs.
    Malformed,
}

impl Relaxation {
    pub const fn of(ops: &'static [&'static OpDef], releases: Releases, codes: &'static [&'static str]) -> Relaxation {
        Relaxation { ops, releases, codes, condition: |_, _| true, exemption: Exemption::Unchecked }
    }

    pub const fn when(self, condition: fn(&Ir, Op) -> bool) -> Relaxation {
        Relaxation { condition, ..self }
    }

    pub const fn runs(self) -> Relaxation {
        Relaxation { exemption: Exemption::Runs, ..self }
    }

    pub fn is_about(&self, def: &'static OpDef, code: &str) -> bool {
        (self.ops.is_empty() || self.ops.contains(&def)) && self.codes.contains(&code)
    }
}
