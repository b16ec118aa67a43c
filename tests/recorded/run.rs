//! Holds `crease run` to what the cases in tests/run say.
//!
//! A case has an `// ARG:` line for each argument of `@f`, and then a `// GIVES:` line for each result or a
//! `// FAULTS:` line with words of the message. Printed lines come before the results, and `// VSCALE:` sets `vscale`.

use libtest_mimic::Trial;

use crate::case_files::{Case, cases_in};
use crate::harness::{Checked, crease, ensure, name_of, test};
use crate::support::mlir_files;

pub fn tests() -> Vec<Trial> {
    let mut tests = Vec::new();
    for path in mlir_files("tests/run") {
        for case in cases_in(&path) {
            tests.push(test(format!("{}:{}", name_of(&path), case.line), move || gives_what_it_says(&case)));
        }
    }
    tests
}

fn gives_what_it_says(case: &Case) -> Checked {
    let mut arguments = vec!["run", "--entry", "f", "--behavior=fixed"];
    for argument in case.marked("ARG") {
        arguments.extend(["--arg", argument]);
    }
    for vscale in case.marked("VSCALE") {
        arguments.extend(["--vscale", vscale]);
    }
    let ran = crease(&arguments, &case.text)?;
    let results = ran.stdout.lines().filter(|line| !line.starts_with("//"));
    let holds = match case.marked("FAULTS").pop() {
        Some(message) => ran.status == Some(3) && ran.stderr.contains(message),
        None => ran.status == Some(0) && results.eq(case.marked("GIVES")),
    };
    ensure!(holds, "it ended with {:?}\n{}{}", ran.status, ran.stdout, ran.stderr);
    Ok(())
}
