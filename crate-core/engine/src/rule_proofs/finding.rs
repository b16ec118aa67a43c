//! What trying a rule on some IR shows, and how the findings on its parts add up.

use crate::data::Counterexample;
use crate::prove::Undecided;

/// After a counterexample that a fold or another rule gets to first, so many more are looked for.
const MOST_RETRIES: usize = 4;

pub enum Finding {
    /// The rule applies to none of it, for this reason.
    NoMatch(String),
    Holds,
    /// This completes "not decided, as …".
    Undecided(String),
    Wrong(Box<Counterexample>),
}

impl Finding {
    pub fn out_of_budget() -> Finding {
        Finding::Undecided(Undecided::OutOfBudget.to_string())
    }

    fn gravity(&self) -> u8 {
        match self {
            Finding::NoMatch(_) => 0,
            Finding::Holds => 1,
            Finding::Undecided(_) => 2,
            Finding::Wrong(example) if !example.disabled_rules.is_empty() => 3,
            Finding::Wrong(_) => 4,
        }
    }

    /// The first of the gravest. It takes no more from the iterator than it needs.
    pub fn of_all(findings: &mut dyn Iterator<Item = Finding>) -> Finding {
        let Some(mut gravest) = findings.next() else { return Finding::NoMatch("no IR is valid".into()) };
        let mut retries = 0;
        loop {
            if let Finding::Wrong(example) = &gravest {
                if example.disabled_rules.is_empty() || retries == MOST_RETRIES {
                    return gravest;
                }
                retries += 1;
            }
            match findings.next() {
                Some(finding) if finding.gravity() > gravest.gravity() => gravest = finding,
                Some(_) => {}
                None => return gravest,
            }
        }
    }
}
