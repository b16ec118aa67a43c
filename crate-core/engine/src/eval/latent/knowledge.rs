//! What the search knows of each value, and what it concluded that from.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::eval::{Bounds, Datum, Fact, Known, only};
use crate::ir::number::Int;
use crate::ir::{Attr, DYNAMIC, Ir, Op, Type, Value, Values, shape};

/// Positions in [`Knowledge::records`].
pub(super) type Grounds = SmallVec<[usize; 2]>;

/// A value that many branches meet in keeps only its first grounds.
const MOST_GROUNDS: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Belief {
    pub fact: Option<Fact>,
    /// Values with one identity are equal.
    pub identity: Option<usize>,
    pub grounds: Grounds,
    /// Whether it holds only in the iteration that is looked at.
    pub is_singled_out: bool,
}

impl Belief {
    pub fn new(fact: Fact, grounds: Grounds) -> Belief {
        Belief { fact: Some(fact), grounds, ..Belief::default() }
    }

    /// For a value that comes by either of two ways.
    pub fn merge(&mut self, other: &Belief) {
        self.fact = self.fact.as_ref().zip(other.fact.as_ref()).and_then(|(own, other)| own.either(other));
        if self.identity != other.identity {
            self.identity = None;
        }
        self.grounds.extend(other.grounds.iter().copied().take(MOST_GROUNDS.saturating_sub(self.grounds.len())));
    }

    pub fn shape_only(self) -> Belief {
        let sizes = self.fact.as_ref().and_then(Fact::shape);
        sizes.map_or_else(Belief::default, |sizes| Belief::new(Fact::Shape(sizes.to_vec()), self.grounds.clone()))
    }
}

pub(super) struct Record {
    pub value: Value,
    pub belief: Belief,
}

/// An op's name, attributes and result type, and the identities of its operands.
type Computation = (&'static str, Attr, Type, SmallVec<[usize; 2]>);

pub(super) struct Knowledge<'a> {
    ir: &'a Ir,
    /// One for each time that a value was visited.
    pub records: Vec<Record>,
    latest: FxHashMap<Value, usize>,
    computations: FxHashMap<Computation, usize>,
    /// The values whose facts were asked for.
    consulted: RefCell<Values>,
    /// These answer as if nothing were known of them.
    pub hidden: Values,
}

impl<'a> Knowledge<'a> {
    pub fn new(ir: &'a Ir) -> Knowledge<'a> {
        Knowledge {
            ir,
            records: Vec::new(),
            latest: FxHashMap::default(),
            computations: FxHashMap::default(),
            consulted: RefCell::default(),
            hidden: Values::new(),
        }
    }

    pub fn learn(&mut self, value: Value, mut belief: Belief) {
        let ty = self.ir.ty(value);
        belief.fact = match (belief.fact, ty.ranked_shape()) {
            (Some(Fact::Range(bounds)), _) => Some(match only(&bounds).zip(ty.width()) {
                Some((number, width)) => Fact::Constant(Int::new(width, number).into()),
                None => Fact::Range(bounds),
            }),
            (Some(Fact::Shape(sizes)), Some(declared)) => {
                let sizes = shape::most_static(declared, &sizes);
                let adds_to_type = sizes.len() == declared.len() && sizes != declared;
                adds_to_type.then_some(Fact::Shape(sizes))
            }
            (fact, _) => fact,
        };
        belief.identity.get_or_insert(self.records.len());
        self.latest.insert(value, self.records.len());
        self.records.push(Record { value, belief });
    }

    /// For a value that is given this one.
    pub fn passed_on(&self, value: Value) -> Belief {
        let Some(&record) = self.latest.get(&value) else { return Belief::default() };
        let Belief { fact, identity, .. } = &self.records[record].belief;
        let fact = fact.clone().or_else(|| Some(Fact::Shape(self.ir.ty(value).ranked_shape()?.to_vec())));
        Belief { fact, identity: *identity, grounds: smallvec![record], is_singled_out: false }
    }

    fn identity(&self, value: Value) -> Option<usize> {
        self.records[*self.latest.get(&value)?].belief.identity
    }

    /// For the one result of an op that depends on nothing but its operands. It is to be learnt next.
    pub fn identity_of_result(&mut self, op: Op) -> Option<usize> {
        let operands = self.ir.operands(op).into_iter().map(|operand| self.identity(operand)).collect::<Option<_>>()?;
        let computation = (self.ir.name(op), self.ir.attrs(op), self.ir.result_type(op), operands);
        Some(*self.computations.entry(computation).or_insert(self.records.len()))
    }

    /// The answer to a question, and the values whose facts went into it.
    pub fn consult<T>(&self, ask: impl FnOnce(&dyn Known) -> T) -> (T, Values) {
        self.consulted.borrow_mut().clear();
        (ask(self), self.consulted.take())
    }

    pub fn grounds(&self, values: &[Value]) -> Grounds {
        values.iter().filter_map(|value| self.latest.get(value).copied()).take(MOST_GROUNDS).collect()
    }

    fn fact(&self, value: Value) -> Option<&Fact> {
        let fact = self.records[*self.latest.get(&value)?].belief.fact.as_ref()?;
        if self.hidden.contains(&value) {
            return None;
        }
        let mut consulted = self.consulted.borrow_mut();
        if consulted.len() < 4 * MOST_GROUNDS && !consulted.contains(&value) {
            consulted.push(value);
        }
        Some(fact)
    }
}

impl Known for Knowledge<'_> {
    fn range(&self, value: Value) -> Option<Bounds> {
        self.fact(value)?.range()
    }

    fn shape(&self, value: Value) -> Option<Vec<i64>> {
        let ty = self.ir.ty(value);
        if ty.is_scalable() {
            let size = |(&size, &is_scalable): (&i64, &bool)| if is_scalable { DYNAMIC } else { size };
            return Some(ty.shape().iter().zip(ty.scalable_dims()).map(size).collect());
        }
        self.fact(value).and_then(Fact::shape).or(ty.ranked_shape()).map(<[_]>::to_vec)
    }

    fn datum(&self, value: Value) -> Option<Datum> {
        if let Fact::Constant(datum) = self.fact(value)? { Some(datum.clone()) } else { None }
    }

    fn are_same(&self, a: Value, b: Value) -> bool {
        a == b || self.identity(a).is_some_and(|identity| self.identity(b) == Some(identity))
    }
}
