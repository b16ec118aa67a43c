//! Why a rule of the user's did not apply.

use std::fmt;

use super::item::Item;
use super::program::Var;
use crate::define::Why;
use crate::ir::Name;
use crate::limits;
use crate::rewrite::Limit;

/// Where a rule gave up, why, and on what.
pub struct Miss {
    pub at: Var,
    pub reason: Reason,
    pub found: Option<Item>,
}

/// The reasons that something is decided by have a variant each. The others are only shown.
#[derive(Clone, Copy)]
pub enum Reason {
    OtherOp,
    TooManyUsers,
    RangeTooLong,
    IntegersTooWide,
    /// The outcome depends on a definition that Crease lacks. This completes "Crease does not know …".
    Unknown(Name),
    Other(Why),
}

impl From<Why> for Reason {
    fn from(why: Why) -> Reason {
        Reason::Other(why)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Unknown(unknown) => write!(f, "Crease does not know {unknown}"),
            _ => f.write_str(self.why()),
        }
    }
}

impl Reason {
    pub fn unknown(what: String) -> Reason {
        Reason::Unknown(Name::new(&what))
    }

    pub fn why(self) -> Why {
        match self {
            Reason::OtherOp => "the op has another name",
            Reason::TooManyUsers => "there are too many users to try",
            Reason::RangeTooLong => "the range would be longer than Crease's limit",
            Reason::IntegersTooWide => "the integers are too wide",
            Reason::Unknown(_) => "it depends on a definition that Crease lacks",
            Reason::Other(why) => why,
        }
    }

    /// The limit of Crease's that stopped the rule, if one did.
    pub fn limit(self) -> Option<Limit> {
        match self {
            Reason::TooManyUsers => Some(Limit::RuleUsers),
            Reason::RangeTooLong => Some(Limit::RuleRange),
            Reason::IntegersTooWide => Some(Limit::IntWidth(limits::FOLDED_INT_WIDTH)),
            Reason::OtherOp | Reason::Unknown(_) | Reason::Other(_) => None,
        }
    }
}
