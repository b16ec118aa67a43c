//! Affine expressions, which mean arithmetic on the integers.
//!
//! Each result is also kept in a normal form. Where the later run computes a form that the earlier has computed, it takes
//! the earlier's terms, so that rearranging a map leaves the solver nothing to do. That makes it poison wherever the earlier
//! was, which is never less than the truth.

mod algebra;
mod polynomial;
mod quantity;

use rustc_hash::{FxHashMap, FxHashSet};

use self::algebra::{Algebra, MOST_CANDIDATES};
use self::polynomial::Polynomial;
use self::quantity::Form;
pub use self::quantity::Quantity;
use super::{Encoded, Encoder, Lane, Side, Unmodelled};
use crate::ir::affine::{AffineExpr, AffineKind, AffineOp};
use crate::prove::Signedness::Signed;
use crate::prove::Term;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extreme {
    Least,
    Greatest,
}

/// When a number is poison.
#[derive(Clone, Copy, PartialEq)]
pub enum Overflow {
    /// If any step on the way to it does not fit an index.
    OfAnyStep,
    /// If it does not fit an index itself.
    OfResult,
}

/// What is known of the results so far. It holds on every input on which their lanes are not poison, whatever path that
/// input takes.
#[derive(Default)]
pub(super) struct Results {
    algebra: Algebra,
    forms: FxHashMap<Lane, Form>,
    earlier_lanes: FxHashSet<Lane>,
    earlier_by_form: FxHashMap<Polynomial, Lane>,
}

/// All that two forms know, beside a new polynomial.
fn joined(polynomial: Polynomial, forms: &[&Form]) -> Form {
    let mut ranges = Vec::new();
    for range in forms.iter().flat_map(|form| &form.ranges) {
        if !ranges.contains(range) && ranges.len() < MOST_CANDIDATES {
            ranges.push(range.clone());
        }
    }
    Form { polynomial, ranges, divides: forms.iter().any(|form| form.divides) }
}

impl Encoder<'_> {
    /// Rewrites may rearrange a map, so the later run may overflow on the way to a result that fits.
    pub fn overflow_of_maps(&self) -> Overflow {
        if self.side == Side::Earlier { Overflow::OfAnyStep } else { Overflow::OfResult }
    }

    /// Of an index.
    pub fn quantity(&self, lane: Lane) -> Quantity {
        let results = &mut *self.world.maps.borrow_mut();
        let form = results.forms.get(&lane).cloned();
        let form = form.unwrap_or_else(|| joined(results.algebra.index(self.t, lane.bits), &[]));
        Quantity::of(self.t, lane, Some(form))
    }

    pub fn constant_quantity(&self, number: i64) -> Quantity {
        self.quantity(Lane::defined(self.t, self.t.int(64, number)))
    }

    pub fn combine(&self, op: AffineOp, a: &Quantity, b: &Quantity) -> Quantity {
        let form = a.form.as_ref().zip(b.form.as_ref()).and_then(|(a, b)| {
            let mut form = joined(Polynomial::default(), &[a, b]);
            let algebra = &mut self.world.maps.borrow_mut().algebra;
            form.polynomial = algebra.binary(op, &a.polynomial, &b.polynomial, &form.ranges)?;
            form.divides |= !matches!(op, AffineOp::Add | AffineOp::Mul);
            Some(form)
        });
        a.combine(self.t, op, b, form)
    }

    /// The inputs are the `dims` dimensions, and then the symbols.
    pub fn evaluate_affine(&mut self, expr: &AffineExpr, dims: u32, inputs: &[Quantity]) -> Encoded<Quantity> {
        // The tree may be deep, and each level of calls and regions around it is on the stack too.
        let mut nodes = Vec::new();
        expr.walk(&mut |node| nodes.push(node.clone()));
        let mut stack = Vec::new();
        for node in nodes {
            let value = match *node.kind() {
                AffineKind::Constant(number) => Some(self.constant_quantity(number)),
                AffineKind::Binary(op, ..) => {
                    self.spend(1)?;
                    stack.pop().zip(stack.pop()).map(|(rhs, lhs)| self.combine(op, &lhs, &rhs))
                }
                _ => node.as_var().and_then(|var| inputs.get(var.operand_index(dims))).cloned(),
            };
            stack.push(value.ok_or_else(|| Unmodelled::new("a map lacks an operand"))?);
        }
        stack.pop().ok_or_else(|| Unmodelled::new("a map lacks a result"))
    }

    /// Of one or more indices.
    pub fn extreme(&mut self, kind: Extreme, lanes: &[Lane]) -> Encoded<Lane> {
        let t = self.t;
        let pick = |a: Lane, b: &Lane| Lane {
            bits: if kind == Extreme::Least { t.min(Signed, a.bits, b.bits) } else { t.max(Signed, a.bits, b.bits) },
            poison: t.or(a.poison, b.poison),
        };
        let (&first, others) = lanes.split_first().ok_or_else(|| Unmodelled::new("a map lacks a result"))?;
        let picked = others.iter().fold(first, pick);
        if others.is_empty() || others.len() >= MOST_CANDIDATES {
            return Ok(picked);
        }
        let polynomials = lanes.iter().filter_map(|&lane| Some(self.quantity(lane).form?.polynomial)).collect();
        let polynomial = self.world.maps.borrow_mut().algebra.extreme(kind, polynomials);
        let form = polynomial.map(|polynomial| joined(polynomial, &[]));
        Ok(self.index_of(Quantity::of(t, picked, form), Overflow::OfAnyStep))
    }

    /// The quantity as an index. It is poison where a divisor is not positive.
    pub fn index_of(&mut self, mut quantity: Quantity, overflow: Overflow) -> Lane {
        let t = self.t;
        let is_undefined = t.or(quantity.poison, quantity.misdivides);
        let mut checked = Lane { bits: quantity.bits, poison: t.or(is_undefined, quantity.overflows) };
        let is_cancelled = self.cancel_divisions(&mut quantity, &mut checked);
        let mut lane = checked;
        if overflow == Overflow::OfResult {
            let is_no_index = t.or(quantity.is_lost, t.not(t.fits(Signed, quantity.exact, 64)));
            lane.poison = t.or(is_undefined, t.and(quantity.overflows, is_no_index));
            if quantity.divides && !is_cancelled {
                lane.bits = t.select(quantity.overflows, t.resize(Signed, quantity.exact, 64), lane.bits);
            }
        }
        let lane = self.counterpart(&quantity, &[lane, checked]).unwrap_or(lane);
        self.record(lane, quantity.form);
        lane
    }

    /// A signed number of any width. In the later run it need not fit an index.
    pub fn number_of(&mut self, quantity: Quantity) -> Lane {
        let t = self.t;
        if self.side == Side::Earlier {
            return self.index_of(quantity, Overflow::OfAnyStep);
        }
        let is_undefined = t.or(quantity.poison, quantity.misdivides);
        let checked = Lane { bits: quantity.bits, poison: t.or(is_undefined, quantity.overflows) };
        self.counterpart(&quantity, &[checked]).unwrap_or_else(|| {
            let widen = |term| t.resize(Signed, term, quantity.exact.width().max(64));
            Lane {
                bits: t.select(quantity.overflows, widen(quantity.exact), widen(quantity.bits)),
                poison: t.or(is_undefined, t.and(quantity.overflows, quantity.is_lost)),
            }
        })
    }

    /// Gives a number whose divisions cancel, as in `(d0 * 3) floordiv 3`, bits that have none. Tells whether it did.
    fn cancel_divisions(&mut self, quantity: &mut Quantity, checked: &mut Lane) -> bool {
        let t = self.t;
        let Some(form) = quantity.form.as_mut().filter(|form| form.divides) else { return false };
        let Some(bits) = self.world.maps.borrow().algebra.plain_bits(t, &form.polynomial) else { return false };
        // A lowering still divides.
        self.remind(t.or(checked.poison, t.equal(checked.bits, bits)));
        checked.bits = bits;
        form.divides = false;
        true
    }

    /// Tells the solver a condition that holds on all inputs, but that it could not show by itself.
    fn remind(&mut self, fact: Term) {
        if self.side == Side::Earlier {
            self.state.breaks_promise = self.t.or(self.state.breaks_promise, self.t.not(fact));
        }
    }

    /// For the later run: a lane of the earlier that is this number, unless it is poison. `own` are such lanes of its own.
    fn counterpart(&self, quantity: &Quantity, own: &[Lane]) -> Option<Lane> {
        let t = self.t;
        if self.side == Side::Earlier {
            return None;
        }
        let results = self.world.maps.borrow();
        if let Some(&same) = own.iter().find(|lane| results.earlier_lanes.contains(lane)) {
            return Some(same);
        }
        let earlier = results.earlier_by_form.get(&quantity.form.as_ref()?.polynomial)?;
        let is_lost = t.and(quantity.overflows, quantity.is_lost);
        Some(Lane { poison: t.any(&[earlier.poison, quantity.poison, quantity.misdivides, is_lost]), ..*earlier })
    }

    fn record(&self, lane: Lane, form: Option<Form>) {
        let t = self.t;
        let results = &mut *self.world.maps.borrow_mut();
        if self.side == Side::Earlier {
            results.earlier_lanes.insert(lane);
        }
        let Some(form) = form.filter(|form| form.polynomial.as_constant().is_none()) else { return };
        if self.side == Side::Earlier {
            // Of several ways to one number, any will do that is not poison.
            let known = results.earlier_by_form.entry(form.polynomial.clone()).or_insert(lane);
            if *known != lane {
                known.bits = t.select(known.poison, lane.bits, known.bits);
                known.poison = t.and(known.poison, lane.poison);
            }
        }
        results.forms.entry(lane).or_insert(form);
    }
}
