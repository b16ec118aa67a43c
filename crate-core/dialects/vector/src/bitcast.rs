//! Reading the same bits as other elements.

use crease_base::prelude::*;

ops! {
    BITCAST = OpDef::new("vector.bitcast", "");
}
