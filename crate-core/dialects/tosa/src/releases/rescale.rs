//! The multipliers, shifts and rounding of MLIR 20 and before.

use crease_base::prelude::*;

use super::constants::{extended, give_ints, holds, take_ints};
use super::{flag, may_be_from_19};
use crate::attrs::{DOUBLE_ROUND, ROUNDING_MODE, ROUNDING_MODES, SINGLE_ROUND};
use crate::types::stored_element;

static I8_LIST_ATTR: AttrRule = AttrRule::new("an array<i8>", |_| true).spelled(Spelling::List(|| Type::int(8)));

pub const DOUBLE_ROUND_FLAG: AttrDef = attr("double_round", &BOOL_ATTR);

/// What the old `tosa.rescale` adds. MLIR 19 lacks the last two.
pub static ATTRS: [AttrDef; 7] = [
    attr("input_zp", &I32_ATTR),
    attr("output_zp", &I32_ATTR),
    attr("multiplier", &I32_LIST_ATTR),
    attr("shift", &I8_LIST_ATTR),
    DOUBLE_ROUND_FLAG,
    flag("input_unsigned"),
    flag("output_unsigned"),
];

pub fn read_rounding(c: &mut Conversion) -> Option<()> {
    let rounds_twice = c.take_attr(DOUBLE_ROUND_FLAG.name)?.as_bool()?;
    c.set_attr(ROUNDING_MODE.name, ROUNDING_MODES.attr(if rounds_twice { DOUBLE_ROUND } else { SINGLE_ROUND }));
    Some(())
}

pub fn write_rounding(c: &mut Conversion) -> Option<()> {
    let mode = c.take_attr(ROUNDING_MODE.name)?.as_case()?;
    c.set_attr(DOUBLE_ROUND_FLAG.name, Attr::bool(mode == DOUBLE_ROUND));
    [SINGLE_ROUND, DOUBLE_ROUND].contains(&mode).then_some(())
}

/// The input or the output of a `tosa.rescale`.
struct Side {
    element: Type,
    zero_point: &'static str,
    unsigned_flag: &'static str,
}

impl Side {
    fn both(c: &Conversion) -> Option<[Side; 2]> {
        let input = stored_element(c.ir.ty(c.operand("input")?));
        let output = stored_element(c.result_type());
        Some([
            Side { element: input, zero_point: "input_zp", unsigned_flag: "input_unsigned" },
            Side { element: output, zero_point: "output_zp", unsigned_flag: "output_unsigned" },
        ])
    }

    fn has_flag(&self, c: &Conversion) -> bool {
        c.attr(self.unsigned_flag).and_then(Attr::as_bool) == Some(true)
    }
}

pub fn read(c: &mut Conversion) -> Option<()> {
    read_rounding(c)?;
    let width = if c.attr("scale32") == Some(Attr::bool(false)) { 16 } else { 32 };
    let multipliers = c.take_attr("multiplier")?.as_ints()?;
    let shifts = c.take_attr("shift")?.as_ints()?;
    if multipliers.is_empty() || shifts.is_empty() || !multipliers.iter().all(|&number| holds(width, false, number)) {
        return None;
    }
    give_ints(c, "multiplier", Type::int(width), multipliers)?;
    give_ints(c, "shift", Type::int(8), shifts)?;
    for side in Side::both(c)? {
        // MLIR 19 goes by the type, and MLIR 20 by the flag.
        let is_unsigned = side.has_flag(c) || side.element.is_unsigned_int();
        let width = side.element.width()?;
        let number = c.take_attr(side.zero_point)?.as_i64()?;
        let is_in_tosa_1 = number == 0 || width == 8 || width == 16 && is_unsigned && number == 32768;
        if !side.element.is_int() || !holds(width, is_unsigned, number) || !is_in_tosa_1 {
            return None;
        }
        give_ints(c, side.zero_point, side.element, &[number])?;
        c.set_attr(side.unsigned_flag, Attr::bool(is_unsigned));
    }
    Some(())
}

pub fn write(c: &mut Conversion) -> Option<()> {
    write_rounding(c)?;
    let multipliers = take_ints(c, "multiplier")?;
    let shifts = take_ints(c, "shift")?;
    c.set_attr("multiplier", Attr::i32s(&multipliers));
    c.set_attr("shift", Attr::new(AttrKind::DenseArray(Type::int(8), shifts.into())));
    for side in Side::both(c)? {
        let is_unsigned = side.has_flag(c);
        let bits = *take_ints(c, side.zero_point)?.first()?;
        c.set_attr(side.zero_point, Attr::i32(extended(side.element.width()?, is_unsigned, bits)));
        if !is_unsigned {
            c.take_attr(side.unsigned_flag);
        }
    }
    Some(())
}

/// Only for MLIR 19 can an unsigned type stand in for the flag.
pub fn write_without_flags(c: &mut Conversion) -> Option<()> {
    let goes_by_type = may_be_from_19(c.ir);
    let sides = Side::both(c)?;
    if sides.iter().any(|side| side.has_flag(c) && !(goes_by_type && side.element.is_unsigned_int())) {
        return None;
    }
    write(c)?;
    for side in sides {
        c.take_attr(side.unsigned_flag);
    }
    Some(())
}

/// The shift of `tosa.mul` is an attribute in MLIR 19, and MLIR 20 lets a product of floats go without.
pub fn read_shift(c: &mut Conversion) -> Option<()> {
    let shift = c.take_attr("shift").map_or(Some(0), Attr::as_i64)?;
    give_ints(c, "shift", Type::int(8), &[shift])
}

pub fn write_shift(c: &mut Conversion) -> Option<()> {
    let shift = *take_ints(c, "shift")?.first()?;
    c.set_attr("shift", Attr::int(Type::int(8), shift));
    Some(())
}

pub fn may_omit_shift(written: &Written) -> Evidence {
    let is_of_ints = written.draft.results.iter().any(|ty| ty.element().is_int());
    if is_of_ints { Evidence::Against } else { Evidence::Neutral }
}

pub fn omit_shift(c: &mut Conversion) -> Option<()> {
    (take_ints(c, "shift")? == [0]).then_some(())
}
