//! Having the judge of the tests confirm an input on which two states may differ.

use std::rc::Rc;

use crate::eval::{Data, Input, Inputs, Origin};
use crate::meaning::judging::{self, Baseline, Judgement, Version, Versions};
use crate::meaning::meter::Meter;
use crate::meaning::sampling;
use crate::meaning::witness::Witness;
use crate::prove::{Arguments, Layout};

/// The earlier state may burn this many times what the first run on a tested input may.
const FACTOR_FOR_A_RUN: u64 = 8;

/// An input on which the interpreter has seen two states differ.
pub struct Counterexample {
    /// What the earlier one did.
    pub baseline: Baseline,
    pub witness: Rc<Witness>,
}

/// `None` if the run faults, or cannot be made.
pub fn baseline_on(input: &Input, version: Version, meter: &mut Meter) -> Option<Baseline> {
    let fuel = (FACTOR_FOR_A_RUN * meter.trial_fuel()).min(meter.most_for_a_run());
    sampling::run(version, input, fuel, meter).outcome.ok()
}

impl Counterexample {
    /// `None` unless the judge calls the two runs on the input different.
    pub fn on(input: &Input, versions: Versions, meter: &mut Meter) -> Option<Box<Counterexample>> {
        let baseline = baseline_on(input, versions.earlier, meter)?;
        let Judgement::Differs(witness) = judging::judge(versions, &baseline, meter).judgement else { return None };
        Some(Box::new(Counterexample { baseline, witness }))
    }
}

/// Makes whole inputs of what the solver finds.
pub struct Confirmer<'a> {
    versions: Versions<'a>,
    origin: Rc<Origin>,
    /// The first input of the tests, once it is asked for. It has what the prover does not see, such as a memref.
    tested: Option<Option<Input>>,
}

impl<'a> Confirmer<'a> {
    pub fn new(versions: Versions<'a>) -> Confirmer<'a> {
        let origin = Rc::new(Origin::of(versions.earlier.ir, versions.earlier.function));
        Confirmer { versions, origin, tested: None }
    }

    pub fn confirm(&mut self, found: &Arguments, meter: &mut Meter) -> Option<Box<Counterexample>> {
        let input = self.input(found, meter)?;
        Counterexample::on(&input, self.versions, meter)
    }

    fn input(&mut self, found: &Arguments, meter: &mut Meter) -> Option<Input> {
        let ir = self.versions.earlier.ir;
        let mut known = Vec::new();
        for parameter in &self.origin.parameters {
            // In a lowered function, one parameter may stand for several arguments.
            let argument = parameter.value.filter(|&value| ir.ty(value) == parameter.ty);
            let has_lanes = matches!(Layout::of(parameter.ty), Layout::Lanes(_));
            known.push(if has_lanes {
                argument.and_then(|value| found.get(ir.position(value))?.clone())
            } else {
                None
            });
        }
        if let Some(arguments) = known.iter().cloned().collect::<Option<Data>>() {
            return Some(Input::new(self.origin.clone(), arguments));
        }
        let tested = self.tested(meter)?;
        let arguments = known.into_iter().zip(&tested.arguments).map(|(known, tested)| known.unwrap_or(tested.clone()));
        let mut input = Input::new(tested.origin.clone(), arguments.collect());
        input.layouts.clone_from(&tested.layouts);
        input.vscale = tested.vscale;
        Some(input)
    }

    fn tested(&mut self, meter: &mut Meter) -> Option<&Input> {
        let earlier = self.versions.earlier;
        let make = || {
            let mut inputs = Inputs::new(earlier.ir, earlier.function);
            let first = inputs.next(earlier.ir);
            meter.pay(inputs.take_burnt());
            first?.ok()
        };
        self.tested.get_or_insert_with(make).as_ref()
    }
}
