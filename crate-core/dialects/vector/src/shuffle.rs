//! Picking and interleaving the elements of vectors.

use crease_base::prelude::*;

ops! {
    SHUFFLE = OpDef::new("vector.shuffle", "");

    INTERLEAVE = OpDef::new("vector.interleave", "");

    DEINTERLEAVE = OpDef::new("vector.deinterleave", "");
}
