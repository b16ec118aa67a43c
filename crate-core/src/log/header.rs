//! The line above a dump, in the forms of every MLIR release.

use super::Key;
use super::messages::NOTE;

pub const MARK: &str = "IR Dump ";
/// Stands in for the name of a pass.
pub const UNNAMED: &str = "a pass that the log does not name";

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
    /// Its flag if the header gives that, or else its C++ name.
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
}

/// Whether what follows this on a line stands in a comment or a string, as in a test's CHECK lines.
fn quotes(prefix: &str) -> bool {
    prefix.matches('"').count() % 2 == 1 || prefix.matches("//").count() > prefix.matches("://").count()
}

/// Where the header starts, if the line has one.
pub fn start(line: &str) -> Option<usize> {
    let (before, after) = line.split_once(MARK)?;
    let prefix = ["// -----//", "// ***"].iter().find_map(|opening| before.trim_end().strip_suffix(opening))?;
    // Other output may have stopped anywhere on the line, even in a string. Then the header still ends it.
    let is_glued = !prefix.ends_with(char::is_whitespace) && after.trim_end().ends_with("//----- //");
    let is_escaped = after.contains("//----- //\\");
    let is_header = (after.starts_with("After") || after.starts_with("Before")) && !is_escaped;
    (is_header && (is_glued || !quotes(prefix))).then_some(prefix.len())
}

/// Where the note starts with its location, if the line has one.
pub fn note_start(line: &str) -> Option<usize> {
    let before = line.split_once(NOTE)?.0.rsplit_once("note:")?.0;
    let prefix = before.trim_end().trim_end_matches(|c: char| !c.is_whitespace());
    (!quotes(prefix)).then_some(prefix.len())
}

/// `mlir::(anonymous namespace)::Fold<mlir::Op>` is `Fold<Op>`.
pub fn without_namespaces(name: &str) -> String {
    let name = name.replace("(anonymous namespace)::", "").replace("{anonymous}::", "");
    let (qualifiers, last) = name.rsplit_once("::").unwrap_or(("", &name));
    let kept =
        qualifiers.split("::").map(|part| part.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_'));
    kept.chain([last]).collect()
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
        }
    }

    /// Whether the IR may come from a person, and not straight from a compiler.
    pub fn is_written(&self) -> bool {
        self.when == When::Version || self.is_whole_file
    }

    /// Whether it stands for the end of one pass.
    pub fn is_of_pass(&self) -> bool {
        matches!(self.when, When::After | When::Never) && !self.is_whole_file
    }

    /// For a line that has a [`start`].
    pub fn parse(line: &str) -> Header {
        let text = line.split_once(MARK).unwrap_or_default().1;
        let text = [" //-----", " ***"].iter().find_map(|end| text.rsplit_once(end)).map_or(text, |parts| parts.0);
        let (word, text) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        let (text, scope) =
            match text.rsplit_once(" ('").and_then(|(text, op)| Some((text, op.split_once("' operation")?))) {
                Some((text, (name, symbol))) => (text, Some(Key::new(name, symbol.trim_matches([':', ' ', '@', ')'])))),
                None => (text, None),
            };
        let since_23 = text.split_once(": ").filter(|parts| !parts.0.contains(" ("));
        let (title, flag) = since_23.or_else(|| text.strip_suffix(')')?.rsplit_once(" (")).unwrap_or((text, ""));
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
        }
    }
}
