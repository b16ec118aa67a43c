//! Writing passes as the flags of a real tool, whether or not Crease has them.

use super::parse::{outermost_stages, split_flag, split_outside_brackets};
use crate::define::{MODULE, PassTraits};
use crate::registry;

const PIPELINE: &str = "pass-pipeline";

/// `text` is what [`super::Pipeline::parse`] takes. Passes that only Crease has are left out, unless they are nested.
pub fn tool_flags(text: &str) -> Vec<String> {
    let mut flags = vec![(PIPELINE, text)];
    if text.trim_start().starts_with('-') {
        flags = split_outside_brackets(text, char::is_whitespace).into_iter().map(split_flag).collect();
    }
    let mut stages = Vec::new();
    // Only flags nest a pass where it belongs, so they are used unless the user has written an anchor.
    let mut has_anchor = false;
    for (name, value) in flags {
        if name == PIPELINE {
            let inside = outermost_stages(value, MODULE.name);
            has_anchor |= inside.len() < value.trim().len();
            stages.extend(split_outside_brackets(inside, |c| c == ',').into_iter().map(String::from));
        } else {
            stages.push(if value.is_empty() { name.into() } else { format!("{name}{{{value}}}") });
        }
    }
    let is_own =
        |name: &str| registry::passes().any(|pass| pass.name == name && pass.traits.contains(PassTraits::CREASE_ONLY));
    stages.retain(|stage| !is_own(name_and_options(stage).0));
    if has_anchor || stages.iter().any(|stage| name_and_options(stage).0.contains('(')) {
        return vec![format!("--{PIPELINE}={}({})", MODULE.name, stages.join(","))];
    }
    let flag = |stage: &String| match name_and_options(stage) {
        (name, "") => format!("--{name}"),
        (name, options) => format!("--{name}={options}"),
    };
    stages.iter().map(flag).collect()
}

fn name_and_options(stage: &str) -> (&str, &str) {
    let (name, options) = stage.split_once('{').unwrap_or((stage, ""));
    (name.trim(), options.strip_suffix('}').unwrap_or(options).trim())
}
