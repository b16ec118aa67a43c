//! `memref.alloca_scope`.

use crease_engine::rewrite::effects::own_effects;

use super::defects::SPECULATED_ALLOCA;
use crate::prelude::*;

ops! {
    ALLOCA_SCOPE = OpDef::new("memref.alloca_scope", "Runs its region, and then frees what that allocated on the stack.")
        .results(&[variadic("results", &ANY)])
        .regions(&[RegionDef::one_block("bodyRegion")])
        .traits(Traits::ALLOCATION_SCOPE.union(Traits::RECURSIVE_EFFECTS).union(Traits::NO_REGION_ARGUMENTS))
        .implicit_terminator(&ALLOCA_SCOPE_RETURN)
        .interfaces(&[&RegionFlow {
            enter: |ir, op, _| vec![Edge::into_region(ir, op, 0, ir.region(op, 0), 0)],
            leave: |ir, op, last, _| vec![Edge::out_of(ir, last, 0, op)],
        }])
        .custom(parse, print)
        .verify_regions(|ir, op| {
            let given = ir.types(&ir.yielded(ir.body(op)));
            let declared = ir.result_types(op);
            require!(
                given == declared,
                "yield-type",
                "the region gives {}, but the scope is declared to give {}",
                listed(&given),
                listed(&declared)
            );
            Ok(())
        })
        .patterns(&[
            Pattern::new(
                "AllocaScopeInliner",
                "Dissolves a scope that allocates nothing, or that ends together with the scope around it.",
                dissolve,
            ),
            Pattern::new(
                "AllocaScopeHoister",
                "Moves stack allocations out to the next scope, if that ends right after this one.",
                hoist_allocations,
            ),
        ])
        .semantics(&Semantics::new(super::evaluate::alloca_scope));

    ALLOCA_SCOPE_RETURN = OpDef::new("memref.alloca_scope.return", "Ends an allocation scope and gives its results.")
        .operands(&[variadic("results", &ANY)])
        .pure()
        .traits(Traits::TERMINATOR.union(Traits::RETURN_LIKE))
        .parents(&["memref.alloca_scope"])
        .format("attr-dict ($results^ `:` type($results))?");
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.results.extend(p.arrow_types()?);
    let body = p.region(&[])?;
    p.ensure_terminator(body, &ALLOCA_SCOPE_RETURN);
    draft.regions.push(body);
    p.attr_dict(draft)
}

fn print(p: &mut OpPrinter, op: Op) {
    let types = p.ir.result_types(op);
    let body = p.ir.region(op, 0);
    p.text(" ");
    if !types.is_empty() {
        p.text(" -> (").types(&types).text(")");
    }
    p.text(" ").region(body, RegionStyle::BODY.terminator(!types.is_empty())).attr_dict(op, &[]);
}

/// An op interface: what the op allocates ends with the nearest allocation scope.
pub struct StackAllocation;

fn allocates_on_stack(ir: &Ir, op: Op) -> bool {
    crease_engine::registry::definition(ir, op).interface::<StackAllocation>().is_some()
}

/// Whether an op in this one could allocate on the stack, other than in a scope of its own.
fn may_hold_allocation(ir: &Ir, op: Op) -> bool {
    ir.children(op).any(|inner| {
        allocates_on_stack(ir, inner)
            || own_effects(ir, inner).is_none()
            || (!ir.has(inner, Traits::ALLOCATION_SCOPE) && may_hold_allocation(ir, inner))
    })
}

/// Whether nothing but a terminator follows it in its region.
fn comes_last(ir: &Ir, op: Op) -> bool {
    let ends_block = |next| ir.might_have(next, Traits::TERMINATOR) && ir.next_op(next).is_none();
    ir.next_op(op).is_some_and(ends_block) && ir.parent_region(op).is_some_and(|region| ir.has_one_block(region))
}

fn dissolve(rw: &mut Rewriter, op: Op) -> Match {
    let is_in_scope = rw.parent(op).is_some_and(|parent| rw.has(parent, Traits::ALLOCATION_SCOPE));
    let is_needless = (is_in_scope && comes_last(rw, op)) || !may_hold_allocation(rw, op);
    ensure!(is_needless, "it may allocate on the stack, and does not end together with another scope");
    let body = rw.body(op);
    let terminator = rw.terminator(body);
    rw.inline_block(body, rw.before(op), &[]);
    rw.replace(op, &rw.operands(terminator));
    rw.erase(terminator);
    Ok(())
}

fn hoist_allocations(rw: &mut Rewriter, op: Op) -> Match {
    let around: Vec<_> =
        rw.ancestors(op).skip(1).take_while(|&outer| !rw.has(outer, Traits::ALLOCATION_SCOPE)).collect();
    let &outermost = around.last().ok_or("it stands directly in another scope")?;
    ensure!(rw.parent(outermost).is_some(), "there is no scope around it");
    ensure!(around.iter().chain([&op]).all(|&outer| comes_last(rw, outer)), "other ops run before the next scope ends");
    let region = rw.regions(outermost).into_iter().find(|&region| rw.ancestor_in(op, region).is_some());
    let is_inside = |value| region.is_some_and(|region| rw.is_defined_in(value, region));
    let can_move = |&inner: &Op| allocates_on_stack(rw, inner) && !rw.operands(inner).into_iter().any(is_inside);
    let allocations: Vec<_> = rw.post_order(op).into_iter().filter(can_move).collect();
    ensure!(!allocations.is_empty(), "no stack allocation in it depends only on values from the next scope");
    let is_risky = |&allocation: &Op| {
        let mut passed = rw.ancestors(allocation).skip(1).take_while(|&outer| Some(outer) != rw.parent(outermost));
        rw.operands(allocation).into_iter().any(|size| rw.constant_int(size).is_none_or(|size| size < 0))
            && passed.any(|outer| !rw.is(outer, &ALLOCA_SCOPE) && !rw.is_unchecked(outer))
    };
    let speculates = allocations.iter().any(is_risky);
    ensure!(!(speculates && rw.avoids(&SPECULATED_ALLOCA)), "a size may be negative where the allocation does not run");
    rw.insert_at(rw.before(outermost));
    for allocation in allocations {
        let copy = rw.clone_op(allocation, &mut Mapping::default());
        rw.replace(allocation, &rw.results(copy));
    }
    Ok(())
}
