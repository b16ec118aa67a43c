pub mod affine;
pub mod number;
