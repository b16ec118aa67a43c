//! Running an op on some of its lanes.

use crease_base::prelude::*;

ops! {
    MASK = OpDef::new("vector.mask", "");

    YIELD = OpDef::new("vector.yield", "");
}
