//! A pipeline as `--dump-pass-pipeline` shows it.

use super::{ANY, Pipeline, Stage};
use crate::define::{OptionKind, PassOption, PassOptions};

impl Pipeline {
    /// `root` is the name of the top-level op.
    pub fn listing(&self, root: &str) -> String {
        let anchor = if self.spelling.anchor.as_deref() == Some(ANY) { ANY } else { root };
        format!("Pass Manager with {} passes:\n{}\n\n", self.stages.len(), self.listed(anchor, ""))
    }

    fn listed(&self, anchor: &str, indent: &str) -> String {
        let inner = format!("{indent}  ");
        let line = |stage: &Stage| match stage {
            Stage::Nested(anchor, nested) => nested.listed(anchor, &inner),
            Stage::Pass(pass, _) if pass.options.is_empty() => format!("{inner}{}", pass.name),
            Stage::Pass(pass, given) => {
                let options: Vec<_> = pass.options.iter().map(|option| with_value(option, given)).collect();
                format!("{inner}{}{{{}}}", pass.name, options.join(" "))
            }
        };
        let lines: Vec<_> = self.stages.iter().map(line).collect();
        format!("{indent}{anchor}(\n{}\n{indent})", lines.join(",\n"))
    }
}

/// An empty list is left out, though the space after it stays.
fn with_value(option: &PassOption, given: &PassOptions) -> String {
    let name = option.name;
    match option.kind {
        OptionKind::Flag(default) => format!("{name}={}", given.flag(name).unwrap_or(default)),
        OptionKind::Number(default) => format!("{name}={}", given.number(name).unwrap_or(default)),
        OptionKind::Word(default) => format!("{name}={}", given.text(name).unwrap_or(default)),
        OptionKind::List if given.list(name).is_empty() => String::new(),
        OptionKind::List => format!("{name}={{{}}}", given.list(name).join(",")),
    }
}
