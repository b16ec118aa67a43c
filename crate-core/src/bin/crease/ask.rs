//! The requests that several verbs make of the engine's server.

use crease_core::api::page::{Inspection, Referral, Request, Response, Server};
use crease_core::api::{Report, Settings, UsageError};

/// Runs the passes, so that the server can be asked about the run.
pub fn run_on(server: &mut Server, settings: &Settings, source: &str) -> Result<Report, UsageError> {
    match server.answer(Request::Run { source: source.into(), settings: settings.clone() }, drop) {
        Response::Run(run) => Ok(run.report),
        Response::Refused(why) => Err(why.into()),
        _ => unreachable!("a request is answered in kind"),
    }
}

pub fn inspect(source: &str) -> Inspection {
    match Server::default().answer(Request::Inspect { source: source.into() }, drop) {
        Response::Inspect(inspection) => inspection,
        _ => unreachable!("a request is answered in kind"),
    }
}

/// `None` if Crease has all of the passes.
pub fn referral(pipeline: &str) -> Option<Referral> {
    match Server::default().answer(Request::Referral { pipeline: pipeline.into() }, drop) {
        Response::Referral(referral) => referral,
        _ => unreachable!("a request is answered in kind"),
    }
}
