//! The flags of the verbs that run the user's compiler, whose command stands after `--`.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, Command, value_parser};

use super::{Invocation, Verb, flag, with_call};

pub fn with_command(verb: Command) -> Command {
    verb.args([
        Arg::new("COMMAND")
            .help("Your compiler with its flags and its input, as you would run it")
            .num_args(1..)
            .last(true)
            .value_parser(value_parser!(OsString)),
        Arg::new("timeout")
            .long("timeout")
            .value_name("SECONDS")
            .help("Take a run of the compiler that lasts longer than this for a hang")
            .requires("COMMAND")
            .value_parser(seconds),
    ])
}

pub fn bisect() -> Command {
    let verb = Command::new("bisect").about("Runs your compiler, and names the pass and the pattern that break the IR");
    with_command(with_call(verb.args_override_self(true))).mut_arg("COMMAND", |command| command.required(true)).args([
        flag("json", "Print a JSON report"),
        Arg::new("output").short('o').value_name("LOG").help("Save a log that the playground and 'explain' open"),
    ])
}

pub fn with_tip_on_dashes(mut error: clap::Error) -> clap::Error {
    if error.kind() == ErrorKind::UnknownArgument {
        let tip = "the compiler and its flags go after --, as in 'crease bisect -- mlir-opt --cse input.mlir'";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0, such as 10 or 0.5")
}

impl Invocation {
    /// The words after `--`, untouched. There are none unless the verb is to run the user's compiler.
    pub fn command(&self) -> Vec<OsString> {
        if self.files.is_empty() { self.after_dashes() } else { Vec::new() }
    }

    pub fn timeout(&self) -> Option<Duration> {
        self.matches.get_one("timeout").copied()
    }

    /// What Crease's own `-o` names, if the verb has one.
    pub fn own_output(&self) -> Option<&Path> {
        self.matches.try_get_one::<String>("output").ok().flatten().map(Path::new)
    }

    fn after_dashes(&self) -> Vec<OsString> {
        self.matches.try_get_many("COMMAND").ok().flatten().into_iter().flatten().cloned().collect()
    }

    /// Tells `reduce -- COMMAND` from `reduce --canonicalize -- FILE`. With a command, there are no files.
    pub(super) fn read_command(&mut self) -> Result<(), clap::Error> {
        let words = self.after_dashes();
        if words.is_empty() || !matches!(self.verb, Verb::Reduce) {
            return Ok(());
        }
        let refusal = |why| Err(clap::Error::raw(ErrorKind::ArgumentConflict, format!("{why}\n")));
        if self.matches.value_source("FILE") == Some(ValueSource::CommandLine) {
            return refusal("the input belongs in the command after --, not before it");
        }
        let has_passes = !self.settings.pipeline.is_empty() || self.rules_file.is_some();
        match &words[..] {
            [file] if has_passes || is_ir(Path::new(file)) => self.files = vec![file.to_string_lossy().into()],
            _ if has_passes => return refusal("the passes belong in the command after --, not before it"),
            _ => self.files.clear(),
        }
        Ok(())
    }
}

/// A command of one word is a script that reads standard input.
fn is_ir(word: &Path) -> bool {
    word == Path::new("-")
        || word
            .extension()
            .is_some_and(|extension| ["mlir", "mlirbc", "log", "md", "txt"].iter().any(|known| extension == *known))
}
