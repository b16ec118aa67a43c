//! `crease infer`: declared beside inferred result types.

use crease_core::api::page::{Request, Response, Server};
use crease_core::api::{UsageError, Verdict};

use super::args::Invocation;
use super::ask::run_on;
use super::console::Colour;
use super::outcome::{Outcome, Status};
use super::render::{BOLD, DIM, GREEN, Renderer};

pub fn infer(invocation: &Invocation, source: &str, colour: Colour) -> Result<Outcome, UsageError> {
    let file = invocation.file_name();
    let mut page = Renderer::new(file, source, colour);
    let mut server = Server::default();
    let report = run_on(&mut server, &invocation.settings, source)?;
    if let Response::Inferences(hints) = server.answer(Request::Inferences, drop) {
        for hint in hints {
            page.put(BOLD, &format!("{file}:{}:{}: {}\n", hint.place.line, hint.place.column, hint.op));
            page.plain(&format!("  declared {}\n  inferred ", hint.declared));
            if hint.inferred == hint.declared {
                page.plain("the same\n");
            } else {
                let reasons: String = hint.reasons.iter().map(|reason| format!("    {reason}\n")).collect();
                page.put(GREEN, &hint.inferred).plain("\n");
                page.put(DIM, &reasons);
            }
        }
    }
    let status = if report.verdict == Verdict::InvalidInput { Status::Invalid } else { Status::Fine };
    Ok(Outcome::new(status, page.out, report.diagnostics))
}
