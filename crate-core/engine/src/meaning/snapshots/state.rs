//! One parsed state of a log: its functions and globals, and which of them use which.

use std::cell::OnceCell;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::define::{Function, Traits};
use crate::eval::calling::Conventions;
use crate::eval::{self, Code};
use crate::ir::{Block, Ir, Op};
use crate::log::{self, fingerprint_of};
use crate::meaning::evidence::SureFaults;
use crate::meaning::functions;
use crate::meaning::judging::Version;
use crate::timeline::{Gap, Snapshots};

pub struct State {
    pub ir: Ir,
    code: Code,
    pub sure_faults: SureFaults,
    live_blocks: OnceCell<Option<FxHashSet<Block>>>,
    is_valid: bool,
    /// The functions come first.
    pub members: Vec<Member>,
    pub function_count: usize,
}

/// A function, a global or any other op that stands directly in a module.
pub struct Member {
    pub op: Op,
    pub name: String,
    /// Of its own text and that of the globals that it names.
    pub own: u64,
    /// Of all that a call of it depends on.
    pub whole: u64,
    /// Whether it may be called from outside, other than as the wrapper of another function.
    pub is_entry: bool,
    /// The members that it names, and its wrapper.
    uses: Vec<usize>,
    /// Why the interpreter must not be given it.
    obstacle: Option<Gap>,
    /// An op in it may mean something else to the compiler than it does to Crease.
    doubted_op: Option<&'static str>,
}

/// The symbols at and around an op.
fn path(ir: &Ir, op: Op) -> Vec<&'static [u8]> {
    ir.ancestors(op).filter_map(|op| functions::symbol(ir, op)).collect()
}

fn obstacle(ir: &Ir, function: Op) -> Option<Gap> {
    if !functions::is_runnable(ir, function) {
        return Some(Gap::UnknownOp(ir.name(function).into()));
    }
    // A symbol in an unknown op is only a part of its text.
    let mut known = ir.pre_order(function).into_iter().filter(|&op| !ir.has(op, Traits::UNCHECKED));
    let missing =
        known.find_map(|op| log::unresolved(ir, op).find(|&symbol| ir.locate_symbol(op, symbol).is_none()))?;
    Some(Gap::MissingSymbol(missing.to_string()))
}

/// For each of the ops, those among them that it names.
fn uses(ir: &Ir, ops: &[Op]) -> Vec<Vec<usize>> {
    let mut by_name = FxHashMap::<_, Vec<usize>>::default();
    for (index, &op) in ops.iter().enumerate() {
        by_name.entry(functions::symbol(ir, op)).or_default().push(index);
    }
    let used_by = |&user: &Op| {
        let own = ir.references(user).into_iter().filter_map(functions::named_by);
        let mut used = Vec::new();
        for name in FxHashSet::from_iter(own.chain(functions::used_symbols(ir, user))) {
            // Names are not resolved, as that fails inside the ops that Crease does not know.
            let namesakes = by_name.get(&Some(name)).map_or(&[][..], Vec::as_slice);
            match namesakes.iter().find(|&&other| ir.parent(ops[other]) == ir.parent(user)) {
                Some(&sibling) => used.push(sibling),
                None => used.extend(namesakes),
            }
        }
        used
    };
    ops.iter().map(used_by).collect()
}

impl State {
    pub fn new(ir: Ir, is_valid: bool, snapshots: &dyn Snapshots) -> State {
        let functions::Members { functions, others } = functions::members(&ir);
        let function_count = functions.len();
        let ops = [functions, others].concat();
        let texts: Vec<u64> = ops.iter().map(|&op| fingerprint_of(&ir, op)).collect();
        let mut members = Vec::new();
        for (index, (&op, uses)) in ops.iter().zip(uses(&ir, &ops)).enumerate() {
            let globals = uses.iter().filter(|&&used| used >= function_count);
            let mut kinds = ir.pre_order(op).into_iter().map(|op| ir.def(op).name);
            members.push(Member {
                op,
                name: functions::name(&ir, op),
                own: globals.fold(texts[index], |sum, &global| sum.wrapping_add(texts[global])),
                whole: 0,
                is_entry: Function::of(&ir, op).map_or(ir.is_public_symbol(op), |function| function.is_public(&ir)),
                uses,
                obstacle: if index < function_count { obstacle(&ir, op) } else { None },
                doubted_op: kinds.find(|name| snapshots.release().doubts_op(name)),
            });
        }
        for wrapper in 0..function_count {
            let conventions = ir.def(ops[wrapper]).interface::<Conventions>();
            let wrapped = conventions.and_then(|conventions| (conventions.wrapped)(&ir, ops[wrapper]));
            if let Some(&function) = members[wrapper].uses.iter().find(|&&used| Some(ops[used]) == wrapped) {
                members[wrapper].is_entry &= !members[function].is_entry;
                members[function].uses.push(wrapper);
            }
        }
        let is_valid = is_valid && log::malformed(&ir).is_empty();
        let sure_faults = SureFaults::default();
        let mut state = State {
            ir,
            code: Code::default(),
            sure_faults,
            live_blocks: OnceCell::new(),
            is_valid,
            members,
            function_count,
        };
        for function in 0..function_count {
            let closure = state.closure(function).into_iter();
            state.members[function].whole = closure.fold(0, |sum, member| sum.wrapping_add(texts[member]));
        }
        state
    }

    /// A member, and then all that a call of it may come to use.
    pub fn closure(&self, member: usize) -> Vec<usize> {
        let mut seen = FxHashSet::from_iter([member]);
        let mut found = vec![member];
        let mut next = 0;
        while let Some(&user) = found.get(next) {
            found.extend(self.members[user].uses.iter().filter(|&&used| seen.insert(used)));
            next += 1;
        }
        found
    }

    pub fn version(&self, function: usize) -> Version<'_> {
        Version { ir: &self.ir, function: self.members[function].op, code: &self.code }
    }

    /// Why the interpreter must not be given a function.
    pub fn obstacle(&self, function: usize) -> Option<Gap> {
        if !self.is_valid {
            return Some(Gap::InvalidIr);
        }
        let doubted = || self.closure(function).into_iter().find_map(|member| self.members[member].doubted_op);
        self.members[function].obstacle.clone().or_else(|| Some(Gap::UnknownOp(doubted()?.into())))
    }

    /// Whether it can be shown that no input reaches a block.
    pub fn is_dead(&self, block: Block) -> bool {
        let live = self.live_blocks.get_or_init(|| eval::live_blocks(&self.ir));
        live.as_ref().is_some_and(|live| !live.contains(&block))
    }

    /// For each function, the one that it has become in a later state.
    pub fn successors(&self, later: &State) -> Vec<Option<usize>> {
        // Those without a symbol, such as initializers, share a path and are paired in order.
        let mut by_path = FxHashMap::<_, VecDeque<usize>>::default();
        for (index, function) in later.members[..later.function_count].iter().enumerate() {
            by_path.entry(path(&later.ir, function.op)).or_default().push_back(index);
        }
        let successor = |function: &Member| by_path.get_mut(&path(&self.ir, function.op))?.pop_front();
        self.members[..self.function_count].iter().map(successor).collect()
    }

    /// The ops that are neither functions nor symbols.
    fn loose_ops(&self) -> Vec<Op> {
        let others = self.members[self.function_count..].iter().map(|member| member.op);
        others.filter(|&op| functions::symbol(&self.ir, op).is_none()).collect()
    }

    pub fn may_differ_outside_functions(&self, later: &State) -> bool {
        let old = &self.ir;
        let new = &later.ir;
        // Where values flow between such ops, their names and attributes do not tell whether they are the same.
        let is_same = |(&was, &is): (&Op, &Op)| {
            let stands_alone = old.operand_count(was) + old.region_count(was) == 0;
            stands_alone && old.name(was) == new.name(is) && old.attrs(was) == new.attrs(is)
        };
        let before = self.loose_ops();
        let after = later.loose_ops();
        before.len() != after.len() || !before.iter().zip(&after).all(is_same)
    }
}
