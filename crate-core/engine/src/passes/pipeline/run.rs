//! Running a pipeline, in the order of MLIR's pass manager under `--mlir-disable-threading`.

use super::{ANY, Pipeline, Stage};
use crate::define::{Pass, Traits};
use crate::ir::Op;
use crate::problem::Fallible;
use crate::rewrite::Rewriter;

/// It is told before and after each run of a pass, like MLIR's `PassInstrumentation`. An error ends the pipeline.
pub type Observer<'a> = dyn FnMut(&mut Rewriter, &'static Pass, Op, Moment) -> Fallible + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Before,
    After,
}

impl Pipeline {
    /// Stops early if a step halts the run.
    pub fn run(&self, rw: &mut Rewriter, op: Op, observer: &mut Observer) -> Fallible {
        for stage in &self.stages {
            if rw.is_halted() {
                break;
            }
            match stage {
                Stage::Pass(pass, options) => {
                    observer(rw, pass, op, Moment::Before)?;
                    crate::rewrite::reading::read_input(rw);
                    if !rw.is_halted() {
                        (pass.run)(rw, op, options).map_err(|problem| problem.or_at(rw.span(op)))?;
                    }
                    observer(rw, pass, op, Moment::After)?;
                }
                Stage::Nested(anchor, nested) => {
                    let fits =
                        |&child: &Op| rw.name(child) == anchor || anchor == ANY && rw.has(child, Traits::ISOLATED);
                    // One op goes through all the nested passes before the next op starts.
                    for child in rw.children(op).filter(fits).collect::<Vec<_>>() {
                        nested.run(rw, child, observer)?;
                    }
                }
            }
        }
        Ok(())
    }
}
