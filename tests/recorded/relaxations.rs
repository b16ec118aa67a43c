//! Holds Crease's verifier to that of each release, on the cases in tests/relaxations.
//!
//! The .expected file lists which compilers accept each case. Told that the case is from one of them, Crease must find an
//! error just if that compiler does. A `// TOOLS:` line narrows the compilers to those that have the case's syntax. A
//! `// GIVES:` line has what `crease run` prints for the case in a release that accepts it.

use std::fs;
use std::path::Path;

use crease_engine::define::{Guards, Releases};
use crease_engine::problem::Span;
use crease_engine::syntax::releases::Sign;
use crease_engine::verify::{UnknownOps, Verifier};
use libtest_mimic::{Failed, Trial};

use crate::case_files::{Case, cases_in};
use crate::harness::{Checked, crease, ensure, is_to_be_recorded, name_of, same_text, test};
use crate::releases::{read, release_of};
use crate::support::{mlir_files, run};

const TOOLS: [&str; 5] = ["mlir-opt-19", "mlir-opt-20", "mlir-opt-21", "mlir-opt-22", "iree-opt"];

pub fn tests() -> Vec<Trial> {
    crease_core::api::passes();
    mlir_files("tests/relaxations").iter().flat_map(|path| tests_of(path)).collect()
}

fn tests_of(path: &Path) -> Vec<Trial> {
    let cases = cases_in(path);
    let expected_path = path.with_extension("expected");
    if is_to_be_recorded(path) {
        fs::write(&expected_path, cases.iter().map(record).collect::<String>()).unwrap();
    }
    let expected = fs::read_to_string(&expected_path).unwrap_or_default();
    let mut lines = expected.lines().map(String::from);
    let test_of = |case: Case| {
        let line = lines.next().unwrap_or_default();
        test(format!("{}:{}", name_of(path), case.line), move || holds(&case, &line))
    };
    cases.into_iter().map(test_of).collect()
}

fn tools(case: &Case) -> Vec<&str> {
    case.marked("TOOLS").first().map_or(TOOLS.into(), |line| line.split_whitespace().collect())
}

/// The name of the case's last function.
fn title(case: &Case) -> String {
    let (_, rest) = case.text.rsplit_once("func @").unwrap_or_default();
    format!("{}:", rest.split('(').next().unwrap_or_default())
}

fn record(case: &Case) -> String {
    let accepting = tools(case).into_iter().filter(|tool| run(tool, &[], &case.text).status == Some(0));
    accepting.fold(title(case), |line, tool| line + " " + tool) + "\n"
}

fn holds(case: &Case, recording: &str) -> Checked {
    let accepting = recording.strip_prefix(&title(case)).ok_or("record this case again")?;
    for tool in tools(case) {
        let error = first_error(&case.text, release_of(tool))?;
        let is_accepted = accepting.contains(tool);
        ensure!(error.is_none() == is_accepted, "{tool} accepts it: {is_accepted}; Crease finds {error:?}");
        if is_accepted && let Some(results) = case.marked("GIVES").first() {
            let ran = crease(&["run", "--entry", title(case).trim_end_matches(':')], &with_sign(&case.text, tool))?;
            same_text(results, &ran.stdout.trim().replace('\n', "; "), &ran.stderr)?;
        }
    }
    Ok(())
}

fn first_error(text: &str, release: Releases) -> Result<Option<String>, Failed> {
    let mut ir = read(text)?.ir;
    ir.origin.signs.clear();
    if release != Releases::MLIR_22 {
        ir.origin.signs.push(Sign { span: Span::default(), releases: release });
    }
    let mut verifier = Verifier::new(Guards::None, UnknownOps::Trusted);
    let findings = verifier.problems_in_its_release(&mut ir, Releases::empty());
    Ok(findings.into_iter().next().map(|found| found.problem.message))
}

/// Adds a function in a syntax that shows the compiler's release.
fn with_sign(text: &str, tool: &str) -> String {
    let op = match tool {
        "mlir-opt-19" => "%0 = bufferization.to_memref %t : memref<f32>",
        "mlir-opt-20" => "%0 = bufferization.to_memref %t : tensor<f32> to memref<f32>",
        "mlir-opt-21" => "%0 = vector.splat %x : vector<2xf32>",
        "iree-opt" => "%0 = memref.alloc() alignment = 4 : memref<f32>",
        _ => "",
    };
    format!("{text}func.func @sign(%t: tensor<f32>, %x: f32) {{\n  {op}\n  return\n}}\n")
}
