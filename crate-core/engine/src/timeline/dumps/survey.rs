//! One pass over a log: what each dump changed, and which brought a problem. One dump at a time is held as IR.

use rustc_hash::FxHashSet;

use super::step::{DumpError, DumpStep, Effect};
use super::{complaints, dump_at, gaps};
use crate::data::views::Progress;
use crate::data::{Break, BreakKind, Cause, Diagnostic, Report, Severity};
use crate::define::Guards;
use crate::input::source::Source;
use crate::input::warnings;
use crate::log::annotation::Part;
use crate::log::{self, Dump, Excerpt, Fault, Log, Reading, Release, Site, Vouching, When};
use crate::problem::{Problem, Span, problem};
use crate::timeline::diff::OpError;
use crate::timeline::{Gap, ProgressListener, Session};
use crate::verify::{UnknownOps, Verifier};

/// How much of the log is read between two reports of progress.
const PROGRESS_BYTES: u32 = 1 << 20;
const MOST_FAULTS_OF_A_DUMP: usize = 50;
const MOST_WARNINGS: usize = 200;
const REJECTED: &str = "rejected";

pub struct Surveyed {
    pub steps: Vec<DumpStep>,
    pub report: Report,
    pub release: Release,
    pub is_input_valid: bool,
}

/// A break that has not healed.
struct OpenBreak {
    /// Among the report's.
    index: usize,
    /// As the log last showed it.
    fault: Fault,
}

struct Survey<'a> {
    source: &'a Source<'a>,
    log: &'a Log,
    guards: &'a Guards,
    is_input_valid: bool,
    release: Release,
    steps: Vec<DumpStep>,
    report: Report,
    open: Vec<OpenBreak>,
    /// The ops that were sure to fault where the log last showed them.
    sure_faults: Vec<Site>,
    /// Each warning is given at its first sight only.
    warned: FxHashSet<String>,
    /// The dumps so far that no later one is compared with, as they show no whole state.
    skipped: Vec<usize>,
}

/// What parsing and verifying one dump gave.
#[derive(Default)]
struct Verified {
    fingerprint: Option<u64>,
    faults: Vec<Fault>,
    /// Why it could not be read, in whole or in part.
    gap: Option<Gap>,
    has_unchecked_ops: bool,
}

/// What it means if a dump is in generic syntax.
#[derive(Clone, Copy, PartialEq)]
enum GenericSyntax {
    /// The compiler prints this op in custom syntax for as long as it verifies.
    MeansInvalid,
    MeansNothing,
}

pub fn survey(session: &Session, log: &Log, listener: &ProgressListener) -> Surveyed {
    let source = &session.source;
    let mut release = Release::of_headers(log);
    let is_input_valid = log.input.is_some_and(|input| is_valid_input(session, input, &mut release));
    let mut survey = Survey {
        source,
        log,
        guards: &session.plan.guards,
        is_input_valid,
        release,
        steps: Vec::new(),
        report: Report { steps: log.dumps.len() as u32, ..Report::blank() },
        open: Vec::new(),
        sure_faults: Vec::new(),
        warned: FxHashSet::default(),
        skipped: Vec::new(),
    };
    let mut reported = None;
    for (index, earlier) in log::earlier_states(&source.text, log).enumerate() {
        let at = log.dumps[index].header_span.start;
        if reported != Some(at / PROGRESS_BYTES) {
            reported = Some(at / PROGRESS_BYTES);
            let phase = format!("reading the log, {}%", u64::from(at) * 100 / source.text.len() as u64);
            listener(Progress::new(phase, index as u32));
        }
        let step = survey.step(index, earlier);
        survey.steps.push(step);
    }
    let Survey { steps, mut report, release, warned, is_input_valid, .. } = survey;
    complaints::report(source, log, &mut report);
    gaps::list(log, &steps, &mut report);
    if warned.len() > MOST_WARNINGS {
        let more = problem!("limit", "the log has {} more warnings", warned.len() - MOST_WARNINGS);
        report.diagnostics.push(source.diagnostic(Severity::Note, &more));
    }
    Surveyed { steps, report, release, is_input_valid }
}

fn is_valid_input(session: &Session, input: Span, release: &mut Release) -> bool {
    let mut reading = Reading::unverified(&session.source.text, input, release);
    let mut verifier = Verifier::new(session.plan.guards.clone(), UnknownOps::Trusted);
    reading.ir().is_some() && reading.findings(Vouching::Passed, &mut verifier, release).is_empty()
}

impl Survey<'_> {
    /// The latest dump before `index` that has a part in a state.
    fn latest_in(&self, earlier: &Excerpt, index: usize) -> Option<usize> {
        let last = earlier.last_start_before(self.log.dumps[index].header_span.start)?;
        dump_at(self.log, last)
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
            _ if previous.is_some() && !header.has_failed && since.any(|&skipped| hides_work(&dumps[skipped])) => None,
            When::Before if header.part.is_none() => {
                previous.filter(|&previous| dumps[previous].header.when == When::Before)
            }
            _ => Some(index),
        }
    }

    fn step(&mut self, index: usize, earlier: Option<Excerpt>) -> DumpStep {
        let text = &*self.source.text;
        let dumps = &self.log.dumps;
        let dump = &dumps[index];
        let previous = earlier.as_ref().and_then(|earlier| self.latest_in(earlier, index));
        let mut step = DumpStep::new(earlier, self.author(index, previous));
        if dump.extent.is_cut_off || dump.header.is_mid_conversion {
            self.skipped.push(index);
        }
        if dump.header.is_mid_conversion {
            return DumpStep { effect: Effect::Changed, gap: Some(Gap::MidConversion), ..step };
        }

        // This dump supersedes what is known of the earlier state.
        let is_in_earlier = |site: &Site| step.earlier.as_ref().is_some_and(|earlier| earlier.contains(site.offset));
        let old_breaks: Vec<_> = self.open.extract_if(.., |open| is_in_earlier(&open.fault.site)).collect();
        let sure_faults: Vec<_> = self.sure_faults.extract_if(.., |site| is_in_earlier(site)).collect();
        step.follows_errors = !old_breaks.is_empty();

        // Where the earlier state is one whole dump, that has been parsed already.
        let whole = step.earlier.as_ref().and_then(Excerpt::only_span);
        let known = previous.filter(|&previous| whole == Some(dumps[previous].extent.whole));
        let known = known.map(|previous| &self.steps[previous]);
        let own = Excerpt::of(dump.extent.whole);
        let is_same_text = step.earlier.as_ref().is_some_and(|earlier| earlier.reads_like(&own, text));
        if is_same_text
            && old_breaks.is_empty()
            && sure_faults.is_empty()
            && let Some(known) = known
        {
            step.fingerprint = known.fingerprint;
            step.has_unchecked_ops = known.has_unchecked_ops;
            step.is_comparable = known.fingerprint.is_some();
            step.gap = if step.is_comparable { None } else { known.gap.clone() };
            return step;
        }
        let known_fingerprint = known.map(|known| known.fingerprint);

        let was_custom = previous.is_some_and(|previous| !dumps[previous].extent.is_generic);
        let was_rejected = old_breaks.iter().any(|open| open.fault.problem.code == REJECTED);
        let generic =
            if was_custom || was_rejected { GenericSyntax::MeansInvalid } else { GenericSyntax::MeansNothing };
        let verified = self.verify(index, generic);
        let mut is_earlier_read = true;
        if !is_same_text && let Some(earlier) = &step.earlier {
            let parse = || Reading::of_text(&earlier.text(text), &self.release).ir().map(log::fingerprint);
            let before = known_fingerprint.unwrap_or_else(parse);
            if verified.fingerprint.is_none() || verified.fingerprint != before {
                step.effect = Effect::Changed;
                is_earlier_read = before.is_some() && (self.is_input_valid || !self.log.is_of_input(earlier));
            }
        }
        step.fingerprint = verified.fingerprint;
        step.has_unchecked_ops = verified.has_unchecked_ops;
        step.is_comparable = verified.fingerprint.is_some() && is_earlier_read;
        step.gap = if verified.fingerprint.is_none() {
            verified.gap
        } else if gaps::lacks_input(text, dump, &step) {
            Some(if self.log.has_split_input { Gap::SplitInput } else { Gap::NoInput })
        } else if !is_earlier_read {
            Some(Gap::UnreadableBefore)
        } else if step.effect == Effect::Unchanged {
            None
        } else {
            verified.gap
        };
        self.update_breaks(index, &mut step, old_breaks, &sure_faults, verified.faults);
        step
    }

    fn verify(&mut self, index: usize, generic: GenericSyntax) -> Verified {
        let source = self.source;
        let dump @ Dump { header, extent, .. } = &self.log.dumps[index];
        if extent.is_cut_off {
            return Verified {
                gap: Some(if extent.key.name.is_empty() { Gap::NoOp } else { Gap::CutOff }),
                ..Verified::default()
            };
        }
        // One for each dump, as a verifier keeps the types that it has seen in memory.
        let mut verifier = Verifier::new(self.guards.clone(), UnknownOps::Trusted);
        let mut reading = Reading::unverified(&source.text, extent.whole, &self.release);
        let is_rejected = extent.is_generic && generic == GenericSyntax::MeansInvalid && header.when != When::Version;
        let vouching = match header.when {
            When::Version => Vouching::Unknown,
            _ if is_rejected || header.has_failed => Vouching::Rejected,
            _ => Vouching::Passed,
        };
        let mut verification = reading.verify(&source.text, dump, vouching, &mut verifier, &mut self.release);
        for doubt in &verification.doubts {
            self.warn(&doubt.warning);
        }
        let mut gap = verification.doubts.first().map(|doubt| Gap::OtherRelease(doubt.op.clone()));
        let mut is_all_checked = false;
        // Another release may refuse what MLIR 22 accepts.
        let is_by_other_rules = !self.release.origin().is_reference() && !header.is_written();
        match &reading.module {
            Ok(module) => {
                let ir = &module.ir;
                let ops = ir.pre_order(ir.root);
                for warning in warnings::of_other_releases(&ir.origin, source) {
                    self.keep(warning);
                }
                gap = gap.or_else(|| ir.origin.first_obstacle().map(Gap::ForeignOp));
                // Custom syntax shows that the compiler's verifier passed the dump. Generic syntax does not.
                if extent.is_generic {
                    gap = gap.or_else(|| ir.origin.first_presumption().map(Gap::UnknownRelease));
                }
                let unchecked = ops.iter().filter(|&&op| ir.is_unknown(op)).count() + verification.ops_in_doubt;
                self.report.ops += ops.len() as u32;
                self.report.unchecked_ops += unchecked as u32;
                is_all_checked = unchecked == 0;
                if verification.faults.is_empty() && verification.ops_in_doubt == 0 {
                    let found = warnings::of_valid_ir(ir, &verifier, source);
                    for warning in found.diagnostics {
                        self.keep(warning);
                    }
                    let sure_faults = ops.into_iter().filter(|&op| found.sure_faults.contains(&ir.span(op)));
                    self.sure_faults.extend(sure_faults.map(|op| Site::of(ir, op)));
                }
            }
            Err(problem) if verification.faults.is_empty() => {
                let message = format!("dumps that Crease cannot read are unchecked: {}", problem.message);
                self.warn(&Problem { code: "unread", message, ..(**problem).clone() });
                gap = Some(Gap::Unreadable(problem.message.clone()));
            }
            Err(_) => gap = Some(Gap::InvalidIr),
        }
        let may_be_unseen = !is_all_checked || is_by_other_rules;
        if is_rejected && !header.has_failed && may_be_unseen && verification.faults.is_empty() {
            let problem =
                problem!(REJECTED, "the compiler fell back on generic syntax, as it does when IR does not verify");
            let start = extent.op.start as usize;
            verification.faults.push(Fault::in_text(&extent.key.name, *problem.at(Span::new(start, start + 1))));
        }
        verification.faults.truncate(MOST_FAULTS_OF_A_DUMP);
        let fingerprint = reading.ir().map(log::fingerprint);
        Verified { fingerprint, faults: verification.faults, gap, has_unchecked_ops: !is_all_checked }
    }

    /// Each fault is one of the `old` ones, or a break. An old one that is gone has healed, if the dump could show it.
    fn update_breaks(
        &mut self,
        index: usize,
        step: &mut DumpStep,
        mut old: Vec<OpenBreak>,
        sure_faults: &[Site],
        faults: Vec<Fault>,
    ) {
        let Dump { header, extent, .. } = &self.log.dumps[index];
        // Within one pass, an op that replaces an invalid one inherits its fault, as in a run of Crease's own.
        let is_still_invalid = header.part.is_some() && !faults.is_empty();
        let breaks = &mut self.report.breaks;
        for fault in faults {
            let Fault { site, problem, .. } = &fault;
            let is_same = |open: &OpenBreak| open.fault.problem.code == problem.code && open.fault.site.is_like(site);
            let is_inherited = |open: &OpenBreak| header.part == Some(Part::Earlier) && open.fault.site.op == site.op;
            let position = old.iter().position(is_same).or_else(|| old.iter().position(is_inherited));
            let known = position.map(|position| old.remove(position).index);
            let diagnostic = self.source.diagnostic(Severity::Error, problem);
            if known.is_none() {
                let rule = step.rule(self.log);
                let mut new = Break::new(index + 1, BreakKind::Invalid, rule, &site.op, diagnostic.place, problem);
                if sure_faults.iter().any(|sure| sure.is_like(site)) {
                    new.cause = Cause::Exposed;
                }
                breaks.push(Break { pass: step.pass(self.log).map(Into::into), ..new });
            }
            step.errors.push(DumpError { error: OpError { op: site.offset, diagnostic }, is_new: known.is_none() });
            self.open.push(OpenBreak { index: known.unwrap_or_else(|| breaks.len() - 1), fault });
        }
        for mut open in old {
            if step.fingerprint.is_some() && !is_still_invalid && (extent.key.is_module() || !open.fault.needs_module) {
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
