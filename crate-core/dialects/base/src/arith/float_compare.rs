//! `arith.cmpf`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crease_engine::ir::number::{Rounding, Status};
use crease_engine::limits::FOLDED_INT_WIDTH;
use smallvec::smallvec;

use super::compare::COMPARISON;
use super::defects::{CONVERSION_OVERFLOW, TRIVIAL_FLOAT_PREDICATE};
use super::matching::input_of;
use super::{FASTMATH_ATTR, Predicate, SITOFP, UITOFP, cmpi, constant};
use crate::common::kernel::{Kernel, float_operands, truth};
use crate::prelude::*;

pub static FLOAT_PREDICATE: EnumDef = EnumDef {
    description: "a float comparison, such as oeq or ult",
    cases: &[
        ("false", 0),
        ("oeq", 1),
        ("ogt", 2),
        ("oge", 3),
        ("olt", 4),
        ("ole", 5),
        ("one", 6),
        ("ord", 7),
        ("ueq", 8),
        ("ugt", 9),
        ("uge", 10),
        ("ult", 11),
        ("ule", 12),
        ("une", 13),
        ("uno", 14),
        ("true", 15),
    ],
    separator: None,
    storage: EnumStorage::Int(64),
};

static PREDICATE_RULE: AttrRule = AttrRule::of_enum(&FLOAT_PREDICATE);

static COMPARE: Kernel = Kernel::General(|operands, site| {
    let [a, b] = float_operands(operands)?;
    Ok(smallvec![truth(accepts(site.predicate, a.compare(b)))])
});

ops! {
    CMPF = COMPARISON.named("arith.cmpf", "Compares floats.")
        .operands(&[one("lhs", &FLOAT_LIKE), one("rhs", &FLOAT_LIKE)])
        .attrs(&[attr("predicate", &PREDICATE_RULE), FASTMATH_ATTR])
        .format("$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)")
        .interfaces(&[&COMPARE])
        .fold("Decides scalar constants, and any comparison with a NaN.", fold)
        .patterns(&[Pattern::new(
            "CmpFIntToFPConst",
            "Compares an integer with a constant directly, rather than after converting it to a float.",
            compare_as_integers,
        )]);
}

/// `None` is the order of a NaN.
pub fn accepts(predicate: u64, order: Option<Ordering>) -> bool {
    let Some(order) = order else { return predicate >= 8 };
    match predicate {
        1 | 8 => order.is_eq(),
        2 | 9 => order.is_gt(),
        3 | 10 => order.is_ge(),
        4 | 11 => order.is_lt(),
        5 | 12 => order.is_le(),
        6 | 13 => order.is_ne(),
        _ => matches!(predicate, 7 | 15),
    }
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let [a, b] = [0, 1].map(|index| rw.operand_constant(op, index).and_then(Attr::as_float));
    let has_nan = a.into_iter().chain(b).any(Float::is_nan);
    let order = if has_nan { None } else { a?.compare(b?) };
    Some(Attr::bool(accepts(rw.case(op, "predicate"), order)).into())
}

/// Whether rounding an integer to the format of `bound` could move it to or across `bound`.
fn rounding_matters(bound: Float, width: u32, signed: bool) -> bool {
    let format = bound.format();
    let value_bits = i64::from(width) - i64::from(signed);
    if width <= format.precision() {
        return false;
    }
    if bound.is_infinite() {
        return i64::from(format.max_exponent()) < value_bits;
    }
    let reaches = |power: i64| {
        let threshold = Float::one(FloatFormat::F128).scalbn(power, Rounding::NearestEven).0;
        bound.abs().in_format(FloatFormat::F128).compare(threshold) != Some(Less)
    };
    reaches(format.precision().into()) && !reaches(value_bits + 1)
}

/// The integer predicate that accepts just these of less, equal and greater. `Err` is the constant answer.
fn predicate_accepting(orders: [bool; 3], signed: bool) -> Result<Predicate, bool> {
    use Predicate::*;
    let candidates = if signed { [Eq, Ne, Slt, Sle, Sgt, Sge] } else { [Eq, Ne, Ult, Ule, Ugt, Uge] };
    let fits = |candidate: &Predicate| [Less, Equal, Greater].map(|order| candidate.accepts(order)) == orders;
    candidates.into_iter().find(fits).ok_or(orders[0])
}

fn compare_as_integers(rw: &mut Rewriter, op: Op) -> Match {
    let bound = rw.operand_constant(op, 1).and_then(Attr::as_float).filter(|bound| !bound.is_nan());
    let bound = bound.ok_or("the right operand is not a constant number")?;
    let lhs = rw.operand(op, 0);
    let signed = rw.made_by(lhs, &SITOFP).is_some();
    let integer = input_of(rw, lhs, if signed { &SITOFP } else { &UITOFP });
    let integer = integer.ok_or("the left operand is not converted from an integer")?;
    let width = rw.ty(integer).width().ok_or("the integer has no width")?;
    ensure!(width <= FOLDED_INT_WIDTH, rw.past_limit(Limit::IntWidth(FOLDED_INT_WIDTH)));
    ensure!(!rounding_matters(bound, width, signed), "the conversion may round to or across the constant");

    let case = rw.case(op, "predicate");
    if matches!(case, 0 | 15) {
        return Err(rw.crash(&TRIVIAL_FLOAT_PREDICATE, "it has no integer predicate for 'true' or 'false'"));
    }
    let [less, equal, greater] = [Less, Equal, Greater].map(|order| accepts(case, Some(order)));
    let against_bound = |x: &Int| Float::from_int(bound.format(), x, signed, Rounding::NearestEven).0.compare(bound);
    let (least, most) = if signed {
        (Int::signed_min(width), Int::signed_max(width))
    } else {
        (Int::zero(width), Int::all_ones(width))
    };
    let (whole, status) = bound.to_int(width, signed, Rounding::TowardZero);
    let orders = if matches!(case, 7 | 14) || against_bound(&most) == Some(Less) {
        [less; 3]
    } else if against_bound(&least) == Some(Greater) {
        [greater; 3]
    } else {
        ensure!(!status.contains(Status::INVALID), "the constant does not fit the integer type");
        // No integer equals a fraction, so the whole part counts as lying on its own side of it.
        match (bound.is_zero() || against_bound(&whole) == Some(Equal), bound.is_negative()) {
            (true, _) => [less, equal, greater],
            (false, true) => [less, greater, greater],
            (false, false) => [less, less, greater],
        }
    };
    let rewritten = predicate_accepting(orders, signed);
    // MLIR takes it that an overflow gives an infinity. If any integer overflows, the least or the most does.
    let is_misjudged = |x: &Int| {
        let answer = match rewritten {
            Ok(predicate) => predicate.accepts(x.compare(&whole, signed)),
            Err(answer) => answer,
        };
        answer != accepts(case, against_bound(x))
    };
    let is_wrong = is_misjudged(&least) || is_misjudged(&most);
    ensure!(!is_wrong || !rw.avoids(&CONVERSION_OVERFLOW), "the conversion may overflow a format without infinities");
    let replacement = match rewritten {
        Ok(predicate) => cmpi(predicate, integer, rw.value(constant(Attr::big_int(rw.ty(integer), whole)))),
        Err(answer) => constant(Attr::bool(answer)),
    };
    rw.replace_with(op, replacement);
    Ok(())
}
