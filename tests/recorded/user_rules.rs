//! Holds the user's own rules to what MLIR's PDL interpreter did with the files in tests/user_rules.
//!
//! NAME.pdll has the rules for NAME.mlir. NAME.pdl is recorded from mlir-pdll-22, and NAME.expected from mlir-opt-22.
//! Each of the two forms of the rules is a test.

use std::fs;
use std::path::Path;

use libtest_mimic::Trial;

use crate::harness::{Checked, crease, ensure, is_to_be_recorded, name_of, same_text, test};
use crate::support::{mlir_files, run};

pub fn tests() -> Vec<Trial> {
    let mut tests = Vec::new();
    for path in mlir_files("tests/user_rules") {
        if is_to_be_recorded(&path) {
            record(&path);
        }
        for form in ["pdll", "pdl"] {
            let rules = path.with_extension(form);
            tests.push(test(name_of(&rules), move || rewrites_as_recorded(&rules)));
        }
    }
    tests
}

/// `--test-pdl-bytecode-pass` applies the module `@patterns` to the module `@ir`.
fn ir_module(path: &Path) -> String {
    format!("module @ir {{\n{}}}\n", fs::read_to_string(path.with_extension("mlir")).unwrap())
}

fn record(path: &Path) {
    let pdll = fs::read(path.with_extension("pdll")).unwrap();
    let pdl = run("mlir-pdll-22", &["-x", "mlir", "-I", "/usr/lib/llvm-22/include"], pdll);
    assert_eq!(pdl.status, Some(0), "{}", pdl.stderr);
    let both = pdl.stdout.replacen("module {", "module @patterns {", 1) + &ir_module(path);
    let result = run("mlir-opt-22", &["--allow-unregistered-dialect", "--test-pdl-bytecode-pass"], both);
    assert_eq!(result.status, Some(0), "{}", result.stderr);
    fs::write(path.with_extension("pdl"), pdl.stdout).unwrap();
    fs::write(path.with_extension("expected"), result.stdout).unwrap();
}

fn rewrites_as_recorded(rules: &Path) -> Checked {
    let source = format!("module {{\n{}}}", ir_module(rules));
    let ran = crease(&["opt", "--allow-unregistered-dialect", "--rules", &rules.to_string_lossy()], &source)?;
    ensure!(ran.status == Some(0) && ran.stderr.is_empty(), "it ended with {:?}\n{}", ran.status, ran.stderr);
    same_text(&fs::read_to_string(rules.with_extension("expected"))?, &ran.stdout, "")
}
