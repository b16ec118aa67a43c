//! The outcome of a rule in one clause, from those of its cases.

use crate::data::{RuleCase, RuleOutcome};

/// How many types a clause names.
const MOST_NAMED: usize = 12;

pub fn outcome(cases: &[RuleCase], doubt: Option<&str>) -> RuleOutcome {
    let has = |outcome| cases.iter().any(|case| case.outcome == outcome);
    if has(RuleOutcome::Wrong) {
        RuleOutcome::Wrong
    } else if has(RuleOutcome::NotDecided) || doubt.is_some() {
        RuleOutcome::NotDecided
    } else {
        RuleOutcome::Proved
    }
}

/// `doubt` is why the cases, if there are any, do not decide the rule.
pub fn message(cases: &[RuleCase], doubt: Option<&str>) -> String {
    let mut clauses = Vec::new();
    for outcome in [RuleOutcome::Wrong, RuleOutcome::NotDecided, RuleOutcome::Proved] {
        if outcome == RuleOutcome::NotDecided {
            clauses.extend(doubt.map(|doubt| format!("{}, as {doubt}", outcome.name())));
        }
        let mut left: Vec<_> = cases.iter().filter(|case| case.outcome == outcome).collect();
        while let Some(&first) = left.first() {
            let alike;
            (alike, left) = left.into_iter().partition(|case| case.reason == first.reason);
            let reason = first.reason.as_ref().map(|reason| format!(", as {reason}")).unwrap_or_default();
            clauses.push(format!("{} for {}{reason}", outcome.name(), types_of(alike)));
        }
    }
    clauses.join("; ")
}

fn types_of(cases: Vec<&RuleCase>) -> String {
    let mut names: Vec<_> = cases.iter().take(MOST_NAMED).map(|case| case.types.clone()).collect();
    if cases.len() > MOST_NAMED {
        names.push(format!("{} more", cases.len() - MOST_NAMED));
    }
    match &names[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
