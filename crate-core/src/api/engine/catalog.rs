//! All that Crease knows, by name.

use crate::api::page::{Catalog, DefectEntry, Entry};
use crate::define::Defect;
use crate::registry;
use crate::rewrite::rule;

pub fn catalog() -> Catalog {
    let entry = |name: &str, summary: &str| Entry { name: name.into(), summary: summary.into() };
    let mut rules: Vec<_> = rule::all().map(|(rule, def)| entry(&rule.name(def.name), &rule.summary(def))).collect();
    rules.sort_by(|first, second| first.name.cmp(&second.name));
    rules.dedup_by(|first, second| first.name == second.name);
    let defect = |defect: &Defect| DefectEntry {
        id: defect.id.into(),
        rule: defect.rule.into(),
        explanation: defect.explanation.into(),
        pipeline: defect.pipeline.into(),
        example: defect.example.into(),
        title: defect.title.map(String::from),
    };
    Catalog {
        passes: registry::passes().map(|pass| entry(pass.name, pass.summary)).collect(),
        ops: registry::all_ops().map(|def| entry(def.name, def.summary)).collect(),
        rules,
        defects: registry::defects().map(defect).collect(),
    }
}
