//! What the ops that touch no memory do in a run.
//!
//! A struct or an array is a `Datum::Aggregate`, or poison as a whole. Undef runs as poison, of which it is a refinement.

pub mod aggregates;
pub mod arithmetic;
pub mod compile;
pub mod constants;
pub mod floats;
pub mod flow;
pub mod hints;
pub mod integers;
pub mod intrinsic;
pub mod lanes;
pub mod vectors;

use crease_engine::eval::{Data, Datum, Evaluated};

/// The results of an op that has one.
pub fn single(datum: impl Into<Datum>) -> Evaluated {
    Ok(Data::from_elem(datum.into(), 1))
}
