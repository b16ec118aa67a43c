//! Ops in MLIR 22's syntax that its parser refuses, and that of some older releases accepts. They are no sign of such a
//! release, as they are more likely a mistake, so they are judged once the whole text has shown its release.

use super::OpParser;
use crate::define::Releases;
use crate::problem::{Fallible, Problem};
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
