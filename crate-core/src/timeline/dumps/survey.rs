//! One pass over a log: what each dump changed, and which brought a problem. One dump at a time is held as IR.

use rustc_hash::FxHashSet;

use super::{Effect, Step, complaints, gaps, own};
use crate::data::views::Progress;
use crate::data::{Break, BreakKind, Cause, Diagnostic, Report, Severity};
use crate::define::Guards;
use crate::input::plan::Plan;
use crate::input::reading;
use crate::input::source::Source;
use crate::log;
use crate::log::{Dump, Excerpt, Fault, Log, Reading, Release, Site, When};
use crate::problem::{Problem, Span, problem};
use crate::timeline::Gap;
use crate::timeline::session::ProgressListener;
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
    guards: Guards,
    is_input_valid: bool,
    release: Release,
    steps: Vec<Step>,
    report: Report,
    open: Vec<Open>,
    /// The ops that were sure to fault where the log last showed them.
    doomed: Vec<Site>,
    /// Each warning is given at its first sight only.
    warned: FxHashSet<String>,
    /// The dumps so far that no later one is compared with, as they show no whole state.
    skipped: Vec<usize>,
}

/// What reading one dump gave.
#[derive(Default)]
struct Read {
    fingerprint: Option<u64>,
    faults: Vec<Fault>,
    /// Why it could not be read, in whole or in part.
    gap: Option<Gap>,
    has_unchecked_ops: bool,
}

pub fn survey(source: &Source, log: &Log, plan: &Plan, listener: &ProgressListener) -> (Vec<Step>, Report, Release) {
    let mut survey = Survey {
        source,
        log,
        guards: plan.guards.clone(),
        is_input_valid: log.input.is_some_and(|input| is_valid(source, input, plan)),
        release: Release::default(),
        steps: Vec::new(),
        report: Report { steps: log.dumps.len() as u32, ..Report::blank() },
        open: Vec::new(),
        doomed: Vec::new(),
        warned: FxHashSet::default(),
        skipped: Vec::new(),
    };
    let mut reported = None;
    for (index, earlier) in log::earlier_states(&source.text, log).enumerate() {
        let at = log.dumps[index].header_span.start;
        if reported.replace(at / PROGRESS_BYTES) != Some(at / PROGRESS_BYTES) {
            let phase = format!("reading the log, {}%", u64::from(at) * 100 / source.text.len() as u64);
            listener(Progress { phase, steps: index as u32 });
        }
        let step = survey.step(index, earlier);
        survey.steps.push(step);
    }
    complaints::hear(source, log, &mut survey.report);
    gaps::list(log, &survey.steps, &mut survey.report);
    if survey.warned.len() > MOST_WARNINGS {
        let more = problem!("limit", "the log has {} more warnings", survey.warned.len() - MOST_WARNINGS);
        survey.report.diagnostics.push(source.diagnostic(Severity::Note, &more));
    }
    (survey.steps, survey.report, survey.release)
}

pub fn is_valid(source: &Source, input: Span, plan: &Plan) -> bool {
    let reading = Reading::new(&source.text, input);
    reading.ir().is_some_and(|ir| Verifier::new(plan.guards.clone(), true).problems(ir, ir.root).is_empty())
}

impl Survey<'_> {
    /// The latest dump before `index` that has a part in a state.
    fn latest_in(&self, earlier: &Excerpt, index: usize) -> Option<usize> {
        let last = earlier.last_start_before(self.log.dumps[index].header_span.start)?;
        self.log.dumps.partition_point(|dump| dump.extent.whole.start <= last).checked_sub(1)
    }

    /// The dump whose header names the pass that led to this one.
    fn author(&self, index: usize, previous: Option<usize>) -> Option<usize> {
        let dumps = &self.log.dumps;
        let Dump { header, extent, .. } = &dumps[index];
        // The work of a dump that was skipped shows in this one too. A conversion's is part of its pass.
        let hides_work = |skipped: &Dump| match skipped.header.is_mid_conversion {
            true => header.when == When::Rewrite && !header.is_mid_conversion,
            false => skipped.extent.key == extent.key,
        };
        let mut since = self.skipped.iter().rev().take_while(|&&skipped| Some(skipped) > previous);
        match header.when {
            _ if previous.is_some() && !header.has_failed && since.any(|&it| hides_work(&dumps[it])) => None,
            When::Before => previous.filter(|&previous| dumps[previous].header.when == When::Before),
            _ => Some(index),
        }
    }

    fn step(&mut self, index: usize, earlier: Option<Excerpt>) -> Step {
        let (text, dumps) = (&*self.source.text, &self.log.dumps);
        let (dump, previous) = (&dumps[index], earlier.as_ref().and_then(|earlier| self.latest_in(earlier, index)));
        let mut step = Step::new(earlier, self.author(index, previous));
        if dump.extent.is_cut_off || dump.header.is_mid_conversion {
            self.skipped.push(index);
        }
        if dump.header.is_mid_conversion {
            return Step { effect: Effect::Changed, gap: Some(Gap::MidConversion), ..step };
        }
        let is_covered = |site: &Site| step.earlier.as_ref().is_some_and(|earlier| earlier.contains(site.offset));
        let old: Vec<_> = self.open.extract_if(.., |open| is_covered(&open.fault.site)).collect();
        let doomed: Vec<_> = self.doomed.extract_if(.., |site| is_covered(site)).collect();
        let same_text = step.earlier.as_ref().is_some_and(|earlier| earlier.reads_like(&own(dump), text));
        let whole = step.earlier.as_ref().and_then(Excerpt::only_span);
        let known = previous.filter(|&previous| whole == Some(dumps[previous].extent.whole)).map(|it| &self.steps[it]);
        step.follows_faults = !old.is_empty();
        if let Some(known) = known.filter(|_| same_text && old.is_empty() && doomed.is_empty()) {
            let is_read = known.fingerprint.is_some();
            let gap = if is_read { None } else { known.gap.clone() };
            let has_unchecked_ops = known.has_unchecked_ops;
            return Step { fingerprint: known.fingerprint, gap, has_unchecked_ops, is_comparable: is_read, ..step };
        }
        let known = known.map(|known| known.fingerprint);
        let was_custom = previous.is_some_and(|previous| !dumps[previous].extent.is_generic);
        let read = self.read(index, was_custom || old.iter().any(|it| it.fault.problem.code == REJECTED));
        let mut is_earlier_read = true;
        if let Some(earlier) = step.earlier.as_ref().filter(|_| !same_text) {
            let before = known.unwrap_or_else(|| Reading::of_text(&earlier.text(text)).ir().map(log::fingerprint));
            if read.fingerprint.is_none() || read.fingerprint != before {
                step.effect = Effect::Changed;
                is_earlier_read = before.is_some() && (self.is_input_valid || !self.log.is_of_input(earlier));
            }
        }
        step.fingerprint = read.fingerprint;
        step.has_unchecked_ops = read.has_unchecked_ops;
        step.is_comparable = read.fingerprint.is_some() && is_earlier_read;
        step.gap = if read.fingerprint.is_none() {
            read.gap
        } else if gaps::lacks_input(text, dump, &step) {
            Some(if self.log.has_split_input { Gap::SplitInput } else { Gap::NoInput })
        } else if !is_earlier_read {
            Some(Gap::UnreadableBefore)
        } else if step.effect == Effect::Unchanged {
            None
        } else {
            read.gap
        };
        self.settle(index, &mut step, old, &doomed, read.faults);
        step
    }

    /// `prefers_custom` says that the compiler prints this op in custom syntax for as long as it verifies.
    fn read(&mut self, index: usize, prefers_custom: bool) -> Read {
        let (source, Dump { header, extent, .. }) = (self.source, &self.log.dumps[index]);
        if extent.is_cut_off {
            return Read {
                gap: Some(if extent.key.name.is_empty() { Gap::NoOp } else { Gap::CutOff }),
                ..Read::default()
            };
        }
        // One for each dump, as a verifier keeps the types that it has seen in memory.
        let mut verifier = Verifier::new(self.guards.clone(), true);
        let reading = Reading::new(&source.text, extent.whole);
        let is_rejected = extent.is_generic && prefers_custom && header.when != When::Version;
        let is_vouched_for = !(is_rejected || header.has_failed || header.when == When::Version);
        let mut verification =
            reading.verify(&source.text, &self.log.dumps[index], is_vouched_for, &mut verifier, &mut self.release);
        verification.doubts.iter().for_each(|doubt| self.warn(&doubt.warning));
        let mut gap = verification.doubts.first().map(|doubt| Gap::OtherRelease(doubt.op.clone()));
        let mut is_all_checked = false;
        match &reading.module {
            Ok(module) => {
                let (ir, ops) = (&module.ir, module.ir.pre_order(module.ir.root));
                let unchecked = ops.iter().filter(|&&op| ir.is_unchecked(op)).count() + verification.ops_in_doubt;
                self.report.ops += ops.len() as u32;
                self.report.unchecked_ops += unchecked as u32;
                is_all_checked = unchecked == 0;
                if verification.faults.is_empty() && verification.ops_in_doubt == 0 {
                    let mut doomed = FxHashSet::default();
                    reading::warnings(ir, &verifier, source, &mut doomed)
                        .into_iter()
                        .for_each(|warning| self.keep(warning));
                    let doomed = ops.into_iter().filter(|&op| doomed.contains(&ir.span(op)));
                    self.doomed.extend(doomed.map(|op| Site::of(ir, op)));
                }
            }
            Err(problem) if verification.faults.is_empty() => {
                let message = format!("dumps that Crease cannot read are unchecked: {}", problem.message);
                self.warn(&Problem { code: "unread", message, ..(**problem).clone() });
                gap = Some(Gap::Unreadable(problem.message.clone()));
            }
            Err(_) => gap = Some(Gap::InvalidIr),
        }
        if is_rejected && !header.has_failed && !is_all_checked && verification.faults.is_empty() {
            let problem =
                problem!(REJECTED, "the compiler fell back on generic syntax, as it does when IR does not verify");
            let start = extent.op.start as usize;
            verification.faults.push(Fault::in_text(&extent.key.name, *problem.at(Span::new(start, start + 1))));
        }
        verification.faults.truncate(MOST_FAULTS_OF_A_DUMP);
        let fingerprint = reading.ir().map(log::fingerprint);
        Read { fingerprint, faults: verification.faults, gap, has_unchecked_ops: !is_all_checked }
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
