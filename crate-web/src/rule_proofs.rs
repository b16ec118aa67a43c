//! What the prover has said so far of each of the user's rules, and what that means for the page's verdict.

use std::rc::Rc;

use crease_core::api::{RuleOutcome, RuleProof, Verdict};

#[derive(Clone)]
pub enum RuleState {
    Waiting,
    Answered(Rc<RuleProof>),
    /// With the reason, as a clause.
    GivenUp(String),
}

#[derive(Clone)]
pub struct RuleAnswer {
    pub name: String,
    pub state: RuleState,
}

impl RuleAnswer {
    /// `None` while it is awaited.
    pub fn outcome(&self) -> Option<RuleOutcome> {
        match &self.state {
            RuleState::Waiting => None,
            RuleState::Answered(proof) => Some(proof.outcome),
            RuleState::GivenUp(_) => Some(RuleOutcome::NotDecided),
        }
    }

    pub fn proof(&self) -> Option<&RuleProof> {
        match &self.state {
            RuleState::Answered(proof) => Some(proof),
            _ => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct RuleProofs {
    /// The text that the answers hold for.
    pub text: Rc<str>,
    /// In the order of the text.
    pub answers: Vec<RuleAnswer>,
}

impl RuleProofs {
    pub fn new(text: &str, names: &[String]) -> RuleProofs {
        let waiting = |name: &String| RuleAnswer { name: name.clone(), state: RuleState::Waiting };
        RuleProofs { text: text.into(), answers: names.iter().map(waiting).collect() }
    }

    pub fn next_waiting(&self) -> Option<usize> {
        self.answers.iter().position(|answer| answer.outcome().is_none())
    }
}

/// The rules that are switched on.
pub struct ActiveRules<'a> {
    pub answers: Vec<&'a RuleAnswer>,
}

impl<'a> ActiveRules<'a> {
    pub fn with(&self, outcome: Option<RuleOutcome>) -> Vec<&'a RuleAnswer> {
        self.answers.iter().copied().filter(|answer| answer.outcome() == outcome).collect()
    }

    /// That of `crease prove`, or `None` while an answer that could change it is awaited.
    pub fn verdict(&self) -> Option<Verdict> {
        let has = |outcome| self.answers.iter().any(|answer| answer.outcome() == outcome);
        if has(Some(RuleOutcome::Wrong)) {
            Some(Verdict::Broken)
        } else if has(None) {
            None
        } else if has(Some(RuleOutcome::NotDecided)) || self.answers.is_empty() {
            Some(Verdict::Inconclusive)
        } else {
            Some(Verdict::Ok)
        }
    }
}
