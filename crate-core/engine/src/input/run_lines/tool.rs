//! What one command of a RUN line does: its tool, its passes, and the files that it reads and writes.

use super::script::Command;
use crate::data::files::base_name;
use crate::data::referral::INPUT;
use crate::registry;

pub const MLIR_OPT: &str = "mlir-opt";
pub const PIPELINE: &str = "pass-pipeline";

/// The flags that all tools like mlir-opt have beside their passes, apart from those that start with `mlir-`.
#[rustfmt::skip]
const SWITCHES: [&str; 16] = [
    "allow-unregistered-dialect", "color", "debug", "dump-pass-pipeline", "elide-resource-data-from-bytecode",
    "emit-bytecode", "list-passes", "no-implicit-module", "run-reproducer", "show-dialects", "split-input-file",
    "stats", "time-passes", "verify-diagnostics", "verify-each", "verify-roundtrip",
];

/// Those whose value may be the next word.
#[rustfmt::skip]
const WITH_VALUE: [&str; 16] = [
    "o", "p", PIPELINE, "debug-only", "emit-bytecode-version", "irdl-file", "load-dialect-plugin", "load-pass-plugin",
    "log-actions-to", "log-mlir-actions-filter", "output-split-marker", "profile-actions-to", "mlir-print-ir-after",
    "mlir-print-ir-before", "mlir-elide-elementsattrs-if-larger", "mlir-elide-resource-strings-if-larger",
];

/// How the names of flags start that only serve the test's own checks.
const FOR_CHECKS: [&str; 6] =
    ["verify-diagnostics", "emit-bytecode", "debug-only", "mlir-print-", "mlir-elide-", "mlir-pretty-"];

/// A flag that is not known to be something else may be a pass, so it is never passed over in silence.
pub fn may_be_pass(name: &str) -> bool {
    let is_general = ["mlir-", "remark-", "remarks-"].iter().any(|start| name.starts_with(start));
    !is_general && !SWITCHES.contains(&name) && !WITH_VALUE.contains(&name)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It runs the passes that its flags name, and prints IR.
    Opt,
    /// It has a pipeline of its own, as `iree-compile` does.
    Compiler,
    /// FileCheck, `sed`, a translator or a runner.
    Other,
}

#[derive(Clone)]
pub struct Flag {
    pub name: String,
    pub value: Option<String>,
}

impl Flag {
    fn is_pass(&self) -> bool {
        self.name == PIPELINE || may_be_pass(&self.name)
    }

    fn word(&self) -> String {
        match &self.value {
            Some(value) => format!("--{}={value}", self.name),
            None => format!("--{}", self.name),
        }
    }
}

#[derive(Clone)]
pub struct Tool {
    pub name: String,
    pub kind: Kind,
    /// It stands after `not`.
    pub is_to_fail: bool,
    /// The file that it reads, such as `%s` or `%t`. Without one it reads standard input.
    pub input: Option<String>,
    pub output: Option<String>,
    pub flags: Vec<Flag>,
    /// As they were written, less the input.
    arguments: Vec<String>,
}

impl Tool {
    pub fn of(command: Command) -> Option<Tool> {
        let (wrappers, words) = command.words.split_at(wrapper_length(&command.words));
        let (name, arguments) = match words {
            [] => return None,
            [first, ..] if first.starts_with('-') => (MLIR_OPT, words),
            [first, verb, rest @ ..] if base_name(first) == "crease" && verb == "opt" => (MLIR_OPT, rest),
            [first, rest @ ..] => (&**first, rest),
        };
        let mut tool = Tool {
            name: name.into(),
            kind: Kind::Other,
            is_to_fail: wrappers.iter().any(|word| word == "not"),
            input: command.stdin,
            output: command.stdout,
            flags: Vec::new(),
            arguments: Vec::new(),
        };
        tool.read(arguments);
        tool.kind = tool.guess_kind();
        // Flags without a tool are Crease's shorthand, for which each part is an input.
        if arguments.len() == words.len() && tool.flag("split-input-file").is_none() {
            tool.flags.push(Flag { name: "split-input-file".into(), value: None });
        }
        Some(tool)
    }

    fn read(&mut self, arguments: &[String]) {
        let mut words = arguments.iter().filter(|word| !["-", "%}"].contains(&word.as_str()));
        while let Some(word) = words.next() {
            let Some(flag) = word.strip_prefix('-') else {
                if word == INPUT || self.input.is_none() && is_lit_path(word) {
                    self.arguments.extend(self.input.replace(word.clone()));
                } else {
                    self.arguments.push(word.clone());
                }
                continue;
            };
            let flag = flag.trim_start_matches('-');
            let (name, mut value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let next_word = if value.is_none() && WITH_VALUE.contains(&name) { words.next() } else { None };
            value = value.or(next_word.map(String::as_str));
            if name == "o" {
                self.output = self.output.take().or(value.map(String::from));
                continue;
            }
            self.arguments.extend([word].into_iter().chain(next_word).cloned());
            let name = if name == "p" { PIPELINE } else { name };
            self.flags.push(Flag { name: name.into(), value: value.map(String::from) });
        }
    }

    fn guess_kind(&self) -> Kind {
        let words: Vec<_> = base_name(&self.name).split(|c: char| !c.is_ascii_alphabetic()).collect();
        let is_known_pass = |flag: &Flag| {
            flag.value.as_ref().is_some_and(|value| flag.name == PIPELINE && value.contains('('))
                || registry::passes().any(|pass| pass.name == flag.name)
        };
        if words.iter().any(|word| word.ends_with("opt")) {
            Kind::Opt
        } else if words.iter().any(|word| word.starts_with("compile")) {
            Kind::Compiler
        } else if self.name != "crease" && self.flags.iter().any(is_known_pass) {
            Kind::Opt
        } else {
            Kind::Other
        }
    }

    pub fn flag(&self, name: &str) -> Option<&Flag> {
        self.flags.iter().find(|flag| flag.name == name)
    }

    /// mlir-opt takes no pass as a flag beside `--pass-pipeline`, so there the unknown flags are the tool's options.
    pub fn passes(&self) -> impl Iterator<Item = &Flag> {
        let has_pipeline = self.flag(PIPELINE).is_some();
        let is_option = move |flag: &Flag| {
            has_pipeline && flag.name != PIPELINE && registry::passes().all(|pass| pass.name != flag.name)
        };
        self.flags.iter().filter(move |flag| self.kind == Kind::Opt && flag.is_pass() && !is_option(flag))
    }

    /// Its passes as [`crate::data::Settings::pipeline`] takes them, with a space after each.
    pub fn pipeline(&self) -> String {
        let flag = |flag: &Flag| format!("--{}={{{}}} ", flag.name, flag.value.as_deref().unwrap_or_default());
        self.passes().map(flag).collect()
    }

    /// One that the test suite's configuration defines, and that may hold passes.
    pub fn unknown_substitution(&self) -> Option<&String> {
        self.arguments.iter().find(|word| word.starts_with('%') && !is_lit_path(word))
    }

    /// Its words, for running it outside the test. It names no input.
    pub fn words(&self) -> Vec<String> {
        let mut words = vec![self.name.clone()];
        let has_bare_words = self
            .arguments
            .iter()
            .zip(self.arguments.iter().skip(1))
            .any(|(flag, word)| !word.starts_with('-') && !WITH_VALUE.contains(&flag.trim_start_matches('-')));
        if self.kind == Kind::Other || has_bare_words {
            // Such a word may be the value of the flag before it, so all stay as they were.
            words.extend_from_slice(&self.arguments);
        } else {
            let is_needed = |flag: &&Flag| !FOR_CHECKS.iter().any(|start| flag.name.starts_with(start));
            words.extend(self.flags.iter().filter(is_needed).map(Flag::word));
        }
        words
    }
}

/// Such as `%t.mlir` or `%S/Inputs/a.mlir`.
fn is_lit_path(word: &str) -> bool {
    ["%s.", "%S/", "%p/", "%t", "%T"].iter().any(|start| word.starts_with(start))
}

/// How many words stand before the tool, as in `not --crash`, `env A=1` and `%if feature %{`.
fn wrapper_length(words: &[String]) -> usize {
    let mut length = 0;
    while let Some(word) = words.get(length) {
        length += match word.as_str() {
            "%if" => words[length..].iter().position(|word| word == "%{").map_or(1, |brace| brace + 1),
            "not" | "env" => 1,
            "--crash" if length > 0 => 1,
            _ if word.contains('=') && !word.starts_with('-') => 1,
            _ => break,
        };
    }
    length
}
