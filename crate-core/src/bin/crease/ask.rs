//! The requests that several verbs make of the engine's server.

use crease_core::api::page::{Inspection, Request, Response, Server};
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

/// The settings for each part of the input that holds anything. There is at least one.
pub fn each_part(settings: &Settings, source: &str) -> Vec<Settings> {
    let parts = inspect(source).parts;
    if parts.len() == 1 || parts.iter().all(|part| part.is_blank) {
        return vec![settings.clone()];
    }
    let mut each = Vec::new();
    for (index, part) in (0..).zip(&parts) {
        if !part.is_blank {
            let mut settings = settings.clone();
            settings.part = Some(index);
            each.push(settings);
        }
    }
    each
}
