//! Proving the user's rules with no input IR.

use crate::data::views::Progress;
use crate::data::{Place, Report, RuleOutcome, RuleProof, RulesReport, Verdict};
use crate::input::user_rules;
use crate::timeline::{Answer, ProgressListener};

pub fn prove_all(text: &str, listener: &ProgressListener) -> RulesReport {
    let version = Report::blank().version;
    let names = match user_rules::names(text) {
        Ok(names) => names,
        Err(error) => {
            return RulesReport {
                version,
                verdict: Verdict::InvalidInput,
                rules: Vec::new(),
                diagnostics: vec![error],
            };
        }
    };
    let rules = names.iter().filter_map(|name| prove_one(text, name, listener).ok()).collect();
    RulesReport { version, verdict: Verdict::Inconclusive, rules, diagnostics: Vec::new() }
}

pub fn prove_one(text: &str, name: &str, listener: &ProgressListener) -> Answer<RuleProof> {
    user_rules::names(text).map_err(|error| error.message)?;
    listener(Progress { phase: name.into(), steps: 0, fuel: None });
    Ok(RuleProof {
        name: name.into(),
        place: Place::default(),
        outcome: RuleOutcome::NotDecided,
        message: "not decided, as no IR was built for it".into(),
        cases: Vec::new(),
        not_covered: Vec::new(),
    })
}
