//! What a run needs and the IR does not hold: functions without a body, unknown ops, elided constants, and globals that are
//! defined elsewhere. Crease makes up seeded values for them, and records what it hands over as [events](Trace).
//!
//! All runs on one input share a [`Script`], so that a call has the same effects in every state.

mod calls;
mod constants;
mod digest;
mod lowered;
mod pointers;
mod script;
mod trace;
mod unknown;

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use calls::{Access, Promises};
pub use constants::{ELIDED, hidden_constant};
pub use script::Script;
pub use trace::{Deviation, Trace};
pub(super) use unknown::is_unknown_terminator;
pub use unknown::{form_of, is_opaque};

use self::digest::Digest;
use super::{Datum, Evaluated, Input, Machine, unsupported};
use crate::ir::Op;

/// The part of a machine that stands in for the world outside the IR.
#[derive(Default)]
pub(super) struct External {
    /// `None` where nothing may be made up, as in the search for latent faults.
    script: Option<Rc<Script>>,
    /// The one that the run starts in.
    function: Option<Op>,
    /// Those of the input, until they are needed for the seed.
    arguments: Vec<Datum>,
    variant: u32,
    trace: Trace,
    /// How often each kind of event has happened, by its key.
    counts: FxHashMap<Digest, usize>,
    /// The seed of each unordered event so far, by the digest of its key and operands.
    seeds: FxHashMap<Digest, Digest>,
    /// How many calls may have changed what a read-only function reads.
    changes: u64,
    used_in_any_order: OnceCell<FxHashSet<Op>>,
    roles: FxHashMap<Op, unknown::Role>,
    /// The identity of each tensor that an unknown op gave, by the digest of its elements.
    tensors: FxHashMap<Digest, u32>,
    buffers: Vec<unknown::Buffer>,
    /// The constants and globals that were made up, in words.
    contents: Vec<String>,
}

impl Machine<'_> {
    /// Lets the run make up what the IR lacks, as all runs on this input do.
    pub(super) fn follow_script(&mut self, function: Op, input: &Input) {
        self.external = External {
            script: Some(input.script.clone()),
            function: Some(function),
            arguments: input.arguments.to_vec(),
            variant: input.variant,
            ..External::default()
        };
    }

    fn script(&self, lack: &str) -> Evaluated<Rc<Script>> {
        self.external.script.clone().ok_or_else(|| unsupported(lack))
    }

    /// It differs from input to input, and so does all that is made up.
    fn input_seed(&self) -> u64 {
        let External { script, arguments, variant, .. } = &self.external;
        let of_arguments = || arguments.iter().fold(Digest::EMPTY, Digest::datum).0;
        script.as_ref().map_or(0, |script| *script.seed.get_or_init(of_arguments)).wrapping_add((*variant).into())
    }

    /// Whether the run may take another course on another input with the same arguments.
    pub fn has_made_up_values(&self) -> bool {
        self.external.script.as_ref().is_some_and(|script| script.is_used())
    }

    fn note_contents(&mut self, what: String) {
        if !self.external.contents.contains(&what) {
            self.external.contents.push(what);
        }
    }

    /// What was made up for the run that had this trace, in words.
    pub fn made_up_things(&self, trace: &Trace) -> impl Iterator<Item = String> {
        let contents = self.external.contents.iter().map(|what| format!("the elements of {what}"));
        contents.chain(trace.lines().map(|event| format!("the effects of {event}")))
    }

    /// The events so far.
    pub fn trace(&self) -> &Trace {
        &self.external.trace
    }
}
