//! What a step is named after.

use super::conversion::ConversionPattern;
use crate::define::{OpDef, Pattern, Traits};
use crate::ir::Attr;
use crate::problem::suggestion;
use crate::registry;

/// Something that a pass does to ops of any kind.
pub struct Action {
    /// Steps are named `name(op.name)`.
    pub name: &'static str,
    pub summary: &'static str,
}

#[derive(Clone, Copy)]
pub enum Rule {
    Fold,
    Pattern(&'static Pattern),
    ConversionPattern(&'static ConversionPattern),
    Action(&'static Action),
    /// One of the user's rules, with its number among them and its label. [`Rule::user`] makes it.
    User(u32, Attr),
}

/// Where the name and the summary stand in the label of a user's rule.
const NAME: usize = 0;
const SUMMARY: usize = 1;

fn part_of(label: Attr, index: usize) -> String {
    label.as_array().and_then(|parts| parts.get(index)?.as_str()).unwrap_or_default().into()
}

/// What the traits that fold add to the summary of an op's fold.
const TRAIT_FOLDS: [(Traits, &str); 4] = [
    (Traits::COMMUTATIVE, "Moves a constant operand to the right."),
    (Traits::IDEMPOTENT, "Drops the op where applying it changes nothing."),
    (Traits::INVOLUTION, "Cancels the op applied twice."),
    (Traits::CAST, "Drops a cast to the same type."),
];

impl Rule {
    /// The name and the summary are interned as one attribute, which keeps a rule small and `Copy`.
    pub fn user(index: u32, name: String, summary: String) -> Rule {
        Rule::User(index, Attr::array([Attr::string(name), Attr::string(summary)]))
    }

    /// The rule's name when it is applied to an op of that name.
    pub fn name(self, op: &str) -> String {
        match self {
            Rule::Fold => format!("fold({op})"),
            Rule::Pattern(Pattern { name: "", .. }) => format!("canonicalize({op})"),
            Rule::Pattern(pattern) => pattern.name.to_string(),
            Rule::ConversionPattern(pattern) => pattern.name.to_string(),
            Rule::Action(action) => format!("{}({op})", action.name),
            Rule::User(_, label) => part_of(label, NAME),
        }
    }

    pub fn summary(self, def: &OpDef) -> String {
        match self {
            Rule::Pattern(pattern) => pattern.summary.to_string(),
            Rule::ConversionPattern(pattern) => pattern.summary.to_string(),
            Rule::Action(action) => action.summary.to_string(),
            Rule::User(_, label) => part_of(label, SUMMARY),
            Rule::Fold => {
                let by_trait = TRAIT_FOLDS.iter().filter(|(folding, _)| def.traits.contains(*folding));
                let by_trait = by_trait.map(|&(_, summary)| summary);
                def.fold.map(|fold| fold.summary).into_iter().chain(by_trait).collect::<Vec<_>>().join(" ")
            }
        }
    }

    /// Whether a user's name for a rule means this one. It may have C++ namespaces, or lack template arguments.
    pub fn answers_to(self, op: &str, given: &str) -> bool {
        let given = without_namespaces(given);
        let is_family = match self {
            Rule::Pattern(pattern) => pattern.name.split('<').next() == Some(&given),
            Rule::Action(action) => action.name == given,
            Rule::Fold | Rule::ConversionPattern(_) | Rule::User(..) => false,
        };
        is_family || without_namespaces(&self.name(op)) == given
    }
}

fn without_namespaces(name: &str) -> String {
    let name = name.replace("(anonymous namespace)::", "").replace("{anonymous}::", "").replace(' ', "");
    let pieces = name.split_inclusive(['<', '>', ',']);
    pieces.map(|piece| piece.rsplit("::").next().unwrap_or(piece)).collect()
}

/// Every fold and pattern, with each op that it is tried on.
pub fn all() -> impl Iterator<Item = (Rule, &'static OpDef)> {
    let rules = |def| super::greedy::rules(def, registry::patterns(def)).map(move |rule| (rule, def));
    registry::all_ops().flat_map(rules).filter(|(rule, _)| !matches!(rule, Rule::Action(_)))
}

/// Refuses a name that no built-in rule answers to.
pub fn check_exists(given: &str) -> Result<(), String> {
    let op = given.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')')).unwrap_or_default();
    let is_action = registry::actions().iter().any(|&action| Rule::Action(action).answers_to(op, given));
    if is_action || all().any(|(rule, def)| rule.answers_to(def.name, given)) {
        return Ok(());
    }
    let names: Vec<_> = all().map(|(rule, def)| rule.name(def.name)).collect();
    Err(format!("there is no rule '{given}'{}", suggestion(given, &mut names.iter().map(String::as_str))))
}
