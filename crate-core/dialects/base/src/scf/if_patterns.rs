//! Simplifying `scf.if`.

use super::conditionals::has_else;
use super::defects::NESTED_IF_POISON;
use super::flow_patterns::{BYPASS, MERGE_DUPLICATES, REMOVE_UNUSED, move_regions, replace_by_block, replace_yield};
use super::for_loop::FOR;
use super::{IF, YIELD};
use crate::prelude::*;
use crate::{affine, arith};

pub const PATTERNS: &[Pattern] = &[
    Pattern::new("CombineIfs", "Merges two conditionals in a row whose conditions are equal or opposite.", combine),
    Pattern::new(
        "CombineNestedIfs",
        "Merges a conditional with the only op in it, another conditional.",
        combine_nested,
    ),
    Pattern::new(
        "ConditionPropagation",
        "Replaces the condition by true or false inside the regions.",
        propagate_condition,
    ),
    Pattern::new(
        "ConvertTrivialIfToSelect",
        "Selects the results that both regions take from outside.",
        select_results,
    ),
    Pattern::new("RemoveEmptyElseBranch", "Drops an else region that does nothing.", drop_empty_else),
    Pattern::new("RemoveStaticCondition", "Keeps only the region that a constant condition picks.", inline_chosen),
    Pattern::new(
        "ReplaceIfYieldWithConditionOrValue",
        "Replaces a result that is the same either way, or that only repeats or negates the condition.",
        replace_known_results,
    ),
    BYPASS,
    MERGE_DUPLICATES,
    REMOVE_UNUSED,
];

/// `x`, if the value is `x` xor true.
fn negated(ir: &Ir, condition: Value) -> Option<Value> {
    let xor = ir.made_by(condition, &arith::XORI)?;
    ir.operand_constant(xor, 1)?.as_bool()?.then(|| ir.operand(xor, 0))
}

/// What the then region and the else region yield.
fn yields(ir: &Ir, op: Op) -> [Values; 2] {
    [0, 1].map(|side| ir.yielded(ir.body_at(op, side)))
}

pub fn has_idle_else(ir: &Ir, op: Op) -> bool {
    !has_else(ir, op) || ir.has_one_op(ir.body_at(op, 1))
}

fn select(rw: &mut Rewriter, op: Op, yes: Value, no: Value) -> Value {
    rw.value(arith::SELECT.draft().operands([rw.operand(op, 0), yes, no]))
}

pub fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let then = rw.entry(rw.region(op, 0))?;
    let otherwise = rw.entry(rw.region(op, 1))?;
    rw.set_operand(op, 0, negated(rw, rw.operand(op, 0))?);
    rw.move_block(otherwise, rw.region(op, 0), None);
    rw.move_block(then, rw.region(op, 1), None);
    Some(Folded::InPlace)
}

fn combine(rw: &mut Rewriter, op: Op) -> Match {
    let first = rw.prev_op(op).filter(|&prev| rw.is(prev, &IF) && !rw.is_unchecked(prev));
    let first = first.ok_or("the op before it is not an 'scf.if'")?;
    let condition = rw.operand(first, 0);
    let own = rw.operand(op, 0);
    let is_opposite = negated(rw, own) == Some(condition) || negated(rw, condition) == Some(own);
    ensure!(is_opposite || own == condition, "the conditions are neither equal nor opposite");
    // The regions of `op` that run with the first's then region, and with its else region.
    let sequels = if is_opposite { [1, 0] } else { [0, 1] }.map(|side| rw.region(op, side));
    let [yes, no] = yields(rw, first);
    for (result, (yes, no)) in rw.results(first).into_iter().zip(yes.into_iter().zip(no)) {
        for slot in rw.uses(result).collect::<Vec<_>>() {
            let side = sequels.iter().position(|&region| rw.ancestor_in(rw.user(slot), region).is_some());
            side.into_iter().for_each(|side| rw.set_use(slot, [yes, no][side]));
        }
    }
    let both = rw.create(IF.draft().operand(condition).results(&rw.result_types(first)).results(&rw.result_types(op)));
    move_regions(rw, first, both);
    for (region, sequel) in rw.regions(both).into_iter().zip(sequels) {
        match (rw.entry(region), rw.entry(sequel)) {
            (Some(block), Some(sequel)) => append(rw, block, sequel),
            _ => rw.move_region(sequel, region),
        }
    }
    let results = rw.results(both);
    let (earlier, later) = results.split_at(rw.result_count(first));
    rw.replace(first, earlier);
    rw.replace(op, later);
    Ok(())
}

/// Has a block go on with another's ops, and yield what both did.
fn append(rw: &mut Rewriter, block: Block, sequel: Block) {
    let ends = [block, sequel].map(|block| rw.terminator(block));
    rw.inline_block(sequel, rw.end_of(block), &[]);
    rw.insert_at(rw.end_of(block));
    rw.locate_at(ends[1]);
    rw.create(YIELD.draft().group(&ends.map(|end| rw.operands(end)).concat()));
    ends.into_iter().for_each(|end| rw.erase(end));
}

/// The values that comparisons and bitwise ops compute this one from. It is poison just where one of them is.
fn poison_sources(ir: &Ir, value: Value) -> Values {
    const MOST_OPS: usize = 32;
    let mut sources = Values::new();
    let mut pending = vec![value];
    for _ in 0..MOST_OPS {
        let Some(value) = pending.pop() else { break };
        let kinds = [&arith::CMPI, &arith::ANDI, &arith::ORI, &arith::XORI];
        match kinds.into_iter().find_map(|kind| ir.made_by(value, kind)) {
            Some(op) => pending.extend(ir.operands(op)),
            None => sources.push(value),
        }
    }
    sources.extend(pending);
    sources
}

/// Whether a value is sure not to be poison unless another is too.
fn is_poison_only_with(ir: &Ir, value: Value, other: Value) -> bool {
    let shared = poison_sources(ir, other);
    let is_counter = |value: Value| {
        let owner = ir.argument_of(value).and_then(|block| ir.block_parent(block));
        ir.position(value) == 0 && owner.is_some_and(|owner| ir.is(owner, &FOR) || ir.is(owner, &affine::FOR))
    };
    let is_number = |value| ir.constant(value).and_then(Attr::as_int).is_some();
    poison_sources(ir, value)
        .into_iter()
        .all(|source| shared.contains(&source) || is_number(source) || is_counter(source))
}

fn combine_nested(rw: &mut Rewriter, op: Op) -> Match {
    let inner = super::only_op(rw, rw.body(op), &IF).ok_or("the then region is not just another 'scf.if'")?;
    ensure!(has_idle_else(rw, op) && has_idle_else(rw, inner), "an else region does more than yield");
    let [mut yes, no] = yields(rw, op);
    let [inner_yes, inner_no] = yields(rw, inner);
    let mut selected = Vec::new();
    for (index, (value, other)) in yes.iter_mut().zip(&no).enumerate() {
        if rw.defining_op(*value) == Some(inner) {
            ensure!(inner_no.get(rw.position(*value)) == Some(other), "the two else regions yield different values");
            *value = inner_yes.get(rw.position(*value)).copied().unwrap_or(Value::MISSING);
        } else {
            selected.push(index);
        }
    }
    let is_safe = is_poison_only_with(rw, rw.operand(inner, 0), rw.operand(op, 0));
    ensure!(is_safe || !rw.avoids(&NESTED_IF_POISON), "the inner condition may be poison where the outer is false");
    let condition = rw.value(arith::ANDI.draft().operands([rw.operand(op, 0), rw.operand(inner, 0)]));
    let both = rw.create(IF.draft().operand(condition).results(&rw.result_types(op)));
    let mut results = rw.results(both);
    let then = rw.create_block(rw.region(both, 0), &[]);
    rw.insert_at(rw.before(both));
    for (index, result) in results.iter_mut().enumerate().filter(|(index, _)| selected.contains(index)) {
        *result = select(rw, op, yes[index], no[index]);
    }
    rw.inline_block(rw.body(inner), rw.end_of(then), &[]);
    replace_yield(rw, then, &yes);
    if !no.is_empty() {
        rw.create_block(rw.region(both, 1), &[]);
        rw.create(YIELD.draft().group(&no));
    }
    rw.replace(op, &results);
    Ok(())
}

fn propagate_condition(rw: &mut Rewriter, op: Op) -> Match {
    let condition = rw.operand(op, 0);
    let mut known = [None; 2];
    ensure!(rw.constant(condition).is_none(), "the condition is a constant already");
    for slot in rw.uses(condition).collect::<Vec<_>>() {
        if let Some(side) = (0..2).find(|&side| rw.ancestor_in(rw.user(slot), rw.region(op, side)).is_some()) {
            let value = *known[side].get_or_insert_with(|| rw.value(arith::constant(Attr::bool(side == 0))));
            rw.set_use(slot, value);
        }
    }
    ensure!(known != [None; 2], "neither region uses the condition");
    Ok(())
}

fn select_results(rw: &mut Rewriter, op: Op) -> Match {
    let [yes, no] = yields(rw, op);
    let blocks = [0, 1].map(|side| rw.body_at(op, side));
    let pairs: Vec<_> = yes.into_iter().zip(no).map(<[Value; 2]>::from).collect();
    let is_local = |pair: &&[Value; 2]| (0..2).any(|side| rw.defining_block(pair[side]) == Some(blocks[side]));
    let local: Vec<_> = pairs.iter().filter(is_local).copied().collect();
    ensure!(local.len() < pairs.len(), "each result is computed in one of the regions");
    let kept = [0, 1].map(|side| local.iter().map(|pair| pair[side]).collect::<Values>());
    let rest = rw.create(IF.draft().operand(rw.operand(op, 0)).results(&rw.types(&kept[0])));
    move_regions(rw, op, rest);
    rw.insert_at(rw.before(rest));
    let mut remaining = rw.results(rest).into_iter();
    let result = |pair: [Value; 2]| match pair {
        _ if local.contains(&pair) => remaining.next(),
        [yes, no] if yes == no => Some(yes),
        [yes, no] => Some(select(rw, op, yes, no)),
    };
    let results: Values = pairs.into_iter().filter_map(result).collect();
    blocks.into_iter().zip(kept).for_each(|(block, values)| replace_yield(rw, block, &values));
    rw.replace(op, &results);
    Ok(())
}

fn drop_empty_else(rw: &mut Rewriter, op: Op) -> Match {
    ensure!(rw.result_count(op) == 0, "it has results");
    ensure!(rw.has_one_op(rw.body_at(op, 1)), "it has no else region, or one that does something");
    let new = rw.create(rw.draft_of(op));
    rw.move_region(rw.region(op, 0), rw.region(new, 0));
    rw.erase(op);
    Ok(())
}

fn inline_chosen(rw: &mut Rewriter, op: Op) -> Match {
    let holds = rw.operand_constant(op, 0).and_then(Attr::as_bool).ok_or("the condition is not a constant")?;
    if holds || has_else(rw, op) {
        return replace_by_block(rw, op, rw.body_at(op, usize::from(!holds)), &[]);
    }
    rw.erase(op);
    Ok(())
}

fn replace_known_results(rw: &mut Rewriter, op: Op) -> Match {
    let [yes, no] = yields(rw, op);
    let condition = rw.operand(op, 0);
    let mut changed = false;
    for (result, (yes, no)) in rw.results(op).into_iter().zip(yes.into_iter().zip(no)) {
        let known = match [yes, no].map(|value| rw.constant(value).and_then(Attr::as_bool)) {
            _ if rw.is_unused(result) => continue,
            _ if yes == no => yes,
            [Some(true), Some(false)] => condition,
            [Some(false), Some(true)] => {
                let one = rw.defining_op(yes).and_then(|like| rw.constant_draft(like, Attr::bool(true), Type::i1()));
                let one = rw.value(one.ok_or("the constant's dialect cannot make a true")?);
                rw.value(arith::XORI.draft().operands([condition, one]))
            }
            _ => continue,
        };
        rw.silently(|rw| rw.replace_uses(result, known));
        changed = true;
    }
    ensure!(changed, "no used result is the same either way, or a constant true on one side and false on the other");
    Ok(())
}
