//! How other releases write the quant dialect.

use super::casts::{DCAST, QCAST, SCAST};
use crate::prelude::*;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    forms: &[Form::of(&[&DCAST, &QCAST, &SCAST], Releases::MLIR_19).generic_only()],
    newer_words: &["quantile"],
    relaxations: super::relaxations::ALL,
    ..ReleaseSyntax::SAME
};

/// What may hold a quantized value after MLIR 22, besides integers.
pub const NEWER_STORAGE_TYPES: &[&str] = &["f8E5M2", "f8E4M3FN", "f4E2M1FN", "!quant.quantile"];
