//! `tosa.cond_if`, `tosa.while_loop` and their terminator.

use crease_base::prelude::*;
use crease_base::scf::print_while;
use crease_engine::infer::{Components, Dimension, Infer};

use super::evaluate;
use super::types::{BOOLS, NUMBERS, is_int_of};

static WITH_GRAPHS: OpDef = OpDef::FAMILY
    .results(&[variadic("output_list", &NUMBERS)])
    .implicit_terminator(&YIELD)
    .traits(Traits::RECURSIVE_EFFECTS);

ops! {
    COND_IF = WITH_GRAPHS.named("tosa.cond_if", "Runs one of two graphs.")
        .operands(&[one("condition", &BOOLS), variadic("input_list", &NUMBERS)])
        .regions(&[RegionDef::one_block("then_graph"), RegionDef::one_block("else_graph")])
        .custom(parse_if, print_if)
        .verify(verify_if)
        .interfaces(&[&Infer(|ir, op| Ok(either(&yielded_types(ir, op, 0), &yielded_types(ir, op, 1))))])
        .semantics(&Semantics::new(evaluate::control::cond_if));

    WHILE_LOOP = WITH_GRAPHS.named("tosa.while_loop", "Runs a graph again and again while another one gives true.")
        .operands(&[variadic("input_list", &NUMBERS)])
        .regions(&[RegionDef::one_block("cond_graph"), RegionDef::one_block("body_graph")])
        .custom(parse_while, print_while)
        .verify(verify_while)
        .interfaces(&[&Infer(|ir, op| Ok(either(&ir.operand_types(op), &yielded_types(ir, op, 1))))])
        .semantics(&Semantics::new(evaluate::control::while_loop));

    YIELD = OpDef::new("tosa.yield", "Ends a graph, and gives its results.")
        .operands(&[variadic("inputs", &NUMBERS)])
        .traits(Traits::TERMINATOR)
        .pure()
        .format("$inputs attr-dict `:` type($inputs)");
}

pub fn yielded_types(ir: &Ir, op: Op, region: usize) -> Types {
    ir.types(&ir.yielded(ir.body_at(op, region)))
}

/// The most exact tensor type that covers both.
pub fn covering(a: Type, b: Type) -> Type {
    match a.ranked_shape().zip(b.ranked_shape()).filter(|(a, b)| a.len() == b.len()) {
        Some((own, other)) => {
            let sizes: Vec<_> = own.iter().zip(other).map(|(&a, &b)| if a == b { a } else { DYNAMIC }).collect();
            Type::tensor(&sizes, a.element())
        }
        None => Type::unranked_tensor(a.element()),
    }
}

/// For results that come from one of two lists.
fn either(first: &[Type], second: &[Type]) -> Vec<Components> {
    let dimension = |&size: &i64| match size {
        DYNAMIC => Dimension::unknown("it may differ between the paths through the op"),
        size => Dimension::new(size, "every path through the op gives it"),
    };
    let components = |(&a, &b): (&Type, &Type)| {
        let shape = covering(a, b).ranked_shape().map(|shape| Components::ranked(shape.iter().map(dimension)));
        shape.unwrap_or_else(Components::unranked).with_element(a.element(), "every path through the op gives it")
    };
    first.iter().zip(second).map(components).collect()
}

fn parse_if(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let condition = p.operand()?;
    let inputs = if p.at("(") { Some(p.assignments()?.1) } else { None };
    let ty = p.colon_type()?;
    draft.operands.push(p.resolve(condition, ty)?);
    if let Some(inputs) = inputs {
        let signature = p.function_type()?;
        draft.operands.extend(p.resolve_each(&inputs, signature.inputs())?);
        draft.results = signature.results().into();
    } else {
        draft.results = p.arrow_types()?.into();
    }
    draft.regions.push(p.region(&[])?);
    if p.eat("else") {
        draft.regions.push(p.region(&[])?);
    }
    p.attr_dict(draft)
}

fn print_if(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let condition = ir.operand(op, 0);
    let inputs = ir.group(op, "input_list");
    p.text(" ").value(condition);
    if inputs.is_empty() {
        p.text(" : ").type_of(condition);
    } else {
        p.text(" ").assignments(&ir.args(ir.body(op)), &inputs);
        p.text(" : ").type_of(condition).text(" (").types_of(&inputs).text(")");
    }
    p.text(" -> ").result_types(&ir.result_types(op)).text(" ").region(ir.region(op, 0), RegionStyle::FULL);
    p.text(" else ").region(ir.region(op, 1), RegionStyle::FULL).attr_dict(op, &[]);
}

fn parse_while(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let (mut arguments, inputs) = if p.at("(") { p.assignments()? } else { Default::default() };
    p.expect(":")?;
    let signature = p.function_type()?;
    draft.operands = p.resolve_each(&inputs, signature.inputs())?;
    draft.results = signature.results().into();
    arguments.iter_mut().zip(signature.inputs()).for_each(|(argument, &ty)| argument.ty = ty);
    draft.regions.push(p.region(&arguments)?);
    p.expect("do")?;
    draft.regions.push(p.region(&[])?);
    p.attr_dict_with_keyword(draft)
}

fn lists_agree((what, found): (&str, &[Type]), (model, expected): (&str, &[Type])) -> Fallible {
    let agree = |(a, b): (&Type, &Type)| a.is_unknown() || a.element() == b.element() && a.has_compatible_shape(*b);
    let holds = found.len() == expected.len() && found.iter().zip(expected).all(agree);
    require!(holds, "graph-types", "{what} {}, but the op's {model} are {}", listed(found), listed(expected));
    Ok(())
}

fn graphs_take(ir: &Ir, op: Op, inputs: &[Type]) -> Fallible {
    ir.def(op).regions.iter().enumerate().try_for_each(|(index, region)| {
        let taken = ir.types(&ir.args(ir.body_at(op, index)));
        lists_agree((&format!("'{}' takes", region.name), &taken), ("inputs", inputs))
    })
}

/// `None` if the graph ends otherwise, which is reported on its own.
fn yield_of(ir: &Ir, op: Op, region: usize) -> Option<Types> {
    ir.is(ir.terminator(ir.body_at(op, region)), &YIELD).then(|| yielded_types(ir, op, region))
}

fn verify_condition(ty: Type) -> Fallible {
    let holds = is_int_of(ty.element(), 1) && (!ty.has_static_shape() || ty.element_count() == Some(1));
    require!(holds || ty.is_unknown(), "condition", "the condition must hold a single i1, but is {ty}");
    Ok(())
}

fn verify_if(ir: &Ir, op: Op) -> Fallible {
    graphs_take(ir, op, &ir.types(&ir.group(op, "input_list")))?;
    verify_branches(ir, op)
}

/// What the graphs of a `tosa.cond_if` give, and its condition.
pub fn verify_branches(ir: &Ir, op: Op) -> Fallible {
    for (region, what) in ["'then_graph' gives", "'else_graph' gives"].into_iter().enumerate() {
        if let Some(given) = yield_of(ir, op, region) {
            lists_agree((what, &given), ("results", &ir.result_types(op)))?;
        }
    }
    verify_condition(ir.operand_type(op, 0))
}

fn verify_while(ir: &Ir, op: Op) -> Fallible {
    let inputs = ir.operand_types(op);
    lists_agree(("the results are", &ir.result_types(op)), ("inputs", &inputs))?;
    graphs_take(ir, op, &inputs)?;
    if let Some(given) = yield_of(ir, op, 1) {
        lists_agree(("'body_graph' gives", &given), ("inputs", &inputs))?;
    }
    match yield_of(ir, op, 0).as_deref() {
        Some(&[condition]) => verify_condition(condition),
        Some(given) => Err(problem!("condition", "'cond_graph' must give one value, but gives {}", given.len())),
        None => Ok(()),
    }
}
