//! What a step is named after.

use super::conversion::Converter;
use crate::define::{OpDef, Pattern};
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
    Converter(&'static Converter),
    Action(&'static Action),
    /// Its number among the user's rules, and an array of its name and its summary. Being interned, they go with the run.
    User(u32, Attr),
}

fn label(label: Attr, index: usize) -> String {
    label.as_array().and_then(|parts| parts.get(index)?.as_str()).unwrap_or_default().into()
}

impl Rule {
    /// The rule's name when it is applied to an op of that name.
    pub fn name(self, op: &str) -> String {
        match self {
            Rule::Fold => format!("fold({op})"),
            Rule::Pattern(Pattern { name: "", .. }) => format!("canonicalize({op})"),
            Rule::Pattern(pattern) => pattern.name.to_string(),
            Rule::Converter(converter) => converter.name.to_string(),
            Rule::Action(action) => format!("{}({op})", action.name),
            Rule::User(_, own) => label(own, 0),
        }
    }

    pub fn summary(self, def: &OpDef) -> String {
        use crate::define::Traits;
        match self {
            Rule::Pattern(pattern) => pattern.summary.to_string(),
            Rule::Converter(converter) => converter.summary.to_string(),
            Rule::Action(action) => action.summary.to_string(),
            Rule::User(_, own) => label(own, 1),
            Rule::Fold => {
                let by_trait = [
                    (Traits::COMMUTATIVE, "Moves a constant operand to the right."),
                    (Traits::IDEMPOTENT, "Drops the op where applying it changes nothing."),
                    (Traits::INVOLUTION, "Cancels the op applied twice."),
                    (Traits::CAST, "Drops a cast to the same type."),
                ];
                let by_trait = by_trait.iter().filter(|entry| def.traits.contains(entry.0)).map(|entry| entry.1);
                def.fold.map(|fold| fold.summary).into_iter().chain(by_trait).collect::<Vec<_>>().join(" ")
            }
        }
    }

    /// Whether a user's name for a rule means this one. It may have C++ namespaces, or lack template arguments.
    pub fn answers_to(self, op: &str, given: &str) -> bool {
        let (own, given) = (self.name(op), without_namespaces(given));
        let is_family = match self {
            Rule::Pattern(pattern) => pattern.name.split('<').next() == Some(&given),
            Rule::Action(action) => action.name == given,
            Rule::Fold | Rule::Converter(_) | Rule::User(..) => false,
        };
        is_family || without_namespaces(&own) == given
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

pub fn check_exists(given: &str) -> Result<(), String> {
    let op = given.split_once('(').and_then(|parts| parts.1.strip_suffix(')')).unwrap_or_default();
    let is_action = registry::actions().iter().any(|&action| Rule::Action(action).answers_to(op, given));
    if is_action || all().any(|(rule, def)| rule.answers_to(def.name, given)) {
        return Ok(());
    }
    let names: Vec<_> = all().map(|(rule, def)| rule.name(def.name)).collect();
    Err(format!("there is no rule '{given}'{}", suggestion(given, &mut names.iter().map(String::as_str))))
}
