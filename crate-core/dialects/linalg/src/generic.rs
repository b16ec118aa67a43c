//! `linalg.generic`, and the ops that stand in the region of any structured op.

use crease_base::common::destination;
use crease_base::prelude::*;

use super::body::Body;
use super::enums::{ITERATOR_TYPE, REDUCTION};
use super::loops::{self, INDEXING_MAPS, LoopNest, Loops, Structured};
use super::structured::{MAP_ARRAY_ATTR, OUTPUTS, VARIADIC};
use super::{evaluate, preconditions, rules, syntax};

const ITERATOR_TYPES: &str = "iterator_types";

static ITERATOR_ARRAY_ATTR: AttrRule =
    AttrRule::new("an array of iterator types", |types| is_array_of(types, |iterator| ITERATOR_TYPE.accepts(iterator)));
static LOOP_NUMBER_ATTR: AttrRule = I64_ATTR.narrowed("an i64 that is not negative", |dim| dim.as_i64() >= Some(0));

ops! {
    GENERIC = VARIADIC.named("linalg.generic", "Runs its region on the elements that its indexing maps select.")
        .traits(Traits::ANY_ORDER)
        .attrs(&[
            attr(INDEXING_MAPS, &MAP_ARRAY_ATTR),
            attr(ITERATOR_TYPES, &ITERATOR_ARRAY_ATTR),
            attr("doc", &STRING_ATTR).optional(),
            attr("library_call", &STRING_ATTR).optional(),
        ])
        .interfaces(&[&OUTPUTS, &Structured { loops: Loops::Computed(declared_loops), body: Body::Explicit }])
        .custom(parse, print)
        .name_value(|ir, op, value| name_argument(ir, op, value, "out"))
        .patterns(&[rules::erase_identity("EraseIdentityLinalgOp<GenericOp>")]);

    YIELD = OpDef::new("linalg.yield", "Gives the new element of each output of the structured op around it.")
        .operands(&[variadic("values", &ANY)])
        .pure()
        .traits(Traits::TERMINATOR.union(Traits::RETURN_LIKE))
        .custom(parse_yield, print_yield)
        .verify(verify_yield);

    INDEX = OpDef::new("linalg.index", "Gives the present index of one loop of the structured op around it.")
        .results(&[one("result", &constraints::INDEX)])
        .attrs(&[attr("dim", &LOOP_NUMBER_ATTR)])
        .pure()
        .format("$dim attr-dict `:` type($result)")
        .verify(verify_index)
        .fold("The index of a loop that runs once is 0.", fold_index)
        // The loop around it sets the result, so it needs no instruction.
        .semantics(&Semantics::new(evaluate::index).compile(|_, _| Some(())).deduction(preconditions::claim_counter).encoding(super::encode::index));
}

fn declared_loops(ir: &Ir, op: Op) -> Option<LoopNest> {
    let iterators = ir.attr(op, ITERATOR_TYPES)?.as_array()?;
    let reductions = iterators.iter().map(|iterator| iterator.as_case() == Some(REDUCTION)).collect();
    Some(LoopNest { maps: loops::maps_in(ir.attr(op, INDEXING_MAPS)?)?, reductions })
}

/// `in` for an input's element, and `init_name` for an init's.
pub fn name_argument(ir: &Ir, op: Op, value: Value, init_name: &str) -> Option<String> {
    ir.argument_of(value)?;
    Some(if ir.position(value) < destination::init_range(ir, op).start { "in" } else { init_name }.into())
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let start = p.span();
    let traits = p.attr()?;
    let Some(names) = traits.get(ITERATOR_TYPES).and_then(Attr::as_array) else {
        return Err(problem!("syntax", "expected a dictionary with an array '{ITERATOR_TYPES}'").at(start));
    };
    let iterator = |name: &Attr| {
        let case = name.as_str().and_then(|name| ITERATOR_TYPE.case_named(name));
        let problem = || problem!("iterator-type", "expected \"parallel\" or \"reduction\", found {name}").at(p.span());
        case.map(|case| ITERATOR_TYPE.attr(case)).ok_or_else(problem)
    };
    draft.attrs = traits.entries().to_vec();
    draft.set_attr(ITERATOR_TYPES, Attr::array(names.iter().map(iterator).collect::<Fallible<Vec<_>>>()?));
    syntax::parse_operands(p, draft)?;
    if p.eat("attrs") {
        p.expect("=")?;
        syntax::parse_attrs(p, draft)?;
    }
    draft.regions.push(p.region(&[])?);
    draft.results = p.arrow_types()?.into();
    Ok(())
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let spelled = |iterator: &Attr| Attr::string(ITERATOR_TYPE.spell(iterator.as_case().unwrap_or(0)));
    let mut traits = ir.attrs(op).entries().to_vec();
    traits.retain(|entry| GENERIC.attr_named(&entry.0).is_some());
    for (_, value) in traits.iter_mut().filter(|entry| *entry.0 == *ITERATOR_TYPES) {
        *value = Attr::array(value.as_array().unwrap_or_default().iter().map(spelled));
    }
    p.text(" ").dictionary(&traits);
    syntax::print_operands(p, op);
    p.attrs_where(op, " attrs =  ", &|name, _| !GENERIC.is_inherent(name));
    p.text(" ").region(ir.region(op, 0), RegionStyle::FULL).arrow_types(&ir.result_types(op));
}

fn parse_yield(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let start = p.span();
    let operands = p.operand_list()?;
    p.attr_dict(draft)?;
    if !operands.is_empty() {
        p.expect(":")?;
        let types = p.type_list()?;
        draft.operands = p.resolve_each(&operands, &types).map_err(|problem| problem.or_at(start))?;
    }
    Ok(())
}

fn print_yield(p: &mut OpPrinter, op: Op) {
    let values = p.ir.operands(op);
    if values.is_empty() {
        p.attr_dict(op, &[]);
    } else {
        p.text(" ").values(&values).attr_dict(op, &[]).text(" : ").types_of(&values);
    }
}

/// The structured op that this one stands in; `None` if there is no telling.
fn structured_parent(ir: &Ir, op: Op) -> Fallible<Option<Op>> {
    let Some(parent) = ir.parent(op) else { return Ok(None) };
    let is_newer_linalg_op = ir.has(parent, Traits::UNCHECKED) && ir.name(parent).starts_with("linalg.");
    if ir.has(parent, Traits::VERBATIM) || is_newer_linalg_op {
        return Ok(None);
    }
    require!(
        loops::is_structured(ir.def(parent)),
        "parent",
        "'{}' must stand directly in a structured linalg op, but is in '{}'",
        ir.name(op),
        ir.name(parent)
    );
    Ok(Some(parent).filter(|&parent| !ir.is_unchecked(parent)))
}

fn verify_yield(ir: &Ir, op: Op) -> Fallible {
    let Some(parent) = structured_parent(ir, op)? else { return Ok(()) };
    let expected = loops::elements_of(ir.types(&destination::inits(ir, parent)));
    let found = ir.operand_types(op);
    require!(
        found == expected,
        "yield-type",
        "the region of '{}' yields {}, but the elements of its outputs are {}",
        ir.name(parent),
        listed(&found),
        listed(&expected)
    );
    Ok(())
}

fn verify_index(ir: &Ir, op: Op) -> Fallible {
    let Some(nest) = structured_parent(ir, op)?.and_then(|parent| LoopNest::of(ir, parent)) else { return Ok(()) };
    let dim = ir.int_attr(op, "dim").unwrap_or(0);
    let loops = nest.reductions.len();
    require!(dim < loops as i64, "loop-number", "there is no loop {dim}: the op around has {}", counted(loops, "loop"));
    Ok(())
}

fn fold_index(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let parent = rw.parent(op)?;
    let dim = usize::try_from(rw.int_attr(op, "dim")?).ok()?;
    let bounds = LoopNest::of(rw, parent)?.static_bounds(rw, parent)?;
    (bounds.get(dim) == Some(&1)).then(|| Attr::index(0).into())
}
