//! What the survey found out about one dump.

use crate::data::views::OpKey;
use crate::log::{Excerpt, Log, When};
use crate::timeline::Gap;
use crate::timeline::diff::OpError;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// The log has no earlier state of the op.
    First,
    Changed,
    Unchanged,
}

pub struct DumpStep {
    /// The latest state of the dump's op before it.
    pub earlier: Option<Excerpt>,
    pub effect: Effect,
    /// The dump whose header names the pass that led from `earlier` to this one.
    pub author: Option<usize>,
    /// `None` if it could not be parsed.
    pub fingerprint: Option<u64>,
    pub errors: Vec<DumpError>,
    /// Whether `earlier` had any.
    pub follows_errors: bool,
    pub has_unchecked_ops: bool,
    /// Both states were read, so their functions can be run.
    pub is_comparable: bool,
    /// What kept it from being verified, or from being held to an earlier state.
    pub gap: Option<Gap>,
}

pub struct DumpError {
    pub error: OpError<OpKey>,
    /// The earlier state did not have it.
    pub is_new: bool,
}

impl DumpStep {
    pub fn new(earlier: Option<Excerpt>, author: Option<usize>) -> DumpStep {
        DumpStep {
            effect: if earlier.is_none() { Effect::First } else { Effect::Unchanged },
            earlier,
            author,
            fingerprint: None,
            errors: Vec::new(),
            follows_errors: false,
            has_unchecked_ops: false,
            is_comparable: false,
            gap: None,
        }
    }

    /// A *before* dump shows the work of an earlier pass, and goes by that one where the log names it.
    pub fn title(&self, log: &Log, index: usize) -> String {
        let header = &log.dumps[self.author.unwrap_or(index)].header;
        if self.author.is_none() && header.when == When::Before {
            format!("before {}", header.pass)
        } else {
            header.rule()
        }
    }

    pub fn shows_no_work(&self) -> bool {
        self.effect == Effect::First || self.effect == Effect::Unchanged && self.author.is_none()
    }

    /// The pass whose work the dump shows.
    pub fn pass<'a>(&self, log: &'a Log) -> Option<&'a str> {
        self.author.map(|author| &*log.dumps[author].header.pass)
    }

    /// What to blame for what the dump shows.
    pub fn rule(&self, log: &Log) -> String {
        self.author.map_or("something that the log does not name".into(), |author| log.dumps[author].header.rule())
    }
}
