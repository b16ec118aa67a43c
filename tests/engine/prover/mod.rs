//! Tests of the prover.

mod claims;
mod defects;
mod encoding_cases;
mod encodings;
mod local;
mod logs;
mod miscompiles;
mod numbers;
mod pairs;
mod rules;
mod runs;
mod seeded_flow;
mod small_inputs;
mod solver;
