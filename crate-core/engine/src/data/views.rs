//! What the playground shows of a timeline.
//!
//! State `n` is the IR after step `n`; state 0 is the input. Offsets count UTF-16 code units.

use serde::{Deserialize, Serialize};

use super::files::FileStart;
use super::referral::Referral;
use super::{Diagnostic, OnTrunk, Place, Report};

/// The filter that lists each dump of a log.
pub const EVERY_STEP: &str = "*";

/// Names an op for as long as one run lasts.
pub type OpKey = u32;

super::plain_data! {
    /// Reported now and then while a run lasts.
    pub struct Progress {
        /// `parsing`, `verifying` or the name of a pass.
        pub phase: String,
        pub steps: u32,
        /// Set while functions are run. The work may end before all of it is burnt.
        pub fuel: Option<FuelUse>,
    }

    #[derive(Copy)]
    pub struct FuelUse {
        pub burnt: u64,
        pub budget: u64,
    }

    pub struct Catalog {
        pub passes: Vec<Entry>,
        pub ops: Vec<Entry>,
        pub rules: Vec<Entry>,
        pub defects: Vec<DefectEntry>,
    }

    pub struct Entry {
        pub name: String,
        pub summary: String,
        /// For an op, its operands, attributes, regions and results. For a rule, the first op that it is tried on.
        pub form: String,
    }

    pub struct DefectEntry {
        pub id: String,
        pub rule: String,
        pub explanation: String,
        pub pipeline: String,
        pub example: String,
        /// Set on the defects that are instructive enough for the gallery.
        pub title: Option<String>,
        pub trunk: OnTrunk,
    }

    pub struct Inspection {
        /// One entry for a text without `// -----` splits, and none for a dump log.
        pub parts: Vec<Part>,
        /// From a `// RUN:` line or a reproducer's resources, less the passes that Crease lacks.
        pub pipeline: Option<String>,
        /// Of all the runs.
        pub missing_passes: Vec<String>,
        pub runs: Vec<AskedRun>,
    }

    /// What a RUN line or a reproducer does with the text.
    pub struct AskedRun {
        /// `None` for a reproducer.
        pub line: Option<u32>,
        pub tool: String,
        /// Less the passes that Crease lacks.
        pub pipeline: String,
        pub missing_passes: Vec<String>,
        /// Whether each part is an input of its own.
        pub splits: bool,
        pub expected: Expected,
        /// Set if Crease cannot do the same.
        pub referral: Option<Referral>,
    }

    #[derive(Copy)]
    pub enum Expected {
        Success,
        /// Under `--verify-diagnostics`, the parts with an `expected-error` comment fail.
        MarkedErrors,
        /// The command stands after `not`.
        Failure,
    }

    pub struct Part {
        /// The part's first symbol, or else its number.
        pub title: String,
        pub place: Place,
        /// It holds comments at most.
        pub is_blank: bool,
        /// It has an `expected-error` comment.
        pub expects_error: bool,
    }

    /// What the page shows of a timeline as a whole.
    pub struct Overview {
        pub report: Report,
        pub passes: Vec<PassSpan>,
        /// Runs of states of equal health, in order, covering all of them.
        pub health: Vec<HealthSpan>,
        /// Present if the input has ops of a dialect with a specification to conform to.
        pub conformance: Option<Conformance>,
        /// A shell command that does the same with the real tool.
        pub command: String,
        /// Settings that the real tool has no flag for, and so are missing from `command`.
        pub command_omits: Vec<String>,
        /// For passes on a text of another release: how to check what the user's own compiler does.
        pub referral: Option<Referral>,
        pub hints: Vec<TypeHint>,
        /// The names of the input's unchecked ops.
        pub unchecked: Vec<Place>,
        pub has_llvm_ops: bool,
        /// The budget of the meaning check.
        pub fuel: u64,
        /// Set when the text is a dump log. Then each dump is a step, and an op's key is its offset.
        pub log: Option<LogSteps>,
    }

    /// Each list is in order.
    pub struct LogSteps {
        /// [`Request::Steps`] gives one row for each run of these, unless it has a filter, such as [`EVERY_STEP`].
        pub unchanged: Vec<u32>,
        /// The dumps that could not be parsed.
        pub unread: Vec<u32>,
        /// Those that show no pass's work, such as the first of two versions.
        pub without_pass: Vec<u32>,
        /// Those with ops that Crease cannot verify.
        pub partly_verified: Vec<u32>,
        /// Those that [`Request::Inside`] takes.
        pub replayable: Vec<u32>,
        pub has_input: bool,
        pub is_one_dump_per_pass: bool,
        /// Where the text was joined from several files.
        pub files: Vec<FileStart>,
        /// They are two versions, which may be the wrong way round.
        pub can_swap: bool,
    }

    /// An input and a pipeline that do what a pass of a log did.
    pub struct Replay {
        pub source: String,
        pub pipeline: String,
        /// Whether they give the logged result.
        pub arrives: bool,
        pub message: String,
    }

    pub struct PassSpan {
        pub name: String,
        pub first_step: u32,
        pub steps: u32,
    }

    #[derive(Copy)]
    pub enum Health {
        Valid,
        Broken,
        /// Valid again after a break.
        Healed,
        /// No break is known, but the step that led here was not checked.
        Unchecked,
    }

    pub struct HealthSpan {
        pub first_state: u32,
        pub last_state: u32,
        pub health: Health,
    }

    pub struct Conformance {
        /// As [`Overview::health`], but `Broken` means nonconforming, and states without a target are left out.
        pub lane: Vec<HealthSpan>,
        /// Grouped by part.
        pub choices: Vec<TargetChoice>,
        /// The pipeline less its passes that attach a target, if it has any.
        pub without_target: Option<String>,
    }

    pub struct TargetChoice {
        pub part: String,
        pub value: String,
        pub is_chosen: bool,
        /// What to run once this is clicked.
        pub pipeline: String,
    }

    /// Whether a state is valid, conforms to its target, and can be lowered.
    pub struct Legality {
        pub errors: Listed,
        /// `None` without a target. A state that has none yet is held to the one that the run ends with.
        pub violations: Option<Listed>,
        /// If there are no violations, those that only guards would find.
        pub overlooked: Listed,
        /// `None` for invalid IR.
        pub lowering: Option<Lowering>,
    }

    pub struct Listed {
        pub total: u32,
        pub first: Vec<Diagnostic>,
    }

    /// What came of trying `pipeline`.
    pub struct Lowering {
        pub pipeline: String,
        pub failure: Option<Diagnostic>,
        /// How many of the dialect's ops are gone.
        pub lowered: u32,
        /// The kinds of its ops that are still there, each with a count.
        pub left: Vec<(String, u32)>,
    }

    /// An op whose inferred result types say more than, or differ from, the declared ones.
    pub struct TypeHint {
        pub place: Place,
        pub op: String,
        pub declared: String,
        pub inferred: String,
        /// Where each part of the inferred type came from.
        pub reasons: Vec<String>,
        /// The places to write `inferred` over, in order. Empty where that is not all that it takes.
        pub replaces: Vec<Place>,
    }

    pub struct StepWindow {
        pub total: u32,
        pub offset: u32,
        pub steps: Vec<StepSummary>,
    }

    pub struct StepSummary {
        pub step: u32,
        /// An index into [`Overview::passes`].
        pub pass: u32,
        pub rule: String,
        pub op: String,
        pub line: u32,
        pub health: Health,
        pub is_break: bool,
        /// It is among [`Report::proved`].
        pub is_proved: bool,
    }

    pub struct StepDetail {
        pub summary: StepSummary,
        /// How many matching steps come before this one.
        pub position: u32,
        pub explanation: String,
        /// Whether [`Settings::disabled_rules`] takes the rule.
        pub can_disable: bool,
        /// Each catalogued defect that fired, or that a break names.
        pub defects: Vec<DefectEntry>,
        /// The op that the rule was applied to.
        pub op: OpKey,
        pub place: Place,
    }

    pub struct DiffWindow {
        pub total: u32,
        pub offset: u32,
        /// The row to scroll to: the first new error, or else where the states part, or else the first change.
        pub focus: u32,
        pub rows: Vec<DiffRow>,
    }

    /// Every row is one line high.
    pub enum DiffRow {
        Same { before: u32, after: DiffLine },
        /// In a unified diff only one side is set.
        Changed { before: Option<DiffLine>, after: Option<DiffLine> },
        /// Collapsed unchanged lines.
        Gap { key: u32, lines: u32 },
        /// Stands below the line of the op at fault in the later state.
        Problem { diagnostic: Diagnostic, is_new: bool },
    }

    pub struct DiffLine {
        pub number: u32,
        /// Long constants are elided.
        pub text: String,
        /// The stretches of `text` that differ from the other side.
        pub marks: Vec<(u32, u32)>,
        pub op: Option<OpKey>,
        pub invalid: bool,
        pub unchecked: bool,
    }

    pub struct History {
        pub op: String,
        /// Where the op, or the op that it descends from, stands in the input.
        pub place: Place,
        /// Oldest first, starting with the ops that it replaced.
        pub events: Vec<HistoryEvent>,
        /// The op was not followed to both ends of a long log.
        pub is_partial: bool,
    }

    pub struct HistoryEvent {
        /// 0 for an op that was in the input.
        pub step: u32,
        pub rule: String,
        pub change: Change,
        pub op: String,
        pub key: OpKey,
    }

    #[derive(Copy)]
    pub enum Change {
        Unchanged,
        Added,
        Modified,
        Moved,
        Erased,
    }

    pub struct Graph {
        /// Definitions come before their users.
        pub nodes: Vec<GraphNode>,
        pub edges: Vec<GraphEdge>,
        /// How many further neighbours were left out.
        pub omitted: u32,
    }

    pub struct GraphNode {
        /// `None` for a block argument.
        pub op: Option<OpKey>,
        pub label: String,
        /// The results' names and types.
        pub detail: String,
        pub change: Change,
        pub invalid: bool,
    }

    /// From a definition to a user, as indices into [`Graph::nodes`].
    pub struct GraphEdge {
        pub from: u32,
        pub to: u32,
        pub change: Change,
    }

    pub struct Attempt {
        pub rule: String,
        pub explanation: String,
        /// `None` when the rule would apply.
        pub why_not: Option<String>,
    }

    pub struct Reduction {
        pub source: String,
        /// The step that breaks `source`.
        pub step: u32,
        pub ops_before: u32,
        pub ops: u32,
        /// Whether nothing more could be taken away, rather than a limit was reached.
        pub is_finished: bool,
        pub lit_test: String,
        /// In Markdown. The page adds a link.
        pub report: String,
    }

    pub struct Function {
        pub name: String,
        pub parameters: Vec<Parameter>,
        /// The IR has scalable vectors, so that `vscale` is part of the input.
        pub takes_vscale: bool,
    }

    pub struct Parameter {
        pub name: String,
        pub ty: String,
        pub example: String,
    }

    pub struct Execution {
        pub outcome: CallOutcome,
        /// What ops such as `vector.print` wrote, up to where the run ended.
        pub printed: String,
        /// What Crease made up for the run, such as `the effects of @g(3 : i32)`. A long list is cut short.
        pub made_up: Vec<String>,
        /// In the order of the input.
        pub values: Vec<ValueAtOp>,
        /// What the run was given.
        pub fuel: u64,
        /// That is why it ended, and not another limit.
        pub is_fuel_spent: bool,
    }

    pub enum CallOutcome {
        /// `memory` has what each memref argument and global holds afterwards, under its name.
        Returned { results: Vec<String>, memory: Vec<(String, String)> },
        Fault(Diagnostic),
        Unsupported(Diagnostic),
        OutOfFuel(Diagnostic),
    }

    pub struct ValueAtOp {
        pub place: Place,
        pub op: String,
        pub key: OpKey,
        pub name: String,
        /// The last that it held.
        pub text: String,
        /// How often it was computed.
        pub count: u64,
    }

    pub struct Symbol {
        pub place: Place,
        /// `%x : i32`, or an op's name.
        pub title: String,
        pub summary: String,
        pub definition: Option<Place>,
        pub uses: Vec<Place>,
    }
}

impl Progress {
    pub fn new(phase: impl Into<String>, steps: u32) -> Progress {
        Progress { phase: phase.into(), steps, fuel: None }
    }
}

impl FuelUse {
    pub fn percent(self) -> u64 {
        (self.burnt.saturating_mul(100) / self.budget.max(1)).min(100)
    }
}

impl std::fmt::Display for FuelUse {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}% of {} fuel burnt", self.percent(), super::fuel::spell(self.budget))
    }
}

impl Inspection {
    /// Whether the user has plainly chosen other passes than those of the text.
    pub fn is_overridden_by(&self, pipeline: &str) -> bool {
        self.pipeline.as_ref().is_some_and(|asked| asked != pipeline)
    }
}

impl AskedRun {
    /// One that runs no pass.
    pub fn of(tool: &str) -> AskedRun {
        AskedRun {
            line: None,
            tool: tool.into(),
            pipeline: String::new(),
            missing_passes: Vec::new(),
            splits: true,
            expected: Expected::Success,
            referral: None,
        }
    }

    /// Whether or not Crease has them.
    pub fn has_passes(&self) -> bool {
        !self.pipeline.is_empty() || self.referral.is_some()
    }

    /// Such as `the RUN line at line 2`.
    pub fn name(&self) -> String {
        self.line.map_or("the reproducer".into(), |line| format!("the RUN line at line {line}"))
    }
}
