//! The release of the compiler that printed a log. No one dump need show it, so it is gathered from all of them.

use rustc_hash::FxHashSet;

use super::Log;
use crate::define::Releases;
use crate::ir::{Ir, Op};
use crate::registry;
use crate::syntax::releases::{Origin, Sign};

/// What the log has shown so far. The default is for a text that stands alone.
#[derive(Default)]
pub struct Release {
    origin: Origin,
    /// Files and pasted versions may each be from another compiler.
    is_one_compiler: bool,
    /// Some op is valid only by the rules of another release.
    pub(super) has_exemptions: bool,
    /// It has printed an op that none of the releases that Crease knows would accept.
    pub(super) is_unknown: bool,
    /// The kinds of op that were in a dump with nothing wrong.
    pub(super) sound_ops: FxHashSet<&'static str>,
    /// The kinds of op that did not fit their definitions, and so may mean something else.
    pub(super) doubted_ops: FxHashSet<&'static str>,
}

impl Release {
    pub fn of_headers(log: &Log) -> Release {
        let mut origin = Origin::default();
        if let Some(dump) = log.dumps.iter().find(|dump| dump.header.is_newer) {
            origin.signs.push(Sign { span: dump.header_span, releases: Releases::NEWER });
        }
        let is_one_compiler = log.dumps.iter().all(|dump| !dump.header.is_written());
        Release { origin, is_one_compiler, ..Release::default() }
    }

    /// Its signs are places in the log.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// What may be taken for granted in reading one more dump.
    pub(super) fn known(&self) -> Option<&Origin> {
        self.is_one_compiler.then_some(&self.origin)
    }

    pub(super) fn learn_from(&mut self, ir: &Ir) {
        self.origin.adopt(&ir.origin);
        self.has_exemptions |= !ir.origin.exempted.is_empty();
    }

    /// Whether an op of this name may mean something else to the compiler than it does to Crease.
    pub fn doubts_op(&self, name: &str) -> bool {
        self.doubted_ops.contains(name)
    }

    /// Whether an op may just follow rules that Crease does not know: those of a later commit of trunk, or of a release
    /// before MLIR 19. One of a kind that has been seen to verify is held to the known rules.
    pub(super) fn may_allow(&self, ir: &Ir, op: Op) -> bool {
        let is_open_ended = ir.origin.releases().is_newer() || !ir.origin.rules_out(Releases::MLIR_19);
        let def = ir.def(op);
        let is_unsettled = registry::info(def).is_some_and(|info| info.dialect.has_changed_its_rules);
        is_open_ended && is_unsettled && !self.sound_ops.contains(def.name)
    }
}
