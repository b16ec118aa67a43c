//! Which op of one dump is which op of the next. Names of values say nothing, as each dump numbers them anew.
//!
//! Rounds go from the strongest likeness to the weakest, and each pairs only ops that those before it left over.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffTag};

use crate::define::Traits;
use crate::ir::{Ir, Op, Value};

/// Aligning takes quadratic time, so more ops than this in one function are paired in order instead.
const MOST_ALIGNED: usize = 4000;

fn hash(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

/// A hash for each op, by its index.
type Hashes = Vec<u64>;

/// Positions in two lists that hold equal hashes.
pub struct Match {
    pub old: usize,
    pub new: usize,
}

/// How a round chooses among ops with equal hashes.
type Choice = fn(&[u64], &[u64]) -> Vec<Match>;

/// An op of the later state, with the op that it is or that it took the place of.
pub struct OpPair {
    pub old: Op,
    pub new: Op,
}

/// Whether a hash of what flows into an op also covers the ops in it and around it.
#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    Counts,
    Ignored,
}

/// One of the two states.
struct OpHashes<'a> {
    ir: &'a Ir,
    ops: Vec<Op>,
    /// The symbols at and around the op. Ops are paired only within the same ones.
    scope: Hashes,
    /// The op's name, attributes and types.
    label: Hashes,
    /// The op of the other state that it is paired with.
    partners: Vec<Option<Op>>,
}

/// A symbol that an op kept as text defines can only be guessed.
fn symbol(ir: &Ir, op: Op) -> Option<&'static [u8]> {
    let may_define = ir.has(op, Traits::VERBATIM) && ir.operand_count(op) + ir.result_count(op) == 0;
    let mentioned = || Some(ir.references(op).last()?.as_symbol()?.first()?.as_str().as_bytes());
    ir.symbol_name(op).or_else(|| (may_define && ir.region_count(op) > 0).then(mentioned)?)
}

impl<'a> OpHashes<'a> {
    fn new(ir: &'a Ir) -> OpHashes<'a> {
        let count = ir.op_capacity();
        let ops = ir.pre_order(ir.root);
        let mut scope = vec![0; count];
        let mut label = vec![0; count];
        for &op in &ops[1..] {
            let outer = ir.parent(op).map_or(0, |parent| scope[parent.index()]);
            scope[op.index()] = symbol(ir, op).map_or(outer, |name| hash((outer, name)));
            // An op kept as text has its types in its text.
            let types = (!ir.has(op, Traits::VERBATIM)).then(|| ir.result_types(op));
            label[op.index()] = hash((ir.name(op), ir.attrs(op), types));
        }
        OpHashes { ir, ops, scope, label, partners: vec![None; count] }
    }

    /// `of` also gets the hashes of the ops before this one.
    fn each(&self, of: &dyn Fn(&Hashes, Op) -> u64) -> Hashes {
        let mut hashes = vec![0; self.label.len()];
        self.ops.iter().for_each(|&op| hashes[op.index()] = of(&hashes, op));
        hashes
    }

    fn operands(&self, op: Op, hashes: &Hashes) -> u64 {
        let ir = self.ir;
        let origin = |value: Value| ir.defining_op(value).or_else(|| ir.block_parent(ir.argument_of(value)?));
        let mix = |state, value| hash((state, origin(value).map(|op| hashes[op.index()]), ir.position(value)));
        ir.operands(op).into_iter().fold(0, mix)
    }

    /// All that flows into each op.
    fn deep(&self, nesting: Nesting) -> Hashes {
        let ir = self.ir;
        self.each(&|hashes, op| {
            if op == ir.root || symbol(ir, op).is_some() {
                return 0;
            }
            let inside = || ir.children(op).fold(0, |state, child| hash((state, self.label[child.index()])));
            let context =
                (nesting == Nesting::Counts).then(|| (inside(), ir.parent(op).map(|parent| hashes[parent.index()])));
            hash((self.label[op.index()], self.operands(op, hashes), context))
        })
    }

    fn left_over(&self) -> impl Iterator<Item = Op> {
        self.ops.iter().copied().filter(|op| self.partners[op.index()].is_none())
    }
}

struct Matcher<'a> {
    before: OpHashes<'a>,
    after: OpHashes<'a>,
}

/// The ops of one state that are left over in one scope.
#[derive(Default)]
struct Candidates {
    ops: Vec<Op>,
    hashes: Vec<u64>,
}

/// In the order of `after`.
pub fn pair_ops(before: &Ir, after: &Ir) -> Vec<OpPair> {
    let mut matcher = Matcher { before: OpHashes::new(before), after: OpHashes::new(after) };
    matcher.pair(before.root, after.root);
    // The same computation.
    matcher.round(&|side| side.deep(Nesting::Counts), balanced);
    matcher.round(&|side| side.deep(Nesting::Ignored), in_order);
    // The same name, attributes and types.
    matcher.round(&|side| side.label.clone(), unique);
    matcher.follow_operands(&|side, op| side.label[op.index()]);
    matcher.round(&|side| side.each(&|_, op| hash((side.label[op.index()], side.operands(op, &side.label)))), aligned);
    matcher.follow_operands(&|side, op| hash(side.ir.name(op)));
    matcher.round(&|side| side.label.clone(), aligned);
    // The same name, and then the same name in another dialect.
    matcher.round(&|side| side.each(&|_, op| hash(side.ir.name(op))), aligned);
    matcher.round(&|side| side.each(&|_, op| hash(side.ir.name(op).rsplit('.').next())), aligned);
    // Any ops that have the same user.
    matcher.follow_operands(&|_, _| 0);
    let OpHashes { ops, partners, .. } = matcher.after;
    ops.into_iter().filter_map(|new| Some(OpPair { old: partners[new.index()]?, new })).collect()
}

impl Matcher<'_> {
    fn pair(&mut self, old: Op, new: Op) {
        self.before.partners[old.index()] = Some(new);
        self.after.partners[new.index()] = Some(old);
    }

    fn round(&mut self, likeness: &dyn Fn(&OpHashes) -> Hashes, choose: Choice) {
        let mut scopes = FxHashMap::<u64, [Candidates; 2]>::default();
        for (number, side) in [&self.before, &self.after].into_iter().enumerate() {
            let hashes = likeness(side);
            for op in side.left_over() {
                let candidates = &mut scopes.entry(side.scope[op.index()]).or_default()[number];
                candidates.ops.push(op);
                candidates.hashes.push(hashes[op.index()]);
            }
        }
        for [before, after] in scopes.into_values() {
            for Match { old, new } in choose(&before.hashes, &after.hashes) {
                self.pair(before.ops[old], after.ops[new]);
            }
        }
    }

    /// Pairs the ops that define the same operand of a pair, if they are alike. Going backwards follows whole chains.
    fn follow_operands(&mut self, likeness: &dyn Fn(&OpHashes, Op) -> u64) {
        let before = self.before.ir;
        let after = self.after.ir;
        for user in self.after.ops.clone().into_iter().rev() {
            let Some(old_user) = self.after.partners[user.index()] else { continue };
            for (old, new) in before.operands(old_user).into_iter().zip(after.operands(user)) {
                if let Some((old, new)) = before.defining_op(old).zip(after.defining_op(new))
                    && self.before.partners[old.index()].is_none()
                    && self.after.partners[new.index()].is_none()
                    && likeness(&self.before, old) == likeness(&self.after, new)
                {
                    self.pair(old, new);
                }
            }
        }
    }
}

fn positions(hashes: &[u64]) -> FxHashMap<u64, VecDeque<usize>> {
    let mut positions = FxHashMap::<_, VecDeque<_>>::default();
    hashes.iter().enumerate().for_each(|(position, &hash)| positions.entry(hash).or_default().push_back(position));
    positions
}

fn in_order(old: &[u64], new: &[u64]) -> Vec<Match> {
    let mut waiting = positions(old);
    new.iter()
        .enumerate()
        .filter_map(|(position, hash)| Some(Match { old: waiting.get_mut(hash)?.pop_front()?, new: position }))
        .collect()
}

/// Where there are more of a kind on one side, a later round knows better which of them stayed.
fn balanced(old: &[u64], new: &[u64]) -> Vec<Match> {
    let olds = positions(old);
    let news = positions(new);
    in_order(old, new).into_iter().filter(|pair| olds[&old[pair.old]].len() == news[&new[pair.new]].len()).collect()
}

fn unique(old: &[u64], new: &[u64]) -> Vec<Match> {
    let olds = positions(old);
    balanced(old, new).into_iter().filter(|pair| olds[&old[pair.old]].len() == 1).collect()
}

pub fn aligned(old: &[u64], new: &[u64]) -> Vec<Match> {
    if old.len() + new.len() > MOST_ALIGNED {
        return in_order(old, new);
    }
    let runs = similar::capture_diff_slices(Algorithm::Myers, old, new).into_iter();
    let equal = runs.filter(|run| run.tag() == DiffTag::Equal);
    equal.flat_map(|run| run.old_range().zip(run.new_range())).map(|(old, new)| Match { old, new }).collect()
}
