//! Holding an op to its declared attributes, slots, regions and ties.

use crate::define::{Arity, OpDef, Presence, Slot, Tie};
use crate::ir::{AttrKind, Ir, Op, SEGMENT_SIZES, Type, Types, Value, Values};
use crate::problem::{Fallible, counted, listed, problem, require};

/// All but what the regions hold.
pub fn check(ir: &Ir, op: Op) -> Fallible {
    let def = ir.def(op);
    count(def, "region", def.regions.iter().map(|region| region.arity), ir.region_count(op))?;
    count(def, "result", def.results.iter().map(|slot| slot.arity), ir.result_count(op))?;
    count(def, "successor", def.successors.iter().map(|slot| slot.1), ir.successor_count(op))?;
    if def.has_segment_sizes() {
        segments(ir, op)?;
    } else {
        count(def, "operand", def.operands.iter().map(|slot| slot.arity), ir.operand_count(op))?;
    }
    attrs(ir, op)?;
    for (index, slot) in def.operands.iter().enumerate() {
        let range = ir.group_range_at(op, index);
        if let Some(name) = slot.lengths {
            lengths(ir, op, name, range.len())?;
        }
        range.into_iter().try_for_each(|at| fits(ir, op, "operand", slot, ir.operand(op, at)))?;
    }
    for (index, slot) in def.results.iter().enumerate() {
        ir.result_group_at(op, index).into_iter().try_for_each(|result| fits(ir, op, "result", slot, result))?;
    }
    def.ties.iter().try_for_each(|tie| holds(ir, op, tie))
}

fn count(def: &OpDef, noun: &str, arities: impl Iterator<Item = Arity>, found: usize) -> Fallible {
    let (least, most) = arities.fold((0, 0usize), |(least, most), arity| match arity {
        Arity::One => (least + 1, most.saturating_add(1)),
        Arity::Optional => (least, most.saturating_add(1)),
        Arity::Variadic => (least, usize::MAX),
    });
    let expected = || match found < least {
        _ if least == most => counted(least, noun),
        true => format!("at least {}", counted(least, noun)),
        false => format!("at most {}", counted(most, noun)),
    };
    require!((least..=most).contains(&found), "part-count", "'{}' must have {}, but has {found}", def.name, expected());
    Ok(())
}

fn lengths(ir: &Ir, op: Op, name: &str, total: usize) -> Fallible<&'static [i64]> {
    let is_i32_array = |attr: crate::ir::Attr| matches!(attr.kind(), AttrKind::DenseArray(ty, _) if ty.is_i(32));
    require!(
        ir.attr(op, name).is_some_and(is_i32_array),
        "segments",
        "'{}' needs '{name}', an array<i32>",
        ir.name(op)
    );
    let sizes = ir.ints(op, name);
    require!(sizes.iter().all(|&size| size >= 0), "segments", "'{name}' holds a negative size");
    let sum: i64 = sizes.iter().sum();
    require!(
        sum == total as i64,
        "segments",
        "'{name}' adds up to {sum}, but stands for {}",
        counted(total, "operand")
    );
    Ok(sizes)
}

fn segments(ir: &Ir, op: Op) -> Fallible {
    let slots = ir.def(op).operands;
    let sizes = lengths(ir, op, SEGMENT_SIZES, ir.operand_count(op))?;
    require!(
        sizes.len() == slots.len(),
        "segments",
        "'{SEGMENT_SIZES}' needs {} sizes, but has {}",
        slots.len(),
        sizes.len()
    );
    for (slot, &size) in slots.iter().zip(sizes) {
        let fits = slot.arity == Arity::Variadic || size == 1 || (size == 0 && slot.arity == Arity::Optional);
        require!(fits, "segments", "'{SEGMENT_SIZES}' gives {size} operands to '{}', which is a single one", slot.name);
    }
    Ok(())
}

fn attrs(ir: &Ir, op: Op) -> Fallible {
    for attr in ir.def(op).attrs {
        let name = attr.name;
        let expected = attr.rule.description;
        match (ir.attr(op, name), attr.presence) {
            (Some(value), _) => attr.check(ir.name(op), value)?,
            (None, Presence::Required) => {
                return Err(problem!(
                    "missing-attribute",
                    "'{}' needs the attribute '{name}': {expected}",
                    ir.name(op)
                ));
            }
            (None, _) => {}
        }
    }
    Ok(())
}

fn fits(ir: &Ir, op: Op, noun: &str, slot: &Slot, value: Value) -> Fallible {
    let ty = ir.ty(value);
    let expected = slot.constraint.description;
    if (slot.constraint.accepts)(ty) {
        return Ok(());
    }
    let problem = problem!("slot-type", "{noun} '{}' of '{}' must be {expected}, but is {ty}", slot.name, ir.name(op));
    Err(if noun == "operand" { problem.note(ir.value_span(value), "the operand is defined here") } else { problem })
}

fn members(ir: &Ir, op: Op, name: &str) -> (Values, Types) {
    let result = ir.def(op).results.iter().position(|slot| slot.name == name);
    let values = result.map_or_else(|| ir.group(op, name), |slot| ir.result_group_at(op, slot));
    let types = if values.is_empty() {
        Types::from_slice(ir.attr(op, name).and_then(|attr| attr.ty()).as_slice())
    } else {
        ir.types(&values)
    };
    (values, types)
}

fn holds(ir: &Ir, op: Op, tie: &Tie) -> Fallible {
    let first = |name: &'static str| Some((name, *members(ir, op, name).1.first()?));
    let (targets, source, derive): (&[&str], _, fn(Type) -> Type) = match tie {
        Tie::Same(names) => (names, names.iter().find_map(|&name| first(name)), |ty| ty),
        Tie::Derived { target, source, derive } => (std::slice::from_ref(target), first(source), *derive),
    };
    let Some((source, given)) = source else { return Ok(()) };
    let expected = derive(given);
    for &target in targets {
        let (values, types) = members(ir, op, target);
        if let Some(index) = types.iter().position(|&ty| ty != expected) {
            let name = ir.name(op);
            let found = types[index];
            let problem = problem!(
                "tied-type",
                "in '{name}', '{source}' is {given}, so '{target}' must be {expected}, but it is {found}"
            );
            let operand = values.get(index).filter(|&&value| ir.defining_op(value) != Some(op));
            return Err(operand
                .into_iter()
                .fold(problem, |problem, &value| problem.note(ir.value_span(value), "it is defined here")));
        }
    }
    Ok(())
}

pub fn regions(ir: &Ir, op: Op) -> Fallible {
    let declared = ir.def(op).regions;
    for (region, def) in ir.regions(op).into_iter().zip(declared.iter().chain(declared.last().into_iter().cycle())) {
        let blocks = ir.blocks(region).take(2).count();
        let region = def.name;
        let op = ir.name(op);
        require!(blocks >= def.min_blocks, "block-count", "region '{region}' of '{op}' needs a block");
        require!(blocks <= def.max_blocks, "block-count", "region '{region}' of '{op}' can have only one block");
    }
    Ok(())
}

pub fn results_are_as_inferred(ir: &Ir, op: Op) -> Fallible {
    let def = ir.def(op);
    let Some(infer) = def.infer.filter(|_| !ir.is_unchecked(op)) else { return Ok(()) };
    let declared = ir.result_types(op);
    let inferred = infer(ir, op)?;
    let agree =
        declared.len() == inferred.len() && declared.iter().zip(&inferred).all(|(&a, &b)| (def.fits_inferred)(a, b));
    require!(
        agree,
        "inferred-type",
        "'{}' gives {} here, but is declared to give {}",
        def.name,
        listed(&inferred),
        listed(&declared)
    );
    Ok(())
}
