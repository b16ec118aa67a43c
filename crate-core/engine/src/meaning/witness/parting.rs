//! Where the runs of two matched items part.

use std::ops::Range;

use super::alignment::Pair;
use super::outline::Item;
use super::trace::Trace;
use crate::eval::compiled::watch::{Sample, Seen};
use crate::eval::{Address, Datum};
use crate::ir::Scalar;
use crate::ir::number::Float;
use crate::order;

/// How far apart two floats may be and still count as the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Closeness {
    /// The last third of their digits may differ.
    Rounded,
    Exact,
}

/// A time in each run. A run lacks it if the event does not happen there.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub before: Option<u64>,
    pub after: Option<u64>,
}

impl Moment {
    fn of(old: &Sample, new: &Sample) -> Moment {
        Moment { before: Some(old.time), after: Some(new.time) }
    }

    /// False if no run has both.
    pub fn precedes(self, other: Moment) -> bool {
        self.after.zip(other.after).or(self.before.zip(other.before)).is_some_and(|(own, other)| own < other)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    /// With the position of the element, if it is one that differs.
    Value(Option<usize>),
    Address,
    /// One of the two runs more often.
    Count,
}

#[derive(Clone, Copy)]
pub struct Parting {
    pub aspect: Aspect,
    pub ordinal: u64,
    pub moment: Moment,
}

/// Ordinals that were not sampled, and at which two probes may part.
pub struct Window {
    pub old_probe: usize,
    pub new_probe: usize,
    pub ordinals: Range<u64>,
    /// How many elements each sample has.
    pub weight: u64,
    /// No earlier than the last sample that agreed.
    pub since: Moment,
}

/// What the samples say of two probes.
#[derive(Default)]
pub struct Comparison {
    pub parting: Option<Parting>,
    /// They may part earlier, or where no parting is known.
    pub is_doubtful: bool,
    pub window: Option<Window>,
}

impl Comparison {
    /// Whether they are known to agree up to a moment, or to the end.
    pub fn agrees_until(&self, moment: Option<Moment>) -> bool {
        !self.is_doubtful && self.parting.is_none_or(|own| moment.is_some_and(|it| it.precedes(own.moment)))
    }
}

/// Two matched items with their runs.
#[derive(Clone, Copy)]
pub struct Counterparts<'a> {
    pub before: &'a Trace,
    pub after: &'a Trace,
    pub old: &'a Item,
    pub new: &'a Item,
    /// Their block is known to take its iterations in another order now.
    pub is_shuffled: bool,
}

impl<'a> Counterparts<'a> {
    pub fn new([before, after]: &'a [Trace; 2], pair: Pair) -> Counterparts<'a> {
        let old = &before.outline.items[pair.old];
        Counterparts { before, after, old, new: &after.outline.items[pair.new], is_shuffled: false }
    }

    pub fn have_same_count(self) -> bool {
        self.before.tally(self.old.probe).count == self.after.tally(self.new.probe).count
    }

    /// Not so once a pass has tiled, unrolled or swapped the loops around them, or hoisted one of them. Then the same
    /// ordinal need not be the same iteration, but for the first.
    pub fn are_in_step(self) -> bool {
        let old = self.before.nesting(self.old);
        let new = self.after.nesting(self.new);
        let has_other_loops = if self.have_same_count() {
            old.visits != new.visits
        } else {
            // Unrolling makes a body at least half as long again.
            let is_unrolled = 2 * old.op_count.max(new.op_count) >= 3 * old.op_count.min(new.op_count);
            let has_same_work = old.inner_visits > 0 && old.inner_visits == new.inner_visits;
            let is_tiled = self.old.is_argument && old.inner_blocks != new.inner_blocks;
            is_tiled || (is_unrolled || has_same_work) && old.depth > 0 && !self.after.has_stopped
        };
        let is_restructured =
            self.is_shuffled || old.parent == new.parent && (old.depth != new.depth || has_other_loops);
        !(is_restructured || old.is_outermost != new.is_outermost || self.old.is_constant || self.new.is_constant)
    }

    /// Whether both saw the same values in another order.
    pub fn are_permuted(self) -> bool {
        let old = self.before.tally(self.old.probe);
        let new = self.after.tally(self.new.probe);
        old.count == new.count && old.unordered == new.unordered && old.digest != new.digest
    }

    pub fn compare_values(self, closeness: Closeness) -> Comparison {
        let old = self.before.tally(self.old.probe);
        let new = self.after.tally(self.new.probe);
        if old.count == new.count && (old.digest == new.digest || !self.are_in_step() && old.unordered == new.unordered)
        {
            return Comparison::default();
        }
        let samples = self.before.samples(self.old.probe);
        let typical = typical_size(&mut samples.iter().flat_map(|sample| match &sample.seen {
            Seen::Datum(datum @ (Datum::Number(_) | Datum::Complex(_))) => datum.numbers(),
            _ => &[],
        }));
        let has_one_type = self.old.ty == self.new.ty;
        self.compare(self.old.probe, self.new.probe, &|old, new| match (&old.seen, &new.seen) {
            (Seen::Datum(old), Seen::Datum(new)) if has_one_type && have_other_shapes(old, new) => {
                Some(Aspect::Value(None))
            }
            (Seen::Datum(old), Seen::Datum(new)) => differing_element(old, new, closeness, typical),
            _ => None,
        })
    }

    /// `None` unless both access memory, and their offsets mean the same.
    pub fn compare_addresses(self) -> Option<Comparison> {
        let (old, new) = self.old.access.zip(self.new.access)?;
        if old.memref.zip(new.memref).is_some_and(|(old, new)| old != new) {
            return None;
        }
        let skipped = self.skipped_bytes()?;
        Some(self.compare(old.probe, new.probe, &|old, new| {
            let (old, new) = old.address.zip(new.address)?;
            (old.offset + skipped != new.offset).then_some(Aspect::Address)
        }))
    }

    /// A lowering aligns a buffer by asking for that many more bytes, and skipping ahead to the next boundary. `None` if
    /// the two buffers differ otherwise in size, and so may be laid out in any way.
    pub fn skipped_bytes(self) -> Option<i64> {
        let old = first_address(self.before, self.old)?;
        let new = first_address(self.after, self.new)?;
        let padding = new.size - old.size;
        (padding == 0 || padding > 0 && padding.count_ones() == 1).then(|| (padding - new.alignment).max(0))
    }

    fn compare(
        self,
        old_probe: usize,
        new_probe: usize,
        differs: &dyn Fn(&Sample, &Sample) -> Option<Aspect>,
    ) -> Comparison {
        let old_tally = self.before.tally(old_probe);
        let new_tally = self.after.tally(new_probe);
        let are_in_step = self.are_in_step();
        let mut found = Comparison::default();
        // All before this ordinal agree, as far as is known.
        let mut next = 0;
        let mut since = Moment::default();
        let mut weight = 1;
        let mut have_same_digests = true;
        let doubt = |found: &mut Comparison, ordinals, since, weight| {
            found.is_doubtful = true;
            found.window.get_or_insert(Window { old_probe, new_probe, ordinals, weight, since });
        };
        for old in self.before.samples(old_probe) {
            let Some(new) = self.after.sample(new_probe, old.ordinal) else { continue };
            let has_gap = next < old.ordinal;
            let is_unkept = matches!(old.seen, Seen::Tensor(_)) || matches!(new.seen, Seen::Tensor(_));
            weight = element_count(&old.seen).unwrap_or(1) as u64;
            if let Some(aspect) = differs(old, new) {
                if has_gap {
                    doubt(&mut found, next..old.ordinal, since, weight);
                }
                found.parting = Some(Parting { aspect, ordinal: old.ordinal, moment: Moment::of(old, new) });
                return found;
            }
            if old.digest != new.digest && (has_gap || is_unkept) {
                found.is_doubtful = true;
                // Once rounding has set the digests apart, they point to no gap in particular.
                if have_same_digests || is_unkept {
                    doubt(
                        &mut found,
                        next..old.ordinal + 1,
                        if has_gap { since } else { Moment::of(old, new) },
                        weight,
                    );
                }
            }
            have_same_digests = old.digest == new.digest;
            next = old.ordinal + 1;
            since = Moment::of(old, new);
            if !are_in_step {
                break;
            }
        }
        let common = old_tally.count.min(new_tally.count);
        if !are_in_step {
            found.is_doubtful |= !self.old.is_constant && old_tally.count.max(new_tally.count) > next;
            // In any order, an op that no longer runs at all has parted from one that did.
            if common > 0 || self.old.is_constant {
                return found;
            }
        }
        if old_tally.count == new_tally.count {
            if have_same_digests && old_tally.digest != new_tally.digest && next < common {
                doubt(&mut found, next..common, since, weight);
            }
            return found;
        }

        let is_old_longer = old_tally.count > common;
        let (longer, probe, shorter) =
            if is_old_longer { (self.before, old_probe, self.after) } else { (self.after, new_probe, self.before) };
        if next < common || !shorter.has_stopped && longer.sample(probe, common).is_none() {
            doubt(&mut found, next..common + 1, since, weight);
        }
        if !shorter.has_stopped {
            let time = Some(longer.sample_from(probe, common).map_or(u64::MAX, |sample| sample.time));
            let moment =
                if is_old_longer { Moment { before: time, after: None } } else { Moment { before: None, after: time } };
            found.parting = Some(Parting { aspect: Aspect::Count, ordinal: common, moment });
        }
        found
    }
}

pub fn first_address(trace: &Trace, item: &Item) -> Option<Address> {
    trace.samples(item.access.map_or(item.probe, |access| access.probe)).first()?.address
}

/// Of a tensor.
pub fn element_count(seen: &Seen) -> Option<usize> {
    match seen {
        Seen::Datum(Datum::Tensor(tensor)) => Some(tensor.count()),
        Seen::Tensor(count) => Some(*count),
        _ => None,
    }
}

fn have_other_shapes(old: &Datum, new: &Datum) -> bool {
    old.shape().zip(new.shape()).is_some_and(|(old, new)| old != new)
}

/// About the median of the sizes of some floats. A sum that cancels is much smaller, and has errors of this scale.
fn typical_size(numbers: &mut dyn Iterator<Item = &Scalar>) -> f64 {
    const ENOUGH: usize = 64;
    let sizes = numbers.filter_map(Scalar::as_float).map(|number| number.to_f64().abs());
    let mut sizes: Vec<_> = sizes.filter(|size| size.is_finite()).take(ENOUGH).collect();
    order::sort_by(&mut sizes, f64::total_cmp);
    sizes.get(sizes.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}

/// Anything may stand for poison, and any NaN for another.
fn differing_element(old: &Datum, new: &Datum, closeness: Closeness, typical: f64) -> Option<Aspect> {
    let differs = |old: &Datum, new: &Datum, typical| {
        let is_same = |pair| match pair {
            (&Scalar::Float(old), &Scalar::Float(new)) => is_close(old, new, closeness, typical),
            (old, new) => old == new,
        };
        let (olds, news) = (old.numbers(), new.numbers());
        *old != Datum::Poison && (olds.len() != news.len() || !olds.iter().zip(news).all(is_same))
    };
    if old.shape().is_none() {
        return differs(old, new, typical).then_some(Aspect::Value(None));
    }
    let typical = typical_size(&mut old.elements().iter().flat_map(Datum::numbers));
    let mut pairs = old.elements().iter().zip(new.elements().iter().cycle());
    pairs.position(|(old, new)| differs(old, new, typical)).map(|position| Aspect::Value(Some(position)))
}

fn is_close(old: Float, new: Float, closeness: Closeness, typical: f64) -> bool {
    if old == new || old.is_nan() && new.is_nan() {
        return true;
    }
    let error = 0.5_f64.powi((old.format().precision() * 2).div_ceil(3) as i32);
    let (old, new) = (old.to_f64(), new.to_f64());
    closeness == Closeness::Rounded && old.is_finite() && (old - new).abs() <= error * old.abs().max(typical)
}
