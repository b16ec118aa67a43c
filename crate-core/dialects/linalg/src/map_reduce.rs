//! `linalg.map` and `linalg.reduce`.

use crease_base::arith;
use crease_base::common::destination::{self, DestinationStyle};
use crease_base::prelude::*;

use super::body::{self, Body};
use super::generic::{YIELD, name_argument};
use super::loops::{LoopNest, Loops, Structured, projection};
use super::permutations::{distinct_dims, other_dims};
use super::structured::{self, INIT, STRUCTURED, TENSOR_OR_MEMREF};
use super::syntax;

static INCREASING_LIST_ATTR: AttrRule = I64_LIST_ATTR
    .narrowed("an increasing array<i64>", |list| list.as_ints().unwrap_or_default().is_sorted_by(|a, b| a < b));

static WITH_PAYLOAD: OpDef = STRUCTURED.results(&[variadic("result", &TENSOR)]).custom(parse, print);

ops! {
    MAP = WITH_PAYLOAD.named("linalg.map", "Applies its region to the elements at each index.")
        .traits(Traits::ANY_ORDER)
        .operands(&[variadic("inputs", &TENSOR_OR_MEMREF), one("init", &TENSOR_OR_MEMREF)])
        .regions(&[RegionDef::one_block("mapper")])
        .interfaces(&[&INIT, &Structured { loops: Loops::Pointwise, body: Body::Explicit }])
        .name_value(|ir, op, value| name(ir, op, value, "mapped"))
        .verify(verify_map);

    REDUCE = WITH_PAYLOAD.named("linalg.reduce", "Combines the elements along some dimensions, by its region.")
        .traits(Traits::ANY_ORDER)
        .operands(&[variadic("inputs", &TENSOR_OR_MEMREF), variadic("inits", &TENSOR_OR_MEMREF)])
        .without(Traits::SEGMENT_SIZES)
        .attrs(&[attr("dimensions", &INCREASING_LIST_ATTR)])
        .regions(&[RegionDef::one_block("combiner")])
        .interfaces(&[
            &DestinationStyle { inits: "inits", absorbs_casts: true },
            &Structured { loops: Loops::Computed(reduce_loops), body: Body::Explicit },
        ])
        .name_value(|ir, op, value| name(ir, op, value, "reduced"))
        .verify(verify_reduce);
}

fn name(ir: &Ir, op: Op, value: Value, first_result: &str) -> Option<String> {
    name_argument(ir, op, value, "init").or_else(|| (ir.position(value) == 0).then(|| first_result.into()))
}

fn reduce_loops(ir: &Ir, op: Op) -> Option<LoopNest> {
    let rank = ir.operand_type(op, 0).rank();
    let count = ir.group_range(op, "inputs").len();
    let kept = other_dims(ir.ints(op, "dimensions"), rank);
    let reductions = (0..rank).map(|dim| !kept.contains(&dim)).collect();
    let maps = [vec![projection(rank, 0..rank); count], vec![projection(rank, kept); count]].concat();
    Some(LoopNest { maps, reductions })
}

/// What the one op of the short form takes: a map's leaves the init out, and a reduction's starts with it.
fn payload_operands(def: &OpDef, mut args: Values) -> Values {
    if let Some(init) = args.pop().filter(|_| def == &REDUCE) {
        args.insert(0, init);
    }
    args
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let mut payload = None;
    if p.eat("{") {
        let span = p.span();
        let name = p.word()?;
        p.attr_dict(payload.insert(p.draft_named(name).map_err(|problem| problem.at(span))?))?;
        p.expect("}")?;
    }
    syntax::parse_with_implied_results(p, draft)?;
    let Some(payload) = payload else {
        let arguments = p.delimited("()", |p| p.typed_argument(true))?;
        draft.regions.push(p.region(&arguments)?);
        return Ok(());
    };
    let block = body::add_block(p, draft);
    let args = p.ir.args(block);
    let results = p.ir.types(args.last_chunk::<1>().map_or(&[], |last| last));
    let payload = p.append(block, Draft { operands: payload_operands(draft.def, args), results, ..payload });
    let yielded = p.ir.results(payload);
    p.append(block, YIELD.draft().group(&yielded));
    Ok(())
}

/// The one op of a region that the short form can stand for.
fn payload(ir: &Ir, op: Op) -> Option<Op> {
    let block = ir.body(op);
    let payload = ir.first_op(block)?;
    // A map that is printed for MLIR 21 or before has no argument for its init.
    let has_init = ir.args(block).len() == ir.operand_count(op);
    let args = if has_init { payload_operands(ir.def(op), ir.args(block)) } else { ir.args(block) };
    let is_yielded = matches!(ir.yielded(block)[..], [value] if ir.defining_op(value) == Some(payload));
    let is_alone = ir.next_op(payload) == ir.last_op(block);
    (is_alone && is_yielded && !args.is_empty() && ir.operands(payload) == args).then_some(payload)
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let payload = payload(p.ir, op);
    if let Some(payload) = payload {
        p.text(" { ").text(ir.name(payload));
        p.attrs_where(payload, " ", &|_, value| value != arith::FASTMATH.attr(0)).text(" }");
    }
    syntax::print_with_implied_results(p, op);
    if payload.is_none() {
        p.indented(&|p| {
            p.newline().text("(").separated(ir.args(ir.body(op)), |p, arg| p.argument(arg, None)).text(") ");
            p.region(ir.region(op, 0), RegionStyle::BODY);
        });
    }
}

fn verify_same_shape(ir: &Ir, values: &[Value], noun: &str) -> Fallible {
    let types = ir.types(values);
    require!(
        types.windows(2).all(|pair| pair[0].shape() == pair[1].shape()),
        "operand-shape",
        "all {noun} must have the same shape, but are {}",
        listed(&types)
    );
    Ok(())
}

fn verify_map(ir: &Ir, op: Op) -> Fallible {
    let args = ir.args(ir.body(op));
    let operands = ir.operands(op);
    // A wrong argument for the init alone is found after the region, which may have a fault of its own.
    let inputs_fit = args.iter().zip(destination::inputs(ir, op)).all(|(&a, b)| ir.ty(a) == ir.ty(b).element());
    if args.len() != operands.len() || !inputs_fit {
        structured::verify_arguments(ir, op)?;
    }
    verify_same_shape(ir, &operands, "operands")
}

fn verify_reduce(ir: &Ir, op: Op) -> Fallible {
    let inputs = ir.group(op, "inputs");
    let inits = ir.group(op, "inits");
    let count = ir.operand_count(op);
    require!(
        count > 0 && count.is_multiple_of(2),
        "part-count",
        "a reduction needs inputs and an init for each, but has {}",
        counted(count, "operand")
    );
    verify_same_shape(ir, &inputs, "inputs")?;
    verify_same_shape(ir, &inits, "inits")?;
    let input = ir.ty(inputs[0]);
    let dimensions = ir.ints(op, "dimensions");
    require!(
        distinct_dims(dimensions, input.rank()).is_some(),
        "dimension",
        "{dimensions:?} are not all dimensions of {input}"
    );
    let expected: Vec<_> = other_dims(dimensions, input.rank()).into_iter().map(|dim| input.dim(dim)).collect();
    let init = ir.ty(inits[0]);
    require!(
        init.shape() == expected,
        "init-shape",
        "reducing {input} along {dimensions:?} gives the shape {}, but the init is {init}",
        shape::describe(&expected)
    );
    structured::verify_arguments(ir, op)
}
