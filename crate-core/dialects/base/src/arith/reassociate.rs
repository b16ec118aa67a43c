//! The patterns of `addi`, `subi` and `muli`. Most merge the constants of two ops in a row.

use self::Form::*;
use super::defects::MERGED_OVERFLOW_FLAGS;
use super::kernels::{ADDITION, MULTIPLICATION, SUBTRACTION, violated_flags};
use super::matching::{sides, sides_of, zero};
use super::{ADDI, MULI, NSW, OVERFLOW, SUBI, constant};
use crate::common::elementwise::is_int;
use crate::prelude::*;
use Merged::*;

pub static ADDI_PATTERNS: &[Pattern] = &[
    Pattern::new("AddIAddConstant", "Turns (x + a) + b into x + (a + b) for constants a and b.", |rw, op| {
        merge(rw, op, [Plus, Plus, Plus], Sum)
    }),
    Pattern::new("AddISubConstantRHS", "Turns (x - a) + b into x + (b - a) for constants a and b.", |rw, op| {
        merge(rw, op, [Minus, Plus, Plus], OuterLessInner)
    }),
    Pattern::new("AddISubConstantLHS", "Turns (a - x) + b into (a + b) - x for constants a and b.", |rw, op| {
        merge(rw, op, [TakenFrom, Plus, TakenFrom], Sum)
    }),
    Pattern::new("AddIMulNegativeOneRhs", "Turns x + y * -1 into x - y.", |rw, op| subtract_instead(rw, op, 1)),
    Pattern::new("AddIMulNegativeOneLhs", "Turns x * -1 + y into y - x.", |rw, op| subtract_instead(rw, op, 0)),
];

pub static SUBI_PATTERNS: &[Pattern] = &[
    Pattern::new("SubIRHSAddConstant", "Turns (x + a) - b into x + (a - b) for constants a and b.", |rw, op| {
        merge(rw, op, [Plus, Minus, Plus], InnerLessOuter)
    }),
    Pattern::new("SubILHSAddConstant", "Turns b - (x + a) into (b - a) - x for constants a and b.", |rw, op| {
        merge(rw, op, [Plus, TakenFrom, TakenFrom], OuterLessInner)
    }),
    Pattern::new("SubIRHSSubConstantRHS", "Turns (x - a) - b into x - (a + b) for constants a and b.", |rw, op| {
        merge(rw, op, [Minus, Minus, Minus], Sum)
    }),
    Pattern::new("SubIRHSSubConstantLHS", "Turns (a - x) - b into (a - b) - x for constants a and b.", |rw, op| {
        merge(rw, op, [TakenFrom, Minus, TakenFrom], InnerLessOuter)
    }),
    Pattern::new("SubILHSSubConstantRHS", "Turns b - (x - a) into (a + b) - x for constants a and b.", |rw, op| {
        merge(rw, op, [Minus, TakenFrom, TakenFrom], Sum)
    }),
    Pattern::new("SubILHSSubConstantLHS", "Turns b - (a - x) into x + (b - a) for constants a and b.", |rw, op| {
        merge(rw, op, [TakenFrom, TakenFrom, Plus], OuterLessInner)
    }),
    Pattern::new("SubISubILHSRHSLHS", "Turns (a - b) - a into 0 - b.", negate_instead),
];

pub static MULI_PATTERNS: &[Pattern] =
    &[Pattern::new("MulIMulIConstant", "Turns (x * a) * b into x * (a * b) for constants a and b.", |rw, op| {
        merge(rw, op, [Times, Times, Times], Product)
    })];

/// An op on a value `x` and a scalar constant `c`.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plus,
    Minus,
    /// `c - x`
    TakenFrom,
    Times,
}

impl Form {
    fn def(self) -> &'static OpDef {
        match self {
            Plus => &ADDI,
            Minus | TakenFrom => &SUBI,
            Times => &MULI,
        }
    }

    /// From `(x, c)` to the operands, or back.
    fn arrange(self, (x, c): (Value, Value)) -> (Value, Value) {
        if self == TakenFrom { (c, x) } else { (x, c) }
    }

    fn take_apart(self, ir: &Ir, op: Op) -> Option<(Value, &'static Int)> {
        let (x, c) = self.arrange(sides(ir, op));
        Some((x, ir.constant(c)?.as_int()?))
    }
}

/// How the constants of the inner and the outer op combine.
enum Merged {
    Sum,
    OuterLessInner,
    InnerLessOuter,
    Product,
}

fn shared_flags(ir: &Ir, a: Op, b: Op) -> u64 {
    ir.case(a, "overflowFlags") & ir.case(b, "overflowFlags")
}

fn merge(rw: &mut Rewriter, op: Op, [inner_form, outer_form, new_form]: [Form; 3], merged: Merged) -> Match {
    let (middle, b) = outer_form.take_apart(rw, op).ok_or("it has no scalar constant on that side")?;
    let inner = rw.made_by(middle, inner_form.def()).ok_or("the other operand comes from another kind of op")?;
    let (x, a) = inner_form.take_apart(rw, inner).ok_or("the inner op has no scalar constant on that side")?;
    let drops_flags = (inner_form, outer_form) == (Plus, Minus);
    let mut flags = if drops_flags { 0 } else { shared_flags(rw, op, inner) };
    let (number, unfounded) = match merged {
        Sum => (a.add(b), violated_flags(a, b, flags, ADDITION)),
        OuterLessInner => (b.sub(a), violated_flags(b, a, flags, SUBTRACTION)),
        InnerLessOuter => (a.sub(b), violated_flags(a, b, flags, SUBTRACTION)),
        // A wrapped product matters only for x = -1, where the true result is the signed minimum.
        Product if a.mul(b).is_signed_min() => (a.mul(b), violated_flags(a, b, flags & NSW, MULTIPLICATION)),
        Product => (a.mul(b), 0),
    };
    // The other ways to wrap without a sign give poison for every x already.
    let can_be_unsigned = matches!(merged, Sum) == (new_form == TakenFrom);
    let unfounded = if can_be_unsigned { unfounded } else { unfounded & NSW };
    if unfounded != 0 && rw.avoids(&MERGED_OVERFLOW_FLAGS) {
        flags &= !unfounded;
    }
    let (_, leftmost_constant) =
        if outer_form == TakenFrom { outer_form.arrange(sides(rw, op)) } else { inner_form.arrange(sides(rw, inner)) };
    rw.fuse_locations(op, &[leftmost_constant]);
    let c = rw.value(constant(Attr::big_int(rw.result_type(op), number)));
    let (lhs, rhs) = new_form.arrange((x, c));
    rw.replace_with(op, new_form.def().draft().operands([lhs, rhs]).attr("overflowFlags", OVERFLOW.attr(flags)));
    Ok(())
}

fn subtract_instead(rw: &mut Rewriter, op: Op, negated_side: usize) -> Match {
    let (y, factor) = sides_of(rw, rw.operand(op, negated_side), &MULI).ok_or("that operand is not a product")?;
    ensure!(is_int(rw, factor, Int::is_all_ones), "the factor is not -1");
    rw.fuse_locations(op, &[factor]);
    rw.replace_with(op, SUBI.draft().operands([rw.operand(op, 1 - negated_side), y]).result(rw.result_type(op)));
    Ok(())
}

fn negate_instead(rw: &mut Rewriter, op: Op) -> Match {
    let inner = rw.made_by(rw.operand(op, 0), &SUBI).ok_or("the left operand is not a difference")?;
    let (a, b) = sides(rw, inner);
    ensure!(a == rw.operand(op, 1), "the right operand is not what the inner op subtracts from");
    let flags = OVERFLOW.attr(shared_flags(rw, op, inner));
    rw.fuse_locations(op, &[rw.result(inner)]);
    let zero = rw.value(constant(zero(rw.ty(b)).ok_or("the type has no zero")?));
    rw.replace_with(op, SUBI.draft().operands([zero, b]).attr("overflowFlags", flags).result(rw.result_type(op)));
    Ok(())
}
