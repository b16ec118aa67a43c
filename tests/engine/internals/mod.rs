//! Tests of the engine's own parts that need dialects. The engine's crate has none, so they cannot be its unit tests.

mod compiled;
mod constants;
mod definitions;
mod functions;
mod incremental;
mod inference;
mod inputs;
pub mod journal;
mod keys;
mod releases;
mod shrinking;

use crease_engine::ir::Ir;
use crease_engine::problem::Span;
use crease_engine::syntax::{self, ParseOptions};

/// Any entry point does so.
fn register_dialects() {
    crease_core::api::passes();
}

fn parsed(source: &str, options: ParseOptions) -> Ir {
    register_dialects();
    syntax::parse(source, Span::new(0, source.len()), options).unwrap().ir
}
