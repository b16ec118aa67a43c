//! What an op means when it runs, or why Crease does not say.

use crate::eval::compiled::Compile;
use crate::eval::{Deduction, Evaluator, Precondition};
use crate::prove::Encoding;

/// Built by chaining: `Semantics::new(evaluator).precondition(…).deduction(…)`. It stands apart from the
/// [`OpDef`](super::OpDef), so that a family of ops shares one.
///
/// A terminator that only hands its operands to the op around it needs none, as that op's evaluator takes them.
#[derive(Clone, Copy)]
pub struct Semantics {
    pub evaluator: Option<Evaluator>,
    pub compile: Option<Compile>,
    pub precondition: Option<Precondition>,
    pub deduction: Option<Deduction>,
    pub encoding: Option<Encoding>,
    /// Two such ops may give different results for the same operands, though neither has an effect.
    pub chooses: bool,
    pub not_run: Option<NotRun>,
}

/// Why an op has no evaluator. A test demands one or the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NotRun {
    /// It declares or holds symbols, or speaks to the linker, so control never reaches it. Ops that name it read it.
    Declaration,
    /// A backend defines what it does.
    BackendDefined,
    /// It reads the variable arguments of a function, through a list whose form depends on the target.
    VariableArguments,
    /// It has to do with exceptions or coroutines, and a run leaves a function only by returning from it.
    Unwinds,
    /// It takes the address of a block or jumps to one, and only functions and data have addresses in a run.
    BlockAddress,
}

impl Semantics {
    /// What an op has until its definition says more.
    pub const UNSTATED: Semantics = Semantics {
        evaluator: None,
        compile: None,
        precondition: None,
        deduction: None,
        encoding: None,
        chooses: false,
        not_run: None,
    };

    pub const fn new(evaluator: Evaluator) -> Semantics {
        Semantics { evaluator: Some(evaluator), ..Semantics::UNSTATED }
    }

    pub const fn not_run(reason: NotRun) -> Semantics {
        Semantics { not_run: Some(reason), ..Semantics::UNSTATED }
    }

    /// Instructions that do what the precondition and the evaluator do in the ordinary case, for an op of hot loops.
    pub const fn compile(self, compile: Compile) -> Semantics {
        Semantics { compile: Some(compile), ..self }
    }

    /// The interpreter checks it before the op runs, and the search for latent faults checks it on what is known.
    pub const fn precondition(self, precondition: Precondition) -> Semantics {
        Semantics { precondition: Some(precondition), ..self }
    }

    /// What the search for latent faults may conclude about the op's values where it cannot run the op.
    pub const fn deduction(self, deduction: Deduction) -> Semantics {
        Semantics { deduction: Some(deduction), ..self }
    }

    pub const fn choosing(self) -> Semantics {
        Semantics { chooses: true, ..self }
    }

    /// The same meaning as terms, for the prover. An op that has none is uninterpreted.
    pub const fn encoding(self, encoding: Encoding) -> Semantics {
        Semantics { encoding: Some(encoding), ..self }
    }
}
