//! What the prover finds of the user's rules, with no input IR.

use serde::{Deserialize, Serialize};

use super::{BreakKind, Diagnostic, Place, Verdict};

/// The outcome of proving a text of rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RulesReport {
    pub version: u32,
    /// `Ok` if there are rules and each is proved, `Broken` if one is wrong, and `InvalidInput` for an error in the text.
    pub verdict: Verdict,
    /// In the order of the text.
    pub rules: Vec<RuleProof>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RuleOutcome {
    Proved,
    Wrong,
    NotDecided,
}

impl RuleOutcome {
    pub fn name(self) -> &'static str {
        match self {
            RuleOutcome::Proved => "proved",
            RuleOutcome::Wrong => "wrong",
            RuleOutcome::NotDecided => "not decided",
        }
    }
}

/// One rule, at the place of its first word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RuleProof {
    pub name: String,
    #[serde(flatten)]
    pub place: Place,
    /// It is wrong if any case is, and proved only if all are.
    pub outcome: RuleOutcome,
    /// A clause that starts with the outcome, such as `wrong for i8, i16 and i32; proved for i1`.
    pub message: String,
    /// One for each choice of the types that the rule leaves open. There is none if no matching IR could be built.
    pub cases: Vec<RuleCase>,
    /// What the rule also matches but no case covers, such as `other widths` or `vectors and tensors`.
    pub not_covered: Vec<String>,
}

impl RuleProof {
    /// The one that is best to show first.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        let all = self.cases.iter().filter_map(|case| Some((case, case.counterexample.as_ref()?)));
        // One bit makes a poor example, as 1 is -1 there.
        let has_one_bit = |case: &RuleCase| case.types.split(['(', ',', ' ', ')']).any(|ty| ty == "i1");
        let (_, best) = all.min_by_key(|(case, example)| (example.disabled_rules.len(), has_one_bit(case)))?;
        Some(best)
    }
}

/// A rule at one choice of types, with all its constants, flags and predicates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RuleCase {
    /// Such as `i8`, or `(i8, i32)` where several types are free of each other.
    pub types: String,
    pub outcome: RuleOutcome,
    /// Why it is not decided.
    pub reason: Option<String>,
    /// Why it is wrong.
    pub counterexample: Option<Counterexample>,
}

/// IR that a rule breaks. `explain` finds the same break in `before`, given the rules, `input` and `disabled_rules`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterexample {
    pub kind: BreakKind,
    /// What goes wrong, as in a break.
    pub message: String,
    /// A function that the rule matches.
    pub before: String,
    /// What the rule makes of it. It is empty for a [`BreakKind::Crash`].
    pub after: String,
    /// For a [`BreakKind::Meaning`]: the function's arguments, each as an attribute.
    pub input: Vec<String>,
    /// The folds and the other rules that would change `before` first.
    pub disabled_rules: Vec<String>,
}
