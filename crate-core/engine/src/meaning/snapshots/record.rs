//! What all inputs together have shown of one station of a track, and of the step that led to it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::eval::Stop;
use crate::ir::{Block, Op};
use crate::meaning::judging::Baseline;
use crate::meaning::subject::Equivalence;
use crate::meaning::witness::Witness;
use crate::timeline::Gap;

#[derive(Default)]
pub struct Record {
    // Of the station.
    /// The blocks that took part in a run that came to its end.
    pub entered: FxHashSet<Block>,
    /// Inputs that are made anew for it would fare no better than those so far.
    pub is_tried: bool,
    /// Where Crease could not go on with an input that had not run in any earlier state.
    pub stops: Vec<(Op, Gap)>,
    /// Why it cannot be run, as a run has shown.
    pub obstacle: Option<Gap>,

    // Of the step.
    /// Inputs were sent across it.
    pub is_in_round: bool,
    /// On how many inputs it kept the results.
    pub agreed: usize,
    /// Two states on either side of it agree, though those next to it may not have been run.
    pub is_spanned: bool,
    /// Why it cannot be called right, whatever other inputs show.
    pub doubt: Option<Gap>,
    /// Why an input showed nothing of it.
    pub lack: Option<Equivalence>,
    pub wrong: Option<Wrong>,
}

/// The step changed what the function does.
pub struct Wrong {
    /// The last station at which it was still right.
    pub from: usize,
    pub witness: Rc<Witness>,
    /// How many of the inputs that show it do so to the end.
    pub open: usize,
    /// The station at which the last of the others stopped showing it.
    pub healed_at: usize,
}

impl Record {
    pub fn note_run(&mut self, baseline: &Baseline) {
        self.is_tried = true;
        self.entered.extend(&baseline.entered);
    }

    pub fn note_stop(&mut self, stop: &Stop, gap: Gap) {
        let Some((op, _)) = stop.op else { return };
        self.is_tried = true;
        if self.stops.iter().all(|&(known, _)| known != op) {
            self.stops.push((op, gap));
        }
    }

    /// Whether the step needs no more inputs.
    pub fn is_settled(&self) -> bool {
        let is_moot = matches!(self.lack, Some(Equivalence::NothingToKeep(_)));
        self.agreed > 0 || self.is_spanned || self.wrong.is_some() || is_moot
    }
}
