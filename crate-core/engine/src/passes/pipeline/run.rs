//! Running a pipeline, in the order of MLIR's pass manager under `--mlir-disable-threading`.

use super::{ANY, Pipeline, Stage};
use crate::define::{Pass, PassOptions, Traits};
use crate::ir::{Ir, Op};
use crate::problem::Fallible;
use crate::rewrite::Rewriter;

/// It is told before and after each run of a pass, like MLIR's `PassInstrumentation`. An error ends the pipeline.
pub type Observer<'a> = dyn FnMut(&mut Rewriter, &'static Pass, Op, Moment) -> Fallible + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Before,
    After,
}

/// Runs one pass on one op.
pub type Runner<'a> = dyn FnMut(&mut Rewriter, &'static Pass, &PassOptions, Op) -> Fallible + 'a;

/// What becomes of nested pipelines that follow each other, as in `func.func(a),func.func(b)`.
#[derive(Clone, Copy, PartialEq)]
pub enum Merging {
    /// Each op goes through all of them before the next op starts.
    AsInMlir,
    /// Each ends before the next starts, so that a pass is one stretch of a timeline. The result is the same.
    None,
}

impl Pass {
    pub fn run_on(&self, rw: &mut Rewriter, op: Op, options: &PassOptions) -> Fallible {
        crate::rewrite::reading::read_input(rw);
        if rw.is_halted() {
            return Ok(());
        }
        (self.run)(rw, op, options).map_err(|problem| problem.or_at(rw.span(op)))
    }
}

impl Pipeline {
    /// Stops at the first error, or if a step halts the run.
    pub fn run(&self, rw: &mut Rewriter, op: Op, observer: &mut Observer) -> Fallible {
        let mut outcome = Ok(());
        self.schedule(rw, op, Merging::None, &mut |rw, pass, options, op| {
            if outcome.is_ok() {
                outcome = observer(rw, pass, op, Moment::Before)
                    .and_then(|()| pass.run_on(rw, op, options))
                    .and_then(|()| observer(rw, pass, op, Moment::After));
            }
            outcome.clone()
        })
    }

    /// Calls the runner for each pass and op in turn, and gives the first error. As in MLIR, an error on one op of a
    /// nested pipeline does not keep the other ops from going through it.
    pub fn schedule(&self, rw: &mut Rewriter, op: Op, merging: Merging, runner: &mut Runner) -> Fallible {
        schedule(&self.stages.iter().collect::<Vec<_>>(), rw, op, merging, runner)
    }
}

fn schedule(stages: &[&Stage], rw: &mut Rewriter, op: Op, merging: Merging, runner: &mut Runner) -> Fallible {
    // MLIR merges no pipeline on any op with its neighbours.
    let may_merge = |stage: &Stage| matches!(stage, Stage::Nested(anchor, _) if anchor != ANY);
    for group in stages.chunk_by(|first, second| merging == Merging::AsInMlir && may_merge(first) && may_merge(second))
    {
        if rw.is_halted() {
            break;
        }
        if let [Stage::Pass(pass, options)] = group {
            runner(rw, pass, options, op)?;
            continue;
        }
        let mut outcome = Ok(());
        for child in rw.children(op).collect::<Vec<_>>() {
            let nested: Vec<_> = group.iter().flat_map(|stage| stage.nested_for(rw, child)).collect();
            outcome = outcome.and(schedule(&nested, rw, child, merging, runner));
        }
        outcome?;
    }
    Ok(())
}

impl Stage {
    /// The stages that this one runs on a child of the present op.
    fn nested_for(&self, ir: &Ir, child: Op) -> &[Stage] {
        let Stage::Nested(anchor, nested) = self else { return &[] };
        let name = ir.name(child);
        let is_for_another_op =
            |stage: &Stage| matches!(stage, Stage::Pass(pass, _) if pass.anchor.is_some_and(|own| own != name));
        let fits_any = || ir.has(child, Traits::ISOLATED) && !nested.stages.iter().any(is_for_another_op);
        if anchor == name || anchor == ANY && fits_any() { &nested.stages } else { &[] }
    }
}
