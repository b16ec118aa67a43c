//! Holds `crease opt` to what mlir-opt 22 did with the files in tests/cases.
//!
//! A file starts with `// RUN: flags`, and `// -----` lines divide its cases. The .expected file beside it has the
//! outcome of each. In a case with a line `// RULE: name`, that rule must also take a step.

use std::fs;

use libtest_mimic::Trial;

use crate::case_files::{Case, CaseFile, DIVIDER, case_files};
use crate::harness::{Checked, crease, ensure, is_to_be_recorded, name_of, pipeline_of, same_text, test};
use crate::support::{Ran, ask, run, served, settings};

pub fn tests() -> Vec<Trial> {
    case_files().into_iter().flat_map(tests_of).collect()
}

fn tests_of(file: CaseFile) -> Vec<Trial> {
    let expected_path = file.path.with_extension("expected");
    if is_to_be_recorded(&file.path) {
        let outcomes: Vec<_> = file.cases.iter().map(|case| by_reference(&file.flags, case)).collect();
        fs::write(&expected_path, outcomes.join(DIVIDER)).unwrap();
    }
    let name = name_of(&file.path);
    let expected = fs::read_to_string(&expected_path).unwrap_or_default();
    let outcomes: Vec<_> = expected.split(DIVIDER).map(String::from).collect();
    if outcomes.len() != file.cases.len() {
        let message = format!("{} is out of date: record it again", name_of(&expected_path));
        return vec![test(name, || Err(message.into()))];
    }
    let mut tests = Vec::new();
    for (case, expected) in file.cases.into_iter().zip(outcomes) {
        let flags = file.flags.clone();
        tests.push(test(format!("{name}:{}", case.line), move || {
            gives(&flags, &case, &expected)?;
            takes_marked_rules(&flags, &case)
        }));
    }
    tests
}

fn by_reference(flags: &str, case: &Case) -> String {
    let arguments = arguments(flags);
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    outcome(&run("mlir-opt-22", &arguments, &case.text))
}

fn gives(flags: &str, case: &Case, expected: &str) -> Checked {
    let arguments = arguments(flags);
    let arguments: Vec<_> = ["opt"].into_iter().chain(arguments.iter().map(String::as_str)).collect();
    let ran = crease(&arguments, &case.text)?;
    same_text(expected, &outcome(&ran), &ran.stderr)
}

fn arguments(flags: &str) -> Vec<String> {
    shlex::split(&format!("--allow-unregistered-dialect {flags}")).expect("a RUN line closes its quotes")
}

/// Any dumps, and then the output, or the line of the first error within the case.
fn outcome(ran: &Ran) -> String {
    let first_error = ran.stderr.lines().find(|line| line.contains(": error: "));
    let end = match (ran.status, first_error.and_then(|error| error.split(':').nth(1))) {
        (Some(0), _) => format!("{}\n", ran.stdout.trim_end()),
        // mlir-opt gives line 0 for the module that it adds, and Crease line 1.
        (Some(1), Some(line)) => format!("error on line {}\n", if line == "0" { "1" } else { line }),
        (status, _) => format!("ended with {status:?}\n"),
    };
    dumps(&ran.stderr) + &end
}

/// Standard error without the diagnostics, which Crease words in its own way.
fn dumps(stderr: &str) -> String {
    let mut is_in_dump = false;
    let is_dump = |line: &&str| {
        if line.starts_with("// -----// IR Dump ") || line.starts_with("Pass Manager with ") {
            is_in_dump = true;
        } else if line.starts_with("<stdin>:") {
            is_in_dump = false;
        }
        is_in_dump
    };
    stderr.split_inclusive('\n').filter(is_dump).collect()
}

fn takes_marked_rules(flags: &str, case: &Case) -> Checked {
    let rules = case.marked("RULE");
    if rules.is_empty() {
        return Ok(());
    }
    let (mut server, _) = served(&case.text, settings(&pipeline_of(flags)));
    let steps = ask!(server, Steps { filter: String::new(), offset: 0, limit: u32::MAX }).steps;
    for rule in rules {
        ensure!(steps.iter().any(|step| step.rule == rule), "{rule} takes no step");
    }
    Ok(())
}
