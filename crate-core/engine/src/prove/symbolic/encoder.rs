//! The state of a symbolic run, and running one op.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::world::Choice;
use super::{Lane, Layout, Symbolic, Token, World};
use crate::ir::{Ir, Mixed, Op, Value};
use crate::limits;
use crate::prove::{Term, Terms};

/// Why a function, or one of its ops, has no terms. The text completes "not proved, as …".
#[derive(Clone, Debug)]
pub struct Unmodelled(pub String);

impl Unmodelled {
    pub fn new(why: &str) -> Unmodelled {
        Unmodelled(why.into())
    }

    pub fn at(ir: &Ir, op: Op) -> Unmodelled {
        Unmodelled(format!("the prover does not model '{}' here", ir.name(op)))
    }
}

pub type Symbolics = SmallVec<[Symbolic; 2]>;

pub type Encoded<T = Symbolics> = Result<T, Unmodelled>;

/// Gives an op's results as terms. It says all that the op's precondition and evaluator say, on any valid IR.
/// If it gives up, all that it did is undone, and the op is left uninterpreted.
pub type Encoding = fn(&mut Encoder, Op) -> Encoded;

/// Which of two functions is run. Where an op may do several things, the earlier may do any, and the later must be right
/// for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Earlier,
    Later,
}

/// What a run has done so far. The conditions are about its input.
#[derive(Clone, Copy)]
pub struct State {
    /// It did something undefined.
    pub faults: Term,
    /// An assertion failed, or something else ended the program.
    pub aborts: Term,
    /// It did what makes a run of the interpreter prove nothing. That counts as a fault, but is no counterexample.
    pub breaks_promise: Term,
    /// An `index` wrapped around, which a pass that is not known to be exact may assume never happens.
    pub overflows_index: Term,
    /// A handle for all memory and all events.
    pub memory: Term,
}

/// What a whole function does.
pub struct Behaviour {
    pub results: Symbolics,
    pub state: State,
}

pub struct Encoder<'a> {
    pub ir: &'a Ir,
    pub t: &'a Terms,
    pub world: &'a World,
    pub side: Side,
    pub state: State,
    /// The condition under which control comes to the op at hand, unless the run has ended.
    pub(super) path: Term,
    /// Of the function that is running.
    pub(super) values: FxHashMap<Value, Symbolic>,
    /// The condition for each successor of the latest branch.
    pub(super) branches: Vec<Term>,
    pub(super) depth: u32,
    /// The functions that are running.
    pub(super) callers: Vec<Op>,
    /// What is left for asking the solver whether loops can go on.
    pub(super) bound_conflicts: u64,
    /// The ops with regions whose encodings gave up. That is dear, so they are not tried again in later iterations.
    given_up: FxHashSet<Op>,
    /// How often an op has left its result open, by its operand.
    choices: FxHashMap<Term, usize>,
    pub(super) work: usize,
}

impl<'a> Encoder<'a> {
    pub fn new(world: &'a World, ir: &'a Ir, side: Side) -> Encoder<'a> {
        let t = &world.terms;
        let never = t.truth(false);
        let memory = world.memory;
        Encoder {
            ir,
            t,
            world,
            side,
            state: State { faults: never, aborts: never, breaks_promise: never, overflows_index: never, memory },
            path: t.truth(true),
            values: FxHashMap::default(),
            branches: Vec::new(),
            depth: 0,
            callers: Vec::new(),
            bound_conflicts: limits::PROOF_BOUND_CONFLICTS,
            given_up: FxHashSet::default(),
            choices: FxHashMap::default(),
            work: 0,
        }
    }

    /// Counts work, in ops, and gives up past the limit.
    pub fn spend(&mut self, work: usize) -> Encoded<()> {
        self.work += work;
        if self.work > limits::PROOF_OPS || self.t.count() > limits::PROOF_TERMS || self.world.is_over_budget() {
            return Err(Unmodelled::new("it is too large"));
        }
        Ok(())
    }

    /// The value must have the lanes of its type.
    pub fn bind(&mut self, values: &[Value], symbolics: &[Symbolic]) -> Encoded<()> {
        let fits = |(&value, symbolic): (&Value, &Symbolic)| symbolic.fits(self.ir.ty(value));
        if values.len() != symbolics.len() || !values.iter().zip(symbolics).all(fits) {
            return Err(Unmodelled::new("a value does not have the type that it is used with"));
        }
        self.values.extend(values.iter().copied().zip(symbolics.iter().cloned()));
        Ok(())
    }

    /// Goes on with the ops of another function or state, whose values may have the same numbers as those so far.
    pub fn turn_to(&mut self, ir: &'a Ir, side: Side) {
        self.ir = ir;
        self.side = side;
        self.values.clear();
        self.given_up.clear();
    }

    pub fn get(&self, value: Value) -> Encoded<Symbolic> {
        self.values.get(&value).cloned().ok_or_else(|| Unmodelled::new("a value is used before it is computed"))
    }

    pub fn all(&self, values: &[Value]) -> Encoded {
        values.iter().map(|&value| self.get(value)).collect()
    }

    /// Like [`Encoder::get`], but gives up on a handle.
    pub fn lanes(&self, value: Value) -> Encoded<Symbolic> {
        Layout::lane_count(self.ir.ty(value))?;
        self.get(value)
    }

    /// An integer or an index.
    pub fn scalar(&self, item: impl Into<Mixed>) -> Encoded<Lane> {
        let lane = match item.into() {
            Mixed::Value(value) if self.ir.ty(value).is_int_or_index() => self.lanes(value)?.first().copied(),
            Mixed::Value(_) => None,
            Mixed::Attr(attr) => attr.as_i64().map(|number| Lane::defined(self.t, self.t.int(64, number))),
        };
        lane.ok_or_else(|| Unmodelled::new("an operand is not an integer"))
    }

    /// An integer that steers control or addresses memory, so that poison is a fault.
    pub fn integer(&mut self, item: impl Into<Mixed>) -> Encoded<Term> {
        let lane = self.scalar(item)?;
        self.fault_if(lane.poison);
        Ok(lane.bits)
    }

    /// The condition under which the op at hand runs.
    pub fn is_running(&self) -> Term {
        self.t.and(self.path, self.t.not(self.state.aborts))
    }

    fn or_here(&self, so_far: Term, condition: Term) -> Term {
        self.t.or(so_far, self.t.and(self.is_running(), condition))
    }

    pub fn fault_if(&mut self, condition: Term) {
        self.state.faults = self.or_here(self.state.faults, condition);
    }

    pub fn abort_if(&mut self, condition: Term) {
        self.state.aborts = self.or_here(self.state.aborts, condition);
    }

    /// Where the evaluator sets `has_broken_promise`.
    pub fn break_promise_if(&mut self, condition: Term) {
        self.state.breaks_promise = self.or_here(self.state.breaks_promise, condition);
    }

    /// Where the evaluator sets `has_overflowed_index`.
    pub fn overflow_index_if(&mut self, condition: Term) {
        self.state.overflows_index = self.or_here(self.state.overflows_index, condition);
    }

    /// Any number as wide as the operand, for an op that leaves its result open. The later run must be right for each
    /// choice. The earlier may choose as it likes, and takes that of its counterpart.
    pub fn choose(&mut self, operand: Term) -> Term {
        let occurrence = self.choices.entry(operand).or_default();
        *occurrence += 1;
        self.world.choice(Choice { operand, occurrence: *occurrence })
    }

    /// The flags with which the earlier run has applied an op of this name to these operands. If this is the earlier
    /// run, its own are added first.
    pub fn earlier_flags(&self, name: &[Token], operands: &[Term], own: u64) -> Vec<u64> {
        let mut all = self.world.earlier_flags.borrow_mut();
        let earlier = all.entry((name.to_vec(), operands.to_vec())).or_default();
        if self.side == Side::Earlier && !earlier.contains(&own) {
            earlier.push(own);
        }
        earlier.clone()
    }

    /// Runs one op whose operands are bound, and binds its results.
    pub fn run_op(&mut self, op: Op) -> Encoded<()> {
        self.spend(1)?;
        let results = self.ir.results(op);
        if let Some(encode) = self.ir.semantics(op).encoding
            && !self.given_up.contains(&op)
        {
            let Encoder { state, path, .. } = *self;
            if encode(self, op).and_then(|symbolics| self.bind(&results, &symbolics)).is_ok() {
                return Ok(());
            }
            self.state = state;
            self.path = path;
            if self.ir.region_count(op) > 0 {
                self.given_up.insert(op);
            }
        }
        let symbolics = self.leave_uninterpreted(op)?;
        self.bind(&results, &symbolics)
    }
}
