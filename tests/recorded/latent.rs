//! Holds the search for latent faults to the marks in tests/latent.
//!
//! A line that ends in `// WARNS: text` gets one warning with that text, and no other line gets any.

use std::fs;
use std::path::Path;

use crease_core::api::{self, Severity, Verdict};
use libtest_mimic::Trial;

use crate::harness::{Checked, ensure, name_of, test};
use crate::support::{fixed, mlir_files};

pub fn tests() -> Vec<Trial> {
    mlir_files("tests/latent").into_iter().map(|path| test(name_of(&path), move || warns_as_marked(&path))).collect()
}

fn warns_as_marked(path: &Path) -> Checked {
    let source = fs::read_to_string(path)?;
    let report = api::check(&source, &fixed(""))?;
    ensure!(report.verdict == Verdict::Ok, "{:?}", report.diagnostics);
    let warnings: Vec<_> = report.diagnostics.iter().filter(|one| one.severity == Severity::Warning).collect();
    let mut flaws = Vec::new();
    for (number, line) in (1..).zip(source.lines()) {
        let here: Vec<_> = warnings.iter().filter(|one| one.place.line == number).map(|one| &one.message).collect();
        match (line.split_once("// WARNS: "), &here[..]) {
            (None, []) => {}
            (Some((_, wanted)), [message]) if message.contains(wanted) => {}
            _ => flaws.push(format!("line {number}: {here:?}")),
        }
    }
    ensure!(flaws.is_empty(), "{}", flaws.join("\n"));
    Ok(())
}
