//! The top-level op, where that need not be a module, and what may run on it.

use crate::define::{Pass, Traits};
use crate::ir::{Ir, Op};
use crate::passes::pipeline::{ANY, Spelling};
use crate::problem::{Fallible, counted, problem, require};

/// Makes the one op of the module that the parser added the root. mlir-opt too verifies it in a module first.
pub fn drop_implicit_module(ir: &mut Ir) -> Fallible {
    let is_implicit = ir.span(ir.root).range().is_empty();
    if !is_implicit {
        return Ok(());
    }
    let ops: Vec<_> = ir.children(ir.root).collect();
    let [op] = ops[..] else {
        let found = counted(ops.len(), "op");
        let problem = problem!("top-level", "without an implicit module there must be one top-level op, not {found}");
        return Err(problem.at(ir.span(ir.root)));
    };
    ir.remove_op(op);
    ir.root = op;
    Ok(())
}

/// Holds a pipeline that names its anchor to mlir-opt's rules: that is the root, and no pass is nested implicitly.
pub fn check_anchor(spelling: &Spelling, root: &str) -> Fallible {
    let Some(anchor) = &spelling.anchor else { return Ok(()) };
    require!(
        anchor == root || anchor == ANY,
        "pass-anchor",
        "the pipeline is for '{anchor}', but the top-level op is '{root}'"
    );
    if let Some(Pass { name, anchor: Some(own), .. }) = spelling.implicitly_nested {
        return Err(problem!("pass-anchor", "'{name}' runs on '{own}' only, so the pipeline must say '{own}({name})'"));
    }
    Ok(())
}

/// An unknown op within the root may be one that mlir-opt knows, so it is let through.
pub fn check_may_run(ir: &Ir, op: Op) -> Fallible {
    let why = match ir.has(op, Traits::UNCHECKED) {
        true if op == ir.root => "Crease does not know",
        false if !ir.has(op, Traits::ISOLATED) => "is not isolated from above",
        _ => return Ok(()),
    };
    Err(problem!("pass-anchor", "no pass can run on '{}', which {why}", ir.name(op)).at(ir.span(op)))
}
