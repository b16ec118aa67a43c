//! The `tosa.clamp` of MLIR 20 and before. It has bounds for integers and for floats, and uses one of the pairs.

use crease_base::prelude::*;

use super::constants::extended;
use super::enums::NAN_MODE_STRING;
use crate::evaluate::clipped;
use crate::kernels::is_signed;
use crate::types::stored_element;

static FLOAT_ATTR: AttrRule = AttrRule::new("a float", |attr| attr.as_float().is_some());

/// MLIR 19 lacks the last.
pub static ATTRS: [AttrDef; 5] = [
    attr("min_int", &I64_ATTR),
    attr("max_int", &I64_ATTR),
    attr("min_fp", &FLOAT_ATTR),
    attr("max_fp", &FLOAT_ATTR),
    NAN_MODE_STRING,
];

/// The names of the attributes at one end of the range.
struct Bound {
    in_22: &'static str,
    for_ints: &'static str,
    for_floats: &'static str,
}

const BOUNDS: [Bound; 2] = [
    Bound { in_22: "min_val", for_ints: "min_int", for_floats: "min_fp" },
    Bound { in_22: "max_val", for_ints: "max_int", for_floats: "max_fp" },
];

impl Bound {
    fn used_for(&self, element: Type) -> &'static str {
        if element.is_float() { self.for_floats } else { self.for_ints }
    }

    /// The two old attributes that are printed for a bound, unless the op has kept others.
    fn spelt(&self, value: Attr) -> Option<[(&'static str, Attr); 2]> {
        let (int, float) = match value.as_scalar()? {
            Scalar::Int(int) => {
                let number = extended(int.width(), !is_signed(value.ty()?), int.try_i64()?);
                (number, Float::from_f64(FloatFormat::F32, 0.0))
            }
            Scalar::Float(float) => (0, float),
        };
        Some([(self.for_ints, Attr::i64(int)), (self.for_floats, Attr::float(float))])
    }
}

/// What an old bound amounts to for elements of this type, as the lowering of those releases has it.
fn effective(bound: Attr, element: Type) -> Option<Attr> {
    if let Some(format) = element.float_format() {
        return Some(Attr::float(bound.as_float()?.in_format(format)));
    }
    let width = element.width().filter(|width| (1..=64).contains(width))?;
    Some(Attr::int(element, clipped(bound.as_i64()?, width, is_signed(element))))
}

pub fn read(c: &mut Conversion) -> Option<()> {
    let element = stored_element(c.result_type());
    for bound in BOUNDS {
        let value = effective(c.attr(bound.used_for(element))?, element)?;
        c.set_attr(bound.in_22, value);
        for (name, usual) in bound.spelt(value)? {
            if c.attr(name)? == usual {
                c.take_attr(name);
            }
        }
    }
    Some(())
}

pub fn write(c: &mut Conversion) -> Option<()> {
    let element = stored_element(c.result_type());
    for bound in BOUNDS {
        let value = c.take_attr(bound.in_22)?;
        let used = bound.used_for(element);
        // A rule may have changed the bound.
        if c.attr(used).and_then(|kept| effective(kept, element)) != Some(value) {
            c.take_attr(used);
        }
        for (name, usual) in bound.spelt(value)? {
            c.set_attr(name, c.attr(name).unwrap_or(usual));
        }
    }
    Some(())
}
