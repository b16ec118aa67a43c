//! The shell command that does what a run did.

use crate::data::referral::{PASTED_FILE, Referral};
use crate::data::shell::quoted;
use crate::data::{Behavior, Settings};
use crate::define::{MODULE, PassTraits};
use crate::timeline::Session;

pub struct Command {
    pub line: String,
    /// The settings that it has to leave out, each as a phrase.
    pub omissions: Vec<String>,
    /// Set if the input is of another release, whose passes may do otherwise.
    pub referral: Option<Referral>,
}

impl Command {
    pub fn of_mlir_opt(session: &Session) -> Command {
        let (pipeline, own_passes) =
            session.plan.pipeline.without(&|pass| pass.traits.contains(PassTraits::CREASE_ONLY));
        let mut words = vec![String::from("mlir-opt")];
        if session.report.unchecked_ops > 0 {
            words.push("--allow-unregistered-dialect".into());
        }
        if session.settings.part.is_some() {
            words.push("--split-input-file".into());
        }
        if !pipeline.is_empty() {
            words.push(format!("--pass-pipeline={}({pipeline})", MODULE.name));
        }
        let mut line: String = words.iter().map(|word| quoted(word) + " ").collect();
        line += PASTED_FILE;
        let mut referral = None;
        if let Some(release) = &session.report.release {
            line += &format!("\n# The input seems to be from {}, and needs that release's mlir-opt.", release.name);
            if !pipeline.is_empty() {
                let why = format!("the text seems to be from {}, but the steps are MLIR 22's", release.name);
                referral = Some(Referral::of_command(why, &words));
            }
        }
        let mut omissions: Vec<_> = own_passes.into_iter().map(|name| format!("the pass {name}")).collect();
        if has_user_rules(session) {
            omissions.push("your rules".into());
        }
        add_guards_and_disabled_rules(&session.settings, &mut omissions);
        Command { line, omissions, referral }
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
