//! Checking an op against the attributes, slots, regions and ties that its `OpDef` declares. In MLIR, this is the code
//! that ODS generates.

use crate::define::{Arity, OpDef, Presence, Slot, Tie};
use crate::ir::{AttrKind, Ir, Op, SEGMENT_SIZES, Type, Types, Value, Values};
use crate::problem::{Fallible, counted, listed, problem, require};

#[derive(Clone, Copy)]
enum Role {
    Operand,
    Result,
}

/// Checks all but the blocks of the regions. The order of the checks decides which of several faults is reported.
pub fn check(ir: &Ir, op: Op) -> Fallible {
    let def = ir.def(op);
    count(def, "region", def.regions.iter().map(|region| region.arity), ir.region_count(op))?;
    count(def, "result", def.results.iter().map(|slot| slot.arity), ir.result_count(op))?;
    count(def, "successor", def.successors.iter().map(|&(_, arity)| arity), ir.successor_count(op))?;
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
        for at in range {
            slot_type(ir, op, Role::Operand, slot, ir.operand(op, at))?;
        }
    }
    for (index, slot) in def.results.iter().enumerate() {
        for result in ir.result_group_at(op, index) {
            slot_type(ir, op, Role::Result, slot, result)?;
        }
    }
    def.ties.iter().try_for_each(|tie| tie_holds(ir, op, tie))
}

fn count(def: &OpDef, noun: &str, arities: impl Iterator<Item = Arity>, found: usize) -> Fallible {
    let mut least = 0;
    let mut most = 0_usize;
    for arity in arities {
        least += usize::from(arity == Arity::One);
        most = if arity == Arity::Variadic { usize::MAX } else { most.saturating_add(1) };
    }
    if (least..=most).contains(&found) {
        return Ok(());
    }
    let expected = if least == most {
        counted(least, noun)
    } else if found < least {
        format!("at least {}", counted(least, noun))
    } else {
        format!("at most {}", counted(most, noun))
    };
    Err(problem!("part-count", "'{}' must have {expected}, but has {found}", def.name))
}

/// Checks and gives the attribute that divides `total` operands into groups.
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

fn slot_type(ir: &Ir, op: Op, role: Role, slot: &Slot, value: Value) -> Fallible {
    let ty = ir.ty(value);
    let expected = slot.constraint.description;
    if (slot.constraint.accepts)(ty) {
        return Ok(());
    }
    let noun = match role {
        Role::Operand => "operand",
        Role::Result => "result",
    };
    let problem = problem!("slot-type", "{noun} '{}' of '{}' must be {expected}, but is {ty}", slot.name, ir.name(op));
    Err(match role {
        Role::Operand => problem.note(ir.value_span(value), "the operand is defined here"),
        Role::Result => problem,
    })
}

/// What a name in a tie stands for: operands, results, or a typed attribute, which has a type but no value.
struct Tied {
    values: Values,
    types: Types,
}

fn tied(ir: &Ir, op: Op, name: &str) -> Tied {
    let result = ir.def(op).results.iter().position(|slot| slot.name == name);
    let values = result.map_or_else(|| ir.probe(op).group(name), |slot| ir.result_group_at(op, slot));
    let types = if values.is_empty() {
        Types::from_slice(ir.probe(op).attr(name).and_then(|attr| attr.ty()).as_slice())
    } else {
        ir.types(&values)
    };
    Tied { values, types }
}

fn tie_holds(ir: &Ir, op: Op, tie: &Tie) -> Fallible {
    let first = |name: &'static str| Some((name, *tied(ir, op, name).types.first()?));
    let (targets, source, derive): (&[&str], _, fn(Type) -> Type) = match tie {
        Tie::Same(names) => (names, names.iter().find_map(|&name| first(name)), |ty| ty),
        Tie::Derived { target, source, derive } => (std::slice::from_ref(target), first(source), *derive),
    };
    let Some((source, given)) = source else { return Ok(()) };
    let expected = derive(given);
    for &target in targets {
        let Tied { values, types } = tied(ir, op, target);
        if let Some(index) = types.iter().position(|&ty| ty != expected) {
            let name = ir.name(op);
            let found = types[index];
            let problem = problem!(
                "tied-type",
                "in '{name}', '{source}' is {given}, so '{target}' must be {expected}, but it is {found}"
            );
            return Err(match values.get(index) {
                Some(&value) if ir.defining_op(value) != Some(op) => {
                    problem.note(ir.value_span(value), "it is defined here")
                }
                _ => problem,
            });
        }
    }
    Ok(())
}

pub fn regions(ir: &Ir, op: Op) -> Fallible {
    let declared = ir.def(op).regions;
    // The last declaration stands for all further regions, as it may be variadic.
    let declarations = declared.iter().chain(declared.last().into_iter().cycle());
    for (region, def) in ir.regions(op).into_iter().zip(declarations) {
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
    let Some(infer) = def.infer else { return Ok(()) };
    if ir.is_unknown(op) {
        return Ok(());
    }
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
