//! `shape.reduce`: a loop over the extents of a shape.

use crease_base::prelude::*;

use crate::assuming::YIELDS;
use crate::types::{SHAPE_OR_EXTENTS, is_shape, size_type};
use crate::{defects, evaluate};

ops! {
    REDUCE = OpDef::new("shape.reduce", "Runs its region on each extent of a shape, and carries values from one to the next.")
        .operands(&[one("shape", &SHAPE_OR_EXTENTS), variadic("initVals", &ANY)])
        .results(&[variadic("result", &ANY)])
        .regions(&[RegionDef::one_block("region")])
        .implicit_terminator(&YIELD)
        .custom(parse, print)
        .verify(verify)
        .extra_checks(&[ExtraCheck::Gap(&defects::REDUCE_RESULTS, verify_results)])
        .semantics(&Semantics::new(evaluate::reduce));

    YIELD = YIELDS.named("shape.yield", "Ends the region of 'shape.reduce', and gives the values to carry on.")
        .parents(&["shape.reduce", "shape.function_library"])
        .verify(verify_yield);
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    p.expect("(")?;
    let shape = p.operand()?;
    let inits = if p.eat(",") { p.separated(OpParser::operand)? } else { Vec::new() };
    p.expect(")")?;
    let shape_type = p.colon_type()?;
    let types = p.arrow_types()?;
    draft.push_group(&[p.resolve(shape, shape_type)?]);
    draft.push_group(&p.resolve_each(&inits, &types)?);
    draft.results.extend(types);
    // Unlike other ops with an implicit terminator, this one must spell it out.
    draft.regions.push(p.region(&[])?);
    p.attr_dict(draft)
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let shape = ir.named(op, "shape");
    // MLIR writes the comma even if no value follows it, and cannot parse that.
    p.text("(").value(shape).text(", ").values(&ir.group(op, "initVals")).text(") : ").type_of(shape);
    p.arrow_types(&ir.result_types(op)).text(" ").region(ir.region(op, 0), RegionStyle::FULL);
    p.attr_dict(op, &[]);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let extent = if is_shape(ir.operand_type(op, 0)) { size_type() } else { Type::index() };
    let mut wanted = vec![Type::index(), extent];
    wanted.extend(ir.types(&ir.group(op, "initVals")));
    let taken = ir.types(&ir.args(ir.body(op)));
    require!(
        *taken == *wanted,
        "body-arguments",
        "the body of 'shape.reduce' must take a position, an extent and the carried values, {}, but takes {}",
        listed(&wanted),
        listed(&taken)
    );
    Ok(())
}

fn verify_results(ir: &Ir, op: Op) -> Fallible {
    let carried = ir.types(&ir.group(op, "initVals"));
    let results = ir.result_types(op);
    require!(
        carried == results,
        "carried-values",
        "'shape.reduce' starts with {}, but gives {}",
        listed(&carried),
        listed(&results)
    );
    Ok(())
}

fn verify_yield(ir: &Ir, op: Op) -> Fallible {
    let parent = ir.parent(op).unwrap_or(Op::MISSING);
    let given = ir.operand_types(op);
    let results = ir.result_types(parent);
    require!(
        given == results,
        "yield-type",
        "this yields {}, but '{}' gives {}",
        listed(&given),
        ir.name(parent),
        listed(&results)
    );
    Ok(())
}
