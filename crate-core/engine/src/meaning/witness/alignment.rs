//! Which item of one state is which of the other.
//!
//! A lowering leaves little of an op's text, but keeps the order of the ops and what they compute. So the two lists are
//! aligned as in a diff, where two items are the more alike the more of their text and of their runs agree.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::outline::{Item, Label, Role};
use super::parting::element_count;
use super::trace::Trace;
use crate::eval::held_as;
use crate::ir::Type;

/// Longer lists are aligned only within a band around the diagonal, so that no more pairs than this are weighed.
const MOST_CELLS: usize = 16 << 20;
/// So many values tell two subscripts apart that both start at 0. A fault has seldom spread by then.
const EARLY: usize = 12;

/// Positions among the items of the two states.
#[derive(Clone, Copy)]
pub struct Pair {
    pub old: usize,
    pub new: usize,
}

/// The digests of a probe after its first value, after a few, and at the end.
#[derive(Clone, Copy, PartialEq)]
struct Course {
    first: u64,
    early: u64,
    whole: u64,
}

impl Course {
    fn of(trace: &Trace, probe: usize) -> Option<Course> {
        let samples = trace.samples(probe);
        let first = samples.first()?.digest;
        Some(Course { first, early: samples[samples.len().min(EARLY) - 1].digest, whole: trace.tally(probe).digest })
    }
}

/// What an item is weighed by.
struct Profile<'a> {
    item: &'a Item,
    /// The type of its numbers, in which signs and `index` do not count.
    element: Type,
    is_shaped: bool,
    /// How many elements it had at first.
    length: Option<usize>,
    /// Positions among the [`Names`].
    name: usize,
    user: usize,
    count: u64,
    course: Option<Course>,
    inputs: SmallVec<[Course; 3]>,
}

/// The names of the ops of both states.
#[derive(Default)]
struct Names {
    list: Vec<&'static str>,
    /// For each two of them.
    are_alike: Vec<Vec<bool>>,
}

impl Names {
    fn position(&mut self, name: &'static str) -> usize {
        if let Some(position) = self.list.iter().position(|&known| known == name) {
            return position;
        }
        self.list.push(name);
        let row: Vec<_> = self.list.iter().map(|other| have_one_stem(name, other)).collect();
        self.are_alike.iter_mut().zip(&row).for_each(|(others, &is_alike)| others.push(is_alike));
        self.are_alike.push(row);
        self.list.len() - 1
    }
}

/// As `arith.addf` and `llvm.fadd` have, or `arith.ori` and `llvm.or`.
fn have_one_stem(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(|name| name.rsplit('.').next().unwrap_or(name).as_bytes());
    let shares = |stem| second.windows(3).any(|other| other == stem);
    first.starts_with(second) || second.starts_with(first) || first.windows(3).any(shares)
}

fn profiles<'a>(trace: &'a Trace, names: &mut Names) -> Vec<Profile<'a>> {
    let profile = |item: &'a Item| {
        let held = held_as(item.ty);
        let input = |value| Course::of(trace, *trace.outline.probe_of.get(value)?);
        Profile {
            item,
            element: held.width().filter(|_| held.is_int_or_index()).map_or(held, Type::int),
            is_shaped: item.ty.is_shaped(),
            length: trace.samples(item.probe).first().and_then(|sample| element_count(&sample.seen)),
            name: names.position(item.label.name),
            user: names.position(item.user.map_or("?", |user| user.name)),
            count: trace.tally(item.probe).count,
            course: Course::of(trace, item.probe),
            inputs: item.inputs.iter().take(3).filter_map(input).collect(),
        }
    };
    trace.outline.items.iter().map(profile).collect()
}

fn has_one_place(old: &Label, new: &Label) -> bool {
    old.span == new.span && old.span.start < old.span.end
}

impl Profile<'_> {
    /// Both ran, and saw just the same.
    fn is_twin_of(&self, other: &Profile) -> bool {
        self.course.is_some() && self.count == other.count && self.course == other.course && self.item.value.is_some()
    }

    fn fits(&self, other: &Profile) -> bool {
        self.item.role == other.item.role
            && self.element == other.element
            && self.is_shaped == other.is_shaped
            && (self.length == other.length || self.item.ty == other.item.ty || self.count == 0 || other.count == 0)
    }

    /// How many of its inputs are among those of the other.
    fn shared_inputs(&self, other: &Profile, part: fn(&Course) -> u64) -> u32 {
        self.inputs.iter().filter(|own| other.inputs.iter().any(|input| part(input) == part(own))).count() as u32
    }
}

/// 0 if the two are not to be matched.
fn likeness(old: &Profile, new: &Profile, names: &Names) -> u32 {
    if !old.fits(new) {
        return 0;
    }
    let (was, is) = (old.item, new.item);
    let is_twin = old.is_twin_of(new);
    let is_alike = names.are_alike[old.name][new.name] || was.is_read && is.is_read || was.role == Role::Store;
    let has_one_text = old.name == new.name && was.label.attrs == is.label.attrs;
    let has_one_origin = has_one_place(&was.label, &is.label);
    let shared_inputs = old.shared_inputs(new, |course| course.first);
    let input_count = old.inputs.len().min(new.inputs.len()) as u32;

    // A difference between two items is reported, so ops that merely have the same name must not be matched.
    let needs_no_inputs = was.role != Role::Value || was.is_read || input_count == 0;
    // A float may have been rounded otherwise on its way here.
    let wanted_inputs = if old.element.is_float() && was.inputs.len() == is.inputs.len() { 1 } else { input_count };
    let has_same_inputs = input_count > 0 && shared_inputs >= wanted_inputs && old.count == new.count;
    let has_same_place =
        names.are_alike[old.user][new.user] || shared_inputs > 1 && was.inputs.len() == is.inputs.len();
    let is_credible = is_twin && was.role != Role::Handover
        || has_one_text
        || has_one_origin
        || is_alike && (needs_no_inputs || shared_inputs > 0) && was.is_constant == is.is_constant
        || has_same_inputs && has_same_place && was.role == Role::Value;
    if !is_credible {
        return 0;
    }
    let runs = old.course.zip(new.course);
    let signs = [
        (is_alike, 3),
        (has_one_text, 3),
        (has_one_origin, 8),
        (was.label.location.is_some() && was.label.location == is.label.location, 3),
        (was.label.position == is.label.position, 1),
        (names.are_alike[old.user][new.user], 2),
        (was.user.zip(is.user).is_some_and(|(old, new)| has_one_place(&old, &new)), 3),
        (old.count == new.count, 3),
        (runs.is_some_and(|(old, new)| old.first == new.first), 2),
        (runs.is_some_and(|(old, new)| old.early == new.early), 3),
        (is_twin, 3),
    ];
    let weight: u32 = signs.into_iter().map(|(holds, weight)| u32::from(holds) * weight).sum();
    weight + shared_inputs + 2 * old.shared_inputs(new, |course| course.early)
}

#[derive(Clone, Copy)]
enum Move {
    Match,
    SkipOld,
    SkipNew,
}

/// The pairs, rising on both sides, whose weights have the greatest sum.
fn heaviest_in_order(olds: usize, news: usize, weigh: &dyn Fn(Pair) -> u32) -> Vec<Pair> {
    let reach = (MOST_CELLS / olds.max(1) / 2).max(news / olds.max(1) + 1);
    let band = |old: usize| {
        let middle = (old as u64 * news as u64 / olds as u64) as usize;
        middle.saturating_sub(reach)..news.min(middle + reach)
    };
    // The best sum over the rows so far, for each length of the later list.
    let mut best = vec![0_u32; news + 1];
    let mut filled = 0;
    let mut rows = Vec::with_capacity(olds);
    for old in 0..olds {
        let band = band(old);
        let edge = best[filled];
        best[filled..=band.end].fill(edge);
        filled = band.end;
        let mut diagonal = best[band.start];
        let mut row = Vec::with_capacity(band.len());
        for new in band {
            let weight = weigh(Pair { old, new });
            let (above, left) = (best[new + 1], best[new]);
            best[new + 1] = above.max(left).max(diagonal + weight);
            row.push(match best[new + 1] {
                sum if weight > 0 && sum == diagonal + weight => Move::Match,
                sum if sum == above => Move::SkipOld,
                _ => Move::SkipNew,
            });
            diagonal = above;
        }
        rows.push(row);
    }

    let mut pairs = Vec::new();
    let mut end = news;
    for (old, row) in rows.iter().enumerate().rev() {
        let band = band(old);
        end = end.min(band.end);
        while end > band.start {
            match row[end - 1 - band.start] {
                Move::SkipNew => end -= 1,
                Move::SkipOld => break,
                Move::Match => {
                    end -= 1;
                    pairs.push(Pair { old, new: end });
                    break;
                }
            }
        }
    }
    pairs.reverse();
    pairs
}

/// Folding moves constants about. One that has only moved goes with its twin, whatever else it was aligned with.
fn follow_moved_constants(pairs: &mut Vec<Pair>, olds: &[Profile], news: &[Profile]) {
    let mut is_settled = [vec![false; olds.len()], vec![false; news.len()]];
    let has_one_value =
        |pair: &Pair| olds[pair.old].course.zip(news[pair.new].course).is_some_and(|(old, new)| old.first == new.first);
    for pair in pairs.iter().filter(|pair| has_one_value(pair)) {
        is_settled[0][pair.old] = true;
        is_settled[1][pair.new] = true;
    }
    let loose = |profiles: &[Profile], is_settled: &[bool]| -> Vec<_> {
        let key = |(index, profile): (usize, &Profile)| {
            let is_loose = profile.item.is_constant && !is_settled[index];
            is_loose.then_some(((profile.element, profile.course?.first), index))
        };
        profiles.iter().enumerate().filter_map(key).collect()
    };
    let mut waiting: FxHashMap<_, _> = loose(news, &is_settled[1]).into_iter().collect();
    for (key, old) in loose(olds, &is_settled[0]) {
        if let Some(new) = waiting.remove(&key) {
            pairs.retain(|pair| pair.old != old && pair.new != new);
            pairs.push(Pair { old, new });
        }
    }
}

pub fn align(before: &Trace, after: &Trace) -> Vec<Pair> {
    let mut names = Names::default();
    let olds = profiles(before, &mut names);
    let news = profiles(after, &mut names);
    let mut pairs =
        heaviest_in_order(olds.len(), news.len(), &|pair| likeness(&olds[pair.old], &news[pair.new], &names));
    follow_moved_constants(&mut pairs, &olds, &news);
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_heavy_pair_beats_two_light_ones_that_cross_it() {
        let weigh = |pair: Pair| match (pair.old, pair.new) {
            (0, 2) => 5,
            (1, 0) | (2, 1) | (3, 3) => 2,
            _ => 0,
        };
        let pairs: Vec<_> = heaviest_in_order(4, 4, &weigh).iter().map(|pair| (pair.old, pair.new)).collect();
        assert_eq!(pairs, [(0, 2), (3, 3)]);
    }

    #[test]
    fn long_lists_are_aligned_near_the_diagonal() {
        let pairs = heaviest_in_order(3000, 6001, &|pair| u32::from(pair.new == 2 * pair.old + 1));
        assert_eq!(pairs.len(), 3000);
    }
}
