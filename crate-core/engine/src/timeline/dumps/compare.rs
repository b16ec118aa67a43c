//! Two dumps as listings whose lines can be paired.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::matching::{self, Match, OpPair};
use super::step::DumpError;
use crate::data::views::OpKey;
use crate::ir::{Ir, Op, Value};
use crate::log::{Excerpt, Reading, Release, malformed, without_names};
use crate::problem::Span;
use crate::syntax::releases::Origin;
use crate::syntax::{Names, Naming};
use crate::timeline::diff::{Comparison, Listing, OpError, Spelling, TextLine};

/// `errors` are those of the later state. Without an earlier one, it lists that.
pub fn compare(
    log: &str,
    release: &Release,
    earlier: Option<&Excerpt>,
    later: &Excerpt,
    errors: &[DumpError],
) -> Comparison {
    let mut after = Side::new(log, later, release);
    let all_errors = errors.iter().map(|one| one.error.clone()).collect();
    let Some(earlier) = earlier else { return Comparison::of_one(after.listing(all_errors)) };
    let mut before = Side::new(log, earlier, release);
    if let (Ok(old), Ok(new)) = (&mut before.reading.module, &mut after.reading.module) {
        spell_alike(&mut old.ir.origin, &mut new.ir.origin);
    }
    let predecessors = pair_ops(&mut before, &mut after);
    let mut old_errors = Vec::new();
    for DumpError { error, .. } in errors.iter().filter(|one| !one.is_new) {
        old_errors.push(OpError { op: predecessors.get(&error.op).copied().unwrap_or(0), ..error.clone() });
    }
    Comparison::new(before.listing(old_errors), after.listing(all_errors), &predecessors)
}

/// Two files may be from different releases. As with the names of values, the later side's spelling counts.
fn spell_alike(before: &mut Origin, after: &mut Origin) {
    before.give_way_to(after);
    after.adopt(before);
}

/// One state of the IR, parsed.
pub struct Side<'a> {
    log: &'a str,
    excerpt: &'a Excerpt,
    /// Holds the names of the values.
    text: String,
    reading: Reading,
    /// By the index of the op.
    keys: Vec<OpKey>,
    /// It is shown as the log has it, because the other side could not be parsed.
    is_text: bool,
}

impl<'a> Side<'a> {
    pub fn new(log: &'a str, excerpt: &'a Excerpt, release: &Release) -> Side<'a> {
        let text = excerpt.text(log);
        let reading = Reading::of_text(&text, release);
        let mut keys = Vec::new();
        if let Some(ir) = reading.ir() {
            keys.resize(ir.op_capacity(), 0);
            let offset_in_log = excerpt.locator();
            let mut taken = FxHashSet::default();
            // An op that the syntax only implies has the place of another, and so gets the next offset that is free.
            let (written, implied): (Vec<_>, Vec<_>) =
                ir.pre_order(ir.root).into_iter().partition(|&op| ir.span(op).start < ir.span(op).end);
            for op in written.into_iter().chain(implied) {
                keys[op.index()] =
                    (offset_in_log(ir.span(op).start)..).find(|&key| taken.insert(key)).unwrap_or_default();
            }
        }
        Side { log, excerpt, text, reading, keys, is_text: false }
    }

    fn ir(&self) -> Option<&Ir> {
        if self.is_text { None } else { self.reading.ir() }
    }

    pub fn op_name(&self, key: OpKey) -> Option<String> {
        let ir = self.ir()?;
        let index = self.keys.iter().position(|&each| each == key)?;
        Some(ir.name(ir.op_at(index)?).into())
    }

    pub fn listing(&self, errors: Vec<OpError<OpKey>>) -> Listing {
        let Some(ir) = self.ir() else { return Listing::of_lines(&self.lines(), errors) };
        let key = |op: Op| self.keys[op.index()];
        let ops = ir.pre_order(ir.root);
        let at_or_before = |offset| ops.iter().copied().filter(|&op| key(op) <= offset).max_by_key(|&op| key(op));
        let at_its_op = |OpError { op, diagnostic }| OpError { op: at_or_before(op).unwrap_or(ir.root), diagnostic };
        let naming = Naming::Stable { source: &self.text, input_values: 0 };
        let names = Names::new(ir, ir.root, naming, false);
        let malformed = malformed(ir);
        Listing::new(Spelling::new(ir, &names, &malformed), errors.into_iter().map(at_its_op).collect(), &key, &|_| {
            false
        })
    }

    /// The lines as the log has them, less their common indentation.
    fn lines(&self) -> Vec<TextLine<'a>> {
        let log = self.log;
        let indentation = |at: u32| log[..at as usize].bytes().rev().take_while(|&byte| byte == b' ').count();
        let least = self.excerpt.lines(log).map(|(at, _)| indentation(at)).min().unwrap_or(0);
        let line = |(at, trimmed): (u32, &str)| {
            let start = at as usize - (indentation(at) - least);
            TextLine { key: at, text: &log[start..at as usize + trimmed.len()] }
        };
        self.excerpt.lines(log).map(line).collect()
    }
}

/// For each op of the later side, the op that it was. The earlier side's values get the names that they have later.
pub fn pair_ops(before: &mut Side, after: &mut Side) -> FxHashMap<OpKey, OpKey> {
    let (Ok(old), Some(new)) = (&mut before.reading.module, after.reading.ir()) else {
        before.is_text = true;
        after.is_text = true;
        return pair_lines(&before.lines(), &after.lines());
    };
    let pairs = matching::pair_ops(&old.ir, new);
    before.text = rename(&mut old.ir, &before.text, new, &after.text, &pairs);
    pairs.iter().map(|pair| (after.keys[pair.new.index()], before.keys[pair.old.index()])).collect()
}

fn pair_lines(before: &[TextLine], after: &[TextLine]) -> FxHashMap<OpKey, OpKey> {
    let hashes = |lines: &[TextLine]| -> Vec<u64> {
        lines.iter().map(|line| FxBuildHasher.hash_one(without_names(line.text))).collect()
    };
    let matches = matching::aligned(&hashes(before), &hashes(after));
    matches.into_iter().map(|Match { old, new }| (after[new].key, before[old].key)).collect()
}

/// An op's results, and the arguments of each of its blocks.
fn defined(ir: &Ir, op: Op) -> impl Iterator<Item = Vec<Value>> {
    [ir.results(op).to_vec()].into_iter().chain(ir.child_blocks(op).map(|block| ir.args(block).to_vec()))
}

/// From where each value is named in the earlier text to where it is named in the later one.
fn later_names(old: &Ir, new: &Ir, pairs: &[OpPair]) -> FxHashMap<Span, Span> {
    let mut later = FxHashMap::default();
    for pair in pairs {
        for (olds, news) in defined(old, pair.old).zip(defined(new, pair.new)) {
            if olds.len() == news.len() {
                later.extend(
                    olds.into_iter().zip(news).filter_map(|(was, is)| old.name_span(was).zip(new.name_span(is))),
                );
            }
        }
    }
    later
}

/// Gives each value the name that it has later. One that is gone keeps its own, marked if another has taken that. The
/// names stand in the text that this returns.
fn rename(old: &mut Ir, old_text: &str, new: &Ir, new_text: &str, pairs: &[OpPair]) -> String {
    let symbol_around = |op: Op| old.ancestors(op).find(|&op| old.symbol_name(op).is_some());
    let predecessors: FxHashMap<Op, Op> = pairs.iter().map(|pair| (pair.new, pair.old)).collect();
    // The names of the later state, each with the symbol of the earlier one that it is used in.
    let mut taken = FxHashSet::<(Option<Op>, &str)>::default();
    for op in new.pre_order(new.root) {
        let symbol = new.ancestors(op).find_map(|op| predecessors.get(&op)).and_then(|&op| symbol_around(op));
        for name in defined(new, op).flatten().filter_map(|value| new.name_span(value)) {
            taken.insert((symbol, &new_text[name.range()]));
        }
    }
    let mut later = later_names(old, new, pairs);
    let mut names = new_text.to_string();
    let mut renamed = Vec::new();
    for op in old.pre_order(old.root) {
        for value in defined(old, op).flatten() {
            let Some(span) = old.name_span(value) else { continue };
            let keep_name = || {
                let start = names.len();
                let own = &old_text[span.range()];
                names += own;
                if taken.contains(&(symbol_around(op), own)) {
                    names.insert_str(start + 1, "old_");
                }
                Span::new(start, names.len())
            };
            renamed.push((value, *later.entry(span).or_insert_with(keep_name)));
        }
    }
    for (value, span) in renamed {
        old.set_value_span(value, span);
    }
    names
}
