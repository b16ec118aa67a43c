//! How to see for oneself that two states of a function do different things. Values are in the syntax of attributes.

use serde::{Deserialize, Serialize};

use super::Place;

/// An output in a [`RunOutcome`] is cut off after this many elements, and what was printed after this many characters.
pub const OUTCOME_LIMIT: usize = 4096;
pub const EVENT_LIMIT: usize = 100;

/// An input on which two states of a function differ, and what each makes of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    pub input: RunInput,
    pub before: RunOutcome,
    pub after: RunOutcome,
    /// What differs in the outcomes. `None` if that is how the runs ended.
    pub mismatch: Option<Mismatch>,
    /// Where the runs part inside the function. `None` if the ops that could be matched do not tell.
    pub divergence: Option<Divergence>,
}

/// All that a run depends on besides the IR. It is made for the function's earliest signature, and fits the later ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunInput {
    pub function: String,
    /// How many functions of that name come before it, in other modules.
    #[serde(default)]
    pub namesake: u32,
    pub arguments: Vec<RunArgument>,
    pub results: Vec<RunResult>,
    /// Those that the earliest state used, in the types that they had there. `None` if that run was aborted.
    pub globals: Option<Vec<RunGlobal>>,
    pub vscale: i64,
    /// A run makes up what the IR lacks, such as the effects of a call. The earliest state to run decides some of that.
    #[serde(default)]
    pub made_up: bool,
    /// The call goes through the function's C wrapper, in a state that has one.
    pub through_wrapper: bool,
    /// With the arguments, it seeds the values that Crease makes up during the run.
    #[serde(default)]
    pub variant: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunArgument {
    /// It is never cut short. A memref is given as a tensor of what it holds.
    pub value: String,
    #[serde(rename = "type")]
    pub ty: String,
    /// Where the elements lie in their buffer, such as `strided<[5, 1], offset: 2>`. `None` leaves no gaps.
    pub layout: Option<String>,
    /// For a tensor: the layout that the function asks bufferization to give it.
    pub buffer_layout: Option<String>,
    /// For a tensor: its buffer must not be written, and so counts as an output.
    pub read_only: bool,
    /// For a memref: the function takes only a pointer to its elements.
    pub pointer: bool,
    /// Set if that pointer is no argument of the function, but lies in the buffer of an earlier one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stored_in: Option<StoredIn>,
}

/// A place in the buffer of an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredIn {
    /// Its position among the arguments.
    pub argument: usize,
    /// In bytes.
    pub offset: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunResult {
    #[serde(rename = "type")]
    pub ty: String,
    /// What the earliest state gave, where a later one no longer returns it. It sizes or finds the buffer for it.
    pub like: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunGlobal {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
}

/// What one state did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunOutcome {
    /// The state is the IR after this step, and 0 is the input.
    pub step: u32,
    /// Parallel loops ran from their ends.
    pub reversed: bool,
    /// Why the run did not come to its end, if it did not.
    pub stop: Option<RunStop>,
    /// The results, and then what the memref arguments and the globals hold.
    pub outputs: Vec<RunOutput>,
    pub printed: String,
    /// The calls of functions without a body, and the unknown ops, with their operands. At most [`EVENT_LIMIT`].
    pub events: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunStop {
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunOutput {
    /// Such as `result 0`, `argument 1` or `@table`.
    pub name: String,
    pub value: String,
    /// It has more than [`OUTCOME_LIMIT`] elements, and shows only the first ones.
    pub cut: bool,
}

/// One place in which two outcomes differ by more than they may.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// That of an output, or such as `printed line 3`.
    pub name: String,
    /// Of the element. It is empty if `before` and `after` are not elements.
    pub index: Vec<i64>,
    /// `None` if the run has no such thing.
    pub before: Option<String>,
    pub after: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DivergenceKind {
    /// An op gives another value, or leaves another in a memref.
    Value,
    /// An op stores, returns or branches on another value.
    Operand,
    /// An op stores to another place. The values are offsets in bytes.
    Address,
    /// An op runs in one state, and does not in the other.
    Control,
    /// An op faults.
    Fault,
}

/// The first point at which two runs part, among the ops that could be matched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Divergence {
    pub kind: DivergenceKind,
    /// How often the op has run by then, this time included.
    pub iteration: u64,
    /// The counters of the loops around it then, such as `%i = 3`, outermost first.
    pub counters: Vec<String>,
    /// Of the element, if the values are tensors or vectors.
    pub index: Vec<i64>,
    /// `None` if that state has no such op.
    pub before: Option<Site>,
    pub after: Option<Site>,
    /// All of this as a sentence.
    pub message: String,
}

/// An op of one state, at the point where two runs part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    pub op: String,
    /// Where Crease runs the passes, this is where the op, or the op that it replaced, stands in the input.
    #[serde(flatten)]
    pub place: Place,
    /// Of the value, such as `%5`.
    pub name: Option<String>,
    /// The value is an argument of one of the op's blocks.
    pub block_argument: bool,
    /// `None` if the op did not run, or gave nothing.
    pub value: Option<String>,
    /// How the playground knows the op.
    #[doc(hidden)]
    pub key: u32,
}

impl Site {
    /// An op with regions has several lines. This tells whether one of them is the site's.
    #[doc(hidden)]
    pub fn is_shown_by(&self, line: &str) -> bool {
        match &self.name {
            Some(name) if self.block_argument => line.split([' ', ',', ':', '(', ')']).any(|word| word == name),
            _ => !line.trim_start().starts_with(['}', '^']),
        }
    }
}
