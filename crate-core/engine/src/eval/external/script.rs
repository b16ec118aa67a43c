//! What the runs on one input take over from those before them, and how an event gets its seed.
//!
//! An ordered event is seeded by its position, so its effects do not depend on how its operands were rounded. An unordered
//! one may be moved, merged or dropped, so its operands seed it. Where those differ a little from an earlier run's, it takes
//! that run's seed, and the operands are later held to the leeway that they have earned.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::Callee;
use super::digest::{Digest, relative_distance};
use super::trace::{Event, Kind, Operand, Trace};
use crate::eval::{Datum, Evaluated, Machine};

/// Operands that are further apart, as a share of their size, do not differ by rounding alone.
const WIDEST_DISTANCE: f64 = 1.0 / 64.0;
/// The record of an event takes about as much memory as this many elements.
const ELEMENTS_OF_AN_EVENT: u64 = 8;

#[derive(Default)]
pub struct Script {
    /// The digest of the input's arguments.
    pub(super) seed: OnceCell<u64>,
    /// Each function without a body, as it was declared when it was first called.
    pub(super) callees: RefCell<FxHashMap<&'static str, Rc<Callee>>>,
    precedents: RefCell<Precedents>,
}

impl Script {
    /// Whether a run has made up anything that differs from input to input.
    pub fn is_used(&self) -> bool {
        self.seed.get().is_some()
    }
}

/// The unordered events of the plain runs that came to their ends, each once.
#[derive(Default)]
struct Precedents {
    by_key: FxHashMap<Digest, Vec<Rc<Event>>>,
    /// By the digests of the events.
    seeds: FxHashMap<Digest, Digest>,
}

impl Precedents {
    fn add(&mut self, trace: &Trace) {
        let mut new_keys = FxHashSet::default();
        for event in trace.events.iter().filter(|event| !event.kind.is_ordered() && event.kind != Kind::Buffer) {
            let events = self.by_key.entry(event.key).or_default();
            if events.is_empty() {
                new_keys.insert(event.key);
            }
            // The first run of a key is kept whole, so that a later one can be held to it position by position.
            if self.seeds.insert(event.digest, event.seed).is_none() || new_keys.contains(&event.key) {
                events.push(event.clone());
            }
        }
    }
}

fn distance(old: &Event, new: &[Operand]) -> Option<f64> {
    let widen =
        |widest: f64, (old, new): (&Operand, &Operand)| Some(widest.max(relative_distance(&old.datum, &new.datum)?));
    if old.operands.len() == new.len() { old.operands.iter().zip(new).try_fold(0.0, widen) } else { None }
}

fn element_count(operands: &[Operand]) -> u64 {
    let count = |operand: &Operand| if let Datum::Tensor(tensor) = &operand.datum { tensor.count() } else { 1 };
    operands.iter().map(count).sum::<usize>() as u64
}

impl Machine<'_> {
    /// Records an event, and gives the seed of its results and writes. Events of one `key` do the same.
    pub(super) fn record(
        &mut self,
        kind: Kind,
        name: &'static str,
        key: Digest,
        operands: Vec<Operand>,
    ) -> Evaluated<Digest> {
        self.burn(ELEMENTS_OF_AN_EVENT + element_count(&operands) / 2)?;
        self.require_room(self.external.trace.events.len() as u64 * ELEMENTS_OF_AN_EVENT)?;
        let position = self.count(key);
        let seeded = key.number(self.input_seed());
        let digest = operands.iter().fold(seeded, |digest, operand| digest.datum(&operand.datum));
        let seed = match self.external.seeds.get(&digest) {
            _ if kind.is_ordered() => seeded.number(position as u64),
            Some(&seed) => seed,
            None => {
                let seed = self.scripted_seed(kind, key, position, digest, &operands)?.unwrap_or(digest);
                self.external.seeds.insert(digest, seed);
                seed
            }
        };
        let printed = self.printout.text.len();
        self.external.trace.events.push(Rc::new(Event { kind, name, key, operands, digest, seed, printed }));
        Ok(seed)
    }

    /// How often this was asked for the key before.
    pub(super) fn count(&mut self, key: Digest) -> usize {
        let count = self.external.counts.entry(key).or_default();
        std::mem::replace(count, *count + 1)
    }

    /// The seed of the event of an earlier run that this one stands for.
    fn scripted_seed(
        &mut self,
        kind: Kind,
        key: Digest,
        position: usize,
        digest: Digest,
        operands: &[Operand],
    ) -> Evaluated<Option<Digest>> {
        let Some(script) = self.external.script.clone() else { return Ok(None) };
        let precedents = script.precedents.borrow();
        if let Some(&seed) = precedents.seeds.get(&digest) {
            return Ok(Some(seed));
        }
        let candidates = precedents.by_key.get(&key).map_or(&[][..], Vec::as_slice);
        let mut in_step = None;
        if let Some(event) = candidates.get(position)
            && let Some(distance) = distance(event, operands)
        {
            if distance <= WIDEST_DISTANCE * WIDEST_DISTANCE {
                return Ok(Some(event.seed));
            }
            in_step = Some(event.seed);
        }
        self.burn(candidates.len() as u64 * element_count(operands) / 2)?;
        let mut nearest = None;
        let mut least = WIDEST_DISTANCE;
        for event in candidates {
            if let Some(distance) = distance(event, operands).filter(|&distance| distance < least) {
                least = distance;
                nearest = Some(event.seed);
            }
        }
        // A pure call may be new and its result unused, so it must not be held to a call that it does not resemble.
        Ok(if kind == Kind::UnknownValue { nearest.or(in_step) } else { nearest })
    }

    /// Takes the events of a run that has come to its end.
    pub(in crate::eval) fn end_trace(&mut self) -> Evaluated<Trace> {
        self.record_buffers()?;
        let trace = std::mem::take(&mut self.external.trace);
        if let Some(script) = &self.external.script
            && self.perturbation.is_none()
        {
            script.precedents.borrow_mut().add(&trace);
        }
        Ok(trace)
    }
}
