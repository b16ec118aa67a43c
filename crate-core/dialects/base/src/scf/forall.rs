//! `scf.forall` and its terminator.

use super::defects::FORALL_CONSTANT_OUTPUT;
use super::{STRUCTURED, bind, evaluate, parse_body, verify_body_takes, verify_results_are};
use crate::common::destination::DestinationStyle;
use crate::common::evaluate::run_region;
use crate::common::mixed;
use crate::prelude::*;
use crate::tensor;

/// For the lower bounds, the upper bounds and the steps: the slot, its attribute, and the keyword before them.
pub const BOUNDS: [(&str, &str, &str); 3] = [
    ("dynamicLowerBound", "staticLowerBound", "="),
    ("dynamicUpperBound", "staticUpperBound", "to"),
    ("dynamicStep", "staticStep", "step"),
];

/// Mappings belong to device dialects, none of which Crease knows.
static MAPPING_ATTR: AttrRule = AttrRule::new("an array of device mappings", |attr| {
    is_array_of(attr, |item| matches!(item.kind(), AttrKind::Opaque { .. }))
});

ops! {
    FORALL = STRUCTURED.named("scf.forall", "Runs its body for each point of a grid in parallel; each run fills a part of shared tensors.")
        .traits(Traits::ANY_ORDER)
        .operands(&[
            variadic(BOUNDS[0].0, &INDEX),
            variadic(BOUNDS[1].0, &INDEX),
            variadic(BOUNDS[2].0, &INDEX),
            variadic("outputs", &RANKED_TENSOR),
        ])
        .attrs(&[
            attr(BOUNDS[0].1, &I64_LIST_ATTR),
            attr(BOUNDS[1].1, &I64_LIST_ATTR),
            attr(BOUNDS[2].1, &I64_LIST_ATTR),
            attr("mapping", &MAPPING_ATTR).optional(),
        ])
        .regions(&[RegionDef::one_block("region")])
        .traits(Traits::ALLOCATION_SCOPE)
        .implicit_terminator(&IN_PARALLEL)
        .interfaces(&[&DestinationStyle { inits: "outputs", absorbs_casts: false }, &ImplicitRegionFlow::InOnly(&FORALL_CONSTANT_OUTPUT)])
        .custom(parse, print)
        .patterns(super::forall_patterns::PATTERNS)
        .verify(verify)
        .semantics(&evaluate::counted_loop(evaluate::forall));

    IN_PARALLEL = OpDef::new("scf.forall.in_parallel", "Ends a run of 'scf.forall' with the updates that it makes to the shared tensors.")
        .regions(&[RegionDef::one_block("region")])
        .pure()
        .traits(Traits::TERMINATOR.union(Traits::NO_TERMINATOR).union(Traits::GRAPH_REGIONS))
        .parents(&["scf.forall"])
        .custom(parse_updates, print_updates)
        .verify(verify_updates)
        .semantics(&Semantics::new(run_region));
}

pub fn bounds(ir: &Ir, op: Op) -> [Vec<Mixed>; 3] {
    BOUNDS.map(|(slot, attr, _)| mixed::list(ir, op, slot, attr))
}

pub fn rank(ir: &Ir, op: Op) -> usize {
    ir.ints(op, BOUNDS[0].1).len()
}

/// The block arguments that stand for the shared tensors.
pub fn shared_args(ir: &Ir, op: Op) -> Values {
    ir.args(ir.body(op)).into_iter().skip(rank(ir, op)).collect()
}

/// An op interface, like MLIR's `ParallelCombiningOpInterface`: the op belongs in `scf.forall.in_parallel`.
struct ParallelUpdate;

pub static EXTERNAL_MODELS: &[ExternalModel] =
    &[ExternalModel { op: &tensor::PARALLEL_INSERT_SLICE, interface: &ParallelUpdate }];

pub fn is_update(ir: &Ir, op: Op) -> bool {
    ir.def(op).interface::<ParallelUpdate>().is_some()
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let mut arguments = p.delimited("()", OpParser::untyped_argument)?;
    let is_normalized = p.eat("in");
    for ((_, attr, keyword), implied) in BOUNDS.into_iter().zip([Some(0), None, Some(1)]) {
        if !is_normalized {
            p.expect(keyword)?;
        }
        let (operands, statics) = match implied.filter(|_| is_normalized) {
            Some(number) => (Vec::new(), vec![number; arguments.len()]),
            None => mixed::parse_list(p, "()")?,
        };
        draft.push_group(&p.resolve_all(&operands, Type::index())?);
        draft.set_attr(attr, Attr::i64s(&statics));
    }
    let at = p.span();
    if p.eat("shared_outs") {
        let (mut shared, outputs) = if p.at("(") { p.assignments()? } else { Default::default() };
        draft.results = p.arrow_types()?.into();
        draft.push_group(&bind(p, &mut shared, &outputs, &draft.results).map_err(|problem| problem.or_at(at))?);
        arguments.extend(shared);
    }
    parse_body(p, draft, &arguments)?;
    p.attr_dict(draft)
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let lists = bounds(p.ir, op);
    let outputs = p.ir.group(op, "outputs");
    p.text(" (").separated(ir.args(ir.body(op)).into_iter().take(rank(ir, op)), |p, arg| p.value(arg)).text(")");
    if mixed::are_all(ir, &lists[0], 0) && mixed::are_all(ir, &lists[2], 1) {
        mixed::print_list(p.text(" in "), "()", &lists[1]);
    } else {
        for ((_, _, keyword), list) in BOUNDS.into_iter().zip(&lists) {
            mixed::print_list(p.text(" ").text(keyword).text(" "), "()", list);
        }
    }
    if !outputs.is_empty() {
        p.text(" shared_outs").assignments(&shared_args(ir, op), &outputs);
        p.text(" -> (").types(&ir.result_types(op)).text(")");
    }
    p.text(" ").region(ir.region(op, 0), RegionStyle::BODY.terminator(!outputs.is_empty()));
    p.attr_dict(op, &BOUNDS.map(|bound| bound.1));
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let rank = rank(ir, op);
    let outputs = ir.types(&ir.group(op, "outputs"));
    verify_results_are(ir, op, &outputs)?;
    verify_body_takes(ir, op, &[vec![Type::index(); rank], outputs.to_vec()].concat())?;
    let mapping = ir.attr(op, "mapping").and_then(Attr::as_array).unwrap_or_default();
    let is_mask = |item: &&Attr| matches!(item.kind(), AttrKind::Opaque { text, .. } if text.starts_with("mask"));
    let masks = mapping.iter().filter(is_mask).count();
    let has = counted(rank, "dimension");
    let but = mapping.len() - masks;
    require!(mapping.is_empty() || but == rank, "mapping", "the loop has {has}, but its mapping names {but}");
    require!(masks <= 1, "mapping", "a mapping can have only one mask, but this has {masks}");
    let mut lists = BOUNDS.into_iter().zip(["lower bound", "upper bound", "step"]);
    lists.try_for_each(|((slot, attr, _), noun)| mixed::verify_list(ir, op, slot, attr, noun, rank))
}

fn parse_updates(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let region = p.region(&[])?;
    p.ensure_block(region);
    draft.regions.push(region);
    p.attr_dict(draft)
}

fn print_updates(p: &mut OpPrinter, op: Op) {
    let region = p.ir.region(op, 0);
    p.text(" ").region(region, RegionStyle::BODY).attr_dict(op, &[]);
}

fn verify_updates(ir: &Ir, op: Op) -> Fallible {
    let shared = shared_args(ir, ir.parent(op).unwrap_or(Op::MISSING));
    for update in ir.children(op).filter(|&update| !ir.has(update, Traits::VERBATIM)) {
        require!(is_update(ir, update), "parallel-update", "'{}' is not an update of a shared tensor", ir.name(update));
        if !shared.contains(&ir.operand(update, 1)) {
            let problem = problem!("parallel-update", "the destination must be one of the loop's 'shared_outs'");
            return Err(problem.at(ir.span(update)));
        }
    }
    Ok(())
}
