//! Identities and ranges of integer ops. They go by the kernel, so they serve the index dialect too.

use std::cmp::Ordering;

use crease_engine::eval::{Claim, Known};

use super::kernels::*;
use super::{Predicate, TRUNCI};
use crate::common::kernel::{Kernel, Site};
use crate::common::preconditions::common_shape;
use crate::prelude::*;

/// The least and the greatest value, read as signed.
type Interval = (i128, i128);

/// For any op with a kernel.
pub fn claim_by_kernel(ir: &Ir, op: Op, known: &dyn Known, result: Value) -> Option<Claim> {
    let kernel = ir.def(op).interface::<Kernel>()?;
    if matches!(kernel, Kernel::Select) && !ir.operand_type(op, 0).is_shaped() {
        return chosen(ir, op, known);
    }
    if ir.ty(result).is_shaped() {
        return common_shape(ir, op, known).ok()?.map(Claim::shape);
    }
    let facts = Operation { ir, op, known, kernel };
    let (least, most) = whole(ir.ty(result))?;
    facts.identity().or_else(|| {
        let (low, high) = facts.interval().filter(|&(low, high)| least <= low && high <= most)?;
        ((low, high) != (least, most)).then(|| Claim::range(low as i64..=high as i64))
    })
}

fn whole(ty: Type) -> Option<Interval> {
    let width = ty.width().filter(|width| ty.is_int_or_index() && (1..=64).contains(width))?;
    Some((-1 << (width - 1), (1 << (width - 1)) - 1))
}

fn chosen(ir: &Ir, op: Op, known: &dyn Known) -> Option<Claim> {
    let [condition, a, b] = [0, 1, 2].map(|index| ir.operand(op, index));
    if let Some(condition) = known.int(condition).or(known.are_same(a, b).then_some(0)) {
        return Some(Claim::SameAs(if condition == 0 { b } else { a }));
    }
    let (a, b) = known.range(a).zip(known.range(b))?;
    Some(Claim::range(*a.start().min(b.start())..=*a.end().max(b.end())))
}

struct Operation<'a> {
    ir: &'a Ir,
    op: Op,
    known: &'a dyn Known,
    kernel: &'static Kernel,
}

impl Operation<'_> {
    fn is(&self, kernels: &[&Kernel]) -> bool {
        kernels.iter().any(|&kernel| std::ptr::eq(kernel, self.kernel))
    }

    fn predicate(&self) -> Predicate {
        Predicate::from_case(Site::of(self.ir, self.op).predicate)
    }

    /// The operands of the op that gives a value, if it has that kernel.
    fn made_with(&self, value: Value, kernel: &Kernel) -> Option<[Value; 2]> {
        let maker = self.ir.defining_op(value)?;
        let has_it = std::ptr::eq(self.ir.def(maker).interface::<Kernel>()?, kernel);
        has_it.then(|| [0, 1].map(|index| self.ir.operand(maker, index)))
    }

    fn identity(&self) -> Option<Claim> {
        let [a, b] = <[Value; 2]>::try_from(&self.ir.operands(self.op)[..]).ok()?;
        let known = self.known;
        let number = |number: i64| Some(Claim::range(number..=number));
        if known.are_same(a, b) {
            return match () {
                _ if self.is(&[&SUB, &XOR, &SIGNED_REM, &UNSIGNED_REM]) => number(0),
                _ if self.is(&[&COMPARE]) => number(-i64::from(self.predicate().accepts(Ordering::Equal))),
                _ if self.kernel.is_division() && !self.ir.ty(a).is_i(1) => number(1),
                _ if self.is(&[&AND, &OR, &SIGNED_MIN, &SIGNED_MAX, &UNSIGNED_MIN, &UNSIGNED_MAX]) => {
                    Some(Claim::SameAs(a))
                }
                _ => None,
            };
        }
        let other_than =
            |[x, y]: [Value; 2], one| (known.are_same(x, one).then_some(y)).or(known.are_same(y, one).then_some(x));
        let minuend = |difference, added| self.made_with(difference, &SUB).filter(|it| known.are_same(it[1], added));
        let unchanged_by = |neutral: i64| {
            let left = || (known.int(a) == Some(neutral) && self.ir.has(self.op, Traits::COMMUTATIVE)).then_some(b);
            (known.int(b) == Some(neutral)).then_some(a).or_else(left)
        };
        let same = match () {
            _ if self.is(&[&SUB]) => {
                self.made_with(a, &ADD).and_then(|sum| other_than(sum, b)).or_else(|| unchanged_by(0))
            }
            _ if self.is(&[&ADD]) => minuend(a, b).or(minuend(b, a)).map(|it| it[0]).or_else(|| unchanged_by(0)),
            _ if self.is(&[&OR, &XOR, &SHL, &SIGNED_SHR, &UNSIGNED_SHR]) => unchanged_by(0),
            _ if self.is(&[&MUL, &SIGNED_DIV, &UNSIGNED_DIV]) => unchanged_by(1),
            _ => None,
        };
        same.map(Claim::SameAs)
    }

    fn operand(&self, index: usize) -> Option<Interval> {
        let value = self.ir.operand(self.op, index);
        let all = whole(self.ir.ty(value))?;
        let range = self.known.range(value);
        Some(range.map_or(all, |range| (all.0.max((*range.start()).into()), all.1.min((*range.end()).into()))))
    }

    /// Over the integers. It counts only if it fits the result's type, as then nothing wraps.
    fn interval(&self) -> Option<Interval> {
        let (a, b) = self.operand(0)?;
        let size = 1 << self.ir.operand_type(self.op, 0).width()?;
        let unsigned = |(low, high): Interval| match () {
            _ if low >= 0 => (low, high),
            _ if high < 0 => (low + size, high + size),
            _ => (0, size - 1),
        };
        if self.is(&[&SIGNED_RESIZE]) || self.ir.is(self.op, &TRUNCI) {
            return Some((a, b));
        } else if self.is(&[&UNSIGNED_RESIZE]) {
            return Some(unsigned((a, b)));
        }
        let (c, d) = self.operand(1)?;
        let (ua, ub) = unsigned((a, b));
        let (uc, ud) = unsigned((c, d));
        let at_corners = |compute: fn(i128, i128) -> i128| {
            let corners = [compute(a, c), compute(a, d), compute(b, c), compute(b, d)];
            corners.into_iter().min().zip(corners.into_iter().max())
        };
        let is_shift = 0 <= c && d < 64;
        match () {
            _ if self.is(&[&ADD]) => Some((a + c, b + d)),
            _ if self.is(&[&SUB]) => Some((a - d, b - c)),
            _ if self.is(&[&MUL]) => at_corners(|x, y| x * y),
            _ if self.is(&[&SIGNED_MIN]) => Some((a.min(c), b.min(d))),
            _ if self.is(&[&SIGNED_MAX]) => Some((a.max(c), b.max(d))),
            _ if self.is(&[&UNSIGNED_MIN]) => Some((ua.min(uc), ub.min(ud))),
            _ if self.is(&[&UNSIGNED_MAX]) => Some((ua.max(uc), ub.max(ud))),
            _ if self.is(&[&AND]) => Some((0, ub.min(ud))),
            _ if self.kernel.is_division() && (a, b) == (0, 0) => Some((0, 0)),
            _ if self.is(&[&UNSIGNED_REM]) && ub < uc => Some((ua, ub)),
            _ if self.is(&[&UNSIGNED_REM]) => Some((0, ub.min(ud.max(1) - 1))),
            _ if self.is(&[&SIGNED_REM]) => {
                Some(c.abs().max(d.abs()).max(1) - 1).map(|it| (a.clamp(-it, 0), b.clamp(0, it)))
            }
            _ if self.is(&[&UNSIGNED_DIV]) => Some((ua / ud.max(1), ub / uc.max(1))),
            _ if self.is(&[&UNSIGNED_CEIL_DIV]) && uc > 0 => Some(((ua + ud - 1) / ud, (ub + uc - 1) / uc)),
            _ if self.is(&[&SIGNED_DIV]) && c > 0 => at_corners(|x, y| x / y),
            _ if self.is(&[&SIGNED_FLOOR_DIV]) && c > 0 => at_corners(i128::div_euclid),
            _ if self.is(&[&SIGNED_CEIL_DIV]) && c > 0 => at_corners(|x, y| -(-x).div_euclid(y)),
            _ if self.is(&[&SHL]) && is_shift => at_corners(|x, y| x << y),
            _ if self.is(&[&SIGNED_SHR]) && is_shift => at_corners(|x, y| x >> y),
            _ if self.is(&[&UNSIGNED_SHR]) && is_shift => Some((ua >> d, ub >> c)),
            _ if self.is(&[&COMPARE]) => {
                let predicate = self.predicate();
                let is_unsigned = predicate as u8 >= Predicate::Ult as u8;
                let orders = if is_unsigned { ua.cmp(&ud)..=ub.cmp(&uc) } else { a.cmp(&d)..=b.cmp(&c) };
                let possible =
                    [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter().filter(|it| orders.contains(it));
                let answers = possible.map(|order| -i128::from(predicate.accepts(order)));
                answers.clone().min().zip(answers.max())
            }
            _ => None,
        }
    }
}
