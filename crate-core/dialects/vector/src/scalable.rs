//! The scale of scalable vectors, and their parts.

use crease_base::prelude::*;

ops! {
    VSCALE = OpDef::new("vector.vscale", "");

    SCALABLE_EXTRACT = OpDef::new("vector.scalable.extract", "");

    SCALABLE_INSERT = OpDef::new("vector.scalable.insert", "");
}
