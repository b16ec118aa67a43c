//! What types the dialect's slots take.

use crease_base::prelude::*;

pub static VECTOR: Constraint = Constraint::of_class("a vector", Type::is_vector);
pub static VECTOR_WITH_DIMENSIONS: Constraint =
    Constraint::new("a vector of rank 1 or more", |ty| ty.is_vector() && ty.rank() > 0).within(Type::is_vector);
