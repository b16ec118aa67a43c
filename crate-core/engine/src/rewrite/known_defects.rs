//! What a rule declares where mlir-opt 22 is known to go wrong.

use super::step::WOULD_HALT;
use super::{Halt, Rewriter};
use crate::define::{Defect, Guards, Why};

impl Rewriter {
    /// Whether the run guards against the defect.
    pub fn guards(&self, defect: &Defect) -> bool {
        self.guards.cover(defect)
    }

    pub fn all_guards(&self) -> &Guards {
        &self.guards
    }

    /// Call this only where the defect is about to give a wrong result. If it is guarded, the rule must take the right
    /// path or give up; otherwise the step is noted as showing the defect.
    pub fn avoids(&mut self, defect: &'static Defect) -> bool {
        if !self.guards(defect) {
            self.attempt.fired.push(defect);
        }
        self.guards(defect)
    }

    /// Declares that this rewrite leaves invalid IR on some inputs. Where it does, the defect's guard takes it back.
    pub fn may_break(&mut self, defect: &'static Defect) {
        self.attempt.suspect = Some(defect);
    }

    /// mlir-opt dies here; `how` completes "mlir-opt would die: …". The rule must give up with what this returns, or
    /// with `None` in a fold. Unless the defect is guarded, the run then ends with a `crash` break.
    pub fn crash(&mut self, defect: &'static Defect, how: &str) -> Why {
        self.end_unless_guarded(defect, Halt::Crash(how.into()))
    }

    /// Like [`Rewriter::crash`], where mlir-opt has been seen to survive on some inputs, with whatever was in memory.
    pub fn undefined(&mut self, defect: &'static Defect, how: &str) -> Why {
        self.end_unless_guarded(defect, Halt::Undefined(how.into()))
    }

    /// Like [`Rewriter::crash`], where the rule itself never returns. The break is a `loop`.
    pub fn hang(&mut self, defect: &'static Defect, how: &str) -> Why {
        self.end_unless_guarded(defect, Halt::Loop(how.into()))
    }

    fn end_unless_guarded(&mut self, defect: &'static Defect, halt: Halt) -> Why {
        // A rule may go on after the first of these, but mlir-opt's would not.
        if !self.avoids(defect) {
            self.attempt.halt.get_or_insert(halt);
        }
        WOULD_HALT
    }

    /// The defects that the latest rule showed, for a pass that uses its outcome only in a later step.
    pub fn take_fired_defects(&mut self) -> Vec<&'static Defect> {
        std::mem::take(&mut self.attempt.fired)
    }

    pub fn add_fired_defects(&mut self, defects: Vec<&'static Defect>) {
        self.attempt.fired.extend(defects);
    }
}
