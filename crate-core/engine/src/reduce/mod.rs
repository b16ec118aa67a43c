//! Shrinking an input for as long as it stays valid and the same rule gives the same kind of break.

mod bug_report;
mod shrink;

use std::rc::Rc;

use self::shrink::{SHRINKS, Shrink};
use crate::data::opt::{OptOptions, OptOutput};
use crate::data::views::{Progress, Reduction};
use crate::data::{Break, BreakKind, Settings, UsageError};
use crate::input::plan::Plan;
use crate::input::reading::Input;
use crate::input::source::Source;
use crate::ir::Ir;
use crate::syntax::{self, Module, Naming, PrintOptions};
use crate::timeline::run::command::Command;
use crate::timeline::{Answer, ProgressListener, Session, Timeline};
use crate::verify::has_declared_form;
use crate::{limits, meaning};

/// Does what `crease opt` does. A lit test for a wrong result checks for its output with the defect guarded.
pub type Optimizer = fn(&str, &Settings, &OptOptions) -> Result<OptOutput, UsageError>;

/// However short a candidate is, it takes this much of the budget, as it costs a run.
const LEAST_COST: usize = limits::REDUCTION_BYTES / 20_000;

/// A run that has the wanted break.
struct Reproduction<'a> {
    session: Session<'a>,
    found: Break,
}

struct Reducer<'a> {
    settings: Settings,
    wanted: &'a Break,
    text: String,
    /// How many more bytes of candidates may be tried.
    budget: usize,
    tries: u32,
    listener: ProgressListener,
}

/// `step` picks the break; by default it is the first that does not heal.
pub fn reduce(session: &Session, step: Option<u32>, opt: Optimizer, listener: ProgressListener) -> Answer<Reduction> {
    let breaks = &session.report.breaks;
    let picked = breaks.iter().find(|one| step.map_or(one.healed_at.is_none(), |step| one.step == step));
    let wanted = picked.or(breaks.first()).ok_or("no step breaks this input, so there is nothing to reduce it to")?;
    let mut reducer = Reducer {
        settings: Settings { part: None, ..session.settings.clone() },
        wanted,
        text: rewritten(&session.source, &session.plan, &mut |_| {}).unwrap_or_default(),
        budget: limits::REDUCTION_BYTES,
        tries: 0,
        listener,
    };
    while reducer.round() {}
    let Reproduction { session: reduced, found } =
        reducer.reproduce(&reducer.text).ok_or("the break does not show once the input is printed and read again")?;
    let command = Command::to_reproduce(&reduced);
    Ok(Reduction {
        ops_before: session.report.ops,
        ops: reduced.report.ops,
        is_finished: reducer.budget > 0,
        lit_test: bug_report::lit_test(&reduced, &command, &found, opt),
        report: bug_report::markdown(&reduced, &command, &found),
        step: found.step,
        source: reducer.text.clone(),
    })
}

/// The text after a change, with the user's names.
fn rewritten(source: &Source, plan: &Plan, change: &mut dyn FnMut(&mut Ir)) -> Option<String> {
    let Module { mut ir, resources, .. } = Input::parse(source, plan).ok()?;
    let naming = Naming::Stable { source: &source.text, input_values: ir.value_capacity() };
    change(&mut ir);
    let is_sound = ir.pre_order(ir.root).into_iter().all(|op| has_declared_form(&ir, op));
    is_sound.then(|| {
        syntax::print(&ir, ir.root, PrintOptions { naming, resources: Some(&resources), ..PrintOptions::default() })
    })
}

impl Reducer<'_> {
    fn reproduce<'t>(&self, text: &'t str) -> Option<Reproduction<'t>> {
        let wanted = self.wanted;
        let mut timeline = Timeline::of_run(Source::new(text), &self.settings, Rc::new(drop)).ok()?;
        if wanted.kind == BreakKind::Meaning {
            let silent: ProgressListener = Rc::new(drop);
            meaning::check(&mut timeline, &silent);
        }
        let is_wanted = |one: &&Break| {
            let lasts_long_enough = one.healed_at.is_none() || wanted.healed_at.is_some();
            one.kind == wanted.kind && one.rule == wanted.rule && one.defect == wanted.defect && lasts_long_enough
        };
        let found = timeline.report().breaks.iter().find(is_wanted)?.clone();
        Some(Reproduction { session: timeline.into_session(), found })
    }

    fn changed(&self, change: &mut dyn FnMut(&mut Ir)) -> Option<String> {
        let source = Source::new(&*self.text);
        rewritten(&source, &Plan::new(&self.settings, &source).ok()?, change)
    }

    fn count_targets(&self, shrink: Shrink) -> usize {
        let mut count = 0;
        self.changed(&mut |ir| count = shrink.count(ir));
        count
    }

    /// Tries each way to shrink on ever shorter stretches of its targets. Says whether any helped.
    fn round(&mut self) -> bool {
        let mut has_shrunk = false;
        for shrink in SHRINKS {
            let mut end = self.count_targets(shrink);
            let mut length = end;
            while length > 0 && self.budget > 0 {
                let start = end.saturating_sub(length);
                let mut count = 0;
                let candidate = self.changed(&mut |ir| {
                    shrink.apply(ir, start..end);
                    count = shrink.count(ir);
                });
                let is_kept = candidate.is_some_and(|text| self.keep_if_it_breaks(text));
                has_shrunk |= is_kept;
                end = if is_kept { start.min(count) } else { start };
                if end == 0 {
                    end = self.count_targets(shrink);
                    length = (length / 2).min(end);
                }
            }
        }
        has_shrunk && self.budget > 0
    }

    fn keep_if_it_breaks(&mut self, text: String) -> bool {
        self.budget = self.budget.saturating_sub(text.len().max(LEAST_COST));
        self.tries += 1;
        (self.listener)(Progress::new("reducing", self.tries));
        let is_kept = text != self.text && self.reproduce(&text).is_some();
        if is_kept {
            self.text = text;
        }
        is_kept
    }
}
