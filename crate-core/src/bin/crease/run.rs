//! `crease run`: interpreting one function.

use crease_core::api::page::{self, Request, Response, Server};
use crease_core::api::{UsageError, Verdict};

use crate::args::Invocation;
use crate::{Outcome, Status, run_on};

pub fn run(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let mut server = Server::default();
    let report = run_on(&mut server, &invocation.settings, source)?;
    if report.verdict == Verdict::InvalidInput {
        return Ok(Outcome { status: Status::Invalid, output: String::new(), diagnostics: report.diagnostics });
    }
    let function = invocation.matches.get_one("entry").cloned().unwrap_or_default();
    let arguments = invocation.matches.get_many("arg").into_iter().flatten().cloned().collect();
    let request = Request::Execute { state: 0, function, arguments, with_values: false, fuel: None };
    let execution = match server.answer(request, drop) {
        Response::Execute(execution) => execution,
        Response::Refused(why) => return Err(why.into()),
        _ => unreachable!("a request is answered in kind"),
    };
    let (status, lines, diagnostic) = match execution.outcome {
        page::Outcome::Returned { results, memory } => {
            let memory = memory.into_iter().map(|(name, contents)| format!("// {name} holds {contents}"));
            (Status::Fine, results.into_iter().chain(memory).collect(), None)
        }
        page::Outcome::Fault(fault) => (Status::Broken, Vec::new(), Some(fault)),
        page::Outcome::Unsupported(why) | page::Outcome::OutOfFuel(why) => (Status::Invalid, Vec::new(), Some(why)),
    };
    Ok(Outcome {
        status,
        output: lines.into_iter().map(|line| line + "\n").collect(),
        diagnostics: Vec::from_iter(diagnostic),
    })
}
