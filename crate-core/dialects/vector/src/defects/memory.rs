//! Defects in the ops that reach memory, and in masking.
