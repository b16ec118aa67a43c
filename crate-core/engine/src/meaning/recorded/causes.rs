//! The causes of the verifier's breaks: one was introduced if the input can run through its op without a fault.

use rustc_hash::FxHashSet;

use crate::eval::Code;
use crate::ir::{Ir, Op};
use crate::meaning::evidence::SureFaults;
use crate::meaning::judging::{Baseline, Version};
use crate::meaning::meter::Meter;
use crate::meaning::subject::{Subject, share_of};
use crate::meaning::{Status, functions};
use crate::problem::Span;
use crate::timeline::run::{BreakSite, Recording};

pub struct Causes {
    breaks: Vec<BreakSite>,
    /// The functions around their ops that are yet to be run, last first.
    waiting: Vec<Op>,
    running: Option<Subject>,
    share: u64,
    /// Where the ops stand that took part in a run that came to its end.
    passed: FxHashSet<Span>,
}

impl Causes {
    pub fn new(input: &Ir, breaks: Vec<BreakSite>, meter: &Meter) -> Causes {
        let mut waiting = Vec::new();
        if !breaks.is_empty() {
            let sites: FxHashSet<Span> = breaks.iter().map(|one| one.site).collect();
            let ops = input.pre_order(input.root).into_iter().filter(|&op| sites.contains(&input.span(op)));
            waiting
                .extend(ops.filter_map(|op| input.parent(op)).filter(|&parent| functions::is_runnable(input, parent)));
            waiting.dedup();
            waiting.reverse();
        }
        let share = share_of(meter, waiting.len());
        Causes { breaks, waiting, running: None, share, passed: FxHashSet::default() }
    }

    /// Runs one function on one input.
    pub fn work(
        &mut self,
        recording: &mut Recording,
        code: &Code,
        sure_faults: &SureFaults,
        meter: &mut Meter,
    ) -> Status {
        let next = || Some(Subject::new(self.waiting.pop()?));
        let Some(mut subject) = self.running.take().or_else(next) else { return Status::Done };
        recording.seek_state(0);
        let input = Version { ir: recording, function: subject.function, code };
        subject.run_baseline(input, self.share, sure_faults, meter);
        if subject.needs_baselines() {
            self.running = Some(subject);
        } else {
            // An unknown op may never give what was made up for it, so such a run shows no way to an op.
            let is_real = |run: &&Baseline| !run.observation.has_aborted && !run.observation.trace.has_unknown_ops();
            let entered = subject.baselines.iter().filter(is_real).flat_map(|baseline| &baseline.entered);
            let entered: FxHashSet<_> = entered.copied().collect();
            self.passed.extend(entered.into_iter().flat_map(|block| recording.ops(block)).map(|op| recording.span(op)));
        }
        Status::Working
    }

    /// Their indices among the report's breaks.
    pub fn introduced_breaks(&self) -> Vec<usize> {
        self.breaks.iter().filter(|one| self.passed.contains(&one.site)).map(|one| one.index).collect()
    }
}
