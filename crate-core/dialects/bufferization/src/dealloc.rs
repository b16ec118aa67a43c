//! `bufferization.dealloc`, with which the ownership of buffers is passed on or ended.

use crease_base::prelude::*;
use crease_base::{arith, memref};
use crease_engine::eval::{Data, Evaluated, Machine};

use super::aliasing::{effects_on, is_allocation};

/// It implies no type, so that inference gives the number of results.
static CONDITION: Constraint = Constraint::new("i1", |ty| ty.is_i(1));

ops! {
    DEALLOC = OpDef::new(
        "bufferization.dealloc",
        "Frees each buffer whose condition holds, unless it is retained, and tells which retained ones it spared.",
    )
        .operands(&[variadic("memrefs", &MEMREF), variadic("conditions", &I1), variadic("retained", &MEMREF)])
        .results(&[variadic("updatedConditions", &CONDITION)])
        .format(
            "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? \
             (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
        )
        .infer(|ir, op| Ok(ir.group(op, "retained").iter().map(|_| Type::i1()).collect()))
        .verify(verify)
        .patterns(&[
            Pattern::new(
                "DeallocRemoveDuplicateDeallocMemrefs",
                "Lists each memref once, under the disjunction of its conditions.",
                merge_repeated,
            ),
            Pattern::new("DeallocRemoveDuplicateRetainedMemrefs", "Retains each memref once.", retain_once),
            Pattern::new("EraseEmptyDealloc", "Erases the op if it frees nothing; its results are false.", |rw, op| {
                ensure!(rw.group(op, "memrefs").is_empty(), "it has memrefs to free");
                let no = rw.value(arith::constant(Attr::bool(false)));
                rw.replace(op, &vec![no; rw.result_count(op)]);
                Ok(())
            }),
            Pattern::new("EraseAlwaysFalseDealloc", "Drops the memrefs whose condition is false.", |rw, op| {
                let mut kept = entries(rw, op);
                kept.retain(|entry| rw.constant_int(entry.condition) != Some(0));
                set_entries(rw, op, &kept, "no condition is the constant false")
            }),
            Pattern::new("SkipExtractMetadataOfAlloc", "Frees an allocation rather than its base buffer.", skip_metadata),
            Pattern::new(
                "RemoveAllocDeallocPairWhenNoOtherUsers",
                "Erases an allocation that nothing else uses.",
                erase_unused_allocations,
            ),
        ])
        .semantics(&Semantics::new(dealloc));
}

/// A memref to free, and whether to do so.
#[derive(Clone, Copy, PartialEq)]
struct Entry {
    memref: Value,
    condition: Value,
}

fn entries(ir: &Ir, op: Op) -> Vec<Entry> {
    let pairs = ir.group(op, "memrefs").into_iter().zip(ir.group(op, "conditions"));
    pairs.map(|(memref, condition)| Entry { memref, condition }).collect()
}

/// Gives up with `why` if that would change nothing.
fn set_entries(rw: &mut Rewriter, op: Op, new: &[Entry], why: Why) -> Match {
    ensure!(new != entries(rw, op), why);
    rw.set_group(op, "memrefs", &Values::from_iter(new.iter().map(|entry| entry.memref)));
    rw.set_group(op, "conditions", &Values::from_iter(new.iter().map(|entry| entry.condition)));
    Ok(())
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let memrefs = ir.group(op, "memrefs").len();
    let conditions = ir.group(op, "conditions").len();
    require!(
        memrefs == conditions,
        "operand-count",
        "each memref needs a condition, but this has {} and {}",
        counted(memrefs, "memref"),
        counted(conditions, "condition")
    );
    Ok(())
}

fn dealloc(m: &mut Machine, op: Op) -> Evaluated {
    let mut owned = Vec::new();
    for Entry { memref, condition } in entries(m.ir, op) {
        if !m.integer(condition)?.is_zero() {
            owned.push(m.view(memref)?);
        }
    }
    let retained = m.ir.group(op, "retained");
    m.burn((owned.len() * (owned.len() + retained.len())) as u64)?;
    let mut is_spared = vec![false; owned.len()];
    let mut results = Data::new();
    for memref in retained {
        let mut is_owned = false;
        for (view, is_spared) in owned.iter().zip(&mut is_spared) {
            let is_alias = m.are_aliases(view, &*m.view(memref)?);
            *is_spared |= is_alias;
            is_owned |= is_alias;
        }
        results.push(Int::from_bool(is_owned).into());
    }
    for (index, view) in owned.iter().enumerate() {
        // Of several aliases, only the first is freed.
        is_spared[index] |= owned[..index].iter().any(|earlier| m.are_aliases(earlier, view));
    }
    for (view, _) in owned.iter().zip(is_spared).filter(|&(_, is_spared)| !is_spared) {
        m.free(view)?;
    }
    Ok(results)
}

fn merge_repeated(rw: &mut Rewriter, op: Op) -> Match {
    let mut merged = Vec::<Entry>::new();
    for entry in entries(rw, op) {
        match merged.iter_mut().find(|earlier| earlier.memref == entry.memref) {
            Some(earlier) if earlier.condition == entry.condition => {}
            Some(earlier) => {
                earlier.condition = rw.value(arith::ORI.draft().operands([earlier.condition, entry.condition]));
            }
            None => merged.push(entry),
        }
    }
    set_entries(rw, op, &merged, "no memref is listed twice")
}

fn retain_once(rw: &mut Rewriter, op: Op) -> Match {
    let mut distinct = Values::new();
    let mut positions = Vec::new();
    for memref in rw.group(op, "retained") {
        let earlier = distinct.iter().position(|&earlier| earlier == memref);
        positions.push(earlier.unwrap_or(distinct.len()));
        if earlier.is_none() {
            distinct.push(memref);
        }
    }
    ensure!(distinct.len() < positions.len(), "no memref is retained twice");
    let draft = DEALLOC.draft().group(&rw.group(op, "memrefs")).group(&rw.group(op, "conditions")).group(&distinct);
    let new = rw.create(draft);
    let results: Values = positions.into_iter().map(|position| rw.result_at(new, position)).collect();
    rw.replace(op, &results);
    Ok(())
}

fn skip_metadata(rw: &mut Rewriter, op: Op) -> Match {
    let mut new = entries(rw, op);
    for entry in &mut new {
        if let Some(extraction) = rw.made_by(entry.memref, &memref::EXTRACT_STRIDED_METADATA)
            && is_allocation(rw, rw.operand(extraction, 0))
        {
            entry.memref = rw.operand(extraction, 0);
        }
    }
    set_entries(rw, op, &new, "no memref is the base buffer of an allocation")
}

fn erase_unused_allocations(rw: &mut Rewriter, op: Op) -> Match {
    let mut kept = Vec::new();
    let mut allocations = Vec::new();
    for entry in entries(rw, op) {
        // MLIR looks only at the effects on this value, so it erases a `realloc` too, whose source then leaks.
        let only_allocates = |maker| effects_on(rw, maker, entry.memref) == EffectKind::ALLOCATE;
        match rw.defining_op(entry.memref) {
            Some(maker) if only_allocates(maker) && rw.has_one_use(entry.memref) => allocations.push(maker),
            _ => kept.push(entry),
        }
    }
    set_entries(rw, op, &kept, "no memref is an allocation without other uses")?;
    allocations.into_iter().for_each(|allocation| rw.erase(allocation));
    Ok(())
}
