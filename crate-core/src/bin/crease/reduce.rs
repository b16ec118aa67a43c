//! `crease reduce`: a smallest input that has the same break.

use crease_core::api::bisect::is_about_usage;
use crease_core::api::compiler::Compiler;
use crease_core::api::page::{Request, Response, Server};
use crease_core::api::reduce::{self, Reduction, Shrinkage};
use crease_core::api::{self, Behavior, Report, Verdict};

use super::agenda::{Agenda, Task};
use super::args::Invocation;
use super::ask::run_on;
use super::console::{Console, MOST_DIAGNOSTICS};
use super::outcome::{Failure, Outcome, Status};
use super::render::{Renderer, counted};
use super::status_line::StatusLine;

pub fn reduce(invocation: &Invocation, source: &str, status: &StatusLine) -> Result<Outcome, Failure> {
    // The server reduces the last part that it ran, so stop at the first one that breaks.
    let mut server = Server::default();
    let agenda = Agenda::of(&invocation.settings, source, invocation.verb, &invocation.files[0])?;
    for Task { settings, may_be_invalid, .. } in agenda.tasks {
        let report = run_on(&mut server, &settings, source)?;
        if report.verdict == Verdict::InvalidInput && !may_be_invalid {
            return Ok(Outcome::invalid(report.diagnostics));
        }
        match server.answer(Request::Proofs, status.listener()) {
            Response::Proofs(run) if !run.report.breaks.is_empty() => break,
            Response::Refused(why) => return Err(Failure::usage(why)),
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
    let remarks =
        summary(Shrinkage { before: reduction.ops_before, after: reduction.ops }, None, reduction.is_finished);
    let output = in_format(invocation, reduction.source, reduction.lit_test, reduction.report);
    Ok(Outcome { remarks, ..Outcome::fine(output) })
}

fn in_format(invocation: &Invocation, source: String, lit_test: String, report: String) -> String {
    match invocation.text("format") {
        Some("lit") => lit_test,
        Some("markdown") => report,
        _ => source,
    }
}

fn summary(ops: Shrinkage, passes: Option<Shrinkage>, is_finished: bool) -> String {
    let passes = match passes {
        Some(Shrinkage { before, after }) if before > 1 => format!(", and from {before} passes to {after}"),
        _ => String::new(),
    };
    let limit = if is_finished { "" } else { ", where the limit on tries was reached" };
    format!("crease: reduced from {} to {}{passes}{limit}\n", counted(ops.before, "op"), ops.after)
}

/// `crease reduce -- COMMAND`.
pub fn with_compiler(
    invocation: &Invocation,
    compiler: &mut dyn Compiler,
    console: &Console,
) -> Result<Outcome, Failure> {
    if invocation.settings.behavior == Behavior::Fixed || !invocation.settings.fixes.is_empty() {
        return Err(Failure::usage(
            "--behavior and --fix guard Crease's own passes, and cannot guard a command".into(),
        ));
    }
    let found = api::drive(reduce::reduce, compiler, &invocation.settings, console.status_line.listener())
        .map_err(Failure::usage)?;
    // What the compiler said is not fit for a terminal as it is.
    let mut page = Renderer::new("", "", console.stderr_colour);
    let outcome = match found {
        reduce::Outcome::Reduced(reduction) => {
            let Reduction { found, source, command, ops, passes, is_finished, notes, lit_test, report } = *reduction;
            page.plain(&summary(ops, passes, is_finished));
            page.plain(&format!("crease: {}: {}\n", found.rule, found.message));
            page.plain(&format!("crease: the reduced command: {command}\n"));
            for note in notes {
                page.plain(&format!("crease: note: {note}\n"));
            }
            Outcome::fine(in_format(invocation, source, lit_test, report))
        }
        reduce::Outcome::Refused(messages) => {
            page.compiler_messages(&messages, invocation.max_errors().unwrap_or(MOST_DIAGNOSTICS))
                .plain("crease: error: the compiler failed before its first pass\n");
            let status = if is_about_usage(&messages) { Status::Usage } else { Status::Invalid };
            Outcome::new(status, String::new(), Vec::new())
        }
        reduce::Outcome::NoBreak(report) => return Err(Failure::invalid(without_break(&report))),
        reduce::Outcome::Irreducible(why) => return Err(Failure::invalid(why.into())),
    };
    Ok(Outcome { remarks: page.out, ..outcome })
}

fn without_break(report: &Report) -> String {
    let caveat = if report.unchecked.is_empty() { "" } else { "; 'crease bisect' lists what could not be checked" };
    format!("no break was found, so there is nothing to reduce this input to{caveat}")
}
