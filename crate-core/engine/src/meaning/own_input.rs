//! The user's own arguments, as the first input of each function that they are for.

use std::rc::Rc;

use super::results::Results;
use crate::data::{Argument, Settings};
use crate::eval::{Evaluated, Input, Machine, Origin};
use crate::input::arguments::Arguments;
use crate::ir::{Ir, Op};
use crate::timeline::Gap;

pub struct OwnInput {
    arguments: Vec<Argument>,
    entry: String,
    /// It was tried, or may be for another part of the text.
    is_used: bool,
    /// One for each function whose run on it gave nothing to compare.
    gaps: Vec<(String, Gap)>,
}

impl OwnInput {
    pub fn new(settings: &Settings) -> OwnInput {
        OwnInput {
            arguments: settings.input.clone(),
            entry: settings.entry.clone(),
            is_used: settings.part.is_some(),
            gaps: Vec::new(),
        }
    }

    /// Whether the user may mean this function. Unless it is named, that is one that can be called from outside.
    pub fn is_candidate(entry: &str, ir: &Ir, function: Op) -> bool {
        match entry.trim_start_matches('@') {
            "" => ir.is_public_symbol(function),
            name => ir.symbol_name(function) == Some(name.as_bytes()),
        }
    }

    /// `None` if it is not for this function.
    pub fn make(&mut self, ir: &Ir, function: Op, origin: &Rc<Origin>) -> Option<Input> {
        if self.arguments.is_empty() || !OwnInput::is_candidate(&self.entry, ir, function) {
            return None;
        }
        let types = origin.types();
        let attrs = Arguments::read(&self.arguments).and_then(|given| given.attributes(&types, 1)).ok()?;
        self.is_used = true;
        let mut machine = Machine::new(ir, u64::MAX);
        let data: Evaluated = attrs.into_iter().zip(types).map(|(attr, ty)| machine.argument(attr, ty)).collect();
        match data {
            Ok(data) => Some(Input::new(origin.clone(), data)),
            Err(stop) => {
                self.leave_unchecked(ir, function, Gap::OwnInputStops(stop.why));
                None
            }
        }
    }

    pub fn leave_unchecked(&mut self, ir: &Ir, function: Op, gap: Gap) {
        let name = String::from_utf8_lossy(ir.symbol_name(function).unwrap_or_default());
        let entry = (name.into(), gap);
        if !self.gaps.contains(&entry) {
            self.gaps.push(entry);
        }
    }

    /// Agreement on the seeded inputs must not pass for agreement on this one.
    pub fn add_gaps_to(&self, results: &mut Results) {
        if !self.arguments.is_empty() && !self.is_used && !results.functions.is_empty() {
            results.leave_unchecked(0, None, Gap::OwnInputUnused);
        }
        for (function, gap) in &self.gaps {
            results.leave_unchecked(0, Some(function.clone()), gap.clone());
        }
    }
}
