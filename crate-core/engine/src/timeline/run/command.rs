//! The shell command that does what a run did.

use crate::data::shell::quoted;
use crate::data::{Behavior, Settings};
use crate::define::{MODULE, PassTraits};
use crate::timeline::Session;

pub struct Command {
    pub line: String,
    /// The settings that it has to leave out, each as a phrase.
    pub omissions: Vec<String>,
}

impl Command {
    pub fn of_mlir_opt(session: &Session) -> Command {
        let (pipeline, own_passes) =
            session.plan.pipeline.without(&|pass| pass.traits.contains(PassTraits::CREASE_ONLY));
        let mut line = String::from("mlir-opt");
        if session.report.unchecked_ops > 0 {
            line += " --allow-unregistered-dialect";
        }
        if session.settings.part.is_some() {
            line += " --split-input-file";
        }
        if !pipeline.is_empty() {
            line += " --pass-pipeline=";
            line += &quoted(&format!("{}({pipeline})", MODULE.name));
        }
        line += " input.mlir";
        let mut omissions: Vec<_> = own_passes.into_iter().map(|name| format!("the pass {name}")).collect();
        if has_user_rules(session) {
            omissions.push("your rules".into());
        }
        add_guards_and_disabled_rules(&session.settings, &mut omissions);
        Command { line, omissions }
    }
}

fn has_user_rules(session: &Session) -> bool {
    !session.plan.user_rules.rules.is_empty()
}

fn add_guards_and_disabled_rules(settings: &Settings, omissions: &mut Vec<String>) {
    match settings.behavior {
        Behavior::Fixed => omissions.push("the fixed behaviour".into()),
        Behavior::Mlir22 => omissions.extend(settings.fixes.iter().map(|id| format!("the guard {id}"))),
    }
    // mlir-opt cannot switch off a fold, and wants a pattern's name with all its C++ namespaces.
    omissions.extend(settings.disabled_rules.iter().map(|rule| format!("switching off {rule}")));
}
