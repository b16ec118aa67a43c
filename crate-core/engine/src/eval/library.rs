//! Calls of functions that a module only declares. A dialect's library may implement one, as libc does for a program.

use super::{Datum, Evaluated, Machine, unsupported};
use crate::define::{Function, Signature};
use crate::ir::{Ir, Op};
use crate::registry;

/// MLIR puts this before the name of a function that takes its memrefs as pointers to their descriptors.
const C_INTERFACE: &str = "_mlir_ciface_";

/// A function without a body, in any dialect.
#[derive(Clone, Copy)]
pub struct Declaration {
    pub op: Op,
    /// Without `_mlir_ciface_`.
    pub name: &'static str,
    /// Whether the name had that prefix.
    pub is_c_interface: bool,
    pub signature: Signature,
}

/// Gives the results of a library's function for some arguments.
pub type Routine = fn(&mut Machine, &Declaration, &[Datum]) -> Evaluated;

impl Declaration {
    /// `None` unless the op is a function without a body.
    pub fn of(ir: &Ir, op: Op) -> Option<Declaration> {
        let function = Function::of(ir, op).filter(|function| function.body(ir).is_none())?;
        let symbol = std::str::from_utf8(function.name(ir)?).ok()?;
        let name = symbol.strip_prefix(C_INTERFACE).unwrap_or(symbol);
        Some(Declaration { op, name, is_c_interface: name.len() < symbol.len(), signature: function.signature(ir)? })
    }

    /// What implements it, if a library has a function of its name and signature.
    pub fn routine(&self) -> Option<Routine> {
        registry::dialects().iter().find_map(|dialect| (dialect.library)(self))
    }
}

impl Machine<'_> {
    pub(super) fn call_declared(&mut self, function: Op, arguments: &[Datum]) -> Evaluated {
        let declaration = Declaration::of(self.ir, function).ok_or_else(|| unsupported("the callee is no function"))?;
        match declaration.routine() {
            Some(routine) => routine(self, &declaration, arguments),
            None => self.call_external(&declaration, arguments),
        }
    }
}
