//! One pass over a log: what each dump changed, and which brought a problem. One dump at a time is held as IR.

use rustc_hash::FxHashSet;

use super::{Effect, Step, own};
use crate::api::engine::input;
use crate::api::engine::plan::Plan;
use crate::api::engine::session::ProgressListener;
use crate::api::engine::source::Source;
use crate::api::page::Progress;
use crate::api::{Break, BreakKind, Cause, Diagnostic, Report, Severity, Verdict};
use crate::problem::{Problem, Span, problem};
use crate::trace::log::{self, Complaint, Dump, Excerpt, Fault, Log, Reading, Release, Site, When};
use crate::verify::Verifier;

/// How much of the log is read between two reports of progress.
const PROGRESS_BYTES: u32 = 1 << 20;
const MOST_FAULTS_OF_A_DUMP: usize = 50;
const MOST_WARNINGS: usize = 200;
const REJECTED: &str = "rejected";

/// A break that has not healed.
struct Open {
    /// Among the report's.
    index: usize,
    /// As the log last showed it.
    fault: Fault,
}

struct Survey<'a> {
    source: &'a Source<'a>,
    log: &'a Log,
    verifier: Verifier,
    release: Release,
    steps: Vec<Step>,
    report: Report,
    open: Vec<Open>,
    /// The ops that were sure to fault where the log last showed them.
    doomed: Vec<Site>,
    /// Each warning is given at its first sight only.
    warned: FxHashSet<String>,
}

pub fn survey(source: &Source, log: &Log, plan: &Plan, listener: &ProgressListener) -> (Vec<Step>, Report, Release) {
    let (breaks, diagnostics, ops, unchecked_ops, meaning) = Default::default();
    let steps = log.dumps.len() as u32;
    let report = Report { version: 1, verdict: Verdict::Ok, steps, breaks, diagnostics, ops, unchecked_ops, meaning };
    let (verifier, (release, steps, open, doomed, warned)) =
        (Verifier::new(plan.guards.clone(), true), Default::default());
    let mut survey = Survey { source, log, verifier, release, steps, report, open, doomed, warned };
    let mut reported = None;
    for (index, earlier) in log::earlier_states(&source.text, &log.dumps).enumerate() {
        let at = log.dumps[index].header_span.start;
        if reported.replace(at / PROGRESS_BYTES) != Some(at / PROGRESS_BYTES) {
            let phase = format!("reading the log, {}%", u64::from(at) * 100 / source.text.len() as u64);
            listener(Progress { phase, steps: index as u32 });
        }
        let step = survey.step(index, earlier);
        survey.steps.push(step);
    }
    survey.hear_complaints();
    if survey.warned.len() > MOST_WARNINGS {
        let more = problem!("limit", "the log has {} more warnings", survey.warned.len() - MOST_WARNINGS);
        survey.report.diagnostics.push(source.diagnostic(Severity::Note, &more));
    }
    (survey.steps, survey.report, survey.release)
}

impl Survey<'_> {
    /// The latest dump before `index` that has a part in a state.
    fn latest_in(&self, earlier: &Excerpt, index: usize) -> Option<usize> {
        let last = earlier.last_start_before(self.log.dumps[index].header_span.start)?;
        self.log.dumps.partition_point(|dump| dump.extent.whole.start <= last).checked_sub(1)
    }

    fn step(&mut self, index: usize, earlier: Option<Excerpt>) -> Step {
        let (text, dumps) = (&*self.source.text, &self.log.dumps);
        let (dump, previous) = (&dumps[index], earlier.as_ref().and_then(|earlier| self.latest_in(earlier, index)));
        let author = match dump.header.when {
            When::Before => previous.filter(|&previous| dumps[previous].header.when == When::Before),
            _ => Some(index),
        };
        let is_covered = |site: &Site| earlier.as_ref().is_some_and(|earlier| earlier.contains(site.offset));
        let old: Vec<_> = self.open.extract_if(.., |open| is_covered(&open.fault.site)).collect();
        let doomed: Vec<_> = self.doomed.extract_if(.., |site| is_covered(site)).collect();
        let same_text = earlier.as_ref().is_some_and(|earlier| earlier.reads_like(&own(dump), text));
        let is_whole =
            |previous: &usize| earlier.as_ref().and_then(Excerpt::only_span) == Some(dumps[*previous].extent.whole);
        let known = previous.filter(is_whole).map(|previous| self.steps[previous].fingerprint);
        let effect = if earlier.is_none() { Effect::First } else { Effect::Unchanged };
        let (fingerprint, follows_faults) = (known.flatten(), !old.is_empty());
        let mut step = Step { earlier, effect, author, fingerprint, faults: Vec::new(), follows_faults };
        if same_text && known.is_some() && old.is_empty() && doomed.is_empty() {
            return step;
        }
        let was_custom = previous.is_some_and(|previous| !dumps[previous].extent.is_generic);
        let (fingerprint, faults) =
            self.read(index, was_custom || old.iter().any(|it| it.fault.problem.code == REJECTED));
        step.fingerprint = fingerprint;
        if let Some(earlier) = step.earlier.as_ref().filter(|_| !same_text) {
            let before = || known.unwrap_or_else(|| Reading::of_text(&earlier.text(text)).ir().map(log::fingerprint));
            if fingerprint.is_none() || fingerprint != before() {
                step.effect = Effect::Changed;
            }
        }
        self.settle(index, &mut step, old, &doomed, faults);
        step
    }

    /// `prefers_custom` says that the compiler prints this op in custom syntax for as long as it verifies.
    fn read(&mut self, index: usize, prefers_custom: bool) -> (Option<u64>, Vec<Fault>) {
        let (source, Dump { header, header_span, extent, .. }) = (self.source, &self.log.dumps[index]);
        if extent.is_cut_off {
            let why = if extent.key.name.is_empty() { "holds no op" } else { "is cut off" };
            self.warn(&problem!("cut-off", "dump {} {why}, so it is unchecked", index + 1).at(*header_span));
            return (None, Vec::new());
        }
        let reading = Reading::new(&source.text, extent.whole);
        let is_rejected = extent.is_generic && prefers_custom && header.when != When::Version;
        let is_vouched_for = !(is_rejected || header.has_failed || header.when == When::Version);
        let mut verdict =
            reading.verify(&source.text, &self.log.dumps[index], is_vouched_for, &mut self.verifier, &mut self.release);
        verdict.doubts.iter().for_each(|doubt| self.warn(doubt));
        let mut is_all_checked = false;
        match &reading.module {
            Ok(module) => {
                let (ir, ops) = (&module.ir, module.ir.pre_order(module.ir.root));
                let unchecked = ops.iter().filter(|&&op| ir.is_unchecked(op)).count() + verdict.ops_in_doubt;
                self.report.ops += ops.len() as u32;
                self.report.unchecked_ops += unchecked as u32;
                is_all_checked = unchecked == 0;
                if verdict.faults.is_empty() && verdict.ops_in_doubt == 0 {
                    let mut doomed = FxHashSet::default();
                    input::warnings(ir, &self.verifier, source, &mut doomed)
                        .into_iter()
                        .for_each(|warning| self.keep(warning));
                    let doomed = ops.into_iter().filter(|&op| doomed.contains(&ir.span(op)));
                    self.doomed.extend(doomed.map(|op| Site::of(ir, op)));
                }
            }
            Err(problem) if verdict.faults.is_empty() => {
                let message = format!("dumps that Crease cannot read are unchecked: {}", problem.message);
                self.warn(&Problem { code: "unread", message, ..(**problem).clone() });
            }
            Err(_) => {}
        }
        if is_rejected && !header.has_failed && !is_all_checked && verdict.faults.is_empty() {
            let problem =
                problem!(REJECTED, "the compiler fell back on generic syntax, as it does when IR does not verify");
            let start = extent.op.start as usize;
            verdict.faults.push(Fault::in_text(&extent.key.name, *problem.at(Span::new(start, start + 1))));
        }
        verdict.faults.truncate(MOST_FAULTS_OF_A_DUMP);
        (reading.ir().map(log::fingerprint), verdict.faults)
    }

    /// Each fault is one of the `old` ones, or a break. An old one that is gone has healed, if the dump could show it.
    fn settle(&mut self, index: usize, step: &mut Step, mut old: Vec<Open>, doomed: &[Site], faults: Vec<Fault>) {
        let (extent, breaks) = (&self.log.dumps[index].extent, &mut self.report.breaks);
        for fault in faults {
            let Fault { site, problem, .. } = &fault;
            let position =
                old.iter().position(|it| it.fault.problem.code == problem.code && it.fault.site.is_like(site));
            step.faults.push((site.offset, self.source.diagnostic(Severity::Error, problem), position.is_none()));
            let index = position.map(|position| old.remove(position).index).unwrap_or_else(|| {
                let cause =
                    if doomed.iter().any(|doomed| doomed.is_like(site)) { Cause::Exposed } else { Cause::Unknown };
                breaks.push(Break { cause, ..new_break(self.source, index, step.rule(self.log), &site.op, problem) });
                breaks.len() - 1
            });
            self.open.push(Open { index, fault });
        }
        for mut open in old {
            if step.fingerprint.is_some() && (extent.key.is_module() || !open.fault.needs_module) {
                breaks[open.index].healed_at = Some(index as u32 + 1);
                continue;
            }
            if !extent.is_cut_off {
                open.fault.site.offset = extent.op.start;
            }
            self.open.push(open);
        }
    }

    fn warn(&mut self, problem: &Problem) {
        self.keep(self.source.diagnostic(Severity::Warning, problem));
    }

    fn keep(&mut self, warning: Diagnostic) {
        if self.warned.insert(log::without_names(&warning.message)) && self.warned.len() <= MOST_WARNINGS {
            self.report.diagnostics.push(warning);
        }
    }

    /// A failed pass gets the error before its dump. Under threading, errors are held back until after the dumps.
    fn hear_complaints(&mut self) {
        let Log { dumps, complaints } = self.log;
        let mut waiting: Vec<_> = complaints.iter().map(Some).collect();
        let failed = (0..dumps.len()).filter(|&index| dumps[index].header.has_failed);
        let mut claim = |index: usize, at_most: usize| {
            let first = complaints.partition_point(|complaint| complaint.position < index);
            let mut candidates =
                waiting.iter_mut().zip(complaints).skip(first).take_while(|it| it.1.position <= at_most);
            candidates.find_map(|(slot, _)| slot.take_if(|complaint| !complaint.is_crash))
        };
        let own: Vec<_> = failed.map(|index| (index, claim(index, index))).collect();
        for (index, complaint) in own {
            self.fail(index, complaint.or_else(|| claim(index, usize::MAX)));
        }
        let has_after_dumps = dumps.iter().any(|dump| dump.header.when == When::After);
        for complaint in waiting.into_iter().flatten() {
            let is_last = complaint.position == dumps.len();
            let started = complaint.position.checked_sub(1).filter(|&index| dumps[index].header.when == When::Before);
            match started.filter(|_| is_last && (complaint.is_crash || !has_after_dumps)) {
                Some(index) => self.fail(index, Some(complaint)),
                None => {
                    let advice = ". With --mlir-print-ir-before-all, the log would name the pass";
                    let advice = if is_last && complaint.is_crash { advice } else { "" };
                    self.warn(
                        &problem!("compiler", "{}{advice}", quoted(complaint).trim_end_matches('.')).at(complaint.span),
                    );
                }
            }
        }
    }

    /// The compiler's word takes the place of Crease's own on the same op, which the diff still shows.
    fn fail(&mut self, index: usize, complaint: Option<&Complaint>) {
        let (Dump { header, header_span, extent, .. }, breaks) = (&self.log.dumps[index], &mut self.report.breaks);
        let message = complaint.map_or_else(|| "the pass failed, and the log does not say why".into(), quoted);
        let named = complaint.and_then(|complaint| complaint.op.as_deref());
        let span = complaint.map_or(*header_span, |complaint| complaint.span);
        let problem = Problem::new("pass-failed", message).at(span);
        let mut failure =
            new_break(self.source, index, header.pass.clone(), named.unwrap_or(&extent.key.name), &problem);
        if complaint.is_some_and(|complaint| complaint.is_crash) {
            (failure.kind, failure.code) = (BreakKind::Crash, "crash".into());
        }
        let same = |one: &Break| header.has_failed && one.step == failure.step && named.is_none_or(|op| op == one.op);
        if let Some(own) = breaks.iter().position(same).filter(|_| complaint.is_some()).map(|it| breaks.remove(it)) {
            (failure.op, failure.place) = (own.op, own.place);
        }
        breaks.insert(
            breaks.iter().position(|one| one.step == failure.step && one.code != "pass-failed").unwrap_or(breaks.len()),
            failure,
        );
    }
}

fn quoted(complaint: &Complaint) -> String {
    format!("the compiler {}: {}", if complaint.is_crash { "died" } else { "said" }, complaint.message)
}

/// An `invalid` one.
pub fn new_break(source: &Source, index: usize, rule: String, op: &str, problem: &Problem) -> Break {
    Break {
        step: index as u32 + 1,
        kind: BreakKind::Invalid,
        cause: Cause::Unknown,
        healed_at: None,
        rule,
        op: op.into(),
        place: source.place(problem.span.unwrap_or_default()),
        code: problem.code.into(),
        message: problem.message.clone(),
        defect: None,
    }
}
