//! The states on either side of a dump, for comparing what they compute.

use super::{DumpLog, Effect, dump_at};
use crate::define::PassTraits;
use crate::input::source::Source;
use crate::log::{self, Dump, Excerpt, Release, Role, Sight, When};
use crate::registry;
use crate::timeline::{Author, Gap, Snapshots, Transition};

impl DumpLog {
    /// Whether there is a state on both sides of a pass that succeeded.
    fn has_both_states(&self, index: usize) -> bool {
        let step = &self.steps[index];
        step.effect != Effect::First && step.is_comparable && !self.log.dumps[index].header.has_failed
    }

    fn role(&self, index: usize) -> Role {
        let step = &self.steps[index];
        if step.fingerprint.is_none() {
            Role::Skipped
        } else if step.effect != Effect::Changed
            || self.log.dumps[index].header.has_failed
            || self.follows_fragment(index)
        {
            Role::Noted
        } else {
            Role::Wanted
        }
    }

    /// `None` if the state before it is of no use, which the survey has reported.
    fn transition(&self, index: usize, sight: Sight, input: usize) -> Option<Transition> {
        let dumps = &self.log.dumps;
        let step = &self.steps[index];
        let Dump { header, header_span, extent, .. } = &dumps[index];
        let state_before = sight.alone.before.last_start_before(header_span.start).map_or(0, |at| self.state_at(at));
        // A conversion's dumps are part of its pass.
        let hides_work = |&skipped: &usize| {
            let Dump { header, extent: other, .. } = &dumps[skipped];
            let is_related = other.key == extent.key || other.key.is_module() || extent.key.is_module();
            self.steps[skipped].fingerprint.is_none() && !header.is_mid_conversion && is_related
        };
        let since = (state_before..index).find(hides_work).unwrap_or(index);
        if !step.is_comparable && (since == index || self.log.is_of_input(&sight.alone.before) && !self.is_input_valid)
        {
            return None;
        }
        let author = match header.when {
            When::Before if step.author.is_none() => Author::Unnamed,
            _ if since < index => Author::OtherPass,
            When::Rewrite => Author::Rewrite,
            _ if step.pass(&self.log).is_some_and(|pass| registry::pass_has(pass, PassTraits::EXACT)) => {
                Author::ExactPass
            }
            _ => Author::OtherPass,
        };
        let scope = dumps[step.author.unwrap_or(index)].header.scope.as_ref().unwrap_or(&extent.key);
        Some(Transition {
            step: index + 1,
            since: since + 1,
            input,
            author,
            is_valid_before: !step.follows_errors,
            is_valid_after: step.errors.is_empty(),
            sees_all_callers: since < index || scope.is_module() && header.when != When::Version,
            sight,
            header: *header_span,
        })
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
    fn transitions(&self, source: &Source) -> Vec<Transition> {
        let roles: Vec<_> = (0..self.steps.len()).map(|index| self.role(index)).collect();
        let mut transitions = Vec::new();
        let mut input = 0;
        for (index, sight) in log::sights(&source.text, &self.log, &roles).into_iter().enumerate() {
            if self.steps[index].effect == Effect::First && self.log.dumps[index].extent.key.is_module() {
                input += 1;
            }
            transitions.extend(sight.and_then(|sight| self.transition(index, sight, input)));
        }
        transitions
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

    fn state_at(&self, offset: u32) -> usize {
        dump_at(&self.log, offset).map_or(0, |index| index + 1)
    }

    fn release(&self) -> &Release {
        &self.release
    }
}
