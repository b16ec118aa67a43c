//! Taking passes and their options out of the command.

use super::Reducer;
use crate::compiler::{Case, PipelinePass, isolate};
use crate::timeline::Answer;

impl Reducer<'_> {
    pub(super) fn pass_count(&self) -> Option<u32> {
        Some(self.pipeline.as_ref()?.passes.len() as u32)
    }

    fn try_passes(&mut self, passes: Vec<PipelinePass>, input: Option<String>) -> Answer<bool> {
        let Some(pipeline) = &self.pipeline else { return Ok(false) };
        let is_kept = self.try_case(Case { command: pipeline.command(&passes), input })?;
        if is_kept && let Some(pipeline) = &mut self.pipeline {
            pipeline.passes = passes;
        }
        Ok(is_kept)
    }

    fn passes(&self) -> Vec<PipelinePass> {
        self.pipeline.as_ref().map_or(Vec::new(), |pipeline| pipeline.passes.clone())
    }

    /// Runs the pass at fault alone on the IR that it found, or else drops ever shorter stretches of passes.
    pub(super) fn shrink_passes(&mut self) -> Answer<()> {
        let Some(pipeline) = self.pipeline.as_ref().filter(|pipeline| pipeline.passes.len() > 1) else { return Ok(()) };
        self.observer.phase = "dropping passes".into();
        if let Some(alone) = isolate(&mut self.observer, pipeline, &self.best.dumps, &self.best.found)?
            && self.try_passes(vec![alone.pass], alone.case.input)?
        {
            return Ok(());
        }
        let mut length = self.passes().len();
        while length > 1 {
            length = length.div_ceil(2);
            for start in (0..self.passes().len()).step_by(length).rev() {
                let mut passes = self.passes();
                passes.drain(start..passes.len().min(start + length));
                if !passes.is_empty() {
                    self.try_passes(passes, self.best.case.input.clone())?;
                }
            }
        }
        Ok(())
    }

    /// The compiler lists every option of a pass, also those that the user left as they were.
    pub(super) fn shrink_options(&mut self) -> Answer<()> {
        self.observer.phase = "dropping options".into();
        for index in 0..self.passes().len() {
            let mut passes = self.passes();
            let count = std::mem::take(&mut passes[index].options).len();
            if count == 0 || self.try_passes(passes, self.best.case.input.clone())? {
                continue;
            }
            for option in (0..count).rev() {
                let mut passes = self.passes();
                passes[index].options.remove(option);
                self.try_passes(passes, self.best.case.input.clone())?;
            }
        }
        Ok(())
    }
}
