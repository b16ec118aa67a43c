//! Holds `crease opt` to what mlir-opt 22 did with the files in tests/cases.
//!
//! A file starts with `// RUN: flags`, and `// -----` lines divide its cases. `CREASE_RECORD=text` writes the
//! .expected files whose path contains that text anew, from mlir-opt-22. `CREASE_ONLY=text` tests only those.

use std::fs;
use std::path::PathBuf;

use crate::support::{CREASE, mlir_files, run};

const DIVIDER: &str = "// -----\n";

pub struct CaseFile {
    pub path: PathBuf,
    /// As the RUN line has them.
    pub flags: String,
    /// Each with the line that it starts on.
    pub cases: Vec<(usize, String)>,
}

pub fn case_files() -> Vec<CaseFile> {
    let filter = std::env::var("CREASE_RECORD").or(std::env::var("CREASE_ONLY")).unwrap_or_default();
    all_case_files().into_iter().filter(|file| file.path.to_string_lossy().contains(&filter)).collect()
}

pub fn all_case_files() -> Vec<CaseFile> {
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let flags = text.lines().next().and_then(|line| line.strip_prefix("// RUN:"));
        let flags = flags.unwrap_or_else(|| panic!("{} must start with // RUN:", path.display())).trim().to_string();
        let (mut cases, mut line) = (Vec::new(), 1);
        for case in text.split(DIVIDER) {
            cases.push((line, case.to_string()));
            line += case.lines().count() + 1;
        }
        CaseFile { path, flags, cases }
    };
    mlir_files("tests/cases").into_iter().map(read).collect()
}

/// The output, or the line of the first error within the case.
fn outcome(program: &str, verb: &[&str], flags: &[String], case: &str) -> (String, String) {
    let flags = flags.iter().map(String::as_str);
    let args: Vec<_> = verb.iter().copied().chain(["--allow-unregistered-dialect"]).chain(flags).collect();
    let ran = run(program, &args, case);
    let error = ran.stderr.lines().find(|line| line.contains(": error: ")).and_then(|line| line.split(':').nth(1));
    let outcome = match (ran.status, error) {
        (Some(0), _) => format!("{}\n", ran.stdout.trim_end()),
        (Some(1), Some(line)) => format!("error on line {line}\n"),
        (status, _) => format!("ended with {status:?}\n"),
    };
    (outcome, ran.stderr)
}

fn failures(file: &CaseFile) -> Vec<String> {
    let (flags, expected_path) = (shlex::split(&file.flags).unwrap(), file.path.with_extension("expected"));
    if std::env::var_os("CREASE_RECORD").is_some() {
        let outcomes: Vec<_> = file.cases.iter().map(|(_, case)| outcome("mlir-opt-22", &[], &flags, case).0).collect();
        fs::write(&expected_path, outcomes.join(DIVIDER)).unwrap();
    }
    let expected = fs::read_to_string(&expected_path).unwrap_or_default();
    let expected: Vec<_> = expected.split(DIVIDER).collect();
    if expected.len() != file.cases.len() {
        return vec![format!("{} is out of date: record it again", expected_path.display())];
    }
    let compare = |((line, case), expected): (&(usize, String), &str)| {
        let (found, stderr) = outcome(CREASE, &["opt"], &flags, case);
        let diff =
            similar::TextDiff::from_lines(expected, &found).unified_diff().header("mlir-opt", "crease").to_string();
        (found != expected).then(|| format!("{}:{line}\n{diff}{stderr}", file.path.display()))
    };
    file.cases.iter().zip(expected).filter_map(compare).collect()
}

#[test]
fn opt_does_what_the_reference_did() {
    let files = case_files();
    assert!(!files.is_empty());
    let failures: Vec<_> = files.iter().flat_map(failures).collect();
    assert!(failures.is_empty(), "{} cases differ:\n{}", failures.len(), failures.join("\n"));
}
