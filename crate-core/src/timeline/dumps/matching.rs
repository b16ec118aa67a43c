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

/// Pairs positions in two lists that hold equal hashes.
type Choice = fn(&[u64], &[u64]) -> Vec<(usize, usize)>;

struct Facts<'a> {
    ir: &'a Ir,
    ops: Vec<Op>,
    /// The symbols at and around the op. Ops are paired only within the same ones.
    scope: Hashes,
    /// The op's name, attributes and types.
    label: Hashes,
    twins: Vec<Option<Op>>,
}

/// A symbol that an op kept as text defines can only be guessed.
fn symbol(ir: &Ir, op: Op) -> Option<&'static [u8]> {
    let may_define = ir.has(op, Traits::VERBATIM) && ir.operand_count(op) + ir.result_count(op) == 0;
    let mentioned = || Some(ir.references(op).last()?.as_symbol()?.first()?.as_str().as_bytes());
    ir.symbol_name(op).or_else(|| (may_define && ir.region_count(op) > 0).then(mentioned)?)
}

impl<'a> Facts<'a> {
    fn new(ir: &'a Ir) -> Facts<'a> {
        let (count, ops) = (ir.op_capacity(), ir.pre_order(ir.root));
        let (mut scope, mut label) = (vec![0; count], vec![0; count]);
        for &op in &ops[1..] {
            let outer = ir.parent(op).map_or(0, |parent| scope[parent.index()]);
            scope[op.index()] = symbol(ir, op).map_or(outer, |name| hash((outer, name)));
            // An op kept as text has its types in its text.
            let types = (!ir.has(op, Traits::VERBATIM)).then(|| ir.result_types(op));
            label[op.index()] = hash((ir.name(op), ir.attrs(op), types));
        }
        Facts { ir, ops, scope, label, twins: vec![None; count] }
    }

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

    /// All that flows into each op. `is_strict` adds what is in the op and around it.
    fn deep(&self, is_strict: bool) -> Hashes {
        let ir = self.ir;
        self.each(&|hashes, op| {
            if op == ir.root || symbol(ir, op).is_some() {
                return 0;
            }
            let inside = || ir.children(op).fold(0, |state, child| hash((state, self.label[child.index()])));
            let context = is_strict.then(|| (inside(), ir.parent(op).map(|parent| hashes[parent.index()])));
            hash((self.label[op.index()], self.operands(op, hashes), context))
        })
    }

    fn left_over(&self) -> impl Iterator<Item = Op> {
        self.ops.iter().copied().filter(|op| self.twins[op.index()].is_none())
    }
}

struct Matcher<'a>([Facts<'a>; 2]);

/// For each op of `after`, by its index, the op of `before` that it is or that it took the place of.
pub fn matches(before: &Ir, after: &Ir) -> Vec<Option<Op>> {
    let mut matcher = Matcher([Facts::new(before), Facts::new(after)]);
    matcher.pair(before.root, after.root);
    matcher.round(&|side| side.deep(true), balanced);
    matcher.round(&|side| side.deep(false), in_order);
    matcher.round(&|side| side.label.clone(), unique);
    matcher.follow_operands(&|side, op| side.label[op.index()]);
    matcher.round(&|side| side.each(&|_, op| hash((side.label[op.index()], side.operands(op, &side.label)))), aligned);
    matcher.follow_operands(&|side, op| hash(side.ir.name(op)));
    matcher.round(&|side| side.label.clone(), aligned);
    matcher.round(&|side| side.each(&|_, op| hash(side.ir.name(op))), aligned);
    matcher.round(&|side| side.each(&|_, op| hash(side.ir.name(op).rsplit('.').next())), aligned);
    matcher.follow_operands(&|_, _| 0);
    let Matcher([_, after]) = matcher;
    after.twins
}

impl Matcher<'_> {
    fn pair(&mut self, old: Op, new: Op) {
        (self.0[0].twins[old.index()], self.0[1].twins[new.index()]) = (Some(new), Some(old));
    }

    fn round(&mut self, likeness: &dyn Fn(&Facts) -> Hashes, choose: Choice) {
        let mut scopes = FxHashMap::<u64, [(Vec<Op>, Vec<u64>); 2]>::default();
        for (number, side) in self.0.iter().enumerate() {
            let hashes = likeness(side);
            for op in side.left_over() {
                let (ops, own) = &mut scopes.entry(side.scope[op.index()]).or_default()[number];
                ops.push(op);
                own.push(hashes[op.index()]);
            }
        }
        for [old, new] in scopes.into_values() {
            choose(&old.1, &new.1).into_iter().for_each(|pair| self.pair(old.0[pair.0], new.0[pair.1]));
        }
    }

    /// Pairs the ops that define the same operand of a pair, if they are alike. Going backwards follows whole chains.
    fn follow_operands(&mut self, likeness: &dyn Fn(&Facts, Op) -> u64) {
        let (before, after) = (self.0[0].ir, self.0[1].ir);
        for user in self.0[1].ops.clone().into_iter().rev() {
            let Some(twin) = self.0[1].twins[user.index()] else { continue };
            for (old, new) in before.operands(twin).into_iter().zip(after.operands(user)) {
                if let Some((old, new)) = before.defining_op(old).zip(after.defining_op(new))
                    && self.0[0].twins[old.index()].or(self.0[1].twins[new.index()]).is_none()
                    && likeness(&self.0[0], old) == likeness(&self.0[1], new)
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

fn in_order(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    let mut waiting = positions(old);
    new.iter()
        .enumerate()
        .filter_map(|(position, hash)| Some((waiting.get_mut(hash)?.pop_front()?, position)))
        .collect()
}

/// Where there are more of a kind on one side, a later round knows better which of them stayed.
fn balanced(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    let (olds, news) = (positions(old), positions(new));
    in_order(old, new).into_iter().filter(|pair| olds[&old[pair.0]].len() == news[&new[pair.1]].len()).collect()
}

fn unique(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    let olds = positions(old);
    balanced(old, new).into_iter().filter(|pair| olds[&old[pair.0]].len() == 1).collect()
}

pub(super) fn aligned(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    if old.len() + new.len() > MOST_ALIGNED {
        return in_order(old, new);
    }
    let runs = similar::capture_diff_slices(Algorithm::Myers, old, new).into_iter();
    runs.filter(|run| run.tag() == DiffTag::Equal).flat_map(|run| run.old_range().zip(run.new_range())).collect()
}
