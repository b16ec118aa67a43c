//! `crease run`: interpreting one function.

use crease_core::api::page::{self, Request, Response, Server};
use crease_core::api::{self, Difference, Report, Settings, UsageError, Verdict};

use super::agenda::Agenda;
use super::args::Invocation;
use super::ask::run_on;
use super::outcome::{Failure, Outcome, Status};
use super::replay::Wanted;
use super::status_line::StatusLine;

/// The part of the input that the server has run.
struct Part {
    report: Report,
    /// Steps count on from one part to the next.
    steps_before: u32,
}

/// Runs the part that has a step, or else the last one.
fn open(server: &mut Server, parts: Vec<Settings>, source: &str, step: Option<u32>) -> Result<Part, UsageError> {
    let mut part = Part { report: Report::blank(), steps_before: 0 };
    for settings in parts {
        part = Part { steps_before: part.steps_before + part.report.steps, report: run_on(server, &settings, source)? };
        if step <= Some(part.steps_before + part.report.steps) {
            break;
        }
    }
    Ok(part)
}

pub fn run(invocation: &Invocation, source: &str, status: &StatusLine) -> Result<Outcome, Failure> {
    let wanted = Wanted::of(invocation)?;
    let step = invocation.number("step");
    let settings = invocation.settings.clone();
    // Steps are counted as `explain` counts them. Without a step, the input is taken as a whole.
    let mut parts = vec![settings.clone()];
    if step.is_some() || wanted.is_some() {
        let agenda = Agenda::of(&settings, source, invocation.verb, &invocation.files[0])?;
        parts = agenda.tasks.into_iter().map(|task| task.settings).collect();
    }
    let has_passes = !settings.pipeline.is_empty() || !settings.rules.is_empty();
    let mut server = Server::default();
    let Part { report, steps_before } = open(&mut server, parts, source, wanted.as_ref().map(Wanted::step).or(step))?;
    if report.verdict == Verdict::InvalidInput {
        return Ok(Outcome::invalid(report.diagnostics));
    }
    let elsewhere = |step| Failure::usage(format!("step {step} is in another part of the input"));
    let state = step.map(|step| step.checked_sub(steps_before).ok_or_else(|| elsewhere(step))).transpose()?;
    let Settings { entry: function, input: arguments, fuel, .. } = settings;
    let request = match wanted {
        Some(wanted) => {
            let own_step = wanted.step().saturating_sub(steps_before);
            let Difference { input, before, after, .. } = wanted.difference(&mut server, steps_before, status)?;
            let state = state.unwrap_or(own_step);
            let earlier = own_step.saturating_sub(after.step.saturating_sub(before.step));
            let reversed = after.reversed && state >= own_step;
            Request::Replay { state, input, earlier, reversed, with_values: false, fuel }
        }
        None => {
            let state = state.unwrap_or(if has_passes { report.steps } else { 0 });
            let vscale = invocation.text("vscale").unwrap_or_default().into();
            Request::Execute { state, function, arguments, vscale, with_values: false, fuel }
        }
    };
    let execution = match server.answer(request, status.listener()) {
        Response::Execute(execution) => execution,
        Response::Refused(why) => return Err(Failure::usage(why)),
        _ => unreachable!("a request is answered in kind"),
    };
    let mut printed = execution.printed;
    if !printed.is_empty() && !printed.ends_with('\n') {
        printed.push('\n');
    }
    printed.extend(execution.made_up.iter().map(|what| format!("// made up: {what}\n")));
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
