//! `crease translate`: printing LLVM IR.

use crease_core::api::page::{Request, Response, Server};
use crease_core::api::{UsageError, Verdict};

use super::args::Invocation;
use super::ask::run_on;
use super::outcome::Outcome;

pub fn translate(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let mut server = Server::default();
    let report = run_on(&mut server, &invocation.settings, source)?;
    if report.verdict == Verdict::InvalidInput {
        return Ok(Outcome::invalid(report.diagnostics));
    }
    match server.answer(Request::Translate { state: 0 }, drop) {
        Response::Translate(Ok(output)) => Ok(Outcome::fine(output)),
        Response::Translate(Err(why)) => Ok(Outcome::invalid(vec![why])),
        Response::Refused(why) => Err(why.into()),
        _ => unreachable!("a request is answered in kind"),
    }
}
