//! The numbers that the kinds of reduction had until MLIR 21. Generic syntax shows them in place of the names.

use super::ATOMIC_RMW_KIND;
use crate::prelude::*;

/// Each at its number.
const KINDS: [&str; 15] = [
    "addf", "addi", "assign", "maximumf", "maxs", "maxu", "minimumf", "mins", "minu", "mulf", "muli", "ori", "andi",
    "maxnumf", "minnumf",
];

pub fn read(kind: Attr) -> Option<Attr> {
    let name = KINDS.get(kind.as_case()? as usize)?;
    Some(ATOMIC_RMW_KIND.attr(ATOMIC_RMW_KIND.case_named(name)?))
}

pub fn write(kind: Attr) -> Option<Attr> {
    let name = ATOMIC_RMW_KIND.name_of(kind.as_case()?)?;
    Some(Attr::i64(KINDS.iter().position(|&older| older == name)? as i64))
}

/// Whether the kinds that combine values of these types have their older numbers.
pub fn evidence(kinds: &[Attr], types: &[Type]) -> Evidence {
    let Some(older) = kinds.iter().map(|&kind| read(kind)).collect::<Option<Vec<_>>>() else {
        return Evidence::Against;
    };
    let all_suit = |kinds: &[Attr]| kinds.iter().zip(types).all(|(&kind, &ty)| suits(kind, ty));
    match (all_suit(&older), all_suit(kinds)) {
        _ if older == kinds => Evidence::Neutral,
        (true, true) => Evidence::Ambiguous,
        (true, false) => Evidence::For,
        (false, _) => Evidence::Against,
    }
}

fn suits(kind: Attr, ty: Type) -> bool {
    match kind.as_case().and_then(|case| ATOMIC_RMW_KIND.name_of(case)) {
        Some("assign") => true,
        Some(name) => name.ends_with('f') == ty.element().is_float(),
        None => false,
    }
}
