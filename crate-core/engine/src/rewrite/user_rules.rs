//! What the driver needs to know of the user's own rules. `passes/user_rules` reads and applies them.

use super::{Rewriter, Rule};
use crate::define::Match;
use crate::ir::{Ir, Name, Op};

pub struct UserRule {
    /// The rule that its steps are named after.
    pub rule: Rule,
    pub benefit: u16,
    /// The name that the op it is tried on must have, if any.
    pub root: Option<Name>,
}

impl UserRule {
    pub fn is_for(&self, ir: &Ir, op: Op) -> bool {
        self.root.is_none_or(|name| name.is(ir.name(op)))
    }
}

pub trait UserRules {
    /// The rules, in the order in which they are tried.
    fn rules(&self) -> &[UserRule];

    /// Whether `canonicalize` tries them among its patterns.
    fn joins_canonicalize(&self) -> bool;

    fn apply(&self, rw: &mut Rewriter, index: u32, op: Op) -> Match;

    /// Why a rule would not apply, with the part of it that fails; `None` if it would.
    fn why_not(&self, rw: &mut Rewriter, index: u32, op: Op) -> Option<String>;
}
