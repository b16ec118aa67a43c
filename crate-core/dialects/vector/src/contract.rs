//! Products.

use crease_base::prelude::*;

ops! {
    CONTRACT = OpDef::new("vector.contract", "");

    OUTERPRODUCT = OpDef::new("vector.outerproduct", "");

    FMA = OpDef::new("vector.fma", "");
}
