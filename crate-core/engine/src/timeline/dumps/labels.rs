//! What the list of steps says of a dump.

use std::ops::Range;

use super::{DumpLog, Effect};
use crate::log::annotation::{Company, Culprit, Part, Rewrite};
use crate::log::{Dump, Header, When};
use crate::timeline::step_source::Label;

/// How many passes a collapsed row names.
const MOST_NAMED: usize = 3;

impl DumpLog {
    /// The dump that names the pass whose work this one shows, or else itself.
    fn author_or_self(&self, index: usize) -> &Dump {
        &self.log.dumps[self.steps[index].author.unwrap_or(index)]
    }

    pub(super) fn label_of_dumps(&self, dumps: Range<usize>) -> Label {
        if dumps.len() == 1 {
            let index = dumps.start;
            let header = &self.author_or_self(index).header;
            let scope = header.scope.as_ref().unwrap_or(&self.log.dumps[index].extent.key);
            let op = header.rewritten_op().map_or_else(|| scope.to_string(), Into::into);
            return Label { rule: self.steps[index].title(&self.log, index), op };
        }
        let rule = format!("{} dumps with no change", dumps.len());
        let mut passes = Vec::new();
        for pass in dumps.map(|index| &*self.author_or_self(index).header.pass) {
            if passes.contains(&pass) {
                continue;
            }
            if passes.len() == MOST_NAMED {
                passes.push("…");
                break;
            }
            passes.push(pass);
        }
        Label { rule, op: passes.join(", ") }
    }

    pub(super) fn explanation(&self, index: usize) -> String {
        let header = &self.log.dumps[index].header;
        let step = &self.steps[index];
        if let Some(part) = &header.part {
            return explanation_of_part(part, header, step.effect);
        }
        let what = match header.when {
            When::Before if step.author.is_some() => &format!("The IR after the pass, as {} found it.", header.pass),
            When::Before => "The IR as the pass found it.",
            When::After if header.has_failed => "The IR as the pass left it when it failed.",
            When::After if header.is_whole_file => "The IR in this file.",
            When::After => "The IR after the pass.",
            When::Rewrite => "The IR after the rewrite.",
            When::Note => "The op that the compiler's error is about.",
            When::Never => "The compiler printed no dump of this pass.",
            When::Version => "The text holds two versions, which are compared.",
        };
        let effect = match (step.effect, header.when) {
            (_, When::Note | When::Never) => String::new(),
            (Effect::First, _) if header.is_written() => String::new(),
            (Effect::First, _) => " The log has no earlier state to compare it with.".into(),
            (Effect::Unchanged, _) => " Nothing that the log shows has changed.".into(),
            (Effect::Changed, _) if step.author.is_none() => " The log does not name what changed it.".into(),
            (Effect::Changed, _) => String::new(),
        };
        format!("{what}{effect}")
    }
}

fn explanation_of_part(part: &Part, Header { pass, when, .. }: &Header, effect: Effect) -> String {
    let Part::Rewrite(Rewrite { culprit, op, company }) = part else {
        return format!("What {pass} did before the rewrite of the next step.");
    };
    let culprit = match culprit {
        Culprit::Pattern(_) => format!("A pattern that {pass} applied to '{op}'."),
        Culprit::NoPattern { other_ops } => {
            let others: String = other_ops.iter().map(|op| format!(" or '{op}'")).collect();
            format!("No pattern of {pass} is at fault. It is a fold of '{op}'{others}, or the pass's own code.")
        }
    };
    let shown = match company {
        _ if *when == When::Before && effect != Effect::Changed => "The run ends in it.",
        Company::Alone => "The diff is of that one rewrite.",
        Company::Folds => "The diff also has any folds that followed, which the compiler cannot hold back.",
        Company::Pass => "The diff also has any other work of the pass.",
    };
    format!("{culprit} {shown}")
}
