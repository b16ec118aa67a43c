//! How a function of some dialect takes and gives values of builtin types.

use super::{Origin, Parameter};
use crate::eval::{Datum, Evaluated, Machine};
use crate::ir::{Ir, Op, Type};

/// An op interface of a function whose signature may be the lowering of one in builtin types.
pub struct Conventions {
    /// Those that the function may follow, the likeliest first.
    pub candidates: fn(&Ir, Op) -> Vec<Box<dyn Convention>>,
    /// The signature that it seems to be lowered from, for when no earlier state tells.
    pub origin: fn(&Ir, Op) -> Origin,
    /// The function that it is the wrapper of, if any. A call of that one may enter through it.
    pub wrapped: fn(&Ir, Op) -> Option<Op>,
}

/// Where a call enters a function that also has a wrapper for callers in another language.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Function,
    /// Or the function itself, in a state that has no wrapper.
    Wrapper,
}

/// The builtin type that some of a function's own arguments stand for together, or that one result stands for.
#[derive(Clone, Copy)]
pub struct Raised {
    pub ty: Type,
    pub count: usize,
    /// Why they may stand for something else, if they may.
    pub guess: Option<&'static str>,
}

impl Raised {
    pub fn single(ty: Type) -> Raised {
        Raised { ty, count: 1, guess: None }
    }
}

/// A value of a [`Raised`] type. A memref is a view.
pub struct Passed {
    pub datum: Datum,
    pub raised: Raised,
}

pub struct Call<'a> {
    pub arguments: &'a [Passed],
    /// The raised type of each of [`Convention::results`].
    pub results: &'a [Type],
    /// What the first of the arguments are in the origin.
    pub parameters: &'a [Parameter],
    pub entry: Entry,
}

/// One way to read a function's signature.
pub trait Convention {
    fn inputs(&self) -> &[Type];

    /// Results that are packed into one stand apart here.
    fn results(&self) -> &[Type];

    /// What the first of `inputs` are, if they can be a parameter of the origin.
    fn raise_argument(&self, origin: &Parameter, inputs: &[Type]) -> Option<Raised>;

    /// What a result is, if it can be one of the origin's type.
    fn raise_result(&self, origin: Type, result: Type) -> Option<Raised>;

    /// Gives values of the raised types.
    fn call(&self, machine: &mut Machine, call: &Call) -> Evaluated;
}

/// The convention of a function whose types stand for themselves.
pub(super) struct AsDeclared {
    function: Op,
    inputs: Vec<Type>,
    results: Vec<Type>,
}

impl AsDeclared {
    pub fn new(ir: &Ir, function: Op) -> AsDeclared {
        let declared = Origin::declared(ir, function);
        AsDeclared { function, inputs: declared.types(), results: declared.results }
    }
}

impl Convention for AsDeclared {
    fn inputs(&self) -> &[Type] {
        &self.inputs
    }

    fn results(&self) -> &[Type] {
        &self.results
    }

    fn raise_argument(&self, _: &Parameter, inputs: &[Type]) -> Option<Raised> {
        inputs.first().copied().map(Raised::single)
    }

    fn raise_result(&self, _: Type, result: Type) -> Option<Raised> {
        Some(Raised::single(result))
    }

    fn call(&self, machine: &mut Machine, call: &Call) -> Evaluated {
        let arguments: Vec<_> = call.arguments.iter().map(|passed| passed.datum.clone()).collect();
        machine.call(self.function, &arguments)
    }
}
