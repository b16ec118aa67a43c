//! Reading files whose cases are divided by `// -----` lines.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::mlir_files;

pub const DIVIDER: &str = "// -----\n";

pub struct Case {
    /// The line of the file on which it starts.
    pub line: usize,
    pub text: String,
}

impl Case {
    /// What follows each `// KEY: ` that starts a line.
    pub fn marked(&self, key: &str) -> Vec<&str> {
        let marker = format!("// {key}: ");
        self.text.lines().filter_map(|line| line.trim().strip_prefix(&marker)).collect()
    }
}

pub fn cases_in(path: &Path) -> Vec<Case> {
    let mut cases = Vec::new();
    let mut line = 1;
    for text in fs::read_to_string(path).unwrap().split(DIVIDER) {
        cases.push(Case { line, text: text.into() });
        line += text.lines().count() + 1;
    }
    cases
}

/// A file of tests/cases.
pub struct CaseFile {
    pub path: PathBuf,
    /// As its first line has them, after `// RUN:`.
    pub flags: String,
    pub cases: Vec<Case>,
}

pub fn case_files() -> Vec<CaseFile> {
    let read = |path: PathBuf| {
        let cases = cases_in(&path);
        let Some(flags) = cases[0].text.lines().next().and_then(|line| line.strip_prefix("// RUN:")) else {
            panic!("{} must start with // RUN:", path.display())
        };
        CaseFile { path, flags: flags.trim().into(), cases }
    };
    mlir_files("tests/cases").into_iter().map(read).collect()
}
