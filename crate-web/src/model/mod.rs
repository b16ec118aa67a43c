//! What the views show, and what they can ask for.

mod verdict;

use std::rc::Rc;

use crease_core::api::page::{
    Catalog, FuelUse, Inspection, LogSteps, OpKey, Overview, Progress, Referral, Request, Response, StepDetail,
};
use crease_core::api::{Argument, Behavior, Break, Counterexample, Diagnostic, Difference, Place};

use crate::document::Document;
use crate::parts::PartVerdicts;
use crate::rule_proofs::RuleProofs;

#[derive(Clone, PartialEq)]
pub enum Status {
    /// From the first keystroke on. For a moment, the last run stays on the screen, dimmed.
    Running,
    /// Running for long enough to show progress.
    Slow,
    Done,
    Cancelled,
    /// The settings make no sense.
    Refused(String),
    Died(String),
}

/// How the meaning check and that of the other parts stand, for as long as one of them has no result.
#[derive(Clone, PartialEq)]
pub enum Check {
    Started,
    /// Under way for long enough to show progress.
    Slow(Option<FuelUse>),
    /// With the reason, as a clause.
    Stopped(String),
}

/// The tabs below a step. A new panel is a variant here and a row of `PANELS` in views/step.rs.
#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Diff,
    Ir,
    Graph,
    Run,
    Translation,
    Meaning,
    RuleProofs,
    Unchecked,
    Conformance,
    Problems,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Gallery,
    Drafts,
    Passes,
    Rules,
    Share,
    Keys,
    /// For the break of this step.
    Reduce(u32),
}

/// An op, in the state in which it was clicked.
#[derive(Clone, Copy, PartialEq)]
pub struct Selection {
    pub op: OpKey,
    pub state: u32,
}

/// A state to run the input of a difference in.
#[derive(Clone, Copy)]
pub struct Replay {
    /// Its position among those of the report.
    pub difference: usize,
    pub state: u32,
}

/// What the user has put in a field of the Run panel.
#[derive(Clone)]
pub struct Field {
    /// Names the function, the parameter and its type.
    pub key: String,
    pub value: Argument,
}

#[derive(Clone, Default)]
pub struct Notice {
    /// Empty if there is only a draft to speak of.
    pub text: String,
    pub is_warning: bool,
    /// The draft to offer a way back to.
    pub draft: Option<String>,
    /// The example or link that was reduced, to offer a way back to.
    pub original: Option<Document>,
    /// What to call either way back, in place of its own name.
    pub way_back: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    To(u32),
    Back,
    Forward,
    PreviousBreak,
    NextBreak,
}

#[derive(Clone)]
pub enum Setting {
    Pipeline(String),
    Behavior(Behavior),
    ToggleFix(String),
    ToggleRule(String),
    Part(u32),
    Rules(String),
    Fuel(Option<u64>),
    /// For the meaning check.
    Input {
        entry: String,
        arguments: Vec<Argument>,
    },
}

#[derive(Clone)]
pub enum Action {
    Open(Document),
    OpenDraft(String),
    DeleteDraft(String),
    OpenReduced(Document),
    OpenCounterexample {
        rule: String,
        example: Rc<Counterexample>,
    },
    /// Files or folders, on their way.
    OpenFiles(js_sys::Promise),
    SwapFiles,
    StepInside,
    Set(Setting),
    Run,
    Cancel,
    StopCheck,
    RestartCheck,
    StopProvingRules,
    ResumeProvingRules,
    Go(Move),
    TogglePlay,
    Filter(String),
    /// The state to compare the current one with. `None` is the one before.
    CompareWith(Option<u32>),
    Show(Panel),
    ShowRules(bool),
    Unified(bool),
    Select(Option<Selection>),
    ShowSource(Place),
    ReplaceSource(Vec<Place>, String),
    Copy {
        what: &'static str,
        text: String,
    },
    Download {
        name: &'static str,
        text: String,
    },
    PickFunction(String),
    SetField(Field),
    LoadField {
        key: String,
        file: web_sys::File,
    },
    ClearField(String),
    /// `None` gives the Run panel its form back.
    Replay(Option<Replay>),
    DownloadReport,
    CopyIr,
    DownloadIr,
    Dialog(Option<Dialog>),
    DismissNotice,
    ToggleTheme,
}

/// Which answers about a run still hold. The meaning check may add breaks and gaps, and proofs may close gaps. All of
/// that changes what there is to say of steps.
#[derive(Clone, Copy, PartialEq)]
pub struct Revision {
    pub run_id: u32,
    pub breaks: usize,
    pub gaps: usize,
    proved_steps: u32,
}

pub struct Answer {
    pub revision: Revision,
    pub request: Request,
    pub response: Response,
}

#[derive(Clone)]
pub struct Model {
    pub document: Document,
    /// Set once the text is the user's own, rather than an example's or a link's.
    pub draft_id: Option<String>,
    /// The drafts that the browser would not store.
    pub unstored: Vec<String>,
    /// Changes when a draft has been deleted.
    pub drafts_revision: u32,
    pub catalog: Option<Rc<Catalog>>,
    pub inspection: Option<Rc<Inspection>>,
    /// Set if the latest run was refused for passes that Crease lacks.
    pub referral: Option<Rc<Referral>>,

    pub status: Status,
    pub progress: Option<Progress>,
    pub check: Check,
    pub run: Option<Rc<Overview>>,
    /// Changes with `run`.
    pub run_id: u32,
    /// Whether the prover has had its turn at `run`.
    pub has_proofs: bool,
    /// Set for a text of several parts.
    pub part_verdicts: Option<PartVerdicts>,
    /// Answers that were fetched before the views could ask.
    pub prefetched: Vec<Rc<Answer>>,

    /// The state on show. 0 is the input.
    pub step: u32,
    pub detail: Option<Rc<StepDetail>>,
    pub compare_with: Option<u32>,
    pub filter: String,
    pub playing: bool,
    pub panel: Panel,
    pub unified: bool,
    pub selection: Option<Selection>,
    /// The function that the user picked to run.
    pub function: Option<String>,
    pub fields: Vec<Field>,
    /// The position of the difference whose input the Run panel takes instead.
    pub replayed: Option<usize>,

    pub shows_rules: bool,
    /// Changes when another document is opened, so that the rules' editor starts afresh.
    pub rules_revision: u32,
    /// How many times a file has replaced the rules, which their editor takes as an edit that can be undone.
    pub rules_files: u32,
    /// Their names, when they were last free of errors.
    pub user_rules: Vec<String>,
    pub rules_error: Option<Diagnostic>,
    pub rule_proofs: RuleProofs,

    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    pub toast: Option<String>,
}

impl Model {
    pub fn new(unified: bool) -> Model {
        Model {
            document: Document::new(""),
            draft_id: None,
            unstored: Vec::new(),
            drafts_revision: 0,
            catalog: None,
            inspection: None,
            referral: None,
            status: Status::Running,
            progress: None,
            check: Check::Started,
            run: None,
            run_id: 0,
            has_proofs: false,
            part_verdicts: None,
            prefetched: Vec::new(),
            step: 0,
            detail: None,
            compare_with: None,
            filter: String::new(),
            playing: false,
            panel: Panel::Diff,
            unified,
            selection: None,
            function: None,
            fields: Vec::new(),
            replayed: None,
            shows_rules: false,
            rules_revision: 0,
            rules_files: 0,
            user_rules: Vec::new(),
            rules_error: None,
            rule_proofs: RuleProofs::default(),
            dialog: None,
            notice: None,
            toast: None,
        }
    }

    /// Whether `run` belongs to the text and the settings as they are now.
    pub fn is_current(&self) -> bool {
        self.status == Status::Done
    }

    pub fn revision(&self) -> Revision {
        let gaps = self.run.as_ref().map_or(0, |run| run.report.unchecked.len());
        let proved_steps = self.run.as_ref().map_or(0, |run| run.report.proved_steps());
        Revision { run_id: self.run_id, breaks: self.breaks().len(), gaps, proved_steps }
    }

    /// Drops what belongs to the step on show.
    pub fn forget_step(&mut self) {
        self.detail = None;
        self.selection = None;
        self.compare_with = None;
    }

    pub fn is_running(&self) -> bool {
        matches!(self.status, Status::Running | Status::Slow)
    }

    pub fn steps(&self) -> u32 {
        self.run.as_ref().map_or(0, |run| run.report.steps)
    }

    pub fn log(&self) -> Option<&LogSteps> {
        self.run.as_ref()?.log.as_ref()
    }

    /// Whether a step of a log has no row of its own in the timeline.
    fn is_collapsed(&self, step: u32) -> bool {
        let is_unchanged = |step| self.log().is_some_and(|log| log.unchanged.binary_search(&step).is_ok());
        self.filter.is_empty() && is_unchanged(step) && is_unchanged(step - 1)
    }

    pub fn breaks(&self) -> &[Break] {
        self.run.as_ref().map_or(&[], |run| &run.report.breaks)
    }

    pub fn replayed_difference(&self) -> Option<&Difference> {
        self.run.as_ref()?.report.differences().nth(self.replayed?)
    }

    /// Where a move leads, if anywhere else.
    pub fn destination(&self, movement: Move) -> Option<u32> {
        let mut breaks = self.breaks().iter().map(|each| each.step);
        let step = match movement {
            Move::To(step) => step,
            Move::Back => (0..self.step).rfind(|&step| !self.is_collapsed(step))?,
            Move::Forward => (self.step + 1..).find(|&step| !self.is_collapsed(step))?,
            Move::PreviousBreak => breaks.rfind(|&step| step < self.step)?,
            Move::NextBreak => breaks.find(|&step| step > self.step)?,
        };
        Some(step.min(self.steps())).filter(|&step| step != self.step)
    }

    /// The document as it would be shared now.
    pub fn snapshot(&self) -> Document {
        let step = if self.is_current() { Some(self.step) } else { self.document.step };
        Document { step, ..self.document.clone() }
    }
}
