//! Reading and replacing slices.

use crease_base::prelude::*;

ops! {
    EXTRACT_STRIDED_SLICE = OpDef::new("vector.extract_strided_slice", "");

    INSERT_STRIDED_SLICE = OpDef::new("vector.insert_strided_slice", "");
}
