//! `crease run`: interpreting one function.

use crease_core::api::page::{self, Request, Response, Server};
use crease_core::api::{self, Settings, UsageError, Verdict};

use super::args::Invocation;
use super::ask::run_on;
use super::outcome::{Outcome, Status};
use super::status_line::StatusLine;

pub fn run(invocation: &Invocation, source: &str, status: &StatusLine) -> Result<Outcome, UsageError> {
    let mut server = Server::default();
    let report = run_on(&mut server, &invocation.settings, source)?;
    if report.verdict == Verdict::InvalidInput {
        return Ok(Outcome::invalid(report.diagnostics));
    }
    let Settings { entry: function, input: arguments, fuel, .. } = invocation.settings.clone();
    let vscale = invocation.text("vscale").unwrap_or_default().into();
    let request = Request::Execute { state: 0, function, arguments, vscale, with_values: false, fuel };
    let execution = match server.answer(request, status.listener()) {
        Response::Execute(execution) => execution,
        Response::Refused(why) => return Err(why.into()),
        _ => unreachable!("a request is answered in kind"),
    };
    let mut printed = execution.printed;
    if !printed.is_empty() && !printed.ends_with('\n') {
        printed.push('\n');
    }
    Ok(match execution.outcome {
        page::CallOutcome::Returned { results, memory } => {
            let results = results.into_iter().map(|result| result + "\n");
            let memory = memory.into_iter().map(|(name, contents)| format!("// {name} holds {contents}\n"));
            Outcome::fine([printed].into_iter().chain(results).chain(memory).collect())
        }
        page::CallOutcome::Fault(fault) => Outcome::new(Status::Broken, printed, vec![fault]),
        page::CallOutcome::Unsupported(why) => Outcome::new(Status::Invalid, printed, vec![why]),
        page::CallOutcome::OutOfFuel(mut why) => {
            if execution.is_fuel_spent {
                why.message +=
                    &format!("; --fuel={} gives it more", api::fuel::spell(api::fuel::raised(execution.fuel)));
            }
            Outcome::new(Status::Invalid, printed, vec![why])
        }
    })
}
