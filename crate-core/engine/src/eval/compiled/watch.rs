//! Watching what the ops of a run do, cheaply enough for a run of millions of iterations.
//!
//! A probe keeps a count and digests of all that it sees, and samples ever more thinly. Where the digests of two runs
//! part between two samples, a second run takes every sample in that window.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::word::{BOXED, Word, sign_extended};
use super::{Compiler, Instruction, Slot};
use crate::eval::machine::stop;
use crate::eval::memory::Address;
use crate::eval::{Datum, Evaluated, Machine, StopKind};
use crate::ir::{Block, Ir, Op, Scalar, Value, shape};

/// The gap between two samples is this small a part of the count so far. So this many are taken without a gap.
const DENSITY: u64 = 32;
/// How many samples, and elements of sampled tensors, a run keeps outside its windows.
const MOST_SAMPLES: usize = 400_000;
const MOST_ELEMENTS: usize = 400_000;
/// A tensor of more elements is large. It may be updated in place many times, so it is only looked at now and then.
const SMALL: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Probe {
    /// Where it is defined.
    Value(Value),
    /// What an op is about to use.
    Operand(Op, Value),
    /// What a memref holds once an op has run.
    Contents(Op, Value),
    /// Where an op without regions reads or writes first. Only the samples tell.
    Access(Op),
    /// That an op is about to run.
    Visit(Op),
}

/// Where the instruction of a probe stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Point {
    Entering(Block),
    Before(Op),
    After(Op),
}

/// A probe is known by its position in the list.
#[derive(Default)]
pub struct Probes {
    list: Vec<Probe>,
    at: FxHashMap<Point, SmallVec<[u32; 2]>>,
}

impl Probes {
    /// An access must be the last probe of its op, since sampling it runs the op.
    pub fn add(&mut self, ir: &Ir, probe: Probe) -> usize {
        let point = match probe {
            Probe::Value(value) => match ir.defining_op(value) {
                Some(op) => Point::After(op),
                None => Point::Entering(ir.argument_of(value).unwrap_or(Block::MISSING)),
            },
            Probe::Contents(op, _) => Point::After(op),
            Probe::Operand(op, _) | Probe::Access(op) | Probe::Visit(op) => Point::Before(op),
        };
        self.at.entry(point).or_default().push(self.list.len() as u32);
        self.list.push(probe);
        self.list.len() - 1
    }

    pub fn list(&self) -> &[Probe] {
        &self.list
    }
}

/// All that a probe has seen, in short.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub count: u64,
    /// The count at which the next sample is due.
    pub(super) next: u64,
    pub digest: u64,
    /// Like `digest`, but the same for any order.
    pub unordered: u64,
}

impl Tally {
    #[inline(always)]
    pub(super) fn add(&mut self, word: Word) {
        self.count += 1;
        self.digest = mixed(self.digest, word);
        self.unordered = self.unordered.wrapping_add(mixed(0, word));
    }
}

#[inline(always)]
fn mixed(digest: u64, word: Word) -> u64 {
    let product = (digest ^ word as u64).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}

pub enum Seen {
    Nothing,
    Datum(Datum),
    /// A tensor of so many elements, which was not kept.
    Tensor(usize),
}

pub struct Sample {
    /// How often the probe had been passed before.
    pub ordinal: u64,
    /// How often any probe had been. It is the same in each run with these probes.
    pub time: u64,
    /// Up to and including this sample.
    pub digest: u64,
    pub seen: Seen,
    /// For an access, and for the contents of a memref.
    pub address: Option<Address>,
    /// What the [`loop_counters`] of the probe's block held.
    pub counters: Box<[i64]>,
}

#[derive(Default)]
pub struct Watch {
    /// One for each probe, as are the lists of samples.
    pub tallies: Vec<Tally>,
    pub samples: Vec<Vec<Sample>>,
    pub(super) clock: u64,
    /// If there are any, only these ordinals are sampled, and the run stops once it has them all.
    windows: FxHashMap<usize, Range<u64>>,
    open_windows: usize,
    kept_samples: usize,
    kept_elements: usize,
}

impl Watch {
    pub fn new(probes: &Probes, windows: FxHashMap<usize, Range<u64>>) -> Watch {
        let first = |probe| match windows.get(&probe) {
            Some(window) => window.start,
            None if windows.is_empty() => 0,
            None => u64::MAX,
        };
        Watch {
            tallies: (0..probes.list.len()).map(|probe| Tally { next: first(probe), ..Tally::default() }).collect(),
            samples: probes.list.iter().map(|_| Vec::new()).collect(),
            open_windows: windows.len(),
            windows,
            ..Watch::default()
        }
    }

    fn keep(&mut self, probe: usize, mut sample: Sample) -> Evaluated<()> {
        let after = sample.ordinal + 1;
        self.tallies[probe].next = match self.windows.get(&probe) {
            Some(window) if after < window.end => after,
            Some(_) => {
                self.open_windows -= 1;
                u64::MAX
            }
            None => {
                if let Seen::Datum(Datum::Tensor(tensor)) = &sample.seen {
                    let count = tensor.count();
                    if count > SMALL || self.kept_elements > MOST_ELEMENTS {
                        sample.seen = Seen::Tensor(count);
                    } else {
                        self.kept_elements += count;
                    }
                }
                self.kept_samples += 1;
                if self.kept_samples > MOST_SAMPLES { u64::MAX } else { after + after / DENSITY }
            }
        };
        self.samples[probe].push(sample);
        if self.open_windows == 0 && !self.windows.is_empty() {
            return Err(stop(StopKind::OutOfFuel, "all windows have been sampled".into()));
        }
        Ok(())
    }
}

/// The index arguments of the regions at and around a block, within its function. The outermost comes first.
pub fn loop_counters(ir: &Ir, block: Block) -> Vec<Value> {
    let mut counters = Vec::new();
    let mut inner = block;
    while let Some(op) = ir.block_parent(inner).filter(|&op| !ir.is_symbol(op))
        && let Some(outer) = ir.block(op)
    {
        counters.splice(..0, ir.args(inner).into_iter().filter(|&argument| ir.ty(argument).is_index()));
        inner = outer;
    }
    counters
}

/// For a number, it is the word that a slot would hold.
fn digest_of(datum: &Datum) -> Word {
    let combined = |words: &mut dyn Iterator<Item = Word>| words.fold(0, mixed) as Word;
    let word = |number: &Scalar| match number {
        Scalar::Int(number) => number.to_i64(),
        Scalar::Float(number) => {
            let bits = number.bits() as i64 ^ (number.bits() >> 64) as i64;
            sign_extended(bits, 64_u32.saturating_sub(number.format().width()) as u8)
        }
    };
    match datum {
        Datum::Number(number) => word(number),
        Datum::Complex(parts) => combined(&mut parts.iter().map(word)),
        Datum::Tensor(tensor) => match tensor.packed() {
            Some(packed) => combined(&mut packed.words.iter().copied()),
            None => combined(&mut tensor.elements().iter().map(digest_of)),
        },
        _ => BOXED,
    }
}

impl Compiler<'_> {
    pub(super) fn watch(&mut self, point: Point) {
        let probes = self.probes;
        for &probe in probes.at.get(&point).into_iter().flatten() {
            let slot = match probes.list[probe as usize] {
                Probe::Value(value) | Probe::Operand(_, value) | Probe::Contents(_, value) => self.slot(value),
                Probe::Access(_) | Probe::Visit(_) => self.constant(0),
            };
            self.emit(Instruction::Watch { slot, probe });
        }
    }
}

impl Machine<'_> {
    /// Passes a probe whose sample is due or whose datum is boxed, and gives the position to go on from.
    pub(super) fn pass_probe(&mut self, slot: Slot, probe: usize, position: usize) -> Evaluated<usize> {
        let origin = self.frame.program.origins[position];
        let Tally { count: ordinal, next, .. } = self.watch.tallies[probe];
        let mut resume = position + 1;
        self.memory.first_access = None;
        let seen = match (self.code.probes.list[probe], origin.resume) {
            (Probe::Access(op), Some(end)) => {
                resume = self.stand_in(op, end as usize)?;
                Seen::Nothing
            }
            (Probe::Access(_) | Probe::Visit(_), _) => Seen::Nothing,
            _ => self.look_at(slot, ordinal),
        };
        let tally = &mut self.watch.tallies[probe];
        tally.add(if let Seen::Datum(datum) = &seen { digest_of(datum) } else { 0 });
        let digest = tally.digest;
        self.watch.clock += 1;
        if ordinal == next {
            let counter = |value| self.frame.get(value).and_then(|datum| datum.as_int().map(|it| it.to_i64()));
            let counters = loop_counters(self.ir, self.ir.block(origin.op).unwrap_or(Block::MISSING));
            let counters = counters.into_iter().map_while(counter).collect();
            let address = self.first_address();
            self.watch.keep(probe, Sample { ordinal, time: self.watch.clock, digest, seen, address, counters })?;
        }
        Ok(resume)
    }

    fn look_at(&mut self, slot: Slot, ordinal: u64) -> Seen {
        let Some(datum) = self.frame.read(slot) else { return Seen::Nothing };
        let is_large = datum.shape().and_then(shape::element_count).is_some_and(|count| count > SMALL as i64);
        if is_large && ordinal >= DENSITY && !ordinal.is_power_of_two() {
            return Seen::Nothing;
        }
        self.export(&datum).map_or(Seen::Nothing, Seen::Datum)
    }
}
