//! All that Crease knows, by name.

use crate::data::views::{Catalog, Entry};
use crate::define::{Arity, Defect, OpDef, Presence, Slot};
use crate::rewrite::rule;
use crate::{order, registry};

/// `(source, sizes…) {nofold?} [body] -> (result)`
fn form(def: &OpDef) -> String {
    let marked = |name: &str, arity| match arity {
        Arity::One => name.to_string(),
        Arity::Optional => format!("{name}?"),
        Arity::Variadic => format!("{name}…"),
    };
    let slots = |slots: &[Slot]| slots.iter().map(|slot| marked(slot.name, slot.arity)).collect::<Vec<_>>();
    let arity = |presence| if matches!(presence, Presence::Required) { Arity::One } else { Arity::Optional };
    let parts = [
        ("(", slots(def.operands), ")"),
        ("{", def.attrs.iter().map(|attr| marked(attr.name, arity(attr.presence))).collect(), "}"),
        ("[", def.regions.iter().map(|region| marked(region.name, region.arity)).collect(), "]"),
        ("-> (", slots(def.results), ")"),
    ];
    let shown = parts.into_iter().filter(|(open, names, _)| *open == "(" || !names.is_empty());
    shown.map(|(open, names, close)| format!("{open}{}{close}", names.join(", "))).collect::<Vec<_>>().join(" ")
}

pub fn catalog() -> Catalog {
    let entry =
        |name: &str, summary: &str, form: &str| Entry { name: name.into(), summary: summary.into(), form: form.into() };
    let mut rules: Vec<_> =
        rule::all().map(|(rule, def)| entry(&rule.name(def.name), &rule.summary(def), def.name)).collect();
    order::sort_by(&mut rules, |first, second| first.name.cmp(&second.name));
    rules.dedup_by(|first, second| first.name == second.name);
    Catalog {
        passes: registry::passes().map(|pass| entry(pass.name, pass.summary, "")).collect(),
        ops: registry::all_ops().map(|def| entry(def.name, def.summary, &form(def))).collect(),
        rules,
        defects: registry::defects().map(Defect::entry).collect(),
    }
}
