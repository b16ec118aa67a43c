//! Reading a part of a vector.

use crease_base::prelude::*;

ops! {
    EXTRACT = OpDef::new("vector.extract", "");
}
