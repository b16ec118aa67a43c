//! The scf dialect: loops and conditionals whose bodies are regions.

mod compile;
mod conditionals;
mod defects;
mod encode;
mod evaluate;
mod flow_patterns;
mod for_loop;
mod for_patterns;
mod forall;
mod forall_patterns;
mod if_patterns;
mod inline_patterns;
mod parallel;
mod parallel_patterns;
mod releases;
mod tablegen;
mod trip_count;
mod while_loop;
mod while_patterns;

pub use conditionals::{EXECUTE_REGION, IF, YIELD};
pub use forall::FORALL;
pub use parallel::{PARALLEL, REDUCE};
pub use while_loop::{CONDITION, WHILE, print_while};

use super::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[conditionals::OPS, for_loop::OPS, forall::OPS, parallel::OPS, while_loop::OPS],
    external_models: forall::EXTERNAL_MODELS,
    external_patterns: &[forall_patterns::DIM_OF_RESULT],
    defects: defects::ALL,
    has_changed_its_rules: true,
    releases: &releases::SYNTAX,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("scf")
};

/// An op that gives any results, and has the effects of what is in it.
pub(super) static STRUCTURED: OpDef =
    OpDef::FAMILY.results(&[variadic("results", &ANY)]).traits(Traits::RECURSIVE_EFFECTS);

/// Gives the region's arguments their types, and resolves the values that they start with.
pub(super) fn bind(
    p: &mut OpParser,
    arguments: &mut [Argument],
    inits: &[Operand],
    types: &[Type],
) -> Fallible<Values> {
    give_types(arguments, inits, types)?;
    p.resolve_each(inits, types)
}

/// The part of [`bind`] that the body needs.
pub(super) fn give_types(arguments: &mut [Argument], inits: &[Operand], types: &[Type]) -> Fallible {
    let carried = counted(inits.len(), "value");
    let typed = counted(types.len(), "type");
    require!(inits.len() == types.len(), "carried-values", "the loop carries {carried}, but gives {typed}");
    arguments.iter_mut().zip(types).for_each(|(argument, &ty)| argument.ty = ty);
    Ok(())
}

/// Parses a region whose bare terminator may be left out.
pub(super) fn parse_body(p: &mut OpParser, draft: &mut Draft, arguments: &[Argument]) -> Fallible {
    let region = p.region(arguments)?;
    draft.def.terminator.into_iter().for_each(|terminator| p.ensure_terminator(region, terminator));
    draft.regions.push(region);
    Ok(())
}

pub(super) fn verify_body_takes(ir: &Ir, op: Op, expected: &[Type]) -> Fallible {
    let taken = ir.types(&ir.args(ir.body(op)));
    let name = ir.name(op);
    let wanted = || listed(expected);
    let found = || listed(&taken);
    require!(
        *taken == *expected,
        "body-arguments",
        "the body of '{name}' must take {}, but takes {}",
        wanted(),
        found()
    );
    Ok(())
}

pub(super) fn verify_results_are(ir: &Ir, op: Op, carried: &[Type]) -> Fallible {
    let results = ir.result_types(op);
    let name = ir.name(op);
    let wanted = || listed(carried);
    let found = || listed(&results);
    require!(*results == *carried, "carried-values", "'{name}' starts with {}, but gives {}", wanted(), found());
    Ok(())
}

/// The op that ends a region must be of one kind.
fn verify_ends_with(ir: &Ir, op: Op, region: usize, expected: &OpDef) -> Fallible<Op> {
    let last = ir.terminator(ir.body_at(op, region));
    let name = ir.name(op);
    let wanted = expected.name;
    require!(ir.is(last, expected), "wrong-terminator", "region {region} of '{name}' must end with '{wanted}'");
    Ok(last)
}

/// The op of that kind, if the block holds nothing else but its terminator.
fn only_op(ir: &Ir, block: Block, def: &OpDef) -> Option<Op> {
    ir.first_op(block).filter(|&op| ir.is(op, def) && !ir.is_unchecked(op) && ir.next_op(op) == ir.last_op(block))
}
