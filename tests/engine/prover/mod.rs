//! Tests of the prover.

mod encoding_cases;
mod encodings;
mod local;
mod numbers;
mod rules;
