//! The proofs of a recorded run: each function between the ends of the run, and then across each step that changed it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::search::Search;
use super::{MOST_SEARCHES, RecordedCheck, recording_of};
use crate::eval::{Code, Order};
use crate::ir::{Ir, Op};
use crate::meaning::functions;
use crate::meaning::judging::{Baseline, Version, Versions};
use crate::meaning::made_up::Census;
use crate::meaning::meter::Meter;
use crate::meaning::proofs::{self, Attempt, Claim, Counterexample, Entrant, Method, Round, Standing};
use crate::meaning::results::WrongStep;
use crate::meaning::subject::Equivalence;
use crate::order;
use crate::timeline::run::{PassRun, Recording};

/// How many pairs of a public function and a step that changed a private one are looked at.
const MOST_CALLER_GOALS: usize = 100_000;

/// One function across one step.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Change {
    pub function: Op,
    pub step: usize,
}

#[derive(Default)]
pub struct Proofs {
    /// Over the whole run.
    pub functions: FxHashMap<Op, Standing>,
    pub changes: FxHashSet<Change>,
    /// Those whose changes are all proved.
    pub steps: Vec<usize>,
}

/// One function from one state to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Goal {
    function: Op,
    from: usize,
    to: usize,
}

impl From<Change> for Goal {
    fn from(Change { function, step }: Change) -> Goal {
        Goal { function, from: step - 1, to: step }
    }
}

struct Prover<'a> {
    check: &'a mut RecordedCheck,
    /// It is in the later state of a goal, and the copy in the earlier one.
    recording: &'a mut Recording,
    copy: Ir,
    /// The positions of the candidates that last to the end. Only for those is a difference a break.
    candidates: FxHashMap<Op, usize>,
    /// In ops, as first seen.
    sizes: FxHashMap<Op, usize>,
    standings: FxHashMap<Goal, Standing>,
}

impl RecordedCheck {
    pub fn prove(&mut self, run: &mut PassRun, meter: &mut Meter) {
        let recording = recording_of(run);
        let step_count = recording.steps.len();
        recording.seek_state(self.last_valid_state);
        let functions = self.candidates.iter().map(|candidate| candidate.subject.function);
        let candidates = functions.zip(0..).filter(|&(function, _)| recording.is_live(function)).collect();
        let copy = recording.copy_with_journal();
        let mut prover = Prover {
            check: self,
            recording,
            copy,
            candidates,
            sizes: FxHashMap::default(),
            standings: FxHashMap::default(),
        };
        let mut ends = prover.prove_ends(meter);
        let mut changes = prover.prove_steps(meter);
        prover.prove_through_callers(&mut changes, meter);

        let mut is_proved: Vec<_> =
            (0..=step_count).map(|step| step > 0 && self.is_between_valid_states(step)).collect();
        let mut unproved = FxHashSet::default();
        for changed in &self.changed {
            for &step in &changed.steps {
                if changed.function.is_none_or(|function| !changes.contains(&Change { function, step })) {
                    is_proved[step] = false;
                    unproved.insert(changed.function);
                }
            }
        }
        recording.seek_state(0);
        for function in self.changed.iter().filter_map(|changed| changed.function) {
            ends.entry(function).or_default();
        }
        for (function, standing) in ends {
            // What a function does also rests on the steps that changed what it uses.
            let stands_alone = functions::used_symbols(recording, function).next().is_none();
            let are_steps_proved = if stands_alone { !unproved.contains(&Some(function)) } else { unproved.is_empty() };
            if functions::is_runnable(recording, function) {
                self.proofs.functions.insert(function, standing.of_function(are_steps_proved, recording, function));
            }
        }
        self.proofs.changes = changes;
        self.proofs.steps = (1..=step_count).filter(|&step| is_proved[step]).collect();
    }

    fn is_between_valid_states(&self, step: usize) -> bool {
        [step - 1, step].iter().all(|state| *state == 0 || self.valid_states.binary_search(state).is_ok())
    }
}

impl Prover<'_> {
    fn prove_ends(&mut self, meter: &mut Meter) -> FxHashMap<Op, Standing> {
        let to = self.check.last_valid_state;
        let mut goals = Vec::new();
        for candidate in &self.check.candidates {
            let function = candidate.subject.function;
            if self.candidates.contains_key(&function) && !candidate.states.is_empty() && !candidate.stays_broken() {
                goals.push(Goal { function, from: 0, to });
            }
        }
        let standings = self.pursue(Round::Ends, &goals, meter);
        goals.iter().map(|goal| goal.function).zip(standings).collect()
    }

    /// Those between valid states, in the order of their steps, so that the IR is sought only forwards.
    fn changes(&mut self) -> Vec<Change> {
        self.recording.seek_state(0);
        let mut changes = Vec::new();
        for changed in &self.check.changed {
            let Some(function) = changed.function.filter(|&op| functions::is_runnable(self.recording, op)) else {
                continue;
            };
            let steps = changed.steps.iter().filter(|&&step| self.check.is_between_valid_states(step));
            changes.extend(steps.map(|&step| Change { function, step }));
        }
        order::sort_by_key(&mut changes, |change| change.step);
        changes
    }

    /// Gives the changes that are proved.
    fn prove_steps(&mut self, meter: &mut Meter) -> FxHashSet<Change> {
        let changes = self.changes();
        let goals: Vec<_> = changes.iter().copied().map(Goal::from).collect();
        let standings = self.pursue(Round::Steps, &goals, meter);
        changes
            .into_iter()
            .zip(standings)
            .filter(|(_, standing)| standing.is_proved())
            .map(|(change, _)| change)
            .collect()
    }

    /// A private function may rightly do something else, if each public function that may call it still does the same.
    fn prove_through_callers(&mut self, proved: &mut FxHashSet<Change>, meter: &mut Meter) {
        if !self.check.knows_callers {
            return;
        }
        let mut open = self.changes();
        let input: &Ir = self.recording;
        let reached = self.check.candidates.iter().flat_map(|it| &it.subject.completed).copied().collect();
        let is_called =
            |function| !input.is_public_symbol(function) && functions::is_reached(input, function, &reached);
        open.retain(|change| !proved.contains(change) && is_called(change.function));
        let members = functions::members(input);
        let may_call = |&op: &Op| functions::used_symbols(input, op).next().is_some();
        let callers: Vec<_> =
            members.functions.into_iter().filter(|&op| input.is_public_symbol(op) && may_call(&op)).collect();
        let is_named_elsewhere = members.others.iter().any(|&op| may_call(&op) || !input.references(op).is_empty());
        if is_named_elsewhere || !callers.iter().all(|caller| self.candidates.contains_key(caller)) {
            return;
        }
        open.truncate(MOST_CALLER_GOALS / callers.len().max(1));
        let mut goals = Vec::new();
        for &change in &open {
            goals.extend(callers.iter().map(|&function| Goal::from(Change { function, ..change })));
        }
        let standings = self.pursue(Round::Callers, &goals, meter);
        for (change, of_callers) in open.into_iter().zip(standings.chunks(callers.len().max(1))) {
            if of_callers.iter().all(Standing::is_proved) {
                proved.insert(change);
            }
        }
    }

    fn pursue(&mut self, round: Round, goals: &[Goal], meter: &mut Meter) -> Vec<Standing> {
        self.recording.seek_state(0);
        let entrant = |goal: &Goal| Entrant::new(goal.function.index(), self.recording, goal.function);
        let entrants: Vec<_> = goals.iter().map(entrant).collect();
        proofs::share_out(round, &entrants, meter, &mut |position, fuel, meter| {
            let goal = self.without_idle_steps(goals[position]);
            let is_known = self.standings.get(&goal).is_some_and(|known| !matches!(known, Standing::LacksFuel));
            if !is_known {
                let standing = self.attempt(goal, fuel, meter);
                self.standings.insert(goal, standing);
            }
            self.standings[&goal].clone()
        })
    }

    /// The ends of a function that uses no symbol and has one step are the states around that step.
    fn without_idle_steps(&self, goal: Goal) -> Goal {
        let states = self.candidates.get(&goal.function).map(|&position| &self.check.candidates[position].states[..]);
        match (states, &self.check.input) {
            (Some(&[step]), Some(input))
                if goal.from == 0
                    && self.check.is_between_valid_states(step)
                    && step <= goal.to
                    && functions::used_symbols(input, goal.function).next().is_none() =>
            {
                Goal { from: step - 1, to: step, ..goal }
            }
            _ => goal,
        }
    }

    fn attempt(&mut self, goal: Goal, fuel: u64, meter: &mut Meter) -> Standing {
        let Goal { function, from, to } = goal;
        self.copy.seek(self.recording.mark_of_state(from));
        self.recording.seek_state(to);
        meter.state = to;
        if !self.copy.is_live(function) {
            return Standing::Tested;
        }
        if !self.recording.is_live(function) {
            // A private function that is gone has no caller left, or the state would be invalid.
            let is_public = self.copy.is_public_symbol(function);
            return if is_public { Standing::Tested } else { Standing::Proved(Method::Callers) };
        }
        let earlier = Version { ir: &self.copy, function, code: &Code::default() };
        let later = Version { ir: self.recording, function, code: &Code::default() };
        let size = *self.sizes.entry(function).or_insert_with(|| Census::of(earlier).size());
        let claim = Claim { versions: Versions { earlier, later, order: Order::Kept }, size };
        match proofs::attempt(claim, fuel, meter) {
            Attempt::Stands(standing) => standing,
            Attempt::Refuted(counterexample) => {
                self.blame(goal, *counterexample, meter);
                Standing::Tested
            }
        }
    }

    fn blame(&mut self, goal: Goal, counterexample: Counterexample, meter: &mut Meter) {
        let Some(&position) = self.candidates.get(&goal.function) else { return };
        let candidate = &self.check.candidates[position];
        // The step that heals a break differs from the broken state, also on inputs that the function never took.
        let heals = goal.from > 0 && candidate.wrong_steps.iter().any(|known| known.healed_at == Some(goal.to));
        if heals || candidate.stays_broken() {
            return;
        }
        let wrong = self.wrong_step(goal, &counterexample.baseline, meter);
        let candidate = &mut self.check.candidates[position];
        match wrong {
            Some(wrong) => candidate.note(wrong),
            None if candidate.wrong_steps.is_empty() => {
                candidate.subject.conclude(Equivalence::Differs(counterexample.witness));
            }
            None => {}
        }
    }

    /// The step at fault may be one that changed a callee, so all valid states are searched.
    fn wrong_step(&mut self, goal: Goal, baseline: &Baseline, meter: &mut Meter) -> Option<WrongStep> {
        let Goal { function, from, to } = goal;
        self.check.searches += 1;
        if self.check.searches > MOST_SEARCHES {
            return None;
        }
        let states = &self.check.valid_states;
        // A step that undoes a break differs from the state before it too. The fault is then an earlier step's.
        if from > 0
            && let Some(ir) = &self.check.input
        {
            let input = Version { ir, function, code: &self.check.input_code };
            if let Some(first) = proofs::baseline_on(&baseline.input, input, meter) {
                let mut search = Search::new(input, 0, self.recording, meter);
                if search.difference(from, &first).is_some() {
                    return search.locate(&first, from, states);
                }
            }
        }
        let earlier = Version { ir: &self.copy, function, code: &Code::default() };
        let later_states = &states[states.partition_point(|&state| state <= from)..];
        Search::new(earlier, from, self.recording, meter).locate(baseline, to, later_states)
    }
}
