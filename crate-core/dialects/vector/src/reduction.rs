//! Reductions and scans.

use crease_base::prelude::*;

ops! {
    REDUCTION = OpDef::new("vector.reduction", "");

    MULTI_REDUCTION = OpDef::new("vector.multi_reduction", "");

    SCAN = OpDef::new("vector.scan", "");
}
