//! What the verifiers of other releases accept in the quant dialect, and that of MLIR 22 does not.

use crate::prelude::*;

/// MLIR 19 asks next to nothing of the three casts.
pub static ALL: &[Relaxation] = &[Relaxation::of(
    &[],
    Releases::MLIR_19,
    &["slot-type", "element-type", "cast-types", "cast-shape", "quant-layout"],
)];
