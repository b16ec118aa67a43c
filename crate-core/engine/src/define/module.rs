//! The op that holds a whole file. The parser makes one, and pipelines and logs name it, so it is defined here. The
//! builtin dialect lists it among its ops.

use super::{NotRun, OpDef, RegionDef, STRING_ATTR, SYMBOL_NAME_ATTR, Semantics, Traits, attr};
use crate::ir::{Ir, Op};
use crate::problem::{Fallible, require};

pub static MODULE: OpDef =
    OpDef::new("builtin.module", "Holds functions, globals and other modules under their symbol names.")
        .attrs(&[attr("sym_name", &SYMBOL_NAME_ATTR).optional(), attr("sym_visibility", &STRING_ATTR).optional()])
        .regions(&[RegionDef::one_block("body")])
        .traits(Traits::ISOLATED.union(Traits::SYMBOL).union(Traits::SYMBOL_TABLE).union(Traits::AFFINE_SCOPE))
        .traits(Traits::SINGLE_BLOCK.union(Traits::NO_TERMINATOR).union(Traits::NO_REGION_ARGUMENTS))
        .traits(Traits::GRAPH_REGIONS)
        .default_dialect("builtin")
        .format("($sym_name^)? attr-dict-with-keyword $body")
        .verify(verify_module)
        .semantics(&Semantics::not_run(NotRun::Declaration));

fn verify_module(ir: &Ir, op: Op) -> Fallible {
    for (name, _) in ir.discardable_attrs(op) {
        require!(
            name.contains('.'),
            "module-attribute",
            "a module's attributes need a dialect prefix, which '{name}' lacks"
        );
    }
    Ok(())
}
