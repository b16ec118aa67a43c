//! Showing a difference that the meaning check has found: the input, both outcomes, and where the two states part.
//!
//! Both states are run once more with a probe on each value (`outline`, `trace`). The ops are matched by their text and
//! by what they computed (`alignment`), each match is compared (`parting`), and the difference is followed back to its
//! start (`search`). The states come from the timeline, as they do for a replay, so the two show the same.

mod alignment;
mod outcome;
mod outline;
mod parting;
mod search;
mod trace;
mod wording;

use std::rc::Rc;

pub use self::outcome::{Contrast, Ending};
use self::parting::{Closeness, Window};
use self::search::Search;
use self::trace::{Trace, Windows};
use crate::data::views::Progress;
use crate::data::{Difference, Divergence};
use crate::eval::{self, Adapter, Evaluated, Input, Machine, Observation};
use crate::ir::Op;
use crate::order;
use crate::timeline::{Gap, ProgressListener, StateView, Timeline};

/// In how many differences of a timeline the first value that differs is searched.
const MOST_SEARCHES: usize = 20;
/// How often both states are run again to sample windows, in one search.
const MOST_ROUNDS: usize = 3;
/// The later state is first watched only so far, or for twice what the earlier one took. Once poison has spread, a run
/// may take many times as long, and by then the two have parted.
const FIRST_FUEL: u64 = 20_000_000;
/// What the samples of one such run may hold, in elements, and what one sample counts for besides its elements.
const WINDOW_ELEMENTS: u64 = 1 << 21;
const ELEMENTS_PER_SAMPLE: u64 = 8;

/// What the check knows of a difference when it finds it. It borrows no IR.
pub struct Witness {
    /// Names the input and what differs, in short.
    pub message: String,
    /// Why it is no break but only a suspect, if so.
    pub suspicion: Option<Gap>,
    pub callee: eval::Callee,
    /// With the `vscale` of the later run.
    pub input: Input,
    /// The later run took its parallel loops backwards.
    pub is_reversed: bool,
    /// What that run was given.
    pub fuel: u64,
    pub contrast: Option<Contrast>,
    pub later: Ending,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Before,
    After,
}

const BOTH: [Side; 2] = [Side::Before, Side::After];

impl Side {
    fn other(self) -> Side {
        if self == Side::Before { Side::After } else { Side::Before }
    }
}

/// Makes the [`Difference`]s of one timeline.
pub struct Examiner<'a, 't> {
    timeline: &'a mut Timeline<'t>,
    listener: &'a ProgressListener,
    searches: usize,
}

impl<'a, 't> Examiner<'a, 't> {
    pub fn new(timeline: &'a mut Timeline<'t>, listener: &'a ProgressListener) -> Self {
        Examiner { timeline, listener, searches: 0 }
    }

    /// `None` if the timeline cannot give the function in both states.
    pub fn difference(&mut self, witness: &Witness, earlier: usize, later: usize) -> Option<Box<Difference>> {
        self.searches += 1;
        // The iterations of a race are not in step, and no one op is at fault.
        let is_searched = self.searches <= MOST_SEARCHES && !witness.is_reversed;
        let states = [earlier as u32, later as u32];
        // Watching keeps a run off some shortcuts, and pays for reading memrefs.
        let fuel = witness.fuel.saturating_mul(8);
        let mut stage = Stage { timeline: self.timeline, listener: self.listener, witness, states, fuel };
        let mut input = witness.input.write(witness.callee.name.clone(), witness.callee.namesake);
        for side in BOTH {
            let ir = stage.view(side)?.ir;
            let adapter = Adapter::find(ir, witness.callee.find(ir)?, &witness.input.origin);
            if adapter.is_ok_and(|adapter| adapter.uses_earlier_results()) {
                witness.input.write_first_results(&mut input);
            }
        }

        let mut trace = if is_searched { stage.blank_trace(Side::Before) } else { None };
        let mut run = stage.run(Side::Before, trace.as_ref(), Windows::default())?;
        let before = Ending::new(&run.machine, run.function, &run.outcome).at_step(states[0], run.view.source);
        let after = witness.later.clone().at_step(states[1], run.view.source);
        let mut contrast = witness.contrast.clone();
        if let (Some(contrast), Ok(observation)) = (&mut contrast, &run.outcome) {
            contrast.refresh(observation);
        }
        if let Some(trace) = &mut trace {
            trace.take_first_run(&mut run.machine, &run.outcome);
        }
        let burnt = fuel.saturating_sub(run.machine.fuel());
        drop(run);
        let divergence = trace.and_then(|trace| stage.divergence(trace, FIRST_FUEL.max(burnt.saturating_mul(2))));
        Some(Box::new(Difference { input, before, after, mismatch: contrast.map(Contrast::into_mismatch), divergence }))
    }
}

/// The two states of one difference. A timeline shows only one of them at a time.
struct Stage<'a, 't> {
    timeline: &'a mut Timeline<'t>,
    listener: &'a ProgressListener,
    witness: &'a Witness,
    states: [u32; 2],
    /// For each run.
    fuel: u64,
}

struct Run<'a> {
    view: StateView<'a>,
    function: Op,
    machine: Machine<'a>,
    outcome: Evaluated<Observation>,
}

impl Stage<'_, '_> {
    fn view(&mut self, side: Side) -> Option<StateView<'_>> {
        self.timeline.state_for(self.states[side as usize], &self.witness.callee.name).ok()
    }

    fn blank_trace(&mut self, side: Side) -> Option<Trace> {
        let callee = &self.witness.callee;
        let ir = self.view(side)?.ir;
        Some(Trace::new(ir, callee.find(ir)?))
    }

    fn run(&mut self, side: Side, trace: Option<&Trace>, windows: Windows) -> Option<Run<'_>> {
        let Stage { witness, listener, states, fuel, .. } = *self;
        let view = self.view(side)?;
        let function = witness.callee.find(view.ir)?;
        let mut machine = witness.input.machine(view.ir, fuel);
        machine.has_exact_maps = true;
        let listener = listener.clone();
        machine.on_progress =
            Some(Rc::new(move |_| listener(Progress::new("finding the first difference", states[1]))));
        if let Some(trace) = trace {
            trace.attach(&mut machine, windows);
        }
        let outcome = eval::observe(&mut machine, function, &witness.input);
        Some(Run { view, function, machine, outcome })
    }

    /// Watches the later state for `first_fuel`, and to its end only if it has not parted by then.
    fn divergence(&mut self, before: Trace, first_fuel: u64) -> Option<Divergence> {
        let whole_fuel = self.fuel;
        let mut traces = [before, self.blank_trace(Side::After)?];
        for fuel in [first_fuel.min(whole_fuel), whole_fuel] {
            let after = &mut traces[Side::After as usize];
            self.fuel = fuel;
            let mut run = self.run(Side::After, Some(after), Windows::default())?;
            after.take_first_run(&mut run.machine, &run.outcome);
            drop(run);
            self.fuel = whole_fuel;
            let is_last = !after.is_cut_short || fuel == whole_fuel;
            let found = self.search(&mut traces);
            if found.is_some() || is_last {
                return found;
            }
        }
        None
    }

    fn search(&mut self, traces: &mut [Trace; 2]) -> Option<Divergence> {
        let pairs = alignment::align(&traces[0], &traces[1]);
        let mut rounds = 0..MOST_ROUNDS;
        // The outcomes may differ by no more than a rounding, or the sign of a zero.
        for closeness in [Closeness::Rounded, Closeness::Exact] {
            loop {
                let search = Search::new(traces, &pairs, closeness);
                let conclusion = search.conclude();
                // Where a run was cut short, each loop at work leaves a window, and the whole run will tell more.
                if conclusion.finding.is_none() && traces[Side::After as usize].is_cut_short {
                    return None;
                }
                if conclusion.windows.is_empty() || rounds.next().is_none() {
                    match conclusion.finding {
                        Some(finding) => return wording::divergence(finding, traces, &pairs, self),
                        None => break,
                    }
                }
                for (side, windows) in BOTH.into_iter().zip(affordable(conclusion.windows, traces)) {
                    let trace = &mut traces[side as usize];
                    if !windows.is_empty() {
                        let mut run = self.run(side, Some(trace), windows)?;
                        trace.take_windows(&mut run.machine);
                    }
                }
            }
        }
        None
    }
}

/// The earliest windows that fit into one run of each state.
fn affordable(mut windows: Vec<&Window>, traces: &[Trace; 2]) -> [Windows; 2] {
    order::sort_by_key(&mut windows, |window| window.since.after);
    let mut chosen = [Windows::default(), Windows::default()];
    let mut room = WINDOW_ELEMENTS;
    for window in windows {
        let cost = window.weight + ELEMENTS_PER_SAMPLE;
        let length = (window.ordinals.end - window.ordinals.start).min(room.div_ceil(cost));
        room = room.saturating_sub(length * cost);
        for ((chosen, trace), probe) in chosen.iter_mut().zip(traces).zip([window.old_probe, window.new_probe]) {
            let ordinals = window.ordinals.start..trace.tally(probe).count.min(window.ordinals.start + length);
            if !ordinals.is_empty() {
                chosen.insert(probe, ordinals);
            }
        }
    }
    chosen
}
