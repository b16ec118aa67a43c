//! What deciding a rule may cost. It is counted and not timed, so that answers are repeatable.

use crate::limits;
use crate::prove::Budget;

/// How many sets of constants and flags are tested at one choice of types, where the prover cannot tell.
const TESTS_PER_CASE: usize = 48;
/// A hard query may have spent all, while a later one is easy to refute. So often, such a one gets so many conflicts.
const MOST_REFILLS: usize = 100;
const REFILL_CONFLICTS: u64 = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// An answer for each case, with counterexamples.
    Report,
    /// Only whether the rule is proved, and quickly.
    Proof,
}

pub struct Effort {
    pub goal: Goal,
    /// For the query at hand.
    pub budget: Budget,
    /// A query of this case has spent all, so the case cannot be proved, and the rest is kept for others.
    has_run_out: bool,
    /// For trying every input.
    pub fuel: u64,
    /// What is left for later queries.
    conflicts: u64,
    refills: usize,
    queries: usize,
    tests: usize,
    tests_of_case: usize,
}

impl Effort {
    pub fn new(goal: Goal) -> Effort {
        Effort {
            goal,
            budget: Budget { conflicts: 0 },
            has_run_out: false,
            fuel: limits::RULE_FUEL,
            conflicts: if goal == Goal::Report { limits::RULE_CONFLICTS } else { limits::PROOF_CONFLICTS },
            refills: MOST_REFILLS,
            queries: if goal == Goal::Report { limits::RULE_QUERIES } else { limits::RULE_QUERIES / 5 },
            tests: if goal == Goal::Report { limits::RULE_TESTS } else { 0 },
            tests_of_case: 0,
        }
    }

    pub fn start_case(&mut self) {
        self.has_run_out = false;
        self.tests_of_case = TESTS_PER_CASE;
        self.top_up();
    }

    /// Gives the next query the conflicts of one proof, as far as they are left.
    fn top_up(&mut self) {
        let left = self.conflicts + self.budget.conflicts;
        self.budget.conflicts = left.min(limits::PROOF_CONFLICTS);
        self.conflicts = left - self.budget.conflicts;
    }

    pub fn is_spent(&self) -> bool {
        self.queries == 0 || self.budget.conflicts == 0 && self.refills == 0
    }

    pub fn count_query(&mut self) {
        self.queries = self.queries.saturating_sub(1);
        self.has_run_out |= self.budget.conflicts == 0;
        if !self.has_run_out {
            self.top_up();
        } else if self.budget.conflicts == 0 && self.refills > 0 {
            self.refills -= 1;
            self.budget.conflicts = REFILL_CONFLICTS;
        }
    }

    pub fn has_tests(&self) -> bool {
        self.tests > 0 && self.tests_of_case > 0 && self.queries > 0
    }

    pub fn count_test(&mut self) {
        self.tests -= 1;
        self.tests_of_case -= 1;
    }
}
