//! Giving the same elements another shape.

use crease_base::prelude::*;

ops! {
    SHAPE_CAST = OpDef::new("vector.shape_cast", "");
}
