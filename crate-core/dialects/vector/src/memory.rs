//! Loads and stores.

use crease_base::prelude::*;

ops! {
    LOAD = OpDef::new("vector.load", "");

    STORE = OpDef::new("vector.store", "");

    MASKEDLOAD = OpDef::new("vector.maskedload", "");

    MASKEDSTORE = OpDef::new("vector.maskedstore", "");

    EXPANDLOAD = OpDef::new("vector.expandload", "");

    COMPRESSSTORE = OpDef::new("vector.compressstore", "");

    GATHER = OpDef::new("vector.gather", "");

    SCATTER = OpDef::new("vector.scatter", "");

    TYPE_CAST = OpDef::new("vector.type_cast", "");
}
