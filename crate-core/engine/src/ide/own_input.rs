//! Telling the user, before the meaning check starts, that their arguments fit no function.

use std::rc::Rc;

use super::signatures;
use crate::data::{Settings, Verdict};
use crate::eval::Origin;
use crate::eval::calling::definitions;
use crate::input::arguments::Arguments;
use crate::meaning::OwnInput;
use crate::timeline::Timeline;

struct Search<'a> {
    arguments: Arguments<'a>,
    entry: &'a str,
    /// Only the first signature of each counts.
    seen: Vec<String>,
    /// Why the first candidate does not take them.
    misfit: Option<String>,
    /// Why the first state has no candidate.
    absence: Option<String>,
}

/// The error is one of usage.
pub fn require_fit(timeline: &mut Timeline) -> Result<(), String> {
    let settings = timeline.session().settings.clone();
    if settings.input.is_empty() && !settings.entry.is_empty() {
        return Err(format!("no arguments are given for the entry '{}'", settings.entry));
    }
    if settings.input.is_empty() || timeline.report().verdict == Verdict::InvalidInput {
        return Ok(());
    }
    let arguments = Arguments::read(&settings.input)?;
    let mut search = Search { arguments, entry: &settings.entry, seen: Vec::new(), misfit: None, absence: None };
    if search.finds_in(timeline) || search.finds_in_other_parts(timeline, &settings) {
        return Ok(());
    }
    Err(match search.misfit {
        Some(misfit) if search.seen.len() > 1 => format!("the arguments fit no function; {misfit}"),
        Some(misfit) => misfit,
        None => search.absence.unwrap_or_else(|| "there is no public function to take the arguments".into()),
    })
}

impl Search<'_> {
    fn finds_in(&mut self, timeline: &mut Timeline) -> bool {
        // A log may show one function at a time.
        let last = if timeline.run().is_ok() { 0 } else { timeline.report().steps };
        for state in 0..=last {
            let Ok(state) = timeline.state(state) else { continue };
            let ir = state.ir;
            if !self.entry.is_empty() && self.absence.is_none() {
                self.absence = signatures::find(ir, self.entry).err();
            }
            for function in definitions(ir).filter(|function| OwnInput::is_candidate(self.entry, ir, function.op)) {
                if self.seen.iter().any(|name| name == function.name) {
                    continue;
                }
                self.seen.push(function.name.into());
                match self.arguments.attributes(&Origin::of(ir, function.op).types(), 1) {
                    Ok(_) => return true,
                    Err(why) => _ = self.misfit.get_or_insert(format!("for @{}, {why}", function.name)),
                }
            }
        }
        false
    }

    fn finds_in_other_parts(&mut self, timeline: &Timeline, settings: &Settings) -> bool {
        let source = &timeline.session().source;
        let parts = if settings.part.is_some() { source.each_part(&Settings::default()) } else { Vec::new() };
        parts.iter().any(|part| {
            self.seen.clear();
            Timeline::of_run(source.clone(), part, Rc::new(drop)).is_ok_and(|mut part| self.finds_in(&mut part))
        })
    }
}
