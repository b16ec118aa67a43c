//! The flags for several files, and for the steps of `explain`.

use clap::{Arg, Command, value_parser};

use super::{Invocation, flag};

pub fn with_many_files(check: Command) -> Command {
    check.mut_arg("FILE", |file| file.num_args(1..).help("Files and folders of .mlir files; - is standard input"))
}

pub fn with_readings(explain: Command) -> Command {
    let help = "Inputs or a folder of them; or a dump log, with its input, a dump folder, or versions in their order; \
                - is standard input";
    explain.mut_arg("FILE", |file| file.num_args(1..).help(help)).args([
        flag("each", "Take each file on its own, and end with a summary").conflicts_with("together"),
        flag("together", "Take the files as one timeline: versions, dumps, or an input and its log"),
    ])
}

pub fn with_steps(explain: Command) -> Command {
    explain.args([
        flag("steps", "List the steps"),
        Arg::new("step")
            .long("step")
            .value_name("STEP")
            .help("Show this step with its whole diff")
            .value_parser(value_parser!(u32)),
    ])
}

pub fn max_errors() -> Arg {
    Arg::new("max-errors")
        .long("max-errors")
        .value_name("COUNT")
        .help("Show at most this many errors and warnings, or all for 0 [default: 20]")
        .value_parser(value_parser!(u32))
}

impl Invocation {
    /// `None` if the user has set no limit of their own.
    pub fn max_errors(&self) -> Option<usize> {
        let count = *self.matches.try_get_one::<u32>("max-errors").ok()??;
        Some(if count == 0 { usize::MAX } else { count as usize })
    }

    /// The words that would do the same with only one of the files.
    pub fn words_for(&self, file: &str) -> Vec<String> {
        let mut words = self.words.clone();
        for named in &self.files {
            if let Some(index) = words.iter().rposition(|word| word == named) {
                words.remove(index);
            }
        }
        words.push(file.into());
        words
    }
}
