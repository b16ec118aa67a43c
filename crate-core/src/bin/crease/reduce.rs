//! `crease reduce`: a smallest input that has the same break.

use crease_core::api::page::{Request, Response, Server};
use crease_core::api::{UsageError, Verdict};

use crate::args::Invocation;
use crate::{Outcome, Status, complain, each_part, run_on};

pub fn reduce(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let mut server = Server::default();
    for settings in each_part(&invocation.settings, source) {
        let report = run_on(&mut server, &settings, source)?;
        if report.verdict == Verdict::InvalidInput {
            return Ok(Outcome { status: Status::Invalid, output: String::new(), diagnostics: report.diagnostics });
        }
        if matches!(server.answer(Request::Meaning, drop), Response::Meaning(run) if !run.report.breaks.is_empty()) {
            break;
        }
    }
    let (status, output) = match server.answer(Request::Reduce { step: None }, drop) {
        Response::Reduce(reduction) => {
            let limit = if reduction.is_finished { "" } else { ", where the limit on tries was reached" };
            complain(&format!("crease: reduced from {} ops to {}{limit}\n", reduction.ops_before, reduction.ops));
            match invocation.matches.get_one::<String>("format").map(String::as_str) {
                Some("lit") => (Status::Fine, reduction.lit_test),
                Some("markdown") => (Status::Fine, reduction.report),
                _ => (Status::Fine, reduction.source),
            }
        }
        Response::Refused(why) => {
            complain(&format!("crease: error: {why}\n"));
            (Status::Invalid, String::new())
        }
        _ => unreachable!("a request is answered in kind"),
    };
    Ok(Outcome { status, output, diagnostics: Vec::new() })
}
