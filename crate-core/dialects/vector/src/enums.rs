//! The enums of the dialect.

use crease_base::prelude::*;

pub static ATTRIBUTES: &[&EnumDef] = &[];
