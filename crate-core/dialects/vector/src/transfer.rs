//! Moving slices between vectors and tensors or memrefs.

use crease_base::prelude::*;

ops! {
    TRANSFER_READ = OpDef::new("vector.transfer_read", "");

    TRANSFER_WRITE = OpDef::new("vector.transfer_write", "");
}
