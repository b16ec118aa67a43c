//! `affine.if`, and `affine.yield`.

use crease_engine::eval::ChosenRegion;
use crease_engine::ir::affine::IntegerSet;

use super::application::{Application, verify_input_count};
use super::preconditions::decide;
use super::scope::verify_roles;
use super::{defects, evaluate, syntax};
use crate::prelude::*;
use crate::scf::{STRUCTURED, parse_body};

static SET_ATTR: AttrRule = AttrRule::new("an integer set", |attr| attr.as_set().is_some());

ops! {
    IF = STRUCTURED.named("affine.if", "Runs its first region if its operands lie in an integer set, and else its second.")
        .operands(&[variadic("operands", &ANY)])
        .attrs(&[attr("condition", &SET_ATTR)])
        .regions(&[RegionDef::one_block("thenRegion"), RegionDef::any("elseRegion")])
        .traits(Traits::NO_REGION_ARGUMENTS.union(Traits::VERIFIES_DISTANT_OPS))
        .implicit_terminator(&YIELD)
        .interfaces(&[
            &RegionFlow { enter, leave: |ir, op, last, _| vec![Edge::out_of(ir, last, 0, op)] },
            &ChosenRegion(|ir, op, known| decide(ir, op, known).ok()?.map(|holds| usize::from(!holds))),
        ])
        .custom(parse, print)
        .verify(|ir, op| {
            let set = condition(ir, op);
            verify_input_count(set.input_count(), ir.operand_count(op))?;
            verify_roles(ir, op, &ir.operands(op), set.dims)
        })
        .verify_regions(RegionFlow::verify)
        .fold("Pulls constants and affine.apply operands into the set, and drops unused operands.", fold)
        .patterns(&[
            Pattern::new("SimplifyDeadElse", "Drops an else region that does nothing.", drop_else),
            Pattern::new("AlwaysTrueOrFalseIf", "Keeps just one branch if the set is 0 == 0 or 1 == 0.", inline_branch),
        ])
        .semantics(&Semantics::new(evaluate::condition).compile(super::compile::condition).encoding(super::encode::condition));

    YIELD = OpDef::new("affine.yield", "Ends a region and hands its operands to the affine op around it.")
        .operands(&[variadic("operands", &ANY)])
        .pure()
        .traits(Traits::TERMINATOR.union(Traits::RETURN_LIKE))
        .parents(&["affine.for", "affine.if", "affine.parallel"])
        .format("attr-dict ($operands^ `:` type($operands))?")
        .verify(verify_yield);
}

pub(super) fn condition(ir: &Ir, op: Op) -> IntegerSet {
    ir.attr(op, "condition").and_then(Attr::as_set).cloned().unwrap_or_else(|| IntegerSet::empty(0, 0))
}

fn else_block(ir: &Ir, op: Op) -> Option<Block> {
    ir.entry(ir.region(op, 1))
}

fn enter(ir: &Ir, op: Op, _: Constants) -> Vec<Edge> {
    let skipped = ir.operand_count(op);
    let edge = |region| match ir.entry(region) {
        Some(_) => Edge::into_region(ir, op, skipped, region, 0),
        None => Edge::out_of(ir, op, skipped, op),
    };
    ir.regions(op).into_iter().map(edge).collect()
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let set = syntax::parse_attr(p, &SET_ATTR)?;
    draft.set_attr("condition", set);
    draft.operands = syntax::parse_operands_of(p, &set.as_set().map(IntegerSet::to_map).unwrap_or_default())?;
    draft.results = p.arrow_types()?.into();
    parse_body(p, draft, &[])?;
    if p.eat("else") {
        parse_body(p, draft, &[])?;
    }
    p.attr_dict(draft)
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let set = condition(p.ir, op);
    let style = RegionStyle::BODY.terminator(ir.result_count(op) > 0);
    syntax::print_operands(p.text(" ").attr(Attr::set(set.clone())), &ir.operands(op), set.dims);
    p.arrow_types(&ir.result_types(op)).text(" ").region(ir.region(op, 0), style);
    if else_block(ir, op).is_some() {
        p.text(" else ").region(ir.region(op, 1), style);
    }
    p.attr_dict(op, &["condition"]);
}

fn verify_yield(ir: &Ir, op: Op) -> Fallible {
    let Some(parent) = ir.parent(op) else { return Ok(()) };
    let given = ir.operand_types(op);
    let wanted = ir.result_types(parent);
    let name = ir.name(parent);
    require!(given == wanted, "yield-types", "this yields {}, but '{name}' gives {}", listed(&given), listed(&wanted));
    Ok(())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let set = condition(rw, op);
    let old = Application::new(&set.to_map(), &rw.operands(op)).ok()?;
    let mut new = old.clone();
    if new.has_applied_operand(rw) {
        new.compose(rw).ok()?;
    }
    new.check_constants(rw).ok()?;
    new.canonicalize(rw);
    (new != old).then(|| {
        rw.may_break(&defects::UNREADABLE_MAP);
        rw.set_operands(op, &new.operands);
        rw.set_attr(op, "condition", Attr::set(set.with_map(new.map)));
        Folded::InPlace
    })
}

fn drop_else(rw: &mut Rewriter, op: Op) -> Match {
    let block = else_block(rw, op).ok_or("there is no else region")?;
    ensure!(rw.has_one_op(block) && rw.result_count(op) == 0, "the else region does something");
    rw.erase_block(block);
    rw.notify_modified(op);
    Ok(())
}

fn inline_branch(rw: &mut Rewriter, op: Op) -> Match {
    let set = condition(rw, op);
    let taken = match &set.constraints[..] {
        [(expr, true)] if expr.as_constant() == Some(0) => Some(rw.body(op)),
        _ if set.is_canonical_empty() => else_block(rw, op),
        _ => return Err("the set is neither 0 == 0 nor 1 == 0"),
    };
    let Some(block) = taken else {
        rw.replace(op, &[]);
        return Ok(());
    };
    let last = rw.terminator(block);
    rw.inline_block(block, rw.before(op), &[]);
    rw.replace(op, &rw.operands(last));
    rw.erase(last);
    Ok(())
}
