//! The value of a node whose operands are known.

use rustc_hash::FxHashMap;

use super::{Binary, Node, Signedness, Term, Terms};
use crate::ir::number::Int;

impl Terms {
    /// `leaf` gives the value of each variable, and of each application of an uninterpreted function.
    pub fn value_of(&self, term: Term, leaf: &dyn Fn(Term) -> Int) -> Int {
        let mut values = FxHashMap::<Term, Int>::default();
        for part in self.parts(&[term]) {
            let value = self.node(part).evaluate(part.width, &mut |operand| values.get(&operand).cloned());
            values.insert(part, value.unwrap_or_else(|| leaf(part)));
        }
        values[&term].clone()
    }
}

impl Node {
    /// `None` for a variable or an uninterpreted function, and if `value_of` does not know an operand.
    pub(in crate::prove) fn evaluate(&self, width: u32, value_of: &mut dyn FnMut(Term) -> Option<Int>) -> Option<Int> {
        Some(match *self {
            Node::Constant(ref number) => number.clone(),
            Node::Variable(_) | Node::Uninterpreted { .. } => return None,
            Node::Not(a) => value_of(a)?.not(),
            Node::Binary(op, a, b) => binary(op, &value_of(a)?, &value_of(b)?),
            Node::Select { condition, if_true, if_false } => {
                let chosen = if value_of(condition)?.is_zero() { if_false } else { if_true };
                value_of(chosen)?
            }
            Node::Extract { source, low } => value_of(source)?.lshr(low).trunc(width),
            Node::Concat { high, low } => value_of(high)?.zext(width).shl(low.width).or(&value_of(low)?.zext(width)),
            Node::Extend(signedness, a) => value_of(a)?.resize(width, signedness == Signedness::Signed),
        })
    }
}

fn binary(op: Binary, a: &Int, b: &Int) -> Int {
    use Signedness::{Signed, Unsigned};
    let width = a.width();
    let amount = || b.shift_amount().unwrap_or(u32::MAX);
    match op {
        Binary::And => a.and(b),
        Binary::Or => a.or(b),
        Binary::Xor => a.xor(b),
        Binary::Add => a.add(b),
        Binary::Sub => a.sub(b),
        Binary::Mul => a.mul(b),
        Binary::Div(Unsigned) => a.udiv(b).unwrap_or_else(|| Int::all_ones(width)),
        Binary::Div(Signed) => a.sdiv(b).unwrap_or_else(|| Int::new(width, if a.is_negative() { 1 } else { -1 })),
        Binary::Rem(Unsigned) => a.urem(b).unwrap_or_else(|| a.clone()),
        Binary::Rem(Signed) => a.srem(b).unwrap_or_else(|| a.clone()),
        Binary::ShiftLeft => a.shl(amount()),
        Binary::ShiftRight(Unsigned) => a.lshr(amount()),
        Binary::ShiftRight(Signed) => a.ashr(amount()),
        Binary::Equal => Int::from_bool(a == b),
        Binary::Less(signedness) => Int::from_bool(a.compare(b, signedness == Signed).is_lt()),
        Binary::MulOverflows(Signed) => Int::from_bool(a.smul_overflow(b).1),
        Binary::MulOverflows(Unsigned) => Int::from_bool(a.umul_overflow(b).1),
    }
}
