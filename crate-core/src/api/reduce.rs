//! What the command line needs for `crease reduce -- COMMAND`. It may change.

use std::rc::Rc;

use crease_engine::compiler::Compiler;
use crease_engine::data::Settings;
use crease_engine::data::views::Progress;
use crease_engine::reduce::external::reduce;
pub use crease_engine::reduce::external::{Outcome, Reduction, Shrinkage};

use crate::dialects;

/// An error means that the compiler could not be run as it was asked to.
pub fn run(
    compiler: &mut dyn Compiler,
    settings: &Settings,
    on_progress: impl Fn(Progress) + 'static,
) -> Result<Outcome, String> {
    dialects::register();
    reduce(compiler, settings, Rc::new(on_progress))
}
