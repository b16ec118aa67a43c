//! Replacing a part of a vector.

use crease_base::prelude::*;

ops! {
    INSERT = OpDef::new("vector.insert", "");
}
