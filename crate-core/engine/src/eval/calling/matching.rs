//! Finding where each parameter and result of the origin has gone in a later signature.

use super::values::Conversion;
use super::{Convention, Origin, Parameter, Raised};
use crate::ir::Type;

/// The search for where the results went tries no more choices than this.
const MOST_CHOICES: usize = 4096;

/// A value of the origin in the later signature.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub raised: Raised,
    pub conversion: Conversion,
}

impl Place {
    fn new(origin: Type, raised: Raised) -> Option<Place> {
        Some(Place { raised, conversion: Conversion::between(origin, raised.ty)? })
    }

    pub fn guess(&self) -> Option<&'static str> {
        self.raised.guess.or(self.conversion.guess())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Fate {
    Returned(Place),
    /// The caller passes a buffer for it, after the other arguments.
    OutParameter(Place),
    /// It is no longer returned, since it is one of the arguments.
    Dropped,
}

pub(super) struct Matching {
    pub arguments: Vec<Place>,
    pub results: Vec<Fate>,
    /// The results may as well have gone another way.
    pub is_ambiguous: bool,
}

/// Whether a result of the origin may be an argument that has this type in the origin.
pub(super) fn may_be_argument(result: Type, argument: Type, place: &Place) -> bool {
    place.raised.ty.is_memref()
        && result.is_shaped()
        && !result.is_vector()
        && result.element() == argument.element()
        && result.has_compatible_shape(argument)
}

pub(super) fn find(origin: &Origin, convention: &dyn Convention) -> Result<Matching, String> {
    let mut inputs = convention.inputs();
    let mut arguments = Vec::new();
    for (index, parameter) in origin.parameters.iter().enumerate() {
        let place = convention.raise_argument(parameter, inputs).and_then(|raised| Place::new(parameter.ty, raised));
        let place = place.ok_or_else(|| format!("nothing stands for argument {index}, of type {}", parameter.ty))?;
        inputs = &inputs[place.raised.count..];
        arguments.push(place);
    }
    let mut search = Search { origin, convention, arguments: &arguments, found: Vec::new(), choices: 0 };
    search.extend(Vec::new(), inputs, convention.results());
    let is_ambiguous = search.found.len() > 1 || search.choices >= MOST_CHOICES;
    match search.found.into_iter().next() {
        Some(results) => Ok(Matching { arguments, results, is_ambiguous }),
        None if inputs.is_empty() => Err("its results do not stand for those that it had".into()),
        None => Err("it has arguments that stand for nothing that it had".into()),
    }
}

struct Search<'a> {
    origin: &'a Origin,
    convention: &'a dyn Convention,
    arguments: &'a [Place],
    /// At most two: it is enough to know that there is a second.
    found: Vec<Vec<Fate>>,
    choices: usize,
}

impl Search<'_> {
    /// Goes on from the fates of the first results, with the inputs and results that those have left.
    fn extend(&mut self, mut fates: Vec<Fate>, mut inputs: &[Type], mut results: &[Type]) {
        // A function may have any number of results, so only a real choice recurses.
        while let Some(&ty) = self.origin.results.get(fates.len()) {
            let mut options = self.options(ty, &fates, inputs, results);
            let Some(last) = options.pop() else { return };
            for fate in options {
                self.choices += 1;
                if self.found.len() > 1 || self.choices >= MOST_CHOICES || fates.len() >= MOST_CHOICES / 16 {
                    self.choices = MOST_CHOICES;
                    return;
                }
                let (inputs, results) = left_by(fate, inputs, results);
                self.extend([&fates[..], &[fate]].concat(), inputs, results);
            }
            (inputs, results) = left_by(last, inputs, results);
            fates.push(last);
        }
        if inputs.is_empty() && results.is_empty() {
            self.found.push(fates);
        }
    }

    fn options(&self, ty: Type, before: &[Fate], inputs: &[Type], results: &[Type]) -> Vec<Fate> {
        let mut options = Vec::new();
        let returned = results.first().and_then(|&result| self.convention.raise_result(ty, result));
        options.extend(returned.and_then(|raised| Place::new(ty, raised)).map(Fate::Returned));
        // Each result that is left must have its part in the origin.
        if self.origin.results.len() - before.len() <= results.len() {
            return options;
        }
        let out = self.convention.raise_argument(&Parameter::new(ty), inputs).and_then(|raised| Place::new(ty, raised));
        options.extend(out.filter(|place| place.raised.ty.is_memref()).map(Fate::OutParameter));
        let mut arguments = self.origin.parameters.iter().zip(self.arguments);
        if arguments.any(|(parameter, place)| may_be_argument(ty, parameter.ty, place)) {
            options.push(Fate::Dropped);
        }
        options
    }
}

fn left_by<'i, 'r>(fate: Fate, inputs: &'i [Type], results: &'r [Type]) -> (&'i [Type], &'r [Type]) {
    match fate {
        Fate::Returned(_) => (inputs, &results[1..]),
        Fate::OutParameter(place) => (&inputs[place.raised.count..], results),
        Fate::Dropped => (inputs, results),
    }
}
