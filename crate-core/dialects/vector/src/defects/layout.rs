//! Defects in the ops that rearrange a vector.
