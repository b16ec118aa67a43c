//! What a run takes and what it finds.

use serde::{Deserialize, Serialize};

use super::{Argument, Difference, OnTrunk, Release, Site};

/// The largest input, in bytes.
pub const INPUT_LIMIT: usize = if cfg!(target_arch = "wasm32") { 128 << 20 } else { 256 << 20 };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Behavior {
    /// What mlir-opt 22 does, defects included.
    #[default]
    #[serde(rename = "mlir-22")]
    Mlir22,
    /// Every known defect guarded.
    #[serde(rename = "fixed")]
    Fixed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Passes in mlir-opt's syntax: `canonicalize{top-down=0},cse`, `builtin.module(func.func(cse))` or
    /// `--canonicalize --cse`.
    pub pipeline: String,
    pub behavior: Behavior,
    /// Ids of the defects to guard under [`Behavior::Mlir22`].
    pub fixes: Vec<String>,
    /// Rules that never apply, by the names that steps carry.
    pub disabled_rules: Vec<String>,
    /// Which part of an input with `// -----` splits to read, from 0. `None` reads each on its own.
    pub part: Option<u32>,
    /// Leaves out the meaning check, which runs each changed function before and after.
    pub no_meaning: bool,
    /// Ends the meaning check after its tests, and tries no proof.
    pub no_proofs: bool,
    /// Rules of your own, in PDLL or as `pdl.pattern` ops. They run in the pass `apply-rules` if the pipeline has it, or
    /// else as a part of `canonicalize`, or else before all other passes.
    pub rules: String,
    /// The budget of the meaning check, in place of the usual one.
    pub fuel: Option<u64>,
    /// Your own arguments, on which the meaning check runs a function before any others.
    pub input: Vec<Argument>,
    /// The function that `input` is for. If this is empty, it is for each public function that it fits.
    pub entry: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Every step was checked, and no break lasts.
    Ok,
    /// A break did not heal, or the compiler failed or died.
    Broken,
    InvalidInput,
    /// No break lasts, but [`Report::unchecked`] is not empty.
    Inconclusive,
}

impl Verdict {
    /// A text of several parts has the gravest of their verdicts.
    #[doc(hidden)]
    pub fn gravity(self) -> u8 {
        match self {
            Verdict::Broken => 3,
            Verdict::InvalidInput => 2,
            Verdict::Inconclusive => 1,
            Verdict::Ok => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A stretch of the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
    /// Offset into the whole input, in UTF-16 code units.
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: String,
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BreakKind {
    /// A new verifier error, or a type or attribute that could not be parsed back.
    Invalid,
    /// mlir-opt would die here.
    Crash,
    /// On some input the result differs from before.
    Meaning,
    /// The module stopped conforming to its TOSA target.
    Nonconforming,
    /// The rules returned to an earlier state, or exhausted the step limit.
    Loop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// The input was already sure to fault there.
    Exposed,
    /// The input ran without fault, or the rule is wrong for any input.
    Introduced,
    Unknown,
}

/// A step that brought a problem that was not there before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Break {
    /// Counted from 1.
    pub step: u32,
    pub kind: BreakKind,
    pub cause: Cause,
    pub healed_at: Option<u32>,
    pub rule: String,
    /// In a log that names it: the pass that `rule` is, or is a part of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pass: Option<String>,
    /// The name of the faulty op.
    pub op: String,
    /// Where the faulty op, or the op that it replaced, stands in the input.
    #[serde(flatten)]
    pub place: Place,
    pub code: String,
    pub message: String,
    /// The id of the catalogued defect behind the break.
    pub defect: Option<String>,
    /// Whether LLVM trunk still has that defect.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trunk: Option<OnTrunk>,
    /// For [`BreakKind::Meaning`]: the input, both outcomes, and where the two states part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<Box<Difference>>,
}

/// Something that Crease could not check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unchecked {
    /// Counted from 1; 0 is the input itself.
    pub step: u32,
    /// Where Crease runs the passes, one entry stands for steps in a row. In a log this is `step`.
    pub last_step: u32,
    /// The rule or pass of `step`. For the input it is empty, or names one of the user's rules that never applied.
    pub rule: String,
    /// The function that it is about, if it is about one.
    pub function: Option<String>,
    /// What stood in the way, as a clause.
    pub summary: String,
    /// The same, and what the user can do.
    pub reason: String,
    /// Results differed, but on made-up values.
    pub suspect: bool,
    /// More [`Settings::fuel`] may get it checked.
    pub lacks_fuel: bool,
    /// For a suspect, as for a break.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<Box<Difference>>,
}

/// Steps in a row, each of which is proved for every function that it changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProvedSteps {
    /// Counted from 1.
    pub step: u32,
    pub last_step: u32,
}

impl Unchecked {
    /// One of the user's rules, if this says that it never applied.
    pub fn unapplied_rule(&self) -> Option<&str> {
        if self.step == 0 && !self.rule.is_empty() { Some(&self.rule) } else { None }
    }
}

/// The outcome of running passes step by step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    pub version: u32,
    pub verdict: Verdict,
    pub steps: u32,
    pub breaks: Vec<Break>,
    /// Those of [`Settings::rules`] that made a step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub applied_rules: Vec<String>,
    /// In the order of the steps, whatever the verdict.
    pub unchecked: Vec<Unchecked>,
    /// In order. A step that is neither here nor in `unchecked` was only tested, or is a dump that changed no function.
    #[serde(default)]
    pub proved: Vec<ProvedSteps>,
    /// About the input, or from a pass that refused it.
    pub diagnostics: Vec<Diagnostic>,
    /// How many ops the input has.
    pub ops: u32,
    /// How many of them Crease does not know, and so neither verified nor rewrote.
    pub unchecked_ops: u32,
    /// An entry for each function that the passes changed; `None` if the meaning check was not made.
    pub meaning: Option<Vec<MeaningCheck>>,
    /// Set if the text shows that it is not from MLIR 22. Crease's own passes are still MLIR 22's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub release: Option<Release>,
}

impl Report {
    /// Whether a step is among [`Report::proved`].
    pub fn is_proved(&self, step: u32) -> bool {
        let next = self.proved.partition_point(|row| row.last_step < step);
        self.proved.get(next).is_some_and(|row| row.step <= step)
    }

    /// How many steps [`Report::proved`] covers.
    pub fn proved_steps(&self) -> u32 {
        self.proved.iter().map(|row| row.last_step - row.step + 1).sum()
    }

    /// The entries of [`Report::unchecked`] at which results differed.
    pub fn suspects(&self) -> impl Iterator<Item = &Unchecked> {
        self.unchecked.iter().filter(|gap| gap.suspect)
    }

    /// Those of the breaks, and then those of the suspects.
    pub fn differences(&self) -> impl Iterator<Item = &Difference> {
        let of_breaks = self.breaks.iter().map(|one| &one.difference);
        of_breaks.chain(self.unchecked.iter().map(|gap| &gap.difference)).filter_map(Option::as_deref)
    }

    /// Where the runs part in the earlier and in the later of two states that are shown side by side. One state that is
    /// shown alone counts as the later.
    #[doc(hidden)]
    pub fn sites(&self, from: u32, to: u32) -> [Option<&Site>; 2] {
        for Difference { before, after, divergence, .. } in self.differences() {
            match divergence {
                Some(found) if after.step == to && from < to => return [found.before.as_ref(), found.after.as_ref()],
                Some(found) if after.step == to => return [None, found.after.as_ref()],
                Some(found) if before.step == to && from == to => return [None, found.before.as_ref()],
                _ => {}
            }
        }
        [None, None]
    }
}

/// How one function fared when it was compared before and after the passes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MeaningCheck {
    pub function: String,
    #[serde(flatten)]
    pub place: Place,
    pub outcome: MeaningOutcome,
    /// It agrees on every input. Without this, agreement is only on the inputs that were tried.
    #[serde(default)]
    pub proved: bool,
    /// For a function that agrees, and that a proof was in reach for: what stood in the way, as a clause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why_not_proved: Option<String>,
    /// How it was proved, on how many inputs it agreed and why it is not proved, what differs, or why it was not checked.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MeaningOutcome {
    Agrees,
    Differs,
    NotChecked,
}

/// The outcome of verifying an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CheckReport {
    pub version: u32,
    pub verdict: Verdict,
    pub ops: u32,
    /// How many ops Crease does not know, and so did not verify.
    pub unchecked_ops: u32,
    pub diagnostics: Vec<Diagnostic>,
    /// Set if the text shows that it is not from MLIR 22.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub release: Option<Release>,
}

/// Settings that make no sense, such as a pass or a rule that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UsageError {
    pub message: String,
}

impl<T: Into<String>> From<T> for UsageError {
    fn from(message: T) -> Self {
        UsageError { message: message.into() }
    }
}

impl std::fmt::Display for UsageError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for UsageError {}
