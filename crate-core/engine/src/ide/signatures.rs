//! The functions of a state that can be run, and what each takes.
//!
//! In a log, a function goes on taking what it took in the first state, however it has been lowered since. So the same
//! arguments serve at each step, and nobody has to write a descriptor by hand.

use std::rc::Rc;

use crate::data::views::{Function, Parameter};
use crate::eval::calling::{Definition, definitions};
use crate::eval::{self, Adapter, Inputs, Origin};
use crate::ir::{Ir, Op, Type, Value};
use crate::problem::{counted, suggestion};
use crate::syntax::value_names;
use crate::timeline::StateView;

const MOST_FUNCTIONS: usize = 2000;
/// An example argument has no more elements; a larger one is a splat.
const EXAMPLE_ELEMENTS: u64 = 64;

/// If the name is empty, the only function is meant.
pub fn find<'a>(ir: &'a Ir, name: &str) -> Result<Definition<'a>, String> {
    let name = name.trim_start_matches('@');
    let mut all: Vec<_> = definitions(ir).collect();
    if let Some(index) = all.iter().position(|function| function.name == name) {
        return Ok(all.swap_remove(index));
    }
    if !name.is_empty() {
        let hint = suggestion(name, &mut all.iter().map(|function| function.name));
        return Err(format!("no function with a body is called '{name}'{hint}"));
    }
    match all.len() {
        1 => Ok(all.swap_remove(0)),
        count => Err(format!("the input has {}: name the one to run", counted(count, "function"))),
    }
}

struct Signature {
    name: String,
    origin: Rc<Origin>,
    parameters: Vec<Parameter>,
}

impl Signature {
    fn new(ir: &Ir, function: &Definition, name_of: &dyn Fn(Value) -> Option<String>) -> Signature {
        let origin = Rc::new(Origin::of(ir, function.op));
        let examples = Inputs::example(ir, function.op, EXAMPLE_ELEMENTS);
        let parameter = |(index, parameter): (usize, &eval::calling::Parameter)| {
            let ty = parameter.ty;
            let example = match examples.get(index) {
                // Only a splat fits each `vscale`.
                Some(datum) if !ty.is_scalable() => eval::spell(datum, ty, None),
                _ => eval::spell_ones(ty),
            };
            Parameter { name: parameter.value.and_then(name_of).unwrap_or_default(), ty: ty.to_string(), example }
        };
        let parameters = origin.parameters.iter().enumerate().map(parameter).collect();
        Signature { name: function.name.into(), origin, parameters }
    }

    /// Whether a later function can be called so on any arguments, with no earlier run to go by.
    fn fits(&self, ir: &Ir, function: Op) -> bool {
        let Ok(adapter) = Adapter::find(ir, function, &self.origin) else { return false };
        let is_refined = |(own, later): (Type, Type)| {
            later.is_ranked() && (!own.is_ranked() || later.dynamic_dim_count() < own.dynamic_dim_count())
        };
        !adapter.needs_earlier_results()
            && !self.origin.types().into_iter().zip(adapter.argument_types()).any(is_refined)
    }
}

/// The signatures of an earlier state. By default there are none, and each function goes by its own.
#[derive(Default)]
pub struct Signatures(Vec<Signature>);

impl Signatures {
    pub fn of(state: &StateView) -> Signatures {
        let name_of = value_names(state.ir, state.naming());
        let functions = definitions(state.ir).take(MOST_FUNCTIONS);
        Signatures(functions.map(|function| Signature::new(state.ir, &function, &name_of)).collect())
    }

    fn fitting(&self, ir: &Ir, function: &Definition) -> Option<&Signature> {
        self.0.iter().find(|signature| signature.name == function.name && signature.fits(ir, function.op))
    }

    pub fn origin(&self, ir: &Ir, function: &Definition) -> Rc<Origin> {
        match self.fitting(ir, function) {
            Some(signature) => signature.origin.clone(),
            None => Rc::new(Origin::of(ir, function.op)),
        }
    }

    /// Each function that has a body, with arguments to start from.
    pub fn functions(&self, state: &StateView) -> Vec<Function> {
        let ir = state.ir;
        let name_of = value_names(ir, state.naming());
        let takes_vscale = eval::depends_on_vscale(ir);
        let listed = |function: Definition| {
            let parameters = match self.fitting(ir, &function) {
                Some(signature) => signature.parameters.clone(),
                None => Signature::new(ir, &function, &name_of).parameters,
            };
            Function { name: function.name.into(), takes_vscale, parameters }
        };
        definitions(ir).take(MOST_FUNCTIONS).map(listed).collect()
    }
}
