//! The meaning check on a recorded run. Each changed function is run in the input and in the last valid state. Where
//! the results differ, the step at which they part is searched. The proofs follow in `proving`.

mod causes;
mod changes;
mod proving;
mod search;
mod summary;

use self::causes::Causes;
use self::changes::Changed;
use self::proving::Proofs;
use super::evidence::SureFaults;
use super::judging::Version;
use super::meter::Meter;
use super::results::{Results, WrongStep};
use super::subject::{Equivalence, Subject, share_of};
use super::{Status, functions};
use crate::define::PassTraits;
use crate::eval::Code;
use crate::ir::{Ir, Op};
use crate::registry;
use crate::timeline::run::{PassRun, Recording};
use crate::timeline::{Gap, Session, verdict};

/// For how many functions the step at fault is searched.
const MOST_SEARCHES: usize = 50;

pub struct RecordedCheck {
    causes: Causes,
    changed: Vec<Changed>,
    candidates: Vec<Candidate>,
    /// A copy of the first state, to run again while the recording is in another. It is made with the first baseline.
    input: Option<Ir>,
    /// The compiled functions of the input, and of the last valid state.
    input_code: Code,
    result_code: Code,
    /// Of the input.
    sure_faults: SureFaults,
    /// After the input.
    valid_states: Vec<usize>,
    last_valid_state: usize,
    /// A pass may have changed private functions to suit their callers.
    knows_callers: bool,
    proofs: Proofs,
    /// The fuel for the baselines of each candidate.
    share: u64,
    stage: Stage,
    /// The candidate that the stage has come to.
    next: usize,
    searches: usize,
}

/// A function whose results the passes must keep.
struct Candidate {
    subject: Subject,
    /// The valid states in which it may do something else than in the one before.
    states: Vec<usize>,
    /// All but the last have healed.
    wrong_steps: Vec<WrongStep>,
}

/// Each stage after the first goes through all candidates, so that the IR seldom has to be sought.
#[derive(Clone, Copy)]
enum Stage {
    Causes,
    Baselines,
    Judging,
    Searching,
}

fn recording_of(run: &mut PassRun) -> &mut Recording {
    run.recording().expect("only an input that parses is checked")
}

impl RecordedCheck {
    pub fn new(session: &Session, run: &mut PassRun, meter: &Meter) -> RecordedCheck {
        let unexplained_breaks = run.unexplained_breaks.clone();
        let recording = recording_of(run);
        let changed = changes::changed(recording);
        let valid_states = verdict::valid_states(&session.report);
        let mut candidates = Vec::new();
        let mut add = |function: Op, states: Vec<usize>| {
            if functions::is_runnable(recording, function) {
                let subject = Subject::new(function);
                candidates.push(Candidate { subject, states, wrong_steps: Vec::new() });
            }
        };
        let knows_callers =
            session.passes.iter().any(|pass| registry::pass_has(&pass.name, PassTraits::INTERPROCEDURAL));
        if !knows_callers {
            for Changed { function, steps } in &changed {
                if let Some(function) = *function {
                    add(function, first_shown_in(&valid_states, steps));
                }
            }
        } else if !changed.is_empty() {
            // A pass that knows all callers of a private function may rightly change it, so that is run only through them.
            for function in functions::members(recording).functions {
                if recording.is_public_symbol(function) {
                    add(function, valid_states.clone());
                }
            }
        }
        RecordedCheck {
            causes: Causes::new(recording, unexplained_breaks, meter),
            changed,
            input: None,
            input_code: Code::default(),
            result_code: Code::default(),
            sure_faults: SureFaults::default(),
            last_valid_state: valid_states.last().copied().unwrap_or(0),
            valid_states,
            knows_callers,
            proofs: Proofs::default(),
            share: share_of(meter, candidates.len()),
            candidates,
            stage: Stage::Causes,
            next: 0,
            searches: 0,
        }
    }

    /// Does the next piece of work.
    pub fn work(&mut self, run: &mut PassRun, meter: &mut Meter) -> Status {
        let recording = recording_of(run);
        match (self.stage, self.candidates.get_mut(self.next)) {
            (Stage::Causes, _) => {
                if self.causes.work(recording, &self.input_code, &self.sure_faults, meter) == Status::Done {
                    self.start(Stage::Baselines);
                }
            }
            (Stage::Baselines, Some(Candidate { subject, .. })) if subject.needs_baselines() => {
                recording.seek_state(0);
                self.input.get_or_insert_with(|| recording.copy_of_state());
                let earlier = Version { ir: recording, function: subject.function, code: &self.input_code };
                subject.run_baseline(earlier, self.share, &self.sure_faults, meter);
            }
            (Stage::Judging, Some(Candidate { subject, states, .. })) if subject.outcome().is_none() => {
                recording.seek_state(self.last_valid_state);
                if states.is_empty() {
                    subject.conclude(Equivalence::Unchecked(Gap::InvalidIr));
                } else if let Some(input) = &self.input
                    && recording.is_live(subject.function)
                {
                    let earlier = Version { ir: input, function: subject.function, code: &self.input_code };
                    let later = Version { ir: recording, code: &self.result_code, ..earlier };
                    meter.state = self.last_valid_state;
                    subject.judge_next(earlier, later, meter);
                } else {
                    subject.conclude(Equivalence::Unchecked(Gap::Gone));
                }
            }
            (Stage::Baselines | Stage::Judging, Some(_)) => self.next += 1,
            (Stage::Baselines, None) => self.start(Stage::Judging),
            (Stage::Judging, None) => self.start(Stage::Searching),
            (Stage::Searching, Some(candidate)) => {
                if let Some(input) = &self.input
                    && self.searches < MOST_SEARCHES
                    && candidate.is_worth_searching(recording, self.last_valid_state)
                {
                    self.searches += 1;
                    let earlier = Version { ir: input, function: candidate.subject.function, code: &self.input_code };
                    candidate.search(earlier, recording, meter);
                }
                self.next += 1;
            }
            (Stage::Searching, None) => return Status::Done,
        }
        Status::Working
    }

    fn start(&mut self, stage: Stage) {
        self.stage = stage;
        self.next = 0;
    }

    pub fn results(&self, run: &mut PassRun) -> Results {
        let results = summary::summarize(recording_of(run), self);
        Results { introduced_breaks: self.causes.introduced_breaks(), ..results }
    }
}

/// The valid states that first show the work of these steps. What invalid states hide shows in the next valid one.
fn first_shown_in(valid_states: &[usize], steps: &[usize]) -> Vec<usize> {
    let next_valid = |&step: &usize| valid_states.get(valid_states.partition_point(|&state| state < step)).copied();
    let mut states: Vec<_> = steps.iter().filter_map(next_valid).collect();
    states.dedup();
    states
}
