//! Passes that Crease cannot run, and the commands that take them to the user's own compiler.

use serde::{Deserialize, Serialize};

use super::shell::quoted;

/// Stands for the input among the words of a command, as in a RUN line.
pub const INPUT: &str = "%s";

/// What the playground calls its text in a command.
pub const PASTED_FILE: &str = "input.mlir";

/// With these, a compiler prints a log that holds every state.
const LOG_FLAGS: &str =
    "--mlir-print-ir-before-all --mlir-print-ir-after-all --mlir-print-ir-module-scope --mlir-disable-threading";

super::plain_data! {
    pub struct Referral {
        /// A clause, such as `Crease has no pass 'inline'`.
        pub why: String,
        /// The words of each command of a pipe, which ends with the compiler. Empty if they cannot run outside lit.
        pub commands: Vec<Vec<String>>,
    }
}

impl Referral {
    /// For a compiler and its flags, which the input is to follow.
    pub fn of_command(why: String, words: &[String]) -> Referral {
        let escaped = words.iter().map(|word| word.replace('%', "%%"));
        Referral { why, commands: vec![escaped.chain([INPUT.into()]).collect()] }
    }

    /// Such as `crease bisect -- mlir-opt --inline input.mlir`.
    pub fn command(&self, verb: &str, file: &str) -> Option<String> {
        self.spelled(&format!("crease {verb} -- "), file)
    }

    /// The one that writes a dump log.
    pub fn log_command(&self, file: &str) -> Option<String> {
        Some(format!("{} {LOG_FLAGS} 2> passes.log", self.spelled("", file)?))
    }

    fn spelled(&self, before_compiler: &str, file: &str) -> Option<String> {
        let line = |words: &[String]| {
            let words: Vec<_> = words.iter().map(|word| quoted(&substituted(word, file))).collect();
            words.join(" ")
        };
        let (compiler, earlier) = self.commands.split_last()?;
        let pipe: String = earlier.iter().map(|words| line(words) + " | ").collect();
        Some(format!("{pipe}{before_compiler}{}", line(compiler)))
    }
}

/// Makes lit's substitutions for the test file and its folder.
fn substituted(word: &str, file: &str) -> String {
    let folder = file.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let mut text = String::new();
    let mut rest = word;
    while let Some((before, after)) = rest.split_once('%') {
        let (value, length) = match after.bytes().next() {
            Some(b's') => (file, 1),
            Some(b'S' | b'p') => (folder, 1),
            Some(b'%') => ("%", 1),
            _ => ("%", 0),
        };
        text += before;
        text += value;
        rest = &after[length..];
    }
    text + rest
}
