//! Deciding whether several files are one timeline, or inputs that have nothing to do with each other.
//!
//! docs/many-files.md states the rule. To compare unrelated files would blame a step that never was, so each file stands
//! on its own unless something shows that they belong together.

use std::collections::BTreeSet;

use crease_core::api::files::{self, File};

use super::args::{Invocation, Verb};
use super::ask;
use super::listing::{Entry, Listing};

/// How many files of a timeline are named in the output.
const MOST_NAMED: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    OneFile,
    Together(Bond),
    Each(Ground),
}

/// What ties files together.
#[derive(Clone, Copy, PartialEq)]
pub enum Bond {
    Flag,
    InputAndLog,
    Dumps,
    Versions,
}

/// Why each file stands on its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    /// There is no other reading, or the user has chosen this one.
    Plain,
    Passes,
    RunLines,
    Unrelated,
    /// They may as well be versions, so to verify each is no all-clear.
    Doubt,
}

impl Bond {
    /// `source` is the joined text.
    pub fn sentence(self, source: &str) -> String {
        let starts = files::starts(source);
        let mut names: Vec<_> = starts.iter().map(|start| files::base_name(&start.path)).collect();
        if names.len() > MOST_NAMED {
            names.splice(MOST_NAMED - 1..names.len() - 1, ["…"]);
        }
        let what = match self {
            Bond::Flag => return format!("Read as one timeline: {}.\n", names.join(", ")),
            Bond::InputAndLog => "an input and its log",
            Bond::Dumps => "the dumps of one run",
            Bond::Versions => "versions of one program",
        };
        format!("Read as {what}: {}. --each takes each file on its own.\n", names.join(", "))
    }
}

impl Ground {
    pub fn sentence(self) -> Option<String> {
        let why = match self {
            Ground::Plain => return None,
            Ground::Passes => "passes were given",
            Ground::RunLines => "there are tests among them",
            Ground::Unrelated => "nothing shows that they belong together",
            Ground::Doubt => {
                return Some(
                    "Inconclusive: the files may be versions of one program, but were not compared. Name them in order \
                     with --together to compare them, or add --each if they are unrelated."
                        .into(),
                );
            }
        };
        Some(format!("Each file was taken on its own, as {why}. --together compares them as versions."))
    }
}

pub fn decide(invocation: &Invocation, listing: &mut Listing) -> Reading {
    let is_explain = matches!(invocation.verb, Verb::Explain);
    if is_explain && invocation.has("each") {
        return Reading::Each(Ground::Plain);
    }
    if listing.is_one_file() {
        return Reading::OneFile;
    }
    if matches!(invocation.verb, Verb::Check) {
        return Reading::Each(Ground::Plain);
    }
    if !is_explain || invocation.has("together") {
        return Reading::Together(Bond::Flag);
    }
    let profiles: Vec<_> = listing.entries().map(Profile::of).collect();
    let settings = &invocation.settings;
    let reading = if is_dump_tree(&profiles) {
        Reading::Together(Bond::Dumps)
    } else if profiles.len() == 1 {
        Reading::Each(Ground::Plain)
    } else if is_input_and_log(&profiles) && !listing.has_folder() {
        Reading::Together(Bond::InputAndLog)
    } else if !settings.pipeline.is_empty() || !settings.rules.is_empty() {
        Reading::Each(Ground::Passes)
    } else {
        of_plain_files(&profiles, listing)
    };
    // A shell's `*` puts 10 before 2.
    let is_glob = profiles.len() > 2 && !listing.has_folder() && invocation.files.is_sorted();
    let has_input = profiles.iter().any(|file| file.kind == Kind::Ir);
    if is_glob
        && (reading == Reading::Together(Bond::Versions) || reading == Reading::Together(Bond::Dumps) && !has_input)
    {
        listing.pool();
    }
    reading
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ir,
    /// One op under the header of a dump.
    Dump,
    Log,
    Unreadable,
}

/// What the decision needs to know of a file.
struct Profile {
    path: String,
    kind: Kind,
    has_run_line: bool,
    /// By a RUN line or as a reproducer.
    asks_for_passes: bool,
    /// It holds several parts, or two versions.
    is_split: bool,
    public_functions: BTreeSet<String>,
    first_symbol: Option<String>,
}

impl Profile {
    fn of(entry: &Entry) -> Profile {
        let text = entry.text();
        let is_read = text.is_ok();
        let file = File { path: entry.name.clone(), text: text.unwrap_or_default() };
        let has_run_line = file.text.lines().any(|line| line.trim_start().starts_with("// RUN:"));
        let kind = if !is_read {
            Kind::Unreadable
        } else if file.path.ends_with(".log") {
            Kind::Log
        } else if has_run_line || !file.is_log() {
            Kind::Ir
        } else if file.path.ends_with(".mlir") && file.text.matches("IR Dump ").count() == 1 {
            Kind::Dump
        } else {
            Kind::Log
        };
        let text = if kind == Kind::Log { "" } else { &file.text };
        let may_ask = has_run_line || text.contains("mlir_reproducer:");
        let functions: Vec<_> = text.lines().filter_map(public_function).collect();
        let public_functions: BTreeSet<_> = functions.iter().map(|name| name.to_string()).collect();
        Profile {
            kind,
            has_run_line,
            asks_for_passes: may_ask && ask::inspect(text).runs.iter().any(|run| run.has_passes()),
            is_split: public_functions.len() < functions.len() || text.lines().any(|line| line.trim() == "// -----"),
            public_functions,
            first_symbol: text.lines().find_map(symbol).map(String::from),
            path: entry.name.clone(),
        }
    }

    fn name(&self) -> &str {
        files::base_name(&self.path)
    }
}

/// The name of the one that a line defines or declares. This must work on text that does not parse.
fn public_function(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let op = line.split([' ', '(']).next()?.trim_matches('"');
    if !op.ends_with("func") || line.contains("private") {
        return None;
    }
    symbol(line)
}

/// The first on a line, outside its comment.
fn symbol(line: &str) -> Option<&str> {
    let line = line.split("//").next()?;
    let (_, rest) = line.split_once("sym_name = ").or_else(|| line.split_once('@'))?;
    rest.trim_start_matches('"').split(['(', '"', ' ']).next()
}

fn is_input_and_log(files: &[Profile]) -> bool {
    let [first, second] = files else { return false };
    matches!((first.kind, second.kind), (Kind::Ir, Kind::Log) | (Kind::Log, Kind::Ir))
}

/// What `--mlir-print-ir-tree-dir` wrote for one input, perhaps with that input.
fn is_dump_tree(files: &[Profile]) -> bool {
    let is_numbered =
        |file: &&Profile| file.kind == Kind::Dump && file.name().starts_with(|c: char| c.is_ascii_digit());
    let (dumps, others): (Vec<_>, Vec<_>) = files.iter().partition(is_numbered);
    // The folder of the top-level module is the root of a tree.
    let roots: BTreeSet<_> =
        dumps.iter().map(|file| file.path.split_once("builtin_module_").map(|(root, _)| root)).collect();
    let has_at_most_input = match others[..] {
        [] => true,
        [input] => input.kind == Kind::Ir && dumps.iter().any(|dump| are_related(input, dump)),
        _ => false,
    };
    roots.len() == 1 && has_at_most_input
}

/// Passes add functions and erase them, but seldom both.
fn are_related(first: &Profile, second: &Profile) -> bool {
    let first = &first.public_functions;
    let second = &second.public_functions;
    !first.is_disjoint(second) && (first.is_subset(second) || second.is_subset(first))
}

fn of_plain_files(files: &[Profile], listing: &Listing) -> Reading {
    if files.iter().all(|file| file.asks_for_passes) {
        return Reading::Each(Ground::RunLines);
    }
    let has_tests = files.iter().any(|file| file.has_run_line || file.asks_for_passes);
    let apart = Reading::Each(if has_tests { Ground::RunLines } else { Ground::Unrelated });
    if files.iter().any(|file| matches!(file.kind, Kind::Log | Kind::Unreadable)) {
        return apart;
    }
    let names: Vec<_> = files.iter().map(Profile::name).collect();
    let is_named_so = files::are_named_as_versions(&names);
    // A late phase may have no public function left.
    let with_functions: Vec<_> = files.iter().filter(|file| !file.public_functions.is_empty()).collect();
    let is_related = with_functions.iter().all(|file| are_related(with_functions[0], file));
    let is_pair = files.len() == 2
        && !listing.has_folder()
        && (with_functions.len() == 2
            || files[0].first_symbol.is_some() && files[0].first_symbol == files[1].first_symbol)
        && !files.iter().any(|file| file.asks_for_passes || file.is_split);
    if is_related && (is_named_so || is_pair) {
        return Reading::Together(Bond::Versions);
    }
    let is_in_all = |name| files.iter().all(|file| file.public_functions.contains(name));
    let has_order = !listing.has_folder() || files::are_numbered(&names);
    let shares_function = files[0].public_functions.iter().any(is_in_all) && files.iter().all(|file| !file.is_split);
    if !has_tests && (is_named_so || has_order && shares_function) {
        return Reading::Each(Ground::Doubt);
    }
    apart
}
