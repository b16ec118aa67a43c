//! What must hold of the definitions of all dialects.

use super::common::kernel::Kernel;
use super::prelude::*;
use crate::registry::all_ops;

/// Whether it only hands its operands to the op around it, whose evaluator takes them.
fn is_run_by_parent(def: &OpDef) -> bool {
    def.traits.contains(Traits::TERMINATOR) && def.successors.is_empty() && def.results.is_empty()
}

fn lacks_meaning(def: &OpDef) -> bool {
    def.semantics.evaluator.is_none() && !is_run_by_parent(def) && def.semantics.not_run.is_none()
}

fn names_of(test: fn(&OpDef) -> bool) -> Vec<&'static str> {
    all_ops().filter(|def| test(def)).map(|def| def.name).collect()
}

#[test]
fn every_op_has_a_meaning_or_says_why_not() {
    let silent = names_of(lacks_meaning);
    assert!(silent.is_empty(), "give these `.semantics(…)`, if only `Semantics::not_run(…)`: {silent:?}");
    assert!(lacks_meaning(&OpDef::new("shop.twice", "Doubles an integer.")));
}

#[test]
fn a_constant_or_an_op_with_a_kernel_runs() {
    let could_run = |def: &OpDef| def.constant.is_some() || def.interface::<Kernel>().is_some();
    let idle: Vec<_> = all_ops().filter(|def| could_run(def) && def.semantics.evaluator.is_none()).collect();
    assert!(idle.is_empty(), "{} has no evaluator", idle[0].name);
}

#[test]
fn the_docs_name_each_op_that_is_not_run() {
    let page = include_str!("../../../docs/semantics.md");
    // Of the llvm dialect, the page speaks as a whole.
    let not_run = names_of(|def| def.semantics.not_run.is_some() && def.dialect_name() != "llvm");
    for name in not_run {
        assert!(page.contains(&format!("`{name}`")), "docs/semantics.md does not say that {name} is not run");
    }
}
