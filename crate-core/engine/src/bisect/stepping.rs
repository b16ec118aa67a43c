//! Telling a pattern of `canonicalize` from the folds that follow it.
//!
//! The debug counter holds back no fold. But this pass has an option that stops it right after a pattern.

use super::actions::{Attempt, Attempts, Expected};
use super::scene::{Probe, Scene, counter_flag};
use crate::compiler::{Case, Observer, Pipeline, PipelinePass};
use crate::data::Break;
use crate::timeline::Answer;

const ONE_REWRITE: [&str; 4] =
    ["max-iterations=1", "max-num-rewrites=1", "region-simplify=disabled", "test-convergence=false"];

/// A new run may apply other patterns first. This many are followed.
const MOST_STEPS: usize = 8;

pub struct Step {
    pub before: Probe,
    pub after: Probe,
    /// `None` if the break comes with the folds after a sound pattern.
    pub attempt: Option<Attempt>,
}

/// Goes on from a sound state in which nothing folds, until the break shows.
pub fn step_to_break(
    observer: &mut Observer,
    scene: &mut Scene,
    pipeline: &Pipeline,
    pass: &PipelinePass,
    wanted: &Break,
    mut before: Probe,
) -> Answer<Option<Step>> {
    let one_rewrite = pipeline.command(&[pass.with_options(&ONE_REWRITE)]);
    for _ in 0..MOST_STEPS {
        let Some(input) = before.module.clone() else { break };
        let case = Case { command: one_rewrite.clone(), input: Some(input) };
        let rewritten = scene.probe(observer, &case, &[])?;
        if rewritten.has(wanted) {
            let expected = if rewritten.sequel.ir.is_some() { Expected::Exit } else { Expected::Crash };
            let attempts = Attempts::after(observer, &case, scene.last, expected)?;
            let last = attempts.and_then(|mut attempts| if attempts.is_complete { attempts.all.pop() } else { None });
            return Ok(last.map(|attempt| Step { before, after: rewritten, attempt: Some(attempt) }));
        }
        if !rewritten.is_sound() || rewritten.sequel.ir == before.sequel.ir || rewritten.module.is_none() {
            break;
        }
        let case = Case { command: scene.case.command.clone(), input: rewritten.module.clone() };
        let folded = scene.probe(observer, &case, &[&counter_flag(0)])?;
        if folded.has(wanted) {
            return Ok(Some(Step { before: rewritten, after: folded, attempt: None }));
        }
        if !folded.is_sound() {
            break;
        }
        before = folded;
    }
    Ok(None)
}
