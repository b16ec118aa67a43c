//! The mlir-opt command that does what a run did.

use super::session::Session;
use crate::data::{Behavior, Settings};
use crate::define::PassTraits;
use crate::registry;

fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// The command, and the settings that it has to leave out.
pub fn command(session: &Session, settings: &Settings) -> (String, Vec<String>) {
    let (pipeline, own_passes) = session.plan.pipeline.without(&|pass| pass.traits.contains(PassTraits::CREASE_ONLY));
    let mut words = vec!["mlir-opt".to_string()];
    words.extend((session.report.unchecked_ops > 0).then(|| "--allow-unregistered-dialect".into()));
    words.extend(settings.part.map(|_| "--split-input-file".into()));
    if !pipeline.is_empty() {
        words.push(format!("--pass-pipeline={}", quoted(&format!("{}({pipeline})", registry::ROOT.name))));
    }
    words.push("input.mlir".into());
    let mut omitted: Vec<_> = own_passes.into_iter().map(|name| format!("the pass {name}")).collect();
    omitted.extend((!session.plan.user_rules.rules.is_empty()).then(|| "your rules".into()));
    match settings.behavior {
        Behavior::Fixed => omitted.push("the fixed behaviour".into()),
        Behavior::Mlir22 => omitted.extend(settings.fixes.iter().map(|id| format!("the guard {id}"))),
    }
    // mlir-opt cannot switch off a fold, and wants a pattern's name with all its C++ namespaces.
    omitted.extend(settings.disabled_rules.iter().map(|rule| format!("switching off {rule}")));
    (words.join(" "), omitted)
}

/// What stands in for that command where the user's rules take part, which mlir-opt cannot load from a file.
pub fn with_rules(session: &Session) -> String {
    format!(
        "crease explain --strict --rules rules.pdll --pass-pipeline={} input.mlir",
        quoted(&session.plan.pipeline.to_string())
    )
}
