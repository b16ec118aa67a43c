//! What the compiler's own errors and crashes mean for the report on a log.

use crate::data::{Break, BreakKind, Report, Severity, Unchecked};
use crate::input::source::Source;
use crate::log::messages::Origin;
use crate::log::{Complaint, Dump, Failure, Log, NO_PASS, UNNAMED, When};
use crate::problem::{Problem, problem};
use crate::timeline::Gap;

const PASS_FAILED: &str = "pass-failed";
const MOST_WARNINGS: usize = 20;

/// Adds each failure and crash as a break, and the compiler's other errors as gaps or warnings.
pub fn report(source: &Source, log: &Log, report: &mut Report) {
    let dumps = &log.dumps;
    let mut unclaimed = Unclaimed { log, complaints: log.complaints.iter().map(Some).collect() };
    // A failed pass gets the error before its dump. Under threading, errors are held back until after the dumps.
    let failed: Vec<_> = (0..dumps.len()).filter(|&index| dumps[index].header.has_failed).collect();
    let errors_before: Vec<_> = failed.iter().map(|&index| unclaimed.claim(index, index)).collect();
    for (&index, error) in failed.iter().zip(errors_before) {
        let error = error.or_else(|| unclaimed.claim(index, usize::MAX));
        // A pass that runs others fails when one of them does.
        let follows_other_pass =
            |earlier: &Dump| earlier.header.has_failed && earlier.header.pass != dumps[index].header.pass;
        if error.is_some() || !dumps[..index].last().is_some_and(follows_other_pass) {
            add_failure(source, log, &mut report.breaks, index, error);
        }
    }
    let has_failed = !failed.is_empty();
    let mut warnings = Vec::new();
    for complaint in unclaimed.complaints.into_iter().flatten() {
        let latest = complaint.position.saturating_sub(1);
        let is_in_pass = complaint.position > 0 && dumps[latest].header.when == When::Before;
        let is_last = complaint.position == dumps.len();
        match complaint.origin {
            Origin::Compiler if is_in_pass && (complaint.is_fatal() || is_last && !has_failed) => {
                add_failure(source, log, &mut report.breaks, latest, Some(complaint));
            }
            // Other threads may print a dump or two while one dies.
            Origin::Compiler if complaint.is_fatal() && !is_last => {
                let (kind, problem) = classified(complaint.failure, quoted_without_pass(complaint));
                let place = source.place(complaint.span);
                let step = complaint.position + 1;
                report.breaks.push(Break::new(step, kind, UNNAMED.into(), "", place, &problem));
            }
            Origin::Compiler | Origin::Unknown if !has_failed => {
                let gap = Gap::StrayError(complaint.message.clone());
                report.unchecked.push(Unchecked::new(latest + 1, dumps[latest].header.pass.clone(), None, &gap));
            }
            Origin::OtherProgram => {
                warnings.push(problem!("other-program", "this failure is not the compiler's").at(complaint.span));
            }
            _ => warnings.push(Problem::new("compiler", quoted(complaint)).at(complaint.span)),
        }
    }
    let left_out = log.left_out.iter().map(|what| Unchecked::new(0, String::new(), None, &Gap::LeftOut(what.clone())));
    report.unchecked.extend(left_out);
    warnings.truncate(MOST_WARNINGS);
    report.diagnostics.extend(warnings.iter().map(|warning| source.diagnostic(Severity::Warning, warning)));
}

/// The log's complaints, with `None` for each that a failed pass has been given.
struct Unclaimed<'a> {
    log: &'a Log,
    complaints: Vec<Option<&'a Complaint>>,
}

impl<'a> Unclaimed<'a> {
    /// The first that fits a failed dump, from just above that dump to just above the dump `last`.
    fn claim(&mut self, index: usize, last: usize) -> Option<&'a Complaint> {
        let all = &self.log.complaints;
        let dump = &self.log.dumps[index];
        let first = all.partition_point(|complaint| complaint.position < index);
        // A dump that was never printed stands at the very message that tells of the failure.
        let fits = |complaint: &mut &Complaint| match dump.header.when {
            When::Never => complaint.span == dump.header_span,
            _ => !complaint.is_fatal(),
        };
        let mut candidates = (first..all.len()).take_while(|&each| all[each].position <= last);
        candidates.find_map(|each| self.complaints[each].take_if(fits))
    }
}

fn add_failure(source: &Source, log: &Log, breaks: &mut Vec<Break>, index: usize, complaint: Option<&Complaint>) {
    let Dump { header, header_span, extent, .. } = &log.dumps[index];
    let message = match complaint {
        None => "the pass failed, and the log does not say why".into(),
        Some(complaint) if header.pass == UNNAMED => quoted_without_pass(complaint),
        Some(complaint) => quoted(complaint),
    };
    let (kind, problem) = classified(complaint.map_or(Failure::Error, |complaint| complaint.failure), message);
    let named_op = complaint.and_then(|complaint| complaint.op.as_deref());
    let op = named_op.or(header.rewritten_op()).unwrap_or(&extent.key.name);
    let place = source.place(complaint.map_or(*header_span, |complaint| complaint.span));
    let mut failure = Break::new(index + 1, kind, header.rule(), op, place, &problem);
    if ![UNNAMED, NO_PASS].contains(&&*header.pass) {
        failure.pass = Some(header.pass.clone());
    }

    // The compiler's word takes the place of Crease's own on the same op, which the diff still shows.
    let is_same = |one: &Break| one.step == failure.step && named_op.is_none_or(|op| op == one.op);
    if header.has_failed
        && complaint.is_some()
        && let Some(position) = breaks.iter().position(is_same)
    {
        let own = breaks.remove(position);
        failure.op = own.op;
        failure.cause = own.cause;
        failure.place = own.place;
    }
    let before_others = breaks.iter().position(|one| one.step == failure.step && one.code != PASS_FAILED);
    breaks.insert(before_others.unwrap_or(breaks.len()), failure);
}

fn classified(failure: Failure, message: String) -> (BreakKind, Box<Problem>) {
    match failure {
        Failure::Error | Failure::Silent => (BreakKind::Invalid, Problem::new(PASS_FAILED, message)),
        Failure::Crash => (BreakKind::Crash, Problem::new("crash", message)),
        Failure::Hang => (BreakKind::Loop, Problem::new("timeout", message)),
    }
}

/// Whether a break is the compiler's own failure, which says all there is to say of its step.
pub fn is_failure(one: &Break) -> bool {
    one.code == PASS_FAILED || matches!(one.kind, BreakKind::Crash | BreakKind::Loop)
}

fn quoted(Complaint { failure, message, .. }: &Complaint) -> String {
    match failure {
        Failure::Error => format!("the compiler said: {message}"),
        Failure::Crash if message.is_empty() => "the compiler died".into(),
        Failure::Crash => format!("the compiler died: {message}"),
        Failure::Hang => format!("the compiler had not finished after {message} s"),
        Failure::Silent => format!("the compiler exited with status {message}"),
    }
}

fn quoted_without_pass(complaint: &Complaint) -> String {
    let advice = "The log does not tell in which pass; with --mlir-print-ir-before-all it would";
    format!("{}. {advice}", quoted(complaint).trim_end_matches('.'))
}
