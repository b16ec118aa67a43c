//! Repeating a scalar or a vector.

use crease_base::prelude::*;

ops! {
    BROADCAST = OpDef::new("vector.broadcast", "");
}
