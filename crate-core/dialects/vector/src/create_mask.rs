//! Making masks.

use crease_base::prelude::*;

ops! {
    CREATE_MASK = OpDef::new("vector.create_mask", "");

    CONSTANT_MASK = OpDef::new("vector.constant_mask", "");
}
