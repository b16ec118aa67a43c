//! The arithmetic and the casts that mean more than, or other than, those of arith.

use crease_base::arith::formulas::check_division;
use crease_base::common::bits::regroup_bits;
use crease_base::common::encode;
use crease_base::common::evaluate::{BY_KERNEL, by_kernel, elementwise, pass_on};
use crease_base::common::formula::Formula;
use crease_base::common::kernel::Kernel;
use crease_base::prelude::*;
use crease_engine::eval::compiled::Compiler;
use crease_engine::eval::{Datum, Evaluated, Machine};
use crease_engine::prove::Signedness::Signed;

use super::constants::{build, zero};
use super::single;
use crate::encode::values;
use crate::types;

/// For `llvm.or`.
pub static DISJOINT: Semantics = Semantics {
    evaluator: Some(|m, op| poison_where(m, op, "isDisjoint", |a, b| !a.and(b).is_zero())),
    compile: Some(|c, op| compile_without(c, op, "isDisjoint")),
    encoding: Some(|p, op| values::poison_where(p, op, "isDisjoint", |t, a, b| t.not(t.is(t.and(a, b), 0)))),
    ..BY_KERNEL
};

/// For `llvm.zext` and `llvm.uitofp`.
pub static NON_NEGATIVE: Semantics = Semantics {
    evaluator: Some(|m, op| poison_where(m, op, "nonNeg", |a, _| a.is_negative())),
    compile: Some(|c, op| compile_without(c, op, "nonNeg")),
    encoding: Some(|p, op| values::poison_where(p, op, "nonNeg", |t, a, _| t.is_negative(a))),
    ..BY_KERNEL
};

static SIGNED_REM: Kernel = Kernel::Division(|a, b| if a.sdiv_overflow(b)?.1 { None } else { a.srem(b) }).with_terms(
    Formula::Binary(|e, a, b| {
        check_division(e, Signed);
        e.rem(Signed, a, b)
    }),
);

/// For `llvm.srem`, which is undefined where the quotient overflows.
pub static REMAINDER: Semantics = Semantics {
    evaluator: Some(|m, op| by_kernel(m, op, &SIGNED_REM)),
    encoding: Some(|p, op| encode::by_kernel(p, op, &SIGNED_REM)),
    ..BY_KERNEL
};

pub static BITCAST: Semantics = Semantics::new(bitcast).encoding(values::bitcast).compile(|c, op| {
    let is_pointer = types::is_pointer(c.ir.result_type(op));
    if is_pointer { c.alias(c.ir.result(op), c.ir.operand(op, 0)) } else { BY_KERNEL.compile?(c, op) }
});

fn compile_without(c: &mut Compiler, op: Op, flag: &str) -> Option<()> {
    if c.ir.flag(op, flag) { None } else { BY_KERNEL.compile?(c, op) }
}

/// If the op has the flag, a lane is poison where `violates` holds for its first and last operands.
fn poison_where(m: &mut Machine, op: Op, flag: &str, violates: fn(&Int, &Int) -> bool) -> Evaluated {
    let mut results = elementwise(m, op)?;
    if let (true, [result]) = (m.ir.flag(op, flag), &mut results[..]) {
        let operands = m.all(&m.ir.operands(op))?;
        let [first, last] = [operands.first(), operands.last()].map(|it| it.map_or(&[][..], Datum::elements));
        for (lane, (a, b)) in lanes_mut(result).iter_mut().zip(first.iter().zip(last)) {
            if a.as_int().zip(b.as_int()).is_some_and(|(a, b)| violates(a, b)) {
                *lane = Datum::Poison;
            }
        }
    }
    Ok(results)
}

/// The lanes of a vector, or else the datum itself.
pub fn lanes_mut(datum: &mut Datum) -> &mut [Datum] {
    match datum {
        Datum::Tensor(lanes) => std::rc::Rc::make_mut(lanes).elements_mut(),
        scalar => std::slice::from_mut(scalar),
    }
}

fn bitcast(m: &mut Machine, op: Op) -> Evaluated {
    let from = m.ir.operand_type(op, 0);
    let to = m.ir.result_type(op);
    if types::is_pointer(from.element()) {
        return pass_on(m, op);
    }
    if types::same_lanes(from, to) { elementwise(m, op) } else { regroup_bits(m, op) }
}

/// Poison becomes zero, which is only one of the values that it may become.
pub fn freeze(m: &mut Machine, op: Op) -> Evaluated {
    let given = m.get(m.ir.operand(op, 0))?;
    single(frozen(m, given, m.ir.result_type(op))?)
}

fn frozen(m: &mut Machine, mut datum: Datum, ty: Type) -> Evaluated<Datum> {
    if types::is_aggregate(ty) {
        let members = if let Datum::Aggregate(members) = &datum { &members[..] } else { &[] };
        return build(m, ty, &mut |m, index, ty| frozen(m, members.get(index).cloned().unwrap_or(Datum::Poison), ty));
    }
    if datum == Datum::Poison && ty.is_vector() {
        datum = m.generate(&m.scaled_shape(ty), &mut |_, _| Ok(Datum::Poison))?;
    }
    for lane in lanes_mut(&mut datum).iter_mut().filter(|lane| **lane == Datum::Poison) {
        if !m.leaves_open() {
            *lane = zero(m, ty.element())?;
        }
    }
    Ok(datum)
}
