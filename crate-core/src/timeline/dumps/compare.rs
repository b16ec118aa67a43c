//! Two dumps as listings whose lines can be paired. An op's key is its offset in the log.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::matching::{aligned, matches};
use crate::data::Diagnostic;
use crate::data::views::OpKey;
use crate::ir::{Ir, Op, Value};
use crate::log::{Excerpt, Reading, malformed, without_names};
use crate::problem::Span;
use crate::syntax::{Names, Naming};
use crate::timeline::{Listing, Spelling};

/// One state of the IR, read.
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
    pub fn new(log: &'a str, excerpt: &'a Excerpt) -> Side<'a> {
        let (text, locate) = (excerpt.text(log), excerpt.locator());
        let reading = Reading::of_text(&text);
        let mut keys = Vec::new();
        if let Some(ir) = reading.ir() {
            keys.resize(ir.op_capacity(), 0);
            let mut taken = FxHashSet::default();
            // An op that the syntax only implies has the place of another, and so gets the next offset that is free.
            let (spelt, implied): (Vec<_>, Vec<_>) =
                ir.pre_order(ir.root).into_iter().partition(|&op| ir.span(op).start < ir.span(op).end);
            for op in spelt.into_iter().chain(implied) {
                keys[op.index()] = (locate(ir.span(op).start)..).find(|&key| taken.insert(key)).unwrap_or_default();
            }
        }
        Side { log, excerpt, text, reading, keys, is_text: false }
    }

    pub fn op_name(&self, key: OpKey) -> Option<String> {
        let ir = self.reading.ir().filter(|_| !self.is_text)?;
        Some(ir.name(ir.op_at(self.keys.iter().position(|&each| each == key)?)?).into())
    }

    pub fn listing(&self, faults: Vec<(OpKey, Diagnostic)>) -> Listing {
        let Some(ir) = self.reading.ir().filter(|_| !self.is_text) else {
            return Listing::of_lines(&self.lines(), faults);
        };
        let ops: FxHashMap<_, _> = ir.pre_order(ir.root).into_iter().map(|op| (self.keys[op.index()], op)).collect();
        let at_or_before =
            |key: OpKey| ops.get(&key).or_else(|| ops.iter().filter(|it| *it.0 < key).max().map(|it| it.1));
        let faults = faults.into_iter().map(|fault| (at_or_before(fault.0).copied().unwrap_or(ir.root), fault.1));
        let naming = Naming::Stable { source: &self.text, input_values: 0 };
        let spelling = Spelling { ir, names: &Names::new(ir, ir.root, naming, false), malformed: &malformed(ir) };
        Listing::new(spelling, faults.collect(), &|op| self.keys[op.index()], &|_| false)
    }

    /// The lines as the log has them, less their common indentation.
    fn lines(&self) -> Vec<(OpKey, &'a str)> {
        let log = self.log;
        let indentation = |at: u32| log[..at as usize].bytes().rev().take_while(|&byte| byte == b' ').count();
        let least = self.excerpt.lines(log).map(|line| indentation(line.0)).min().unwrap_or(0);
        let line =
            |(at, line): (u32, &str)| (at, &log[at as usize - (indentation(at) - least)..at as usize + line.len()]);
        self.excerpt.lines(log).map(line).collect()
    }
}

/// For each op of the later side, the op that it was. The earlier side's values get the names that they have later.
pub fn tie(before: &mut Side, after: &mut Side) -> FxHashMap<OpKey, OpKey> {
    let (Ok(old), Some(new)) = (&mut before.reading.module, after.reading.ir()) else {
        (before.is_text, after.is_text) = (true, true);
        let lines = [before.lines(), after.lines()];
        let shape = |line: &(OpKey, &str)| FxBuildHasher.hash_one(without_names(line.1));
        let [old, new] = [0, 1].map(|side| Vec::from_iter(lines[side].iter().map(shape)));
        return aligned(&old, &new).into_iter().map(|(old, new)| (lines[1][new].0, lines[0][old].0)).collect();
    };
    let twins = matches(&old.ir, new);
    let pairs: Vec<_> = new.pre_order(new.root).into_iter().filter_map(|op| Some((twins[op.index()]?, op))).collect();
    before.text = rename(&mut old.ir, &before.text, new, &after.text, &pairs);
    pairs.iter().map(|(old, new)| (after.keys[new.index()], before.keys[old.index()])).collect()
}

fn defined(ir: &Ir, op: Op) -> impl Iterator<Item = Vec<Value>> {
    [ir.results(op).to_vec()].into_iter().chain(ir.child_blocks(op).map(|block| ir.args(block).to_vec()))
}

/// Gives each value the name that it has later. One that is gone keeps its own, marked if another has taken that. The
/// names stand in the text that this returns.
fn rename(old: &mut Ir, old_text: &str, new: &Ir, new_text: &str, pairs: &[(Op, Op)]) -> String {
    let mut later = FxHashMap::<Span, Span>::default();
    let mut taken = FxHashSet::<(Option<Op>, &str)>::default();
    let scope = |op: Op| old.ancestors(op).find(|&op| old.symbol_name(op).is_some());
    for &(old_op, new_op) in pairs {
        for (olds, news) in
            defined(old, old_op).zip(defined(new, new_op)).filter(|(olds, news)| olds.len() == news.len())
        {
            later.extend(olds.into_iter().zip(news).filter_map(|it| old.name_span(it.0).zip(new.name_span(it.1))));
        }
    }
    let twins: FxHashMap<Op, Op> = pairs.iter().map(|&(old, new)| (new, old)).collect();
    for op in new.pre_order(new.root) {
        let scope = new.ancestors(op).find_map(|op| twins.get(&op)).and_then(|&op| scope(op));
        taken.extend(
            defined(new, op).flatten().filter_map(|value| Some((scope, &new_text[new.name_span(value)?.range()]))),
        );
    }
    let (mut names, mut renamed) = (new_text.to_string(), Vec::new());
    for op in old.pre_order(old.root) {
        for (value, span) in defined(old, op).flatten().filter_map(|value| Some((value, old.name_span(value)?))) {
            let keep = || {
                let (start, own) = (names.len(), &old_text[span.range()]);
                names += own;
                if taken.contains(&(scope(op), own)) {
                    names.insert_str(start + 1, "old_");
                }
                Span::new(start, names.len())
            };
            renamed.push((value, *later.entry(span).or_insert_with(keep)));
        }
    }
    renamed.into_iter().for_each(|(value, span)| old.set_value_span(value, span));
    names
}
