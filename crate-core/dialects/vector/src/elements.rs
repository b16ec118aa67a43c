//! Vectors from scalars, and scalars from vectors.

use crease_base::prelude::*;

ops! {
    FROM_ELEMENTS = OpDef::new("vector.from_elements", "");

    TO_ELEMENTS = OpDef::new("vector.to_elements", "");

    STEP = OpDef::new("vector.step", "");
}
