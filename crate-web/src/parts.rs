//! The verdicts of the parts of a split text. The page shows one part, but its verdict is on them all.

use crease_core::api::Verdict;
use crease_core::api::page::Part;

use crate::document::Document;

#[derive(Clone, Copy, PartialEq)]
enum PartState {
    /// It holds comments at most.
    Blank,
    Waiting,
    Done(Verdict),
}

#[derive(Clone)]
pub struct PartVerdicts {
    /// What they hold for.
    document: Document,
    parts: Vec<PartState>,
}

/// Neither the part nor the step on show bears on a verdict.
fn without_choices(document: &Document) -> Document {
    let mut document = document.clone();
    document.settings.part = None;
    document.step = None;
    document
}

impl PartVerdicts {
    pub fn new(document: &Document, parts: &[Part]) -> PartVerdicts {
        let start = |part: &Part| if part.is_blank { PartState::Blank } else { PartState::Waiting };
        PartVerdicts { document: without_choices(document), parts: parts.iter().map(start).collect() }
    }

    pub fn hold_for(&self, document: &Document) -> bool {
        self.document == without_choices(document)
    }

    pub fn get(&self, part: u32) -> Option<Verdict> {
        match self.parts.get(part as usize)? {
            PartState::Done(verdict) => Some(*verdict),
            _ => None,
        }
    }

    pub fn set(&mut self, part: u32, verdict: Verdict) {
        if let Some(waiting @ PartState::Waiting) = self.parts.get_mut(part as usize) {
            *waiting = PartState::Done(verdict);
        }
    }

    pub fn next_waiting(&self) -> Option<u32> {
        self.parts.iter().position(|part| *part == PartState::Waiting).map(|part| part as u32)
    }

    /// The first of the parts with the gravest verdict so far.
    pub fn gravest(&self) -> Option<(u32, Verdict)> {
        let done = (0..self.parts.len() as u32).filter_map(|part| Some((part, self.get(part)?)));
        // Of equals, `max_by_key` gives the last.
        done.rev().max_by_key(|(_, verdict)| verdict.gravity())
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.parts.iter().filter(|part| **part == PartState::Done(verdict)).count()
    }
}
