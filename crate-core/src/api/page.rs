//! The messages between the playground and its worker. Both ends ship together, so these are not public API.
#![doc(hidden)]

use serde::{Deserialize, Serialize};

#[cfg(feature = "engine")]
pub use super::server::Server;
pub use crease_engine::data::referral::{PASTED_FILE, Referral};
pub use crease_engine::data::views::*;
use crease_engine::data::{Argument, Diagnostic, Report, RuleProof, RunInput, Settings, Verdict};

impl Request {
    /// A text may be 100 MB long, so it is sent as it is, on the lines below the JSON.
    pub fn source(&mut self) -> Option<&mut String> {
        match self {
            Request::Inspect { source } | Request::Run { source, .. } => Some(source),
            _ => None,
        }
    }
}

crease_engine::data::plain_data! {
    /// Each request is answered by the [`Response`] of the same name, or by [`Response::Refused`].
    /// Those after `Run` ask about the timeline that the latest `Run` made, of passes or of a dump log.
    pub enum Request {
        Catalog,
        /// Finds the parts of a text and the passes that it asks for.
        Inspect { #[serde(skip)] source: String },
        /// How to run passes in the user's own compiler, if Crease lacks any of them.
        Referral { pipeline: String },
        /// Reads a text for [`Settings::rules`].
        UserRules { text: String },
        /// Proves or refutes one of the rules that `UserRules` names. The latest run stays.
        ProveRule { text: String, name: String },
        Run { #[serde(skip)] source: String, settings: Settings },
        /// A window of the steps whose rule or op contains `filter`.
        Steps { filter: String, offset: u32, limit: u32 },
        /// Where `step` stands among the steps that match `filter`, and what it did.
        Step { step: u32, filter: String },
        /// A window of the rows that compare two states. `expanded` lists the keys of gaps to show in full.
        /// When `from` equals `to`, the rows are all of that state's lines and problems, with no gap.
        Diff { from: u32, to: u32, unified: bool, expanded: Vec<u32>, offset: u32, limit: u32 },
        /// The whole IR of a state, as mlir-opt would print it.
        Text { state: u32 },
        History { op: OpKey },
        /// The use-def graph around the ops that a step touched.
        Graph { step: u32 },
        /// Tries each of an op's rules in a state.
        Attempts { state: u32, op: OpKey },
        /// What stands at an offset of the input.
        Symbol { offset: u32 },
        /// As [`Overview::hints`], but for every result of which something can be inferred.
        Inferences,
        /// Makes the tests of the meaning check, which `Run` leaves out. The answer is the run again, with what they found.
        Meaning,
        /// Adds the proofs to the meaning check, after making its tests if `Meaning` has not. The answer is as for `Meaning`,
        /// and may have new breaks and fewer gaps.
        Proofs,
        /// Takes the report of a server that has made the same run and its meaning check. The answer is as for `Meaning`.
        Adopt { report: Report },
        /// Runs and checks another part of the same text with the same settings. The latest run stays.
        OtherPart { part: u32 },
        /// Shrinks the input, keeping the break of a step, or else the first that does not heal.
        Reduce { step: Option<u32> },
        /// The LLVM IR of a state, or why it has none.
        Translate { state: u32 },
        /// Whether a state is valid, conforms, and can be lowered. For a run that has [`Overview::conformance`].
        Legality { state: u32 },
        /// The functions of a state that can be run.
        Functions { state: u32 },
        /// Runs one, where an empty `vscale` is 1, and `fuel` takes the place of the usual limit.
        Execute { state: u32, function: String, arguments: Vec<Argument>, vscale: String, with_values: bool, fuel: Option<u64> },
        /// Runs the input of a difference whose earlier state is `earlier`, with parallel loops backwards if `reversed`.
        /// The answer is as for `Execute`.
        Replay { state: u32, input: RunInput, earlier: u32, reversed: bool, with_values: bool, fuel: Option<u64> },
        /// Replays the pass behind a dump of a log.
        Inside { step: u32 },
    }

    pub enum Response {
        Catalog(Catalog),
        Inspect(Inspection),
        Referral(Option<Referral>),
        /// The names of the rules, or the first error, with its place in their text.
        UserRules(Result<Vec<String>, Diagnostic>),
        ProveRule(RuleProof),
        Run(Overview),
        Steps(StepWindow),
        Step(StepDetail),
        Diff(DiffWindow),
        Text(String),
        History(History),
        Graph(Graph),
        Attempts(Vec<Attempt>),
        Symbol(Option<Symbol>),
        Inferences(Vec<TypeHint>),
        Meaning(Overview),
        Proofs(Overview),
        Adopt(Overview),
        OtherPart(Verdict),
        Translate(Result<String, Diagnostic>),
        Legality(Legality),
        Functions(Vec<Function>),
        Execute(Execution),
        Reduce(Reduction),
        Inside(Replay),
        Refused(String),
    }
}
