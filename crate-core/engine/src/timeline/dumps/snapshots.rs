//! The states on either side of a dump, for comparing what they compute.

use super::{DumpLog, Effect};
use crate::define::PassTraits;
use crate::input::source::Source;
use crate::log::{Excerpt, Reading, When};
use crate::registry;
use crate::timeline::{Author, Gap, Snapshots, Transition};

impl DumpLog {
    /// Whether there is a state on both sides of a pass that succeeded.
    fn has_both_states(&self, index: usize) -> bool {
        let step = &self.steps[index];
        step.effect != Effect::First && step.is_comparable && !self.log.dumps[index].header.has_failed
    }

    /// The driver's log dumps loops alone, whose value names may have shifted against those of their function.
    fn follows_fragment(&self, index: usize) -> bool {
        self.log.dumps[index].header.when == When::Rewrite
            && self.steps[index].earlier.as_ref().and_then(Excerpt::only_span).is_none()
    }

    /// The text of an op does not show the data of an elided constant or of a resource.
    fn may_hide_changes(&self, text: &str, index: usize) -> bool {
        let step = &self.steps[index];
        let own = &text[self.log.dumps[index].extent.whole.range()];
        let has_other_resources = |own: String| {
            step.earlier.as_ref().and_then(|earlier| resources(&earlier.text(text))).is_some_and(|old| old != own)
        };
        step.author.is_some() && (own.contains("__elided__") || resources(own).is_some_and(has_other_resources))
    }
}

/// The section of resources below the IR, without its white space.
fn resources(state: &str) -> Option<String> {
    let (_, section) = state.split_once("{-#")?;
    Some(section.split_whitespace().collect())
}

impl Snapshots for DumpLog {
    fn transition(&self, number: usize) -> Transition {
        let index = number - 1;
        let step = &self.steps[index];
        let dump = &self.log.dumps[index];
        let author = match dump.header.when {
            When::Rewrite => Author::Rewrite,
            When::Before if step.author.is_none() => Author::Unnamed,
            _ if registry::pass_has(&step.rule(&self.log), PassTraits::EXACT) => Author::ExactPass,
            _ => Author::OtherPass,
        };
        Transition {
            needs_comparing: step.effect == Effect::Changed
                && self.has_both_states(index)
                && !self.follows_fragment(index),
            author,
            is_valid: step.errors.is_empty() && !step.follows_errors,
            sees_all_callers: dump.extent.key.is_module() && dump.header.when != When::Version,
            bytes_before: step.earlier.iter().flat_map(Excerpt::spans).map(|span| span.range().len()).sum(),
            bytes_after: dump.extent.whole.range().len(),
            header: dump.header_span,
        }
    }

    fn blind_spots(&self, source: &Source, step: usize) -> Vec<Gap> {
        let index = step - 1;
        let mut gaps = Vec::new();
        if !self.has_both_states(index) {
            return gaps;
        }
        if self.steps[index].effect == Effect::Changed && self.follows_fragment(index) {
            gaps.push(Gap::Fragment);
        }
        if self.may_hide_changes(&source.text, index) {
            gaps.push(Gap::HiddenConstants);
        }
        gaps
    }

    fn parse_before(&self, source: &Source, step: usize) -> Reading {
        let earlier = self.steps[step - 1].earlier.as_ref();
        Reading::of_text(&earlier.map(|earlier| earlier.text(&source.text)).unwrap_or_default())
    }

    fn parse_after(&self, source: &Source, step: usize) -> Reading {
        Reading::new(&source.text, self.log.dumps[step - 1].extent.whole)
    }

    fn doubts_op(&self, name: &str) -> bool {
        self.release.doubted_ops.contains(name)
    }
}
