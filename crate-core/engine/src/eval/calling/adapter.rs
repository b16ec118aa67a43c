//! Calling a function, in any state, on an input that was made for its origin.

use super::convention::AsDeclared;
use super::matching::{self, Fate, Matching, Place};
use super::values::{Conversion, flatten_vectors};
use super::{Call, Convention, Conventions, Input, Origin, Passed};
use crate::define::Function;
use crate::eval::{Datum, Evaluated, Machine, Stop, StopKind, unsupported};
use crate::ir::strided::Strided;
use crate::ir::{DYNAMIC, Ir, Op, Type, shape};

/// An index of this size may overflow 32 bits when it is multiplied by another.
const LARGE_INDEX: u64 = 1 << 15;

/// How to call one function as if it still had the signature of an [`Origin`].
pub struct Adapter {
    convention: Box<dyn Convention>,
    matching: Matching,
    signature: Option<Type>,
}

/// What a call left, in the types of the origin. A memref is a tensor of what it holds.
pub struct Returned {
    pub results: Vec<Datum>,
    /// What each argument holds now, with its position, if it counts as an output.
    pub arguments: Vec<(usize, Datum)>,
    pub guess: Option<Guess>,
}

/// Why two runs may differ though both functions are right.
#[derive(Clone, Copy)]
pub struct Guess {
    pub why: &'static str,
    /// The function's type, if the guess is only about how to call a function of that type.
    signature: Option<Type>,
}

impl Guess {
    pub fn about_values(why: &'static str) -> Guess {
        Guess { why, signature: None }
    }

    /// Two functions that were called in the very same way must do the same, whether or not that way is the right one.
    pub fn is_shared_with(self, other: Option<Guess>) -> bool {
        self.signature.is_some() && other.is_some_and(|other| other.signature == self.signature)
    }
}

impl Adapter {
    /// The error says why none fits.
    pub fn find(ir: &Ir, function: Op, origin: &Origin) -> Result<Adapter, String> {
        let mut conventions = match ir.def(function).interface::<Conventions>() {
            Some(conventions) => (conventions.candidates)(ir, function),
            None => Vec::new(),
        };
        conventions.push(Box::new(AsDeclared::new(ir, function)));
        let signature = Function::of(ir, function).map(|function| function.ty(ir));
        let mut first_misfit = None;
        for convention in conventions {
            match matching::find(origin, &*convention) {
                Ok(matching) => return Ok(Adapter { convention, matching, signature }),
                Err(why) => _ = first_misfit.get_or_insert(why),
            }
        }
        Err(first_misfit.unwrap_or_default())
    }

    /// The builtin type that each parameter of the origin has become.
    pub fn argument_types(&self) -> impl Iterator<Item = Type> {
        self.matching.arguments.iter().map(|place| place.raised.ty)
    }

    /// Whether a call must go by the results of an earlier state, to size an out-parameter or find a dropped result.
    pub fn needs_earlier_results(&self) -> bool {
        self.matching.results.iter().any(|fate| match fate {
            Fate::Returned(_) => false,
            Fate::OutParameter(place) => !place.raised.ty.has_static_shape(),
            Fate::Dropped => true,
        })
    }

    /// Whether a call looks at the results of an earlier state at all. A converted result takes its shape from them.
    pub fn uses_earlier_results(&self) -> bool {
        let is_converted = |fate: &Fate| match fate {
            Fate::Returned(place) | Fate::OutParameter(place) => place.conversion != Conversion::Same,
            Fate::Dropped => false,
        };
        self.needs_earlier_results() || self.matching.results.iter().any(is_converted)
    }

    /// Where the call rests on a guess, a fault is reported as something that Crease cannot run.
    pub fn call(&self, machine: &mut Machine, input: &Input) -> Evaluated<Returned> {
        let guess = self.guess(input);
        match (self.call_surely(machine, input), guess) {
            (Ok(returned), _) => Ok(Returned { guess, ..returned }),
            (Err(stop), Some(guess)) if stop.kind == StopKind::Fault && !stop.is_abort && input.has_run() => {
                let why = format!("{}, but Crease may have called the function wrongly: {}", stop.why, guess.why);
                Err(Box::new(Stop { kind: StopKind::Unsupported, why, ..*stop }))
            }
            (Err(stop), _) => Err(stop),
        }
    }

    fn guess(&self, input: &Input) -> Option<Guess> {
        if let Some(why) = input.origin.guess {
            return Some(Guess::about_values(why));
        }
        let Matching { arguments, results, is_ambiguous } = &self.matching;
        let about_call = |why| Guess { why, signature: self.signature };
        let places = || {
            let results = results.iter().filter_map(|fate| match fate {
                Fate::Returned(place) | Fate::OutParameter(place) => Some(place),
                Fate::Dropped => None,
            });
            arguments.iter().chain(results)
        };
        let is_large = |datum: &Datum| datum.as_int().is_some_and(|it| it.to_i64().unsigned_abs() >= LARGE_INDEX);
        if places().any(|place| matches!(place.conversion, Conversion::NarrowIndex(_)))
            && input
                .typed_arguments()
                .any(|(datum, ty)| ty.element().is_index() && datum.elements().iter().any(is_large))
        {
            return Some(Guess::about_values("a large index may overflow now that indices are narrower"));
        }
        if *is_ambiguous {
            return Some(about_call("its results can be matched with the earlier ones in more than one way"));
        }
        let mut memrefs = input.typed_arguments().zip(&input.layouts).zip(arguments);
        if memrefs.any(|(((_, ty), layout), place)| ty.is_memref() && !keeps_layout(ty, layout.as_ref(), place)) {
            return Some(about_call("a memref no longer admits the layout that it had"));
        }
        places().find_map(Place::guess).map(about_call)
    }

    fn call_surely(&self, machine: &mut Machine, input: &Input) -> Evaluated<Returned> {
        let origin = &input.origin;
        let mut passed = Vec::new();
        for ((datum, layout), place) in input.arguments.iter().zip(&input.layouts).zip(&self.matching.arguments) {
            passed.push(Passed { datum: hand_over(machine, datum, layout.as_ref(), place)?, raised: place.raised });
        }
        let mut result_types = Vec::new();
        for (index, fate) in self.matching.results.iter().enumerate() {
            match fate {
                Fate::Returned(place) => result_types.push(place.raised.ty),
                Fate::OutParameter(place) => {
                    let datum = out_parameter(machine, input.first_result(index), place)?;
                    passed.push(Passed { datum, raised: place.raised });
                }
                Fate::Dropped => {}
            }
        }
        let call =
            Call { arguments: &passed, results: &result_types, parameters: &origin.parameters, entry: input.entry };
        let mut returned = self.convention.call(machine, &call)?.into_iter();

        let mut out_parameters = passed[origin.parameters.len()..].iter().map(|passed| passed.datum.clone());
        let mut results = Vec::new();
        for (index, (fate, &ty)) in self.matching.results.iter().zip(&origin.results).enumerate() {
            let first = input.first_result(index);
            let (datum, place) = match fate {
                Fate::Returned(place) => (returned.next(), place),
                Fate::OutParameter(place) => (out_parameters.next(), place),
                Fate::Dropped => {
                    results.push(self.dropped_result(machine, input, &passed, index)?);
                    continue;
                }
            };
            let datum = datum.ok_or_else(|| unsupported("the function gave too few results"))?;
            results.push(take_back(machine, &datum, place, ty, first)?);
        }
        let mut arguments = Vec::new();
        for (index, parameter) in origin.parameters.iter().enumerate() {
            if parameter.is_output() {
                arguments.push((index, self.argument_now(machine, input, &passed, index)?));
            }
        }
        input.note_results(&results);
        Ok(Returned { results, arguments, guess: None })
    }

    fn argument_now(&self, machine: &mut Machine, input: &Input, passed: &[Passed], index: usize) -> Evaluated<Datum> {
        let ty = input.origin.parameters[index].ty;
        take_back(machine, &passed[index].datum, &self.matching.arguments[index], ty, input.arguments.get(index))
    }

    /// No type tells which argument a dropped result is, so it is the one that has come closest to the first result.
    fn dropped_result(
        &self,
        machine: &mut Machine,
        input: &Input,
        passed: &[Passed],
        index: usize,
    ) -> Evaluated<Datum> {
        let ty = input.origin.results[index];
        let first =
            input.first_result(index).ok_or_else(|| unsupported("it is not known which argument it returns"))?;
        let mut best = (0, Datum::Poison);
        for (position, place) in self.matching.arguments.iter().enumerate() {
            if matching::may_be_argument(ty, input.origin.parameters[position].ty, place) {
                let held = self.argument_now(machine, input, passed, position)?;
                let score = likeness(first, &held);
                if score > best.0 {
                    best = (score, held);
                }
            }
        }
        Ok(best.1)
    }
}

/// At least 1. Each element that is close counts, and one that is equal counts twice.
fn likeness(expected: &Datum, found: &Datum) -> usize {
    if expected.shape() != found.shape() {
        return 1;
    }
    let score = |(expected, found): (&Datum, &Datum)| match (expected.as_float(), found.as_float()) {
        _ if expected == found => 2,
        (Some(old), Some(new)) if old.is_nan() => 2 * usize::from(new.is_nan()),
        (Some(old), Some(new)) => usize::from((old.to_f64() - new.to_f64()).abs() <= old.to_f64().abs() / 64.0),
        _ => 0,
    };
    2 + expected.elements().iter().zip(found.elements()).map(score).sum::<usize>()
}

/// Whether a memref of the type may have these strides and this offset.
fn admits(ty: Type, layout: &Strided) -> bool {
    if !ty.is_ranked() {
        return true;
    }
    let Some(own) = Strided::of(ty) else { return false };
    !ty.has_identity_layout()
        && own.strides.len() == layout.strides.len()
        && own.numbers().zip(layout.numbers()).all(|(own, given)| own == DYNAMIC || own == given)
}

/// Whether a memref of the origin lies in memory as it did there.
fn keeps_layout(origin: Type, layout: Option<&Strided>, place: &Place) -> bool {
    let later = place.raised.ty;
    match layout {
        _ if later.is_tensor() => true,
        Some(layout) => admits(later, layout),
        // A pass that normalizes a static layout moves the elements, and may leave the shape as it is.
        None => origin.layout() == later.layout() || origin.layout().is_none_or(|layout| layout.as_map().is_none()),
    }
}

fn hand_over(machine: &mut Machine, datum: &Datum, layout: Option<&Strided>, place: &Place) -> Evaluated<Datum> {
    let ty = place.raised.ty;
    let mut datum = place.conversion.lower(machine, datum)?;
    if place.conversion == Conversion::Halves {
        datum = flatten_vectors(machine, datum, ty)?;
    }
    let Some(sizes) = datum.shape() else { return Ok(datum) };
    if !ty.is_vector() && ty.ranked_shape().is_some_and(|own| !shape::are_compatible(own, sizes)) {
        return Err(unsupported(format!("an argument of the shape {} no longer fits {ty}", shape::describe(sizes))));
    }
    match layout {
        Some(layout) if ty.is_memref() && admits(ty, layout) => {
            machine.import_as_part(layout.memref(sizes, ty), &datum)
        }
        _ => machine.import(ty, &datum),
    }
}

/// A fresh buffer for a result, with the sizes that it had in the first run.
fn out_parameter(machine: &mut Machine, first: Option<&Datum>, place: &Place) -> Evaluated<Datum> {
    let ty = place.raised.ty;
    let first = first.map(|first| place.conversion.lower(machine, first)).transpose()?;
    let sizes = if ty.has_static_shape() { Some(ty.shape()) } else { first.as_ref().and_then(Datum::shape) };
    let sizes = sizes.ok_or_else(|| unsupported("the sizes of an out-parameter are not known"))?;
    Ok(machine.allocate(ty, sizes)?.into())
}

/// `like` has the shape that it should have.
fn take_back(machine: &mut Machine, datum: &Datum, place: &Place, ty: Type, like: Option<&Datum>) -> Evaluated<Datum> {
    let held = machine.export(datum)?;
    place.conversion.raise(machine, &held, ty, like.and_then(Datum::shape).unwrap_or(ty.shape()))
}
