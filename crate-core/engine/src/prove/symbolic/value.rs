//! What a value holds in a symbolic run.

use std::rc::Rc;

use super::{Encoded, Unmodelled};
use crate::eval::{Composite, Datum};
use crate::ir::number::{Float, Int};
use crate::ir::{Scalar, Type};
use crate::limits;
use crate::prove::{Model, Term, Terms};

/// Of the number that stands for a value whose contents the prover does not see.
pub const HANDLE_WIDTH: u32 = 64;

/// One number, which may be poison. A float is its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lane {
    /// They mean nothing where the lane is poison.
    pub bits: Term,
    pub poison: Term,
}

impl Lane {
    pub fn defined(terms: &Terms, bits: Term) -> Lane {
        Lane { bits, poison: terms.truth(false) }
    }

    pub fn poison(terms: &Terms, width: u32) -> Lane {
        Lane { bits: terms.int(width, 0), poison: terms.truth(true) }
    }

    pub fn select(terms: &Terms, condition: Term, if_true: Lane, if_false: Lane) -> Lane {
        Lane {
            bits: terms.select(condition, if_true.bits, if_false.bits),
            poison: terms.select(condition, if_true.poison, if_false.poison),
        }
    }

    /// The condition under which `later` may not stand for this lane.
    pub fn is_not_refined_by(self, terms: &Terms, later: Lane) -> Term {
        terms.and(terms.not(self.poison), terms.or(later.poison, terms.not(terms.equal(self.bits, later.bits))))
    }
}

/// How the values of a type fall into lanes.
#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    /// A scalar, a small static vector or tensor in row-major order, or the members of a struct or an array in a row.
    /// These are the scalar types.
    Lanes(Vec<Type>),
    /// One lane, of which only equality means anything: a memref, a pointer, a large or dynamic tensor, and so on.
    Handle(Type),
}

impl Layout {
    pub fn of(ty: Type) -> Layout {
        let mut scalars = Vec::new();
        if push_scalars(ty, &mut scalars).is_some() { Layout::Lanes(scalars) } else { Layout::Handle(ty) }
    }

    /// Gives up on a handle.
    pub fn lane_count(ty: Type) -> Encoded<usize> {
        match Layout::of(ty) {
            Layout::Lanes(scalars) => Ok(scalars.len()),
            Layout::Handle(_) => Err(Unmodelled(format!("the prover does not look into {ty}"))),
        }
    }

    pub fn widths(&self) -> Vec<u32> {
        match self {
            Layout::Lanes(scalars) => scalars.iter().filter_map(|scalar| scalar.width()).collect(),
            Layout::Handle(_) => vec![HANDLE_WIDTH],
        }
    }
}

fn push_scalars(ty: Type, scalars: &mut Vec<Type>) -> Option<()> {
    let mut repeat = |element: Type, count: u64| {
        if count > limits::PROOF_LANES as u64 {
            return None;
        }
        (0..count).try_for_each(|_| push_scalars(element, scalars))
    };
    match Composite::of(ty) {
        Some(Composite::Pointer) => None,
        Some(Composite::Array { count, element }) => repeat(element, count),
        Some(Composite::Struct { fields, .. }) => fields.iter().try_for_each(|&field| repeat(field, 1)),
        None if ty.is_tensor() || ty.is_vector() => {
            let is_fixed = ty.has_static_shape() && !ty.is_scalable();
            if is_fixed && is_number(ty.element()) { repeat(ty.element(), ty.element_count()? as u64) } else { None }
        }
        None => (is_number(ty) && scalars.len() < limits::PROOF_LANES).then(|| scalars.push(ty)),
    }
}

fn is_number(ty: Type) -> bool {
    let is_scalar = ty.is_int_or_index() || ty.is_float();
    is_scalar && ty.width().is_some_and(|width| (1..=limits::RUN_INT_WIDTH).contains(&width))
}

/// The lanes of one value, as its type's [`Layout`] has them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbolic(Rc<[Lane]>);

impl std::ops::Deref for Symbolic {
    type Target = [Lane];

    fn deref(&self) -> &[Lane] {
        &self.0
    }
}

impl FromIterator<Lane> for Symbolic {
    fn from_iter<I: IntoIterator<Item = Lane>>(lanes: I) -> Symbolic {
        Symbolic(lanes.into_iter().collect())
    }
}

impl From<Lane> for Symbolic {
    fn from(lane: Lane) -> Symbolic {
        Symbolic([lane].into())
    }
}

impl Symbolic {
    /// Any value of the type, poison included.
    pub fn unknown(terms: &Terms, ty: Type) -> Symbolic {
        let lane = |width| Lane { bits: terms.variable(width), poison: terms.variable(1) };
        Layout::of(ty).widths().into_iter().map(lane).collect()
    }

    pub fn poison(terms: &Terms, ty: Type) -> Symbolic {
        Layout::of(ty).widths().into_iter().map(|width| Lane::poison(terms, width)).collect()
    }

    /// Whether it has the lanes of a type.
    pub(super) fn fits(&self, ty: Type) -> bool {
        self.iter().map(|lane| lane.bits.width()).eq(Layout::of(ty).widths())
    }

    pub fn select(terms: &Terms, condition: Term, if_true: &Symbolic, if_false: &Symbolic) -> Symbolic {
        if_true.iter().zip(if_false.iter()).map(|(&a, &b)| Lane::select(terms, condition, a, b)).collect()
    }

    /// `None` for a value that has a handle. An opaque element stands for the lane at that position in `marked`.
    pub fn of_datum(terms: &Terms, datum: &Datum, ty: Type, marked: &[Lane]) -> Option<Symbolic> {
        let Layout::Lanes(scalars) = Layout::of(ty) else { return None };
        let mut lanes = Vec::new();
        push_lanes(terms, datum, ty, marked, &mut lanes)?;
        let fits = lanes.iter().map(|lane| Some(lane.bits.width())).eq(scalars.iter().map(|scalar| scalar.width()));
        fits.then(|| lanes.into_iter().collect())
    }

    /// What a value that [`Symbolic::unknown`] made holds in a model. `None` for a handle that is not poison.
    pub fn datum_in(&self, model: &Model, ty: Type) -> Option<Datum> {
        let mut numbers = self.iter().map(|lane| model.value(lane.poison).is_zero().then(|| model.value(lane.bits)));
        match Layout::of(ty) {
            Layout::Lanes(_) => Some(take_datum(&mut numbers, ty)),
            Layout::Handle(_) => numbers.next()?.is_none().then_some(Datum::Poison),
        }
    }
}

fn members(ty: Type) -> Option<Vec<Type>> {
    match Composite::of(ty)? {
        Composite::Pointer => None,
        Composite::Array { count, element } => Some(vec![element; count as usize]),
        Composite::Struct { fields, .. } => Some(fields.to_vec()),
    }
}

fn push_lanes(terms: &Terms, datum: &Datum, ty: Type, marked: &[Lane], lanes: &mut Vec<Lane>) -> Option<()> {
    match datum {
        Datum::Poison => lanes.extend(Symbolic::poison(terms, ty).iter()),
        Datum::Number(Scalar::Int(number)) => lanes.push(Lane::defined(terms, terms.constant(number.clone()))),
        Datum::Number(Scalar::Float(number)) => lanes.push(Lane::defined(terms, terms.constant(number.int_bits()))),
        Datum::Opaque(marker) => lanes.push(*marked.get(*marker as usize)?),
        Datum::Tensor(_) => {
            datum.elements().iter().try_for_each(|element| push_lanes(terms, element, ty.element(), marked, lanes))?;
        }
        Datum::Aggregate(data) => {
            data.iter().zip(members(ty)?).try_for_each(|(datum, ty)| push_lanes(terms, datum, ty, marked, lanes))?;
        }
        _ => return None,
    }
    Some(())
}

/// A value of a type that has lanes. `scalar` is given the type of each in turn.
pub(super) fn make_datum(ty: Type, scalar: &mut dyn FnMut(Type) -> Datum) -> Datum {
    if let Some(members) = members(ty) {
        return Datum::Aggregate(members.into_iter().map(|member| make_datum(member, scalar)).collect());
    }
    if ty.is_shaped() {
        let elements = (0..ty.element_count().unwrap_or(0)).map(|_| scalar(ty.element()));
        return Datum::tensor(ty.shape().to_vec(), elements.collect());
    }
    scalar(ty)
}

/// Among the numbers, `None` is poison.
pub fn take_datum(numbers: &mut dyn Iterator<Item = Option<Int>>, ty: Type) -> Datum {
    make_datum(ty, &mut |ty| match (numbers.next().flatten(), ty.float_format()) {
        (None, _) => Datum::Poison,
        (Some(bits), Some(format)) => Float::from_int_bits(format, &bits).into(),
        (Some(number), None) => number.into(),
    })
}
