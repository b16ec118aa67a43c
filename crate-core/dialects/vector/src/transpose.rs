//! Permuting dimensions.

use crease_base::prelude::*;

ops! {
    TRANSPOSE = OpDef::new("vector.transpose", "");
}
