//! Folds and canonicalization patterns.

use crate::ir::{Attr, Mixed, Op, Value};
use crate::rewrite::Rewriter;

/// Why a pattern did not apply, as a clause for users: "the right operand is not a constant".
pub type Why = &'static str;

/// Whatever a pattern changed before it gave up is rolled back.
pub type Match<T = ()> = Result<T, Why>;

/// Gives up on a pattern unless the condition holds: `ensure!(condition, "why not")`.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $why:expr $(,)?) => {
        if !$condition {
            return Err($why);
        }
    };
}

pub use ensure;

#[derive(Clone, Copy)]
pub struct Pattern {
    /// Upstream's, without namespaces. Empty for an op's own `canonicalize` method.
    pub name: &'static str,
    /// One sentence for users.
    pub summary: &'static str,
    pub benefit: u8,
    /// Runs with the insertion point before the op.
    pub apply: fn(&mut Rewriter, Op) -> Match,
}

impl Pattern {
    pub const fn new(name: &'static str, summary: &'static str, apply: fn(&mut Rewriter, Op) -> Match) -> Pattern {
        Pattern { name, summary, benefit: 1, apply }
    }

    /// An op's own `canonicalize` method. Its steps are named `canonicalize(op.name)`.
    pub const fn method(summary: &'static str, apply: fn(&mut Rewriter, Op) -> Match) -> Pattern {
        Pattern::new("", summary, apply)
    }

    pub const fn benefit(self, benefit: u8) -> Pattern {
        Pattern { benefit, ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Fold {
    /// One sentence for users.
    pub summary: &'static str,
    /// May change the op itself, but no other. Whatever it changed before it gave `None` is rolled back.
    pub apply: fn(&mut Rewriter, Op) -> Option<Folded>,
}

/// An op interface: the op's fold erases constant operands from the end, even when it then fails. `sccp` only tries
/// folds, but does not put those operands back.
pub struct ShedsOperands {
    /// Whether the op means the same without an operand that is this constant.
    pub is_neutral: fn(Attr) -> bool,
    /// That an operand is lost which is not.
    pub defect: &'static super::Defect,
}

pub enum Folded {
    InPlace,
    /// The op changed in place, but the fold says that it failed. So nobody looks at the op again, or restores it.
    Unreported,
    /// One for each result.
    To(smallvec::SmallVec<[Mixed; 2]>),
}

impl Folded {
    pub fn all<T: Into<Mixed>>(results: impl IntoIterator<Item = T>) -> Folded {
        Folded::To(results.into_iter().map(Into::into).collect())
    }
}

impl From<Mixed> for Folded {
    fn from(result: Mixed) -> Folded {
        Folded::all([result])
    }
}

impl From<Value> for Folded {
    fn from(value: Value) -> Folded {
        Folded::all([value])
    }
}

impl From<Attr> for Folded {
    fn from(attr: Attr) -> Folded {
        Folded::all([attr])
    }
}
