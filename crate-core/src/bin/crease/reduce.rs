//! `crease reduce`: a smallest input that has the same break.

use crease_core::api::page::{Request, Response, Server};
use crease_core::api::{UsageError, Verdict};

use super::args::Invocation;
use super::ask::{each_part, run_on};
use super::outcome::Outcome;
use super::status_line::StatusLine;

pub fn reduce(invocation: &Invocation, source: &str, status: &StatusLine) -> Result<Outcome, UsageError> {
    // The server reduces the last part that it ran, so stop at the first one that breaks.
    let mut server = Server::default();
    for settings in each_part(&invocation.settings, source) {
        let report = run_on(&mut server, &settings, source)?;
        if report.verdict == Verdict::InvalidInput {
            return Ok(Outcome::invalid(report.diagnostics));
        }
        match server.answer(Request::Meaning, status.listener()) {
            Response::Meaning(run) if !run.report.breaks.is_empty() => break,
            Response::Refused(why) => return Err(why.into()),
            _ => {}
        }
    }
    let reduction = match server.answer(Request::Reduce { step: None }, status.listener()) {
        Response::Reduce(reduction) => reduction,
        Response::Refused(why) => {
            return Ok(Outcome { remarks: format!("crease: error: {why}\n"), ..Outcome::invalid(Vec::new()) });
        }
        _ => unreachable!("a request is answered in kind"),
    };
    let limit = if reduction.is_finished { "" } else { ", where the limit on tries was reached" };
    let remarks = format!("crease: reduced from {} ops to {}{limit}\n", reduction.ops_before, reduction.ops);
    let output = match invocation.text("format") {
        Some("lit") => reduction.lit_test,
        Some("markdown") => reduction.report,
        _ => reduction.source,
    };
    Ok(Outcome { remarks, ..Outcome::fine(output) })
}
