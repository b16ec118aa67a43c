//! Enums as strings, the way that MLIR 21 and before have them.

use crease_base::prelude::*;

use super::may_be_from_19;
use crate::attrs::{NAN_MODE, NAN_MODES, RESIZE_MODES, ROUNDING_MODES};

static NAN_MODE_NAME: AttrRule = STRING_ATTR.narrowed("\"PROPAGATE\" or \"IGNORE\"", |attr| is_case(attr, &NAN_MODES));
static MODE_NAME: AttrRule = STRING_ATTR.narrowed("the name of a resize mode", |attr| is_case(attr, &RESIZE_MODES));
static ROUNDING_MODE_NAME: AttrRule =
    STRING_ATTR.narrowed("the name of a rounding mode", |attr| is_case(attr, &ROUNDING_MODES));

pub const NAN_MODE_STRING: AttrDef = attr("nan_mode", &NAN_MODE_NAME).default(|| Attr::string("PROPAGATE")).assumed();
pub const MODE_STRING: AttrDef = attr("mode", &MODE_NAME);
pub const ROUNDING_MODE_STRING: AttrDef = attr("rounding_mode", &ROUNDING_MODE_NAME);

fn is_case(string: Attr, def: &EnumDef) -> bool {
    string.as_str().is_some_and(|name| def.case_named(name).is_some())
}

pub fn read_strings(c: &mut Conversion) -> Option<()> {
    for declared in c.reference.attrs {
        if let Spelling::Enum(def) = declared.rule.spelling
            && let Some(string) = c.attr(declared.name)
        {
            c.set_attr(declared.name, def.attr(def.case_named(string.as_str()?)?));
        }
    }
    Some(())
}

pub fn write_strings(c: &mut Conversion) -> Option<()> {
    // Generic syntax shows the default, which MLIR 19 would refuse.
    if may_be_from_19(c.ir) && c.attr(NAN_MODE.name) == NAN_MODE.default_value() {
        c.take_attr(NAN_MODE.name);
    }
    for declared in c.reference.attrs {
        if let Spelling::Enum(def) = declared.rule.spelling
            && let Some(case) = c.attr(declared.name)
        {
            c.set_attr(declared.name, Attr::string(def.name_of(case.as_case()?)?));
        }
    }
    Some(())
}
