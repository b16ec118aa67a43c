//! Knowing the lines in which a compiler reports an error or dies, and telling them from other programs'.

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

/// What comes before and after a diagnostic's label.
fn around<'a>(line: &'a str, label: &str) -> Option<(&'a str, &'a str)> {
    let (before, after) = line.split_once(label)?;
    let before = before.trim().trim_start_matches('\u{feff}').trim_end_matches(" fatal");
    let is_quoted = before.matches('"').count() % 2 == 1 || before.starts_with("//");
    ((before.is_empty() || before.ends_with(':')) && !is_quoted).then_some((before, after.trim()))
}

pub fn severity(line: &str) -> Option<Severity> {
    let labels = [
        ("error:", Severity::Error),
        ("warning:", Severity::Harmless),
        ("remark:", Severity::Harmless),
        ("note:", Severity::Note),
    ];
    let found = labels.into_iter().filter_map(|(label, severity)| Some((around(line, label)?.0.len(), severity)));
    found.min_by_key(|found| found.0).map(|found| found.1)
}

pub fn is_crash(line: &str) -> bool {
    // An op's string may say anything, and so may a comment.
    if line.trim_start().starts_with("//") {
        return false;
    }
    let is_unquoted = |mark: &&str| line.split_once(mark).is_some_and(|parts| parts.0.matches('"').count() % 2 == 0);
    CRASH_MARKS.iter().any(is_unquoted) || ["Aborted", "Killed", "Bus error"].contains(&line.trim())
}

/// Quick on a large text.
pub fn may_hold_crash(text: &str) -> bool {
    CRASH_MARKS.iter().any(|mark| super::lines_with(text, mark).any(|line| !line.1.trim_start().starts_with("//")))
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
    line.split_once("Pipeline failed while executing ")?.1.split('`').nth(1)
}

pub fn is_caret_line(line: &str) -> bool {
    line.contains('^') && line.trim().chars().all(|c| "^~ ".contains(c))
}

/// For the line of an error.
pub fn origin(line: &str) -> Origin {
    let Some((location, message)) = around(line, "error:") else { return Origin::Unknown };
    let is_about_op = message.contains("' op ");
    let is_about_pass = message.contains("failed to legalize") || message.contains("MLIR pass");
    let is_filecheck = message.split_once(':').is_some_and(|parts| parts.0.starts_with("CHECK"))
        || message.contains("expected string not found");
    let is_mlir_location = [".mlir", "<stdin>", "<unknown>", "loc("].iter().any(|mark| location.contains(mark))
        || location.starts_with("-:")
        || message.starts_with("loc(");
    let names_a_program = !location.is_empty() && !location.contains(|c: char| c.is_ascii_digit() || c == ' ');
    let is_compilers_name = location.contains("-opt") || location.contains("compile");
    if is_about_op || is_about_pass || is_mlir_location && !is_filecheck {
        Origin::Compiler
    } else if is_filecheck || C_FAMILY.iter().any(|end| location.contains(end)) || names_a_program && !is_compilers_name
    {
        Origin::OtherProgram
    } else {
        Origin::Unknown
    }
}
