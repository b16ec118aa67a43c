//! The shape dialect: computing with shapes, and constraints on them.
#![forbid(unsafe_code)]

use crease_base::prelude::*;

pub static DIALECT: Dialect = Dialect::named("shape");
