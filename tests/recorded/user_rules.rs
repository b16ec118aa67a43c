//! Holds the user's own rules to what MLIR's PDL interpreter did with the files in tests/user_rules.
//!
//! NAME.pdll has the rules for NAME.mlir. NAME.pdl is recorded from mlir-pdll-22, and NAME.expected from mlir-opt-22.
//! Rules with constraints from .td files run only as C++, so driver.cpp records theirs. That needs g++ and llvm-22-dev.
//! Each of the two forms of the rules is a test.

use std::fs;
use std::path::Path;

use libtest_mimic::Trial;

use crate::harness::{Checked, crease, ensure, is_to_be_recorded, name_of, same_text, test};
use crate::support::{mlir_files, repository, run};

const INCLUDES: &str = "/usr/lib/llvm-22/include";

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

fn output_of(program: &str, args: &[&str], input: &str) -> String {
    let ran = run(program, args, input);
    assert_eq!(ran.status, Some(0), "{program}: {}", ran.stderr);
    ran.stdout
}

fn record(path: &Path) {
    let pdll = fs::read_to_string(path.with_extension("pdll")).unwrap();
    let folder = path.parent().unwrap().to_string_lossy();
    let compile = |to| output_of("mlir-pdll-22", &["-x", to, "-I", INCLUDES, "-I", &folder], &pdll);
    let pdl = compile("mlir");
    let expected = if pdl.contains("apply_native_constraint") {
        run_as_cpp(&compile("cpp"), &ir_module(path))
    } else {
        let both = pdl.replacen("module {", "module @patterns {", 1) + &ir_module(path);
        output_of("mlir-opt-22", &["--allow-unregistered-dialect", "--test-pdl-bytecode-pass"], &both)
    };
    fs::write(path.with_extension("pdl"), pdl).unwrap();
    fs::write(path.with_extension("expected"), expected).unwrap();
}

fn run_as_cpp(patterns: &str, ir: &str) -> String {
    let driver = fs::read_to_string(repository().join("tests/user_rules/driver.cpp")).unwrap();
    let program = concat!(env!("CARGO_TARGET_TMPDIR"), "/pdll-driver");
    let flags = ["-std=c++17", "-DNDEBUG", "-I", INCLUDES, "-o", program, "-x", "c++", "-"];
    let libraries = ["-L/usr/lib/llvm-22/lib", "-Wl,-rpath,/usr/lib/llvm-22/lib", "-lMLIR", "-lLLVM-22"];
    output_of("g++", &[&flags[..], &libraries].concat(), &driver.replace("// PATTERNS", patterns));
    output_of(program, &[], ir)
}

fn rewrites_as_recorded(rules: &Path) -> Checked {
    let source = format!("module {{\n{}}}", ir_module(rules));
    let ran = crease(&["opt", "--allow-unregistered-dialect", "--rules", &rules.to_string_lossy()], &source)?;
    ensure!(ran.status == Some(0) && ran.stderr.is_empty(), "it ended with {:?}\n{}", ran.status, ran.stderr);
    same_text(&fs::read_to_string(rules.with_extension("expected"))?, &ran.stdout, "")
}
