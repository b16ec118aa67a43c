//! The terms of the elementwise ops on integers. On floats they are uninterpreted.

use crease_base::arith::formulas::magnitude;
use crease_base::common::encode::{operand_lanes, select};
use crease_base::common::formula::Formula::{self, Binary, Ternary, Unary};
use crease_base::common::formula::{Element, Lanes};
use crease_base::common::kernel::Site;
use crease_base::math::formulas::leading_zeros;
use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, Machine, index_at};
use crease_engine::limits;
use crease_engine::prove::Signedness::{self, Signed, Unsigned};
use crease_engine::prove::terms::Binary::{Add, Sub};
use crease_engine::prove::{Encoded, Encoder, Layout, Term, Unmodelled, terms};
use smallvec::smallvec;

use crate::clamp::CLAMP;
use crate::convert::CAST;
use crate::elementwise::*;
use crate::kernels::is_signed;

/// Each says what the op's kernel says, and where the specification leaves the result open.
static FORMULAS: &[(&[&OpDef], Formula)] = &[
    (&[&ADD], Binary(|e, a, b| unless_overflow(e, Add, a, b))),
    (&[&SUB], Binary(|e, a, b| unless_overflow(e, Sub, a, b))),
    (&[&MUL], Ternary(product)),
    (&[&NEGATE], Ternary(negation)),
    (&[&ABS], Unary(absolute)),
    (&[&INTDIV], Binary(quotient)),
    (&[&MAXIMUM], Binary(|e, a, b| e.max(signedness(e), a, b))),
    (&[&MINIMUM], Binary(|e, a, b| e.min(signedness(e), a, b))),
    (&[&CLAMP], Unary(clamped)),
    (&[&EQUAL], Binary(|e, a, b| e.equal(a, b))),
    (&[&GREATER], Binary(|e, a, b| e.less(signedness(e), b, a))),
    (&[&GREATER_EQUAL], Binary(|e, a, b| e.not(e.less(signedness(e), a, b)))),
    (&[&BITWISE_NOT, &LOGICAL_NOT], Unary(|e, a| e.not(a))),
    (&[&BITWISE_AND, &LOGICAL_AND], Binary(|e, a, b| e.and(a, b))),
    (&[&BITWISE_OR, &LOGICAL_OR], Binary(|e, a, b| e.or(a, b))),
    (&[&BITWISE_XOR, &LOGICAL_XOR], Binary(|e, a, b| e.xor(a, b))),
    (&[&CLZ], Unary(|e, a| leading_zeros(e, a))),
    (&[&LOGICAL_LEFT_SHIFT], Binary(|e, a, by| e.shift_left(a, shift_amount(e, by)))),
    (&[&LOGICAL_RIGHT_SHIFT], Binary(|e, a, by| e.shift_right(Unsigned, a, shift_amount(e, by)))),
    (&[&ARITHMETIC_RIGHT_SHIFT], Binary(arithmetic_shift)),
    (&[&CAST], Unary(|e, a| if e.width == 1 { e.not(e.is(a, 0)) } else { e.resize(signedness(e), a, e.width) })),
];

fn signedness(e: &Element) -> Signedness {
    if is_signed(e.site.operand) { Signed } else { Unsigned }
}

fn unless_overflow(e: &Element, op: terms::Binary, a: Term, b: Term) -> Term {
    if signedness(e) == Signed {
        e.poison_if(e.overflows(op, Signed, a, b));
    }
    e.binary(op, a, b)
}

fn product(e: &Element, a: Term, b: Term, shift: Term) -> Term {
    let shift = e.as_constant(shift).map_or(0, |shift| shift.to_i64());
    if shift == 0 || e.width != 32 {
        let signedness = if e.site.operand.is_unsigned_int() { Unsigned } else { Signed };
        return e.mul(e.resize(signedness, a, e.width), e.resize(signedness, b, e.width));
    }
    let wide = 2 * a.width() + 1;
    let exact = e.mul(e.resize(Signed, a, wide), e.resize(Signed, b, wide));
    let rounded = e.shift_right(Signed, e.add(exact, e.int(wide, 1 << (shift - 1))), e.int(wide, shift));
    e.poison_if(e.not(e.fits(Signed, rounded, 32)));
    e.resize(Signed, rounded, 32)
}

fn negation(e: &Element, a: Term, input_zero: Term, output_zero: Term) -> Term {
    let width = a.width();
    if width >= 32 {
        return unless_overflow(e, Sub, e.int(width, 0), a);
    }
    let [a, input_zero, output_zero] = [a, input_zero, output_zero].map(|term| e.resize(Signed, term, width + 2));
    let [least, greatest] = [Int::signed_min, Int::signed_max].map(|bound| e.constant(bound(width).sext(width + 2)));
    let negated = e.add(e.sub(input_zero, a), output_zero);
    e.resize(Signed, e.min(Signed, e.max(Signed, negated, least), greatest), width)
}

fn absolute(e: &Element, a: Term) -> Term {
    if signedness(e) == Unsigned {
        return a;
    }
    e.poison_if(e.may_be(0, Int::signed_min));
    magnitude(e, a)
}

fn quotient(e: &Element, a: Term, b: Term) -> Term {
    e.fault_if(e.may_be(1, Int::zero));
    e.div(Signed, a, b)
}

fn clamped(e: &Element, a: Term) -> Term {
    let bound = |name| e.site.attrs.get(name).and_then(Attr::as_int).map_or(a, |bound| e.constant(bound.clone()));
    e.min(signedness(e), e.max(signedness(e), a, bound("min_val")), bound("max_val"))
}

fn shift_amount(e: &Element, by: Term) -> Term {
    e.limit_shift(by);
    by
}

fn arithmetic_shift(e: &Element, a: Term, by: Term) -> Term {
    let shifted = e.shift_right(Signed, a, shift_amount(e, by));
    if e.site.attrs.get("round").and_then(Attr::as_bool) != Some(true) {
        return shifted;
    }
    // For a shift by 0 the amount wraps around, so that no bit is left.
    let one = e.int(a.width(), 1);
    e.add(shifted, e.and(e.shift_right(Unsigned, a, e.sub(by, one)), one))
}

/// Whether the op runs on ones. Then its shapes and types fit, and its shift and zero points are valid constants.
fn is_well_formed(p: &Encoder, op: Op) -> bool {
    let ir = p.ir;
    let inputs = if ir.is(op, &NEGATE) { 1 } else { crate::broadcast::input_types(ir, op).len() };
    let operand = |(position, value): (usize, Value)| {
        let ty = ir.ty(value);
        if position >= inputs {
            return p.known(value).filter(|datum| datum.as_indices().is_some());
        }
        let one = match ty.element().float_format() {
            Some(format) => Datum::from(Float::one(format)),
            None => Int::one(ty.element().width()?).into(),
        };
        Some(Datum::tensor(ty.shape().to_vec(), vec![one; ty.element_count()? as usize]))
    };
    let operands: Option<Data> = ir.operands(op).into_iter().enumerate().map(operand).collect();
    operands.is_some_and(|operands| Machine::new(ir, limits::PROOF_OPS as u64).evaluate_alone(op, &operands).is_ok())
}

pub fn elementwise(p: &mut Encoder, op: Op) -> Encoded {
    let ir = p.ir;
    let site = &Site::of(ir, op);
    let types = ir.operand_types(op);
    let result = ir.result_type(op);
    let count = Layout::lane_count(result)?;
    let operands = operand_lanes(p, op)?;
    let is_select = ir.is(op, &SELECT);
    let formula = FORMULAS.iter().find(|(ops, _)| ops.iter().any(|def| ir.is(op, def))).map(|entry| entry.1);
    let formula = formula.filter(|_| site.operand.is_int() && site.result.is_int());
    let alike = &types[usize::from(is_select)..types.len() - usize::from(ir.is(op, &MUL))];
    let are_alike = alike.iter().all(|ty| ty.element() == alike[0].element());
    if formula.is_none() && !is_select || !are_alike || !is_well_formed(p, op) {
        return Err(Unmodelled::at(ir, op));
    }
    let mut lanes = Vec::new();
    for position in 0..count {
        p.spend(0)?;
        let index = index_at(result.shape(), position);
        let row: Lanes =
            operands.iter().zip(&types).map(|(operand, ty)| operand[broadcast_from(ty.shape(), &index)]).collect();
        match formula {
            Some(formula) => lanes.extend(formula.apply(p, site, &row)?),
            None => lanes.push(select(p.t, row[0], row[1], row[2])),
        }
    }
    Ok(smallvec![lanes.into_iter().collect()])
}

/// The position of the element of an operand that goes to an index of the result.
fn broadcast_from(shape: &[i64], index: &[i64]) -> usize {
    let index = std::iter::repeat_n(&0, shape.len().saturating_sub(index.len()))
        .chain(&index[index.len().saturating_sub(shape.len())..]);
    shape.iter().zip(index).fold(0, |position, (size, at)| position * size + at % size) as usize
}
