//! What must hold of the definitions of all dialects.

use std::any::Any;

use crease_base::common::kernel::Kernel;
use crease_base::prelude::*;
use crease_engine::registry;
use crease_engine::syntax::Format;

fn dialects() -> &'static [&'static Dialect] {
    super::register_dialects();
    registry::dialects()
}

fn all_ops() -> impl Iterator<Item = &'static OpDef> {
    dialects().iter().copied().flat_map(registry::ops_of)
}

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
    let could_run = |def: &OpDef| {
        let is_address_of_block = def.semantics.not_run == Some(NotRun::BlockAddress);
        def.constant.is_some() && !is_address_of_block || def.interface::<Kernel>().is_some()
    };
    let idle: Vec<_> = all_ops().filter(|def| could_run(def) && def.semantics.evaluator.is_none()).collect();
    assert!(idle.is_empty(), "{} has no evaluator", idle[0].name);
}

#[test]
fn each_intrinsic_that_shares_the_general_evaluator_says_what_it_does() {
    let general = registry::op("llvm.intr.trap").unwrap().semantics;
    let idle: Vec<_> =
        all_ops().filter(|def| std::ptr::eq(def.semantics, general) && def.interfaces.is_empty()).collect();
    assert!(idle.is_empty(), "{} has neither a kernel nor an `Intrinsic`", idle[0].name);
}

#[test]
fn the_docs_name_each_op_that_is_not_run() {
    let page = include_str!("../../../docs/semantics.md");
    for name in names_of(|def| def.semantics.not_run.is_some()) {
        let name = if name.starts_with("llvm.intr.coro.") { "llvm.intr.coro.*" } else { name };
        assert!(page.contains(&format!("`{name}`")), "docs/semantics.md does not say that {name} is not run");
    }
}

#[test]
fn each_external_model_is_the_only_one_of_its_kind_on_a_known_op() {
    for model in dialects().iter().flat_map(|dialect| dialect.external_models) {
        let kind = |interface: &'static (dyn Any + Sync)| (interface as &dyn Any).type_id();
        let all = model.op.interfaces.iter().chain(registry::external_models(model.op));
        assert_eq!(all.filter(|&&other| kind(other) == kind(model.interface)).count(), 1, "on {}", model.op.name);
    }
}

#[test]
fn one_dialect_has_each_hook_that_the_registry_takes_from_one() {
    let count = |has: fn(&Dialect) -> bool| dialects().iter().filter(|dialect| has(dialect)).count();
    assert_eq!(count(|dialect| dialect.unrealized_cast.is_some()), 1);
    assert_eq!(count(|dialect| dialect.fragment_host.is_some()), 1);
    assert_eq!(count(|dialect| dialect.translate.is_some()), 1);
}

/// A tie is the one place that names a result, and one that names nothing would never be checked.
#[test]
fn ties_name_only_what_their_op_declares() {
    for def in all_ops() {
        for tie in def.ties {
            let names = match *tie {
                Tie::Same(names) => names.to_vec(),
                Tie::Derived { target, source, .. } => vec![target, source],
            };
            for name in names {
                let is_slot = def.operands.iter().chain(def.results).any(|slot| slot.name == name);
                assert!(is_slot || def.is_inherent(name), "'{}' declares no '{name}'", def.name);
            }
        }
    }
}

/// A format is compiled on first use, and one with a mistake panics then.
#[test]
fn every_format_compiles() {
    let with_format: Vec<_> = all_ops().filter(|def| matches!(def.syntax, Syntax::Format(_))).collect();
    assert!(with_format.len() > 100);
    with_format.into_iter().for_each(|def| _ = Format::of(def));
}
