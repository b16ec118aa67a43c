//! `crease translate`: printing LLVM IR.

use crease_core::api::page::{Request, Response, Server};
use crease_core::api::{UsageError, Verdict};

use crate::args::Invocation;
use crate::{Outcome, Status, run_on};

pub fn translate(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let mut server = Server::default();
    let report = run_on(&mut server, &invocation.settings, source)?;
    let refused = |diagnostics| Outcome { status: Status::Invalid, output: String::new(), diagnostics };
    if report.verdict == Verdict::InvalidInput {
        return Ok(refused(report.diagnostics));
    }
    match server.answer(Request::Translate { state: 0 }, drop) {
        Response::Translate(Ok(output)) => Ok(Outcome { status: Status::Fine, output, diagnostics: Vec::new() }),
        Response::Translate(Err(why)) => Ok(refused(vec![why])),
        Response::Refused(why) => Err(why.into()),
        _ => unreachable!("a request is answered in kind"),
    }
}
