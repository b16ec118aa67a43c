//! Shrinking an input for as long as it stays valid and the same rule gives the same kind of break.

mod bug_report;
mod shrink;

use std::rc::Rc;

use self::shrink::SHRINKS;
use crate::data::views::{Progress, Reduction};
use crate::data::{Break, BreakKind, Settings};
use crate::input::plan::Plan;
use crate::input::reading::Input;
use crate::input::source::Source;
use crate::ir::Ir;
use crate::limits;
use crate::syntax::{self, Module, Naming, PrintOptions};
use crate::timeline::command;
use crate::timeline::session::{ProgressListener, Session};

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
pub fn reduce(
    session: &Session,
    settings: &Settings,
    step: Option<u32>,
    listener: ProgressListener,
) -> Result<Reduction, String> {
    let breaks = &session.report.breaks;
    let picked = breaks.iter().find(|one| step.map_or(one.healed_at.is_none(), |step| one.step == step));
    let wanted = picked.or(breaks.first()).ok_or("no step breaks this input, so there is nothing to reduce it to")?;
    let mut reducer = Reducer {
        settings: Settings { part: None, ..settings.clone() },
        wanted,
        text: rewritten(&session.source, &session.plan, &mut |_| {}).unwrap_or_default(),
        budget: limits::REDUCTION_BYTES,
        tries: 0,
        listener,
    };
    while reducer.round() {}
    let (reduced, found) =
        reducer.run(&reducer.text).ok_or("the break does not show once the input is printed and read again")?;
    let (mut command, mut command_omits) = command::command(&reduced, &reducer.settings);
    if !reduced.plan.user_rules.rules.is_empty() {
        command = command::with_rules(&reduced);
        command_omits.retain(|omitted| omitted != "your rules" && !omitted.starts_with("the pass "));
    }
    Ok(Reduction {
        ops_before: session.report.ops,
        ops: reduced.report.ops,
        is_finished: reducer.budget > 0,
        lit_test: bug_report::lit_test(&reducer.text, &reducer.settings, &command, &found),
        report: bug_report::markdown(&reducer.text, &settings.rules, &command, &command_omits, &found),
        step: found.step,
        source: reducer.text.clone(),
    })
}

/// The text after a change, with the user's names.
fn rewritten(source: &Source, plan: &Plan, change: &mut dyn FnMut(&mut Ir)) -> Option<String> {
    let Module { mut ir, resources, .. } = Input::parse(source, plan).ok()?;
    let naming = Naming::Stable { source: &source.text, input_values: ir.value_capacity() };
    change(&mut ir);
    let is_sound = ir.pre_order(ir.root).into_iter().all(|op| crate::verify::has_declared_form(&ir, op));
    is_sound.then(|| {
        syntax::print(&ir, ir.root, PrintOptions { naming, resources: Some(&resources), ..PrintOptions::default() })
    })
}

impl Reducer<'_> {
    /// The run on a text, if it has the wanted break.
    fn run<'t>(&self, text: &'t str) -> Option<(Session<'t>, Break)> {
        let mut session = Session::run(Source::new(text), &self.settings, Rc::new(drop)).ok()?;
        if self.wanted.kind == BreakKind::Meaning {
            session.check_meaning();
        }
        let likeness = |one: &Break| {
            (one.kind, one.rule.clone(), one.defect.clone(), one.healed_at.is_none() || self.wanted.healed_at.is_some())
        };
        let found = session.report.breaks.iter().find(|one| likeness(one) == likeness(self.wanted))?.clone();
        Some((session, found))
    }

    fn changed(&self, change: &mut dyn FnMut(&mut Ir)) -> Option<String> {
        let source = Source::new(&*self.text);
        rewritten(&source, &Plan::new(&self.settings, &source).ok()?, change)
    }

    /// Tries each way to shrink on ever shorter stretches of its targets. Says whether any helped.
    fn round(&mut self) -> bool {
        let mut has_shrunk = false;
        for shrink in SHRINKS {
            let mut end = 0;
            self.changed(&mut |ir| end = shrink.count(ir));
            let mut length = end;
            while length > 0 && self.budget > 0 {
                let (start, mut count) = (end.saturating_sub(length), 0);
                let candidate = self.changed(&mut |ir| {
                    shrink.apply(ir, start..end);
                    count = shrink.count(ir);
                });
                let is_kept = candidate.is_some_and(|text| self.keep_if_it_breaks(text));
                has_shrunk |= is_kept;
                end = if is_kept { start.min(count) } else { start };
                if end == 0 {
                    self.changed(&mut |ir| end = shrink.count(ir));
                    length = (length / 2).min(end);
                }
            }
        }
        has_shrunk && self.budget > 0
    }

    fn keep_if_it_breaks(&mut self, text: String) -> bool {
        // Even a short text costs a run.
        self.budget = self.budget.saturating_sub(text.len().max(limits::REDUCTION_BYTES / 20_000));
        self.tries += 1;
        (self.listener)(Progress { phase: "reducing".into(), steps: self.tries });
        let is_kept = text != self.text && self.run(&text).is_some();
        if is_kept {
            self.text = text;
        }
        is_kept
    }
}
