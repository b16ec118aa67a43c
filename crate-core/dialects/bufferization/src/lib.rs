//! The bufferization dialect: the border between tensors and buffers.
#![forbid(unsafe_code)]

use crease_base::prelude::*;

pub static DIALECT: Dialect = Dialect::named("bufferization");
