//! Pass pipelines.

mod flags;
mod listing;
mod parse;
mod run;

use std::fmt;

pub use flags::tool_flags;
pub use parse::{no_such_passes, split_anchor, split_flag, split_outside_brackets};
pub use run::{Merging, Moment};

use crate::define::{Pass, PassOptions};

/// The anchor that stands for every op that is isolated from above.
pub const ANY: &str = "any";

enum Stage {
    Pass(&'static Pass, PassOptions),
    /// Runs on each op that stands directly in the present one and fits the anchor: an op's name, or [`ANY`].
    Nested(String, Pipeline),
}

#[derive(Default)]
pub struct Pipeline {
    stages: Vec<Stage>,
    pub spelling: Spelling,
}

/// How a pipeline was written. Crease takes some spellings that mlir-opt refuses.
#[derive(Default)]
pub struct Spelling {
    /// Whether there was more than a flag for each pass.
    pub has_pipeline_syntax: bool,
    /// What stood around all the stages: an op's name, or [`ANY`].
    pub anchor: Option<String>,
    /// The first pass that stood in the pipeline of another op than its own.
    pub implicitly_nested: Option<&'static Pass>,
}

impl Pipeline {
    pub fn is_empty(&self) -> bool {
        self.stages.is_empty()
    }

    pub fn has(&self, wanted: &Pass) -> bool {
        self.stages.iter().any(|stage| match stage {
            Stage::Pass(pass, _) => pass.name == wanted.name,
            Stage::Nested(_, nested) => nested.has(wanted),
        })
    }

    pub fn start_with(&mut self, pass: &'static Pass) {
        self.stages.insert(0, Stage::Pass(pass, PassOptions::default()));
    }

    /// Leaves out some passes, and gives their names.
    pub fn without(&self, is_unwanted: &dyn Fn(&Pass) -> bool) -> (Pipeline, Vec<&'static str>) {
        let mut left_out = Vec::new();
        let kept = self.edited(&mut |pass, _| {
            if is_unwanted(pass) {
                left_out.push(pass.name);
            }
            !is_unwanted(pass)
        });
        (kept, left_out)
    }

    /// `edit` sees each pass in turn. It may change the options, and says whether the pass stays.
    pub fn edited(&self, edit: &mut dyn FnMut(&'static Pass, &mut PassOptions) -> bool) -> Pipeline {
        let mut kept = Pipeline::default();
        for stage in &self.stages {
            match stage {
                Stage::Pass(pass, options) => {
                    let mut options = options.clone();
                    if edit(pass, &mut options) {
                        kept.stages.push(Stage::Pass(pass, options));
                    }
                }
                Stage::Nested(anchor, nested) => kept.nest(anchor, nested.edited(edit)),
            }
        }
        kept
    }

    /// Appends a nested pipeline, unless it is empty.
    fn nest(&mut self, anchor: &str, nested: Pipeline) {
        if !nested.is_empty() {
            self.stages.push(Stage::Nested(anchor.into(), nested));
        }
    }
}

/// In pipeline syntax, without the outermost op.
impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stage = |stage: &Stage| match stage {
            Stage::Nested(anchor, nested) => format!("{anchor}({nested})"),
            Stage::Pass(pass, options) if options.0.is_empty() => pass.name.to_string(),
            Stage::Pass(pass, options) => {
                let options: Vec<_> = options.0.iter().map(|(key, value)| option_text(key, value)).collect();
                format!("{}{{{}}}", pass.name, options.join(" "))
            }
        };
        f.write_str(&self.stages.iter().map(stage).collect::<Vec<_>>().join(","))
    }
}

fn option_text(key: &str, value: &str) -> String {
    if value.is_empty() {
        key.into()
    } else if value.contains(' ') {
        // Outside braces, a space would start the next option.
        format!("{key}={{{value}}}")
    } else {
        format!("{key}={value}")
    }
}
