//! Defects in products, reductions and the ops that make masks.
