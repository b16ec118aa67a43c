//! Proving the user's rules with no input IR.
//!
//! `skeleton` is the most general IR that a pattern matches. `typing` gives it types, one *case* at a time, and
//! `attributes` and `context` give it flags, predicates and other users, one *variant* at a time. `query` decides a
//! variant for all its constants: `instance` builds it and applies the real rule, and `conditions` makes terms of the rule's
//! constraints. `trial` confirms what the solver finds, and tests what it cannot decide.

mod attributes;
mod conditions;
mod context;
mod effort;
mod finding;
mod instance;
mod query;
mod skeleton;
mod summary;
mod trial;
mod typing;

use std::rc::Rc;

use self::context::OtherUses;
use self::effort::{Effort, Goal};
use self::finding::Finding;
use self::instance::{Subject, Variant};
use self::query::Query;
use self::skeleton::Skeleton;
use self::typing::{Typing, Typings};
use crate::data::views::Progress;
use crate::data::{Report, RuleCase, RuleOutcome, RuleProof, RulesReport, Severity, Verdict};
use crate::input::source::Source;
use crate::input::user_rules;
use crate::problem::problem;
use crate::timeline::{Answer, ProgressListener, Timeline};
use crate::{limits, order};

pub fn prove_all(text: &str, listener: &ProgressListener) -> RulesReport {
    let version = Report::blank().version;
    let mut report =
        RulesReport { version, verdict: Verdict::InvalidInput, rules: Vec::new(), diagnostics: Vec::new() };
    let set = match user_rules::read(text) {
        Ok(set) => Rc::new(set),
        Err(error) => return RulesReport { diagnostics: vec![error], ..report },
    };
    let source = Source::new(text);
    let mut indices: Vec<_> = (0..set.rules.len()).collect();
    order::sort_by_key(&mut indices, |&index| set.spans[index].start);
    report.rules = indices.into_iter().map(|index| prove(Subject { set: &set, index }, &source, listener)).collect();

    let has = |outcome| report.rules.iter().any(|rule| rule.outcome == outcome);
    report.verdict = if has(RuleOutcome::Wrong) {
        Verdict::Broken
    } else if has(RuleOutcome::NotDecided) || report.rules.is_empty() {
        Verdict::Inconclusive
    } else {
        Verdict::Ok
    };
    if report.rules.is_empty() {
        let warning = problem!("no-rules", "the text holds no pattern, so nothing was proved");
        report.diagnostics.push(source.diagnostic(Severity::Warning, &warning));
    }
    report
}

pub fn prove_one(text: &str, name: &str, listener: &ProgressListener) -> Answer<RuleProof> {
    let set = Rc::new(user_rules::read(text).map_err(|error| error.message)?);
    let index = set.position(name).ok_or_else(|| format!("there is no rule '{name}'"))?;
    Ok(prove(Subject { set: &set, index }, &Source::new(text), listener))
}

/// A rule that never applied is listed as unchecked. This takes those off the list that it can prove.
pub fn prove_unapplied(timeline: &mut Timeline) {
    if timeline.session().settings.no_proofs {
        return;
    }
    let set = timeline.session().plan.user_rules.clone();
    let effort = &mut Effort::new(Goal::Proof);
    let mut is_proved = |name: &str| {
        let cases = set.position(name).and_then(|index| Cases::of(Subject { set: &set, index }, effort).ok());
        cases.is_some_and(|cases| cases.outcome() == RuleOutcome::Proved)
    };
    timeline.amend(|report| report.unchecked.retain(|gap| !gap.unapplied_rule().is_some_and(&mut is_proved)));
}

fn prove(subject: Subject, source: &Source, listener: &ProgressListener) -> RuleProof {
    let name = subject.name();
    listener(Progress::new(format!("proving {name}"), 0));
    let cases = Cases::of(subject, &mut Effort::new(Goal::Report));
    let cases = cases.unwrap_or_else(|why| Cases { decided: Vec::new(), doubt: Some(why), not_covered: Vec::new() });
    RuleProof {
        name,
        place: source.place(subject.set.spans[subject.index]),
        outcome: cases.outcome(),
        message: summary::message(&cases.decided, cases.doubt.as_deref()),
        cases: cases.decided,
        not_covered: cases.not_covered,
    }
}

struct Cases {
    decided: Vec<RuleCase>,
    /// Why they do not decide the rule, whatever their outcomes.
    doubt: Option<String>,
    not_covered: Vec<String>,
}

impl Cases {
    /// It fails if there is none.
    fn of(subject: Subject, effort: &mut Effort) -> Answer<Cases> {
        let skeleton = Skeleton::of(&subject.set.programs[subject.index])?;
        let uses = context::other_uses(&skeleton)?;
        let caveat = skeleton.caveat.clone().or_else(|| context::caveat(&skeleton, &uses));
        let mut typings = Typings::of(&skeleton);
        let found = std::mem::take(&mut typings.found);
        let mut miss = None;
        let mut matched = Vec::new();
        let mut decided = Vec::new();
        for typing in &found {
            let open_shape = typings.has_open_shape(typing).then(|| "it matches other shapes too".to_string());
            let (outcome, reason, counterexample) = match decide_case(subject, &skeleton, typing, &uses, effort) {
                Finding::NoMatch(why) => {
                    miss = Some(why);
                    continue;
                }
                Finding::Holds => match caveat.clone().or(open_shape) {
                    Some(caveat) => (RuleOutcome::NotDecided, Some(caveat), None),
                    None => (RuleOutcome::Proved, None, None),
                },
                Finding::Undecided(why) => (RuleOutcome::NotDecided, Some(why), None),
                Finding::Wrong(example) => (RuleOutcome::Wrong, None, Some(*example)),
            };
            matched.push(typing);
            decided.push(RuleCase { types: String::new(), outcome, reason, counterexample });
            if effort.goal == Goal::Proof && outcome != RuleOutcome::Proved {
                break;
            }
        }
        if decided.is_empty() {
            return Err(match miss {
                Some(why) => format!("it applies to none of the IR that was built for it: {why}"),
                None => "the ops that it matches are not valid with any of the types that were tried".into(),
            });
        }
        decided.iter_mut().zip(typings.names(&matched)).for_each(|(case, name)| case.types = name);
        let doubt = typings.is_cut_short.then(|| "it has too many choices of types to try".into());
        Ok(Cases { decided, doubt, not_covered: typings.not_covered(&matched) })
    }

    fn outcome(&self) -> RuleOutcome {
        summary::outcome(&self.decided, self.doubt.as_deref())
    }
}

/// Counts through the variants, with the first choice as the lowest digit.
fn decide_case(
    subject: Subject,
    skeleton: &Skeleton,
    typing: &Typing,
    uses: &[OtherUses],
    effort: &mut Effort,
) -> Finding {
    effort.start_case();
    let count = skeleton.choices.iter().fold(uses.len(), |count, choice| count.saturating_mul(choice.values.len()));
    let decide = |mut number: usize| {
        if effort.is_spent() {
            return Finding::out_of_budget();
        }
        let mut attrs = Vec::new();
        for choice in &skeleton.choices {
            attrs.push(choice.values[number % choice.values.len()]);
            number /= choice.values.len();
        }
        let variant = Variant { subject, skeleton, typing, attrs, other_uses: &uses[number] };
        match Query::new(&variant) {
            Some(query) => query.decide(effort),
            None => {
                effort.count_query();
                Finding::NoMatch("the ops that it matches are not valid".into())
            }
        }
    };
    let rest = (count > limits::RULE_VARIANTS)
        .then(|| Finding::Undecided("it has too many choices of flags and predicates to try".into()));
    Finding::of_all(&mut (0..count.min(limits::RULE_VARIANTS)).map(decide).chain(rest))
}
