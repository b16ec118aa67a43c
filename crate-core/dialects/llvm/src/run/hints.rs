//! The intrinsics that only speak to the optimizer or a debugger, and the traps.

use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, fault};

use super::flow::abort;
use super::intrinsic::Intrinsic;
use super::single;

pub static NOTHING: Intrinsic = Intrinsic::Whole(|_, _| Ok(Data::new()));
pub static PASS_ON: Intrinsic = Intrinsic::Whole(|_, call| single(call.argument(0).clone()));
pub static TRAP: Intrinsic = Intrinsic::Whole(|_, _| Err(abort("the program traps")));

/// What the operand bundles promise is not checked.
pub static ASSUME: Intrinsic = Intrinsic::Whole(|_, call| match call.argument(0).as_int() {
    Some(condition) if !condition.is_zero() => Ok(Data::new()),
    Some(_) => Err(fault("the assumption does not hold")),
    None => Err(fault("the assumption is poison")),
});

/// The answer depends on how far the optimizer gets.
pub static IS_CONSTANT: Intrinsic =
    Intrinsic::Whole(|m, _| if m.leaves_open() { single(Datum::Poison) } else { single(Int::from_bool(false)) });
