//! Holding a function, in a later state, to what it did on one input.

use super::evidence::{self, described};
use super::meter::Meter;
use super::rounding::{self, Rounding};
use crate::eval::{
    self, Agreement, Datum, Input, Machine, Misprint, Observation, Output, StopKind, Tolerance, VSCALES,
};
use crate::ir::{Ir, Op};
use crate::limits;
use crate::timeline::Gap;

const SHOWN_ELEMENTS: usize = 12;
const SHOWN_LETTERS: usize = 200;
const LATER_FUEL: u64 = 2 * limits::TRIAL_FUEL;
/// A later run that needs this many times the fuel of the first may never end.
const RUNAWAY_FACTOR: u64 = 50;

type Admits<'a> = &'a dyn Fn(&Datum, &Datum) -> bool;

/// One input that the function ran on in the earlier state.
pub struct Baseline {
    /// Which of the seeded inputs it is.
    pub number: usize,
    /// `None` if the run did not depend on it.
    pub vscale: Option<i64>,
    pub input: Input,
    pub observation: Observation,
    /// The fuel that the run took.
    pub burnt: u64,
    pub parallel_iterations: u64,
    /// Agreement on it counts as evidence.
    pub is_telling: bool,
    pub open_bits: OpenBits,
}

/// Whether a run showed the sign of a zero or the bits of a NaN that an equally right run may have otherwise.
pub enum OpenBits {
    NotShown,
    /// With the same run once more, which has poison for all that depends on them. `None` if that did not end.
    Shown(Option<Box<Observation>>),
}

pub enum Judgement {
    Agrees,
    /// With a message that names the input and both results.
    Differs(String),
    /// The input proves nothing either way.
    Open,
    /// It is not sure that the step is wrong, but it cannot be called right.
    InDoubt(Gap),
}

/// Such as `@f(3 : i32)`, or `@f() with vscale 2`.
fn call(ir: &Ir, function: Op, baseline: &Baseline, vscale: Option<i64>) -> String {
    let arguments = baseline.input.typed_arguments();
    let arguments: Vec<_> = arguments.map(|(datum, ty)| eval::spell(datum, ty, Some(SHOWN_ELEMENTS))).collect();
    let name = String::from_utf8_lossy(ir.symbol_name(function).unwrap_or_default());
    let vscale = vscale.map(|vscale| format!(" with vscale {vscale}")).unwrap_or_default();
    format!("@{name}({}){vscale}", arguments.join(", "))
}

fn contrast_lines(Misprint { line, old, new, .. }: &Misprint) -> String {
    let shown = |text: &Option<String>| match text.as_deref() {
        Some(text) => match text.strip_suffix('\n') {
            Some(text) => format!("'{text:.SHOWN_LETTERS$}'"),
            None => format!("'{text:.SHOWN_LETTERS$}' without a newline"),
        },
        None => "absent".into(),
    };
    format!("printed line {line} was {}, but is now {}", shown(old), shown(new))
}

fn contrast(old: &Output, new: &Output, admits: Admits) -> String {
    let shown = |datum, ty| eval::spell(datum, ty, Some(SHOWN_ELEMENTS));
    let mut pairs = old.datum.elements().iter().zip(new.datum.elements()).enumerate();
    match pairs.find(|(_, (old, new))| !admits(old, new)) {
        Some((index @ SHOWN_ELEMENTS.., (was, is))) => {
            format!("element {index} of {} was {}, but is now {}", old.name, shown(was, old.ty), shown(is, new.ty))
        }
        _ => format!("{} was {}, but is now {}", old.name, shown(&old.datum, old.ty), shown(&new.datum, new.ty)),
    }
}

/// `has_chain` is as [`rounding::has_chain`] says of the earlier state.
pub fn judge(ir: &Ir, function: Op, baseline: &Baseline, has_chain: bool, meter: &mut Meter) -> Judgement {
    let vscales = baseline.vscale.as_ref().map_or(&VSCALES[..], std::slice::from_ref);
    let mut judgement = Judgement::Agrees;
    // What did not depend on `vscale` must be the same for each, once a step has brought in scalable vectors.
    for &vscale in vscales {
        let mut trial = Trial { ir, function, baseline, has_chain, vscale, used_vscale: baseline.vscale };
        match trial.judge(meter) {
            differs @ Judgement::Differs(_) => return differs,
            doubt @ Judgement::InDoubt(_) => judgement = doubt,
            Judgement::Open if matches!(judgement, Judgement::Agrees) => judgement = Judgement::Open,
            _ => {}
        }
        if trial.used_vscale.is_none() {
            break;
        }
    }
    judgement
}

/// The later state on one input, with one `vscale`.
struct Trial<'a> {
    ir: &'a Ir,
    function: Op,
    baseline: &'a Baseline,
    has_chain: bool,
    vscale: i64,
    /// Set once either state is seen to depend on it.
    used_vscale: Option<i64>,
}

impl Trial<'_> {
    fn judge(&mut self, meter: &mut Meter) -> Judgement {
        let Trial { ir, function, baseline, has_chain, vscale, .. } = *self;
        let before = &baseline.observation;
        let tolerance = before.tolerance;
        let is_tame = baseline.number == 3 || baseline.input.arguments.is_empty();
        // Algebra on floats is exact only for small whole numbers, so only those can show that it was wrong.
        let can_show_fault = is_tame || !tolerance.contains(Tolerance::ALGEBRA);
        let types = baseline.input.origin.types();
        if tolerance.contains(Tolerance::ANYTHING)
            || !can_show_fault && rounding::has_huge_index(&baseline.input.arguments, &types)
        {
            return Judgement::Open;
        }
        let new_machine = || {
            let mut machine = Machine::new(ir, LATER_FUEL);
            machine.has_exact_maps = true;
            machine.set_vscale(vscale);
            machine
        };
        let mut run = |machine: &mut Machine| {
            let outcome = eval::observe(machine, function, &baseline.input);
            meter.work += LATER_FUEL - machine.fuel();
            outcome
        };
        let mut machine = new_machine();
        let later = run(&mut machine);
        self.used_vscale = self.used_vscale.or(machine.used_vscale());
        let call = || call(ir, function, baseline, self.used_vscale);
        match &later {
            Err(stop) if stop.kind == StopKind::OutOfFuel && baseline.burnt * RUNAWAY_FACTOR > LATER_FUEL => {
                return Judgement::Open;
            }
            Err(stop) if stop.kind != StopKind::Fault => return Judgement::InDoubt(evidence::gap_of(ir, stop)),
            _ => {}
        }
        let has_new_parallel_loops = machine.parallel_iterations > baseline.parallel_iterations;
        // The iterations of a parallel loop may print in any order.
        if baseline.parallel_iterations > 0
            && !before.printout.text.is_empty()
            && let Agreement::Misprints(misprint) =
                before.judge(&later, &mut machine, function, &|old, new| tolerance.admits(old, new))
            && misprint.is_reordering
        {
            return Judgement::InDoubt(Gap::DependsOnOrder(format!("for {}, {}", call(), contrast_lines(&misprint))));
        }
        let mut difference =
            |before: &Observation, later, admits: Admits| match before.judge(later, &mut machine, function, admits) {
                Agreement::Agrees => None,
                Agreement::Differs(old, new) => Some(contrast(&old, &new, admits)),
                Agreement::Misprints(misprint) => Some(contrast_lines(&misprint)),
                Agreement::Stops(stop) => Some(format!("it ran without fault, but now {}", described(ir, stop))),
                Agreement::Survives => Some("an assertion failed, but now none does".into()),
            };
        // Poison among the results may have come from what now faults.
        let is_excused = !can_show_fault || later.is_err() && before.has_poison();
        let is_tolerated = |old: &Datum, new: &Datum| tolerance.admits(old, new);
        let on_input = |difference| format!("for {}, {difference}", call());
        if !is_excused && let Some(found) = difference(before, &later, &is_tolerated) {
            let sure = match &baseline.open_bits {
                OpenBits::NotShown => Some(found.clone()),
                OpenBits::Shown(Some(poisoned)) if later.is_ok() => difference(poisoned, &later, &is_tolerated),
                OpenBits::Shown(_) => None,
            };
            let is_guess = later.as_ref().is_ok_and(|later| later.guess.is_some());
            return match sure {
                Some(_) if is_guess => Judgement::InDoubt(Gap::TypeChanged),
                Some(sure) => Judgement::Differs(format!("this changes what {} does: {sure}", call())),
                None => Judgement::InDoubt(Gap::MayBeAllowed(on_input(found))),
            };
        }
        let rounding = Rounding::new(tolerance, has_chain, &baseline.input.arguments);
        let is_rounded = |old: &Datum, new: &Datum| rounding.admits(old, new);
        if (is_excused || !tolerance.is_empty())
            && let Some(difference) = difference(before, &later, &is_rounded)
        {
            return Judgement::InDoubt(Gap::MayBeAllowed(on_input(difference)));
        }
        if has_new_parallel_loops {
            let mut reversing = new_machine();
            reversing.reverses_parallel_loops = true;
            if let Some(difference) = difference(before, &run(&mut reversing), &is_rounded) {
                return Judgement::InDoubt(Gap::DependsOnOrder(on_input(difference)));
            }
        }
        Judgement::Agrees
    }
}
