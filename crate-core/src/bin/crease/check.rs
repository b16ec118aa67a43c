//! `crease check`: verifying the input.

use crease_core::api::{self, CheckReport, UsageError, Verdict};

use super::args::Invocation;
use super::outcome::Outcome;
use super::render::{counted, json};

pub fn check(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let report = api::check(source, &invocation.settings)?;
    let output = if invocation.has("json") {
        json(&report)
    } else if report.verdict == Verdict::Ok {
        no_error(&report)
    } else {
        String::new()
    };
    Ok(Outcome::new(report.verdict.into(), output, report.diagnostics))
}

fn no_error(report: &CheckReport) -> String {
    let mut line = format!("No error in {}.", counted(report.ops, "op"));
    if report.unchecked_ops > 0 {
        let unchecked = counted(report.unchecked_ops, "op");
        let why = if report.diagnostics.iter().any(|one| one.code == "not-in-22") {
            "being beyond MLIR 22 or the dialects that Crease knows"
        } else {
            "being of a dialect or type that Crease does not know"
        };
        line += &format!(" {unchecked} went unchecked, {why}.");
    }
    if let Some(release) = &report.release {
        line += &format!(" The text seems to be from {}.", release.name);
    }
    line + "\n"
}
