//! `crease infer`: declared beside inferred result types.

use crease_core::api::page::{Request, Response, Server};
use crease_core::api::{UsageError, Verdict};

use crate::args::Invocation;
use crate::render::{BOLD, DIM, GREEN, Renderer};
use crate::{Outcome, Status, run_on};

pub fn infer(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let (mut server, mut page) = (Server::default(), Renderer::for_stdout(invocation.file_name(), source));
    let report = run_on(&mut server, &invocation.settings, source)?;
    if let Response::Inferences(hints) = server.answer(Request::Inferences, drop) {
        for hint in hints {
            page.put(
                BOLD,
                &format!("{}:{}:{}: {}\n", invocation.file_name(), hint.place.line, hint.place.column, hint.op),
            );
            page.plain(&format!("  declared {}\n  inferred ", hint.declared));
            if hint.inferred == hint.declared {
                page.plain("the same\n");
            } else {
                page.put(GREEN, &hint.inferred).plain("\n");
                page.put(DIM, &hint.reasons.iter().map(|reason| format!("    {reason}\n")).collect::<String>());
            }
        }
    }
    let status = if report.verdict == Verdict::InvalidInput { Status::Invalid } else { Status::Fine };
    Ok(Outcome { status, output: page.out, diagnostics: report.diagnostics })
}
