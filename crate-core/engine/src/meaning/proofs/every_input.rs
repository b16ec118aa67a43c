//! Trying every input of a function that has few, in the interpreter. That reaches what has no terms, such as floats.

use std::rc::Rc;

use super::outcome::{Choices, Obstacle, Outcome, Runner};
use super::{Attempt, Counterexample, Method, Standing};
use crate::eval::{Datum, Input, Origin, is_pointer};
use crate::ir::Type;
use crate::ir::number::Int;
use crate::limits;
use crate::meaning::judging::{Version, Versions};
use crate::meaning::meter::Meter;
use crate::prove::{Layout, take_datum};

/// Among how many perturbed runs of the earlier state a later result is looked for.
const EARLIER_CHOICES: u32 = 8;
/// The first two perturbed runs choose the extremes.
const LATER_CHOICES: u32 = 2;
/// After each so many inputs, the cost of the rest is estimated.
const INPUTS_PER_ESTIMATE: u64 = 1024;

/// All inputs of a function.
pub struct InputSpace {
    origin: Rc<Origin>,
    /// Of each lane of the arguments, in a row.
    widths: Vec<u32>,
}

/// `None` unless the inputs are few.
fn lane_widths(origin: &Origin) -> Option<Vec<u32>> {
    let mut widths = Vec::new();
    for parameter in &origin.parameters {
        let layout @ Layout::Lanes(_) = Layout::of(parameter.ty) else { return None };
        widths.extend(layout.widths());
    }
    // What such a result holds is not all that a caller gets.
    let is_reference = |&ty: &Type| ty.is_memref() || is_pointer(ty.element());
    let is_small = widths.iter().sum::<u32>() <= limits::BITS_TRIED_IN_FULL;
    (is_small && !origin.results.iter().any(is_reference)).then_some(widths)
}

impl InputSpace {
    pub fn fits(origin: &Origin) -> bool {
        lane_widths(origin).is_some()
    }

    /// `None` unless the inputs are few.
    pub fn of(Version { ir, function, .. }: Version) -> Option<InputSpace> {
        let origin = Origin::of(ir, function);
        Some(InputSpace { widths: lane_widths(&origin)?, origin: Rc::new(origin) })
    }

    /// How many inputs have no poison.
    fn defined_count(&self) -> u64 {
        1 << self.widths.iter().sum::<u32>()
    }

    /// Each bit of `poison` is a lane that is poison. The other lanes take their bits from `number`.
    fn input(&self, poison: u32, mut number: u64) -> Input {
        let mut lanes = self.widths.iter().enumerate().map(|(lane, &width)| {
            if poison >> lane & 1 == 1 {
                return None;
            }
            let bits = number & ((1 << width) - 1);
            number >>= width;
            Some(Int::from_u64(width, bits))
        });
        let arguments = self.origin.parameters.iter().map(|parameter| take_datum(&mut lanes, parameter.ty));
        Input::new(self.origin.clone(), arguments.collect())
    }

    /// Those without poison come first.
    fn inputs(&self) -> impl Iterator<Item = Input> {
        (0..1 << self.widths.len()).flat_map(move |poison: u32| {
            let defined = self.widths.iter().enumerate().filter(|(lane, _)| poison >> lane & 1 == 0);
            let bits: u32 = defined.map(|(_, width)| width).sum();
            (0..1 << bits).map(move |number| self.input(poison, number))
        })
    }

    pub fn try_all(&self, versions: Versions, fuel: u64, meter: &mut Meter) -> Attempt {
        self.search(versions, fuel, meter)
            .unwrap_or_else(|obstacle| Attempt::Stands(Standing::Undecided(obstacle.into())))
    }

    fn search(&self, versions: Versions, fuel: u64, meter: &mut Meter) -> Result<Attempt, Obstacle> {
        let earlier = Runner::new(versions.earlier, &self.origin)?;
        let later = Runner::new(versions.later, &self.origin)?;
        let start = meter.burnt();
        let mut doubt = None;
        let mut has_ended_run = false;
        for (tried, input) in (0..).zip(self.inputs()) {
            let spent = meter.burnt() - start;
            let is_hopeless =
                tried > 0 && tried % INPUTS_PER_ESTIMATE == 0 && spent / tried * self.defined_count() > fuel;
            if spent >= fuel || is_hopeless {
                return doubt.map_or(Ok(Attempt::Stands(Standing::LacksFuel)), Err);
            }
            let plain = earlier.run(&input, Choices::Plain, meter)?;
            if plain.faults() {
                continue;
            }
            has_ended_run = true;
            let mut trial = Trial { earlier: &earlier, later: &later, input: &input, plain, perturbed: Vec::new() };
            match trial.compare(meter)? {
                Finding::Right => {}
                Finding::Uncertain(why) => _ = doubt.get_or_insert(why),
                Finding::Different => match Counterexample::on(&input, versions, meter) {
                    Some(counterexample) => return Ok(Attempt::Refuted(counterexample)),
                    None => _ = doubt.get_or_insert("on some inputs its results agree only within the leeway"),
                },
            }
        }
        match doubt {
            Some(why) => Err(why),
            None if !has_ended_run => Err("it faults on every input"),
            None => Ok(Attempt::Stands(Standing::Proved(Method::EveryInput(self.defined_count())))),
        }
    }
}

enum Finding {
    Right,
    /// The plain runs agree, but the later state may also do what the earlier could not.
    Uncertain(Obstacle),
    /// No run of the earlier state does what the later one did.
    Different,
}

/// Both states on one input.
struct Trial<'a> {
    earlier: &'a Runner<'a>,
    later: &'a Runner<'a>,
    input: &'a Input,
    /// Of the earlier state, as are the next.
    plain: Outcome,
    /// Those that were needed so far.
    perturbed: Vec<Outcome>,
}

impl Trial<'_> {
    fn compare(&mut self, meter: &mut Meter) -> Result<Finding, Obstacle> {
        // Where no op has a choice, a perturbed run is the plain one.
        let first = self.later.run(self.input, Choices::Perturbed(0), meter)?;
        let plain = if first.has_choices { Some(self.later.run(self.input, Choices::Plain, meter)?) } else { None };
        let plain = plain.as_ref().unwrap_or(&first);
        if self.plain.is_poisoned_in(plain) || !self.admits(plain, meter)? {
            return Ok(Finding::Different);
        }
        if plain.has_parallel_loop {
            return Ok(Finding::Uncertain("its parallel loops may run in any order"));
        }
        // Any op may take a signaling NaN for a quiet one, so that is no new choice.
        if !first.has_choices || self.has_signaling_nan() {
            return Ok(Finding::Right);
        }
        let mut is_admitted = !first.has_arbitrary_value && self.admits(&first, meter)?;
        for run in 1..LATER_CHOICES {
            is_admitted =
                is_admitted && self.admits(&self.later.run(self.input, Choices::Perturbed(run), meter)?, meter)?;
        }
        Ok(if is_admitted {
            Finding::Right
        } else {
            Finding::Uncertain("its ops may now choose results that they could not")
        })
    }

    fn has_signaling_nan(&self) -> bool {
        let mut elements = self.input.arguments.iter().flat_map(Datum::elements);
        elements.any(|element| element.as_float().is_some_and(|number| number.is_signaling()))
    }

    /// Whether some run of the earlier state does what a later one did.
    fn admits(&mut self, later: &Outcome, meter: &mut Meter) -> Result<bool, Obstacle> {
        if self.plain.admits(later) {
            return Ok(true);
        }
        for run in 0..EARLIER_CHOICES {
            if self.perturbed.len() == run as usize {
                self.perturbed.push(self.earlier.run(self.input, Choices::Perturbed(run), meter)?);
            }
            let perturbed = &self.perturbed[run as usize];
            // The poison that stands for an arbitrary value spreads further than any value would.
            if !perturbed.has_choices || perturbed.has_arbitrary_value {
                break;
            }
            if perturbed.admits(later) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
