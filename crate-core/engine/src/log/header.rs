//! The line above a dump, in the forms of every MLIR release.

use super::Key;
use super::annotation::Part;
use super::messages::{NOTE, ends_in_string};

pub const MARK: &str = "IR Dump ";
/// Stands in for the name of a pass.
pub const UNNAMED: &str = "a pass that the log does not name";

/// Likewise, where the log shows that none was running.
pub const NO_PASS: &str = "the compiler, in no pass that the log shows";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    Before,
    After,
    /// After one fold or pattern, in the greedy driver's debug log.
    Rewrite,
    /// The op of a diagnostic, in a log without dumps.
    Note,
    /// One of two pasted versions.
    Version,
    /// The compiler failed or died after its last dump, so this one is empty.
    Never,
}

#[derive(Clone)]
pub struct Header {
    pub when: When,
    /// The pass's flag if the header gives that, or else its C++ name.
    pub pass: String,
    pub options: String,
    pub has_failed: bool,
    /// Its form is that of a release after 22.
    pub is_newer: bool,
    /// A dialect conversion printed it, between two of its patterns.
    pub is_mid_conversion: bool,
    /// It stands for a file that had no header of its own.
    pub is_whole_file: bool,
    /// The op that the pass ran on, where the dump shows the whole module.
    pub scope: Option<Key>,
    /// Where `crease bisect` has cut the pass into several dumps.
    pub part: Option<Part>,
}

/// Whether what follows this on a line stands in a comment or a string, as in a test's CHECK lines.
fn is_quoted_after(prefix: &str) -> bool {
    ends_in_string(prefix) || prefix.matches("//").count() > prefix.matches("://").count()
}

/// Where the header starts, if the line has one.
pub fn start(line: &str) -> Option<usize> {
    let (before, after) = line.split_once(MARK)?;
    let prefix = ["// -----//", "// ***"].iter().find_map(|opening| before.trim_end().strip_suffix(opening))?;
    // Other output may have stopped anywhere on the line, even in a string. Then the header still ends it.
    let is_glued = !prefix.ends_with(char::is_whitespace) && after.trim_end().ends_with("//----- //");
    // A backslash after the header shows that the log stands in a string, with its line ends escaped.
    let is_escaped = after.contains("//----- //\\");
    let is_header = (after.starts_with("After") || after.starts_with("Before")) && !is_escaped;
    if is_header && (is_glued || !is_quoted_after(prefix)) { Some(prefix.len()) } else { None }
}

/// Where the note starts with its location, if the line has one.
pub fn note_start(line: &str) -> Option<usize> {
    let (before, _) = line.split_once(NOTE)?;
    let (before, _) = before.rsplit_once("note:")?;
    let prefix = before.trim_end().trim_end_matches(|c: char| !c.is_whitespace());
    if is_quoted_after(prefix) { None } else { Some(prefix.len()) }
}

/// `mlir::(anonymous namespace)::Fold<mlir::Op>` is `Fold<Op>`.
pub fn without_namespaces(name: &str) -> String {
    let name = name.replace("(anonymous namespace)::", "").replace("{anonymous}::", "");
    let (qualifiers, last) = name.rsplit_once("::").unwrap_or(("", &name));
    let kept =
        qualifiers.split("::").map(|part| part.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_'));
    kept.chain([last]).collect()
}

/// Takes off the `('func.func' operation: @f)` that `--mlir-print-ir-module-scope` adds to a header.
fn split_scope(text: &str) -> (&str, Option<Key>) {
    if let Some((before, op)) = text.rsplit_once(" ('")
        && let Some((name, symbol)) = op.split_once("' operation")
    {
        return (before, Some(Key::new(name, symbol.trim_matches([':', ' ', '@', ')']))));
    }
    (text, None)
}

impl Header {
    pub fn new(when: When, pass: &str) -> Header {
        Header {
            when,
            pass: pass.into(),
            options: String::new(),
            has_failed: matches!(when, When::Note | When::Never),
            is_newer: false,
            is_mid_conversion: false,
            is_whole_file: false,
            scope: None,
            part: None,
        }
    }

    /// The name of the pass, or of the part of it that the dump is about.
    pub fn rule(&self) -> String {
        match &self.part {
            None => self.pass.clone(),
            Some(Part::Earlier) => format!("earlier rewrites of {}", self.pass),
            Some(Part::Rewrite(rewrite)) => rewrite.rule(),
        }
    }

    /// The op that the dump's one rewrite was applied to.
    pub fn rewritten_op(&self) -> Option<&str> {
        if let Some(Part::Rewrite(rewrite)) = &self.part { Some(&rewrite.op) } else { None }
    }

    /// Whether the IR may come from a person, and not straight from a compiler.
    pub fn is_written(&self) -> bool {
        self.when == When::Version || self.is_whole_file
    }

    /// Whether it stands for the end of one pass.
    pub fn is_of_pass(&self) -> bool {
        matches!(self.when, When::After | When::Never) && !self.is_whole_file && self.part.is_none()
    }

    /// Reads a line that has a [`start`]. MLIR 22 prints `// -----// IR Dump After CSE (cse) //----- //`, and later
    /// releases print `CSE: cse` in place of `CSE (cse)`.
    pub fn parse(line: &str) -> Header {
        let (_, text) = line.split_once(MARK).unwrap_or_default();
        let (text, _) = [" //-----", " ***"].iter().find_map(|end| text.rsplit_once(end)).unwrap_or((text, ""));
        let (word, text) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        let (text, scope) = split_scope(text);
        let since_23 = text.split_once(": ").filter(|(title, _)| !title.contains(" ("));
        let until_22 = || text.strip_suffix(')')?.rsplit_once(" (");
        let (title, flag) = since_23.or_else(until_22).unwrap_or((text, ""));
        let (flag, options) = flag.split_once('{').unwrap_or((flag, ""));
        let when = match (word, title) {
            ("Before", _) => When::Before,
            (_, "Pattern Application" | "Successful Folding") => When::Rewrite,
            _ => When::After,
        };
        let name = title.trim().trim_end_matches(" Failed");
        Header {
            when,
            pass: if flag.trim().is_empty() { without_namespaces(name) } else { flag.trim().into() },
            options: options.trim().strip_suffix('}').unwrap_or_default().into(),
            is_newer: since_23.is_some(),
            is_mid_conversion: false,
            is_whole_file: false,
            has_failed: name != title.trim(),
            scope,
            part: None,
        }
    }
}
