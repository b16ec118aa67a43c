//! Where mlir-opt 22 goes wrong in math.

use crease_engine::define::Defect;

pub static ATAN2_OF_ZEROS: Defect = Defect::new(
    "atan2-of-zeros",
    "fold(math.atan2)",
    "The fold gives NaN for two zeros, where running the op gives 0 or pi. The guard folds to that value.",
    "func.func @f() -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = math.atan2 %zero, %zero : f32
  return %r : f32
}",
);
