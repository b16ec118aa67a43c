//! What the compiler's own errors and crashes mean for the report on a log.

use super::survey::new_break;
use crate::data::{Break, BreakKind, Report, Severity, Unchecked};
use crate::input::source::Source;
use crate::log::messages::Origin;
use crate::log::{Complaint, Dump, Log, UNNAMED, When};
use crate::problem::{Problem, problem};
use crate::timeline::Gap;

const PASS_FAILED: &str = "pass-failed";
const MOST_WARNINGS: usize = 20;

/// A failed pass gets the error before its dump. Under threading, errors are held back until after the dumps.
pub fn hear(source: &Source, log: &Log, report: &mut Report) {
    let Log { dumps, complaints, .. } = log;
    let mut waiting: Vec<_> = complaints.iter().map(Some).collect();
    let failed = (0..dumps.len()).filter(|&index| dumps[index].header.has_failed);
    let mut claim = |index: usize, at_most: usize| {
        let first = complaints.partition_point(|complaint| complaint.position < index);
        let is_last_word = dumps[index].header.when == When::Never;
        let is_its = |complaint: &mut &Complaint| {
            if is_last_word { complaint.span == dumps[index].header_span } else { !complaint.is_crash }
        };
        let mut candidates = waiting.iter_mut().zip(complaints).skip(first).take_while(|it| it.1.position <= at_most);
        candidates.find_map(|(slot, _)| slot.take_if(is_its))
    };
    let own: Vec<_> = failed.map(|index| (index, claim(index, index))).collect();
    let has_failed = !own.is_empty();
    for (index, complaint) in own {
        fail(source, log, &mut report.breaks, index, complaint.or_else(|| claim(index, usize::MAX)));
    }
    let mut warnings = Vec::new();
    for complaint in waiting.into_iter().flatten() {
        let latest = complaint.position.saturating_sub(1);
        let is_under_way = complaint.position > 0 && dumps[latest].header.when == When::Before;
        let is_last = complaint.position == dumps.len();
        match complaint.origin {
            Origin::Compiler if is_under_way && (complaint.is_crash || is_last && !has_failed) => {
                fail(source, log, &mut report.breaks, latest, Some(complaint));
            }
            // Other threads may print a dump or two while one dies.
            Origin::Compiler if complaint.is_crash && !is_last => {
                let problem = Problem::new("crash", told(complaint, None)).at(complaint.span);
                let crash = new_break(source, complaint.position, UNNAMED.into(), "", &problem);
                report.breaks.push(Break { kind: BreakKind::Crash, ..crash });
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
    report.diagnostics.extend(warnings.iter().take(MOST_WARNINGS).map(|it| source.diagnostic(Severity::Warning, it)));
}

/// The compiler's word takes the place of Crease's own on the same op, which the diff still shows.
fn fail(source: &Source, log: &Log, breaks: &mut Vec<Break>, index: usize, complaint: Option<&Complaint>) {
    let Dump { header, header_span, extent, .. } = &log.dumps[index];
    let pass = Some(&*header.pass).filter(|&pass| pass != UNNAMED);
    let message = complaint.map_or_else(|| "the pass failed, and the log does not say why".into(), |it| told(it, pass));
    let named = complaint.and_then(|complaint| complaint.op.as_deref());
    let span = complaint.map_or(*header_span, |complaint| complaint.span);
    let problem = Problem::new(PASS_FAILED, message).at(span);
    let mut failure = new_break(source, index, header.pass.clone(), named.unwrap_or(&extent.key.name), &problem);
    if complaint.is_some_and(|complaint| complaint.is_crash) {
        (failure.kind, failure.code) = (BreakKind::Crash, "crash".into());
    }
    let same = |one: &Break| header.has_failed && one.step == failure.step && named.is_none_or(|op| op == one.op);
    if let Some(own) = breaks.iter().position(same).filter(|_| complaint.is_some()).map(|it| breaks.remove(it)) {
        (failure.op, failure.place) = (own.op, own.place);
    }
    let before_others = breaks.iter().position(|one| one.step == failure.step && one.code != PASS_FAILED);
    breaks.insert(before_others.unwrap_or(breaks.len()), failure);
}

/// Whether a break is the compiler's own failure, which says all there is to say of its step.
pub fn is_failure(one: &Break) -> bool {
    one.code == PASS_FAILED || one.kind == BreakKind::Crash
}

fn quoted(complaint: &Complaint) -> String {
    match &*complaint.message {
        "" => "the compiler died".into(),
        message => format!("the compiler {}: {message}", if complaint.is_crash { "died" } else { "said" }),
    }
}

fn told(complaint: &Complaint, pass: Option<&str>) -> String {
    let advice = "The log does not tell in which pass; with --mlir-print-ir-before-all it would";
    match pass {
        Some(_) => quoted(complaint),
        None => format!("{}. {advice}", quoted(complaint).trim_end_matches('.')),
    }
}
