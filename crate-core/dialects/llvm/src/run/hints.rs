//! The intrinsics that only speak to the optimizer or a debugger, and the traps.

use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, fault};

use super::flow::abort;
use super::intrinsic::Intrinsic;
use super::single;
use crate::encode::intrinsic;

pub static NOTHING: Intrinsic = Intrinsic::WithTerms(|_, _| Ok(Data::new()), |_, _| Ok(Default::default()));
pub static PASS_ON: Intrinsic =
    Intrinsic::WithTerms(|_, call| single(call.argument(0).clone()), |p, op| p.all(&[p.ir.operand(op, 0)]));
pub static TRAP: Intrinsic = Intrinsic::WithTerms(|_, _| Err(abort("the program traps")), intrinsic::trap);

/// What the operand bundles promise is not checked.
pub static ASSUME: Intrinsic = Intrinsic::WithTerms(
    |_, call| match call.argument(0).as_int() {
        Some(condition) if !condition.is_zero() => Ok(Data::new()),
        Some(_) => Err(fault("the assumption does not hold")),
        None => Err(fault("the assumption is poison")),
    },
    intrinsic::assume,
);

/// The answer depends on how far the optimizer gets.
pub static IS_CONSTANT: Intrinsic =
    Intrinsic::Whole(|m, _| if m.leaves_open() { single(Datum::Poison) } else { single(Int::from_bool(false)) });
