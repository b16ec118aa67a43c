//! What deciding a rule may cost. It is counted and not timed, so that answers are repeatable.

use crate::limits;
use crate::prove::Budget;

/// How many sets of constants and flags are tested at one choice of types, where the prover cannot tell.
const TESTS_PER_CASE: usize = 48;
/// The cases before it may have spent all, but most cases are easy.
const LEAST_CONFLICTS: u64 = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// An answer for each case, with counterexamples.
    Report,
    /// Only whether the rule is proved, and quickly.
    Proof,
}

pub struct Effort {
    pub goal: Goal,
    /// For the case at hand.
    pub budget: Budget,
    /// For trying every input.
    pub fuel: u64,
    /// What is left for the later cases.
    conflicts: u64,
    queries: usize,
    tests: usize,
    tests_of_case: usize,
}

impl Effort {
    pub fn new(goal: Goal) -> Effort {
        Effort {
            goal,
            budget: Budget { conflicts: 0 },
            fuel: limits::RULE_FUEL,
            conflicts: if goal == Goal::Report { limits::RULE_CONFLICTS } else { limits::PROOF_CONFLICTS },
            queries: limits::RULE_QUERIES,
            tests: if goal == Goal::Report { limits::RULE_TESTS } else { 0 },
            tests_of_case: 0,
        }
    }

    pub fn start_case(&mut self) {
        let left = self.conflicts + self.budget.conflicts;
        self.budget.conflicts = left.clamp(LEAST_CONFLICTS, limits::PROOF_CONFLICTS);
        self.conflicts = left.saturating_sub(self.budget.conflicts);
        self.tests_of_case = TESTS_PER_CASE;
    }

    pub fn take_query(&mut self) -> bool {
        let has_one = self.queries > 0;
        self.queries = self.queries.saturating_sub(1);
        has_one
    }

    pub fn has_tests(&self) -> bool {
        self.tests > 0 && self.tests_of_case > 0
    }

    pub fn count_test(&mut self) {
        self.tests -= 1;
        self.tests_of_case -= 1;
    }
}
