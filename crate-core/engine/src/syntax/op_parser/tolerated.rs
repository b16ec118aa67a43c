//! Ops in MLIR 22's syntax that its parser refuses, and that of some older releases accepts. They are no sign of such a
//! release, as they are more likely a mistake, so they are judged once the whole text has shown its release.

use super::OpParser;
use crate::define::{AttrDef, Relaxation, Releases};
use crate::ir::{Attr, Draft};
use crate::problem::{Fallible, Problem};
use crate::registry;
use crate::syntax::releases::Sign;

pub struct Tolerated {
    pub releases: Releases,
    /// What MLIR 22 has against it.
    pub problem: Box<Problem>,
}

impl OpParser<'_> {
    /// The op that is being parsed is an error, unless the text turns out to be from one of those releases.
    pub fn tolerate(&mut self, tolerated: Tolerated) -> Fallible {
        if !self.reads_other_releases {
            return Err(tolerated.problem);
        }
        self.tolerated.push((self.op_span, tolerated));
        Ok(())
    }

    /// Checks an inherent attribute that stands in `attr-dict`. One that another release may accept is left to the
    /// verifier, which knows the release.
    pub(in crate::syntax) fn check_entry(&self, draft: &Draft, attr: &AttrDef, value: Attr) -> Fallible {
        attr.check(&draft.name, value).or_else(|problem| {
            let may_cover = |relaxation: &Relaxation| relaxation.is_about(draft.def, problem.code);
            let is_relaxed = registry::relaxations(draft.def).iter().any(may_cover);
            if self.reads_other_releases && is_relaxed && attr.rule.is_of_kind(value) { Ok(()) } else { Err(problem) }
        })
    }

    pub(super) fn judge_tolerated(&mut self) -> Fallible {
        for (span, Tolerated { releases, problem }) in std::mem::take(&mut self.tolerated) {
            // What a compiler has printed, it has accepted.
            let has_grounds = self.is_dump || !self.origin.is_reference();
            if !has_grounds || self.origin.rules_out(releases) {
                return Err(problem.at(span).note(span, releases.would_accept()));
            }
            if !releases.contains(self.origin.releases()) {
                self.origin.signs.push(Sign { span, releases });
            }
        }
        Ok(())
    }
}
