//! What the kinds of a reduction or an atomic update mean.

use crease_engine::eval::{Datum, Evaluated, Machine, unsupported};

use super::*;
use crate::common::evaluate::apply_in_run;
use crate::common::kernel::{Kernel, Site};

/// `kind` is a case of [`ATOMIC_RMW_KIND`].
pub fn combine(m: &mut Machine, kind: u64, ty: Type, old: &Datum, new: &Datum) -> Evaluated<Datum> {
    let name = match ATOMIC_RMW_KIND.name_of(kind).unwrap_or_default() {
        "assign" => return Ok(new.clone()),
        name if name.ends_with(['s', 'u']) => format!("arith.{name}i"),
        name => format!("arith.{name}"),
    };
    let kernel = crease_engine::registry::op(&name).and_then(OpDef::interface::<Kernel>);
    let kernel = kernel.ok_or_else(|| unsupported("the kind is not known"))?;
    Ok(apply_in_run(m, kernel, &Site::giving(ty), &[old, new], &[ty])?.pop().unwrap_or(Datum::Poison))
}

/// What a reduction of no values gives.
pub fn neutral(kind: u64, ty: Type) -> Option<Datum> {
    Some(match (ATOMIC_RMW_KIND.name_of(kind)?, ty.float_format(), ty.width()?) {
        ("addf", Some(format), _) => Float::zero(format, false).into(),
        ("mulf", Some(format), _) => Float::one(format).into(),
        (name @ ("maximumf" | "minimumf"), Some(format), _) => Float::infinity(format, name == "maximumf").into(),
        ("addi" | "ori" | "xori" | "maxu", _, width) => Int::zero(width).into(),
        ("muli", _, width) => Int::one(width).into(),
        ("andi" | "minu", _, width) => Int::all_ones(width).into(),
        ("maxs", _, width) => Int::signed_min(width).into(),
        ("mins", _, width) => Int::signed_max(width).into(),
        _ => return None,
    })
}
