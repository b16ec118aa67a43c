//! Printing.

use crease_base::prelude::*;

ops! {
    PRINT = OpDef::new("vector.print", "");
}
