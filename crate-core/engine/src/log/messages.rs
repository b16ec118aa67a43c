//! Recognising the lines in which a compiler reports an error or dies, and telling them from other programs' lines.

use super::annotation;

/// Introduces the op that a diagnostic is about.
pub const NOTE: &str = "see current operation: ";

/// What LLVM, the C and C++ runtimes, Python and the shell print when a process dies.
const CRASH_MARKS: [&str; 15] = [
    "Stack dump",
    "PLEASE submit a bug report",
    "Assertion `",
    "Assertion failed",
    "UNREACHABLE executed",
    "LLVM ERROR:",
    "terminate called",
    "ERROR: AddressSanitizer",
    "Fatal Python error",
    "Exception Code: 0x",
    "Segmentation fault",
    "segmentation fault",
    "Floating point exception",
    "Abort trap",
    "(core dumped)",
];
/// Tools that run after an MLIR pipeline, and print the same stack dumps.
const LATER_TOOLS: [&str; 8] = ["clang", "llc", "lli", "opt", "ld.lld", "FileCheck", "mlir-runner", "mlir-cpu-runner"];
const C_FAMILY: [&str; 7] = [".c:", ".cc:", ".cpp:", ".cu:", ".h:", ".hpp:", ".ll:"];

#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    Error,
    /// A warning or a remark.
    Harmless,
    Note,
}

/// Who printed an error.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Compiler,
    OtherProgram,
    Unknown,
}

/// The first line of a diagnostic, cut at its label, such as `error:`.
struct Labelled<'a> {
    location: &'a str,
    message: &'a str,
}

fn split_at_label<'a>(line: &'a str, label: &str) -> Option<Labelled<'a>> {
    let (before, after) = line.split_once(label)?;
    let location = before.trim().trim_start_matches('\u{feff}').trim_end_matches(" fatal");
    let is_location = location.is_empty() || location.ends_with(':');
    if !is_location || ends_in_string(location) || location.starts_with("//") {
        return None;
    }
    Some(Labelled { location, message: after.trim() })
}

/// Whether the start of a line has opened a string and not closed it.
pub fn ends_in_string(start: &str) -> bool {
    start.matches('"').count() % 2 == 1
}

pub fn severity(line: &str) -> Option<Severity> {
    let labels = [
        ("error:", Severity::Error),
        ("warning:", Severity::Harmless),
        ("remark:", Severity::Harmless),
        ("note:", Severity::Note),
    ];
    // A message may quote another diagnostic, so the first label on the line decides.
    let found = labels.into_iter().filter_map(|(label, severity)| Some((split_at_label(line, label)?, severity)));
    let (_, severity) = found.min_by_key(|(labelled, _)| labelled.location.len())?;
    Some(severity)
}

pub fn is_crash(line: &str) -> bool {
    // An op's string may say anything, and so may a comment.
    if line.trim_start().starts_with("//") {
        return false;
    }
    let is_unquoted = |mark: &&str| line.split_once(mark).is_some_and(|(before, _)| !ends_in_string(before));
    CRASH_MARKS.iter().any(is_unquoted) || ["Aborted", "Killed", "Bus error"].contains(&line.trim())
}

/// A rough test that is quick on a large text. [`is_crash`] decides for each line.
pub fn may_hold_crash(text: &str) -> bool {
    let is_printed = |mark| super::lines_with(text, mark).any(|line| !line.text.trim_start().starts_with("//"));
    CRASH_MARKS.into_iter().any(is_printed) || super::lines_with(text, annotation::PREFIX).next().is_some()
}

/// Whether a line of a crash tells more than that there was one.
pub fn explains_crash(line: &str) -> bool {
    is_crash(line) && !line.contains("Stack dump") && !line.contains("PLEASE submit")
}

/// Whether a line of a stack dump names a program that printed no dumps.
pub fn names_later_tool(line: &str) -> bool {
    let Some((_, command)) = line.split_once("Program arguments: ") else { return false };
    let program = command.split_whitespace().next().and_then(|path| path.rsplit(['/', '\\']).next());
    let name = program.unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit() || "-+".contains(c));
    LATER_TOOLS.contains(&name) && !command.contains("print-ir")
}

/// The pass that the pass manager names when it writes a crash reproducer.
pub fn failed_pass(line: &str) -> Option<&str> {
    let (_, passes) = line.split_once("Pipeline failed while executing ")?;
    passes.split('`').nth(1)
}

/// Whether it is the line with which a diagnostic points into the source line above.
pub fn is_caret_line(line: &str) -> bool {
    line.contains('^') && line.trim().chars().all(|c| "^~ ".contains(c))
}

/// Who printed the error that starts on this line.
pub fn origin(line: &str) -> Origin {
    let Some(Labelled { location, message }) = split_at_label(line, "error:") else { return Origin::Unknown };
    let is_about_op = message.contains("' op ");
    let is_about_pass = message.contains("failed to legalize") || message.contains("MLIR pass");
    let is_filecheck = message.split_once(':').is_some_and(|(prefix, _)| prefix.starts_with("CHECK"))
        || message.contains("expected string not found");
    let is_mlir_location = [".mlir", "<stdin>", "<unknown>", "loc("].iter().any(|mark| location.contains(mark))
        || location.starts_with("-:")
        || message.starts_with("loc(");
    let names_a_program = !location.is_empty() && !location.contains(|c: char| c.is_ascii_digit() || c == ' ');
    let is_compilers_name = location.contains("-opt") || location.contains("compile");
    let is_about_c_file = C_FAMILY.iter().any(|extension| location.contains(extension));
    if is_about_op || is_about_pass || is_mlir_location && !is_filecheck {
        Origin::Compiler
    } else if is_filecheck || is_about_c_file || names_a_program && !is_compilers_name {
        Origin::OtherProgram
    } else {
        Origin::Unknown
    }
}
