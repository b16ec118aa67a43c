//! Loads, stores and prefetches with affine subscripts.

use super::application::{map_attr, verify_input_count, verify_spelling};
use super::apply::simplify_pattern;
use super::scope::verify_roles;
use super::syntax::Subscripted;
use super::{defects, evaluate, preconditions};
use crate::common::evaluate::do_nothing;
use crate::memref::{self, ABSORBS_CASTS, fold_operand_casts, fold_operand_casts_except};
use crate::prelude::*;

static LANES: Constraint = Constraint::new("a vector of rank 1 or more", |ty| ty.is_vector() && ty.rank() > 0);
static LOCALITY_ATTR: AttrRule =
    I32_ATTR.narrowed("an i32 from 0 to 3", |attr| attr.as_i64().is_some_and(|hint| (0..=3).contains(&hint)));

const INDICES: Slot = variadic("indices", &INDEX);
const WRITTEN: Slot = one("memref", &RANKED_MEMREF).with(EffectKind::WRITE);

static ACCESS: OpDef = OpDef::FAMILY
    .attrs(&[attr("map", &MAP_ATTR)])
    .known_effects()
    .traits(Traits::VERIFIES_DISTANT_OPS)
    .custom(parse, print)
    .verify(verify);
static READING: OpDef = ACCESS.operands(&[one("memref", &RANKED_MEMREF).with(EffectKind::READ), INDICES]);

ops! {
    LOAD = READING.named("affine.load", "Reads the element of a memref at affine subscripts.")
        .results(&[one("result", &ANY)])
        .fold("Reads from the ranked memref behind a cast, or gives the element of a constant global.", fold_load)
        .patterns(&[simplify_pattern("SimplifyAffineOp<AffineLoadOp>")])
        .semantics(&Semantics::new(evaluate::load).compile(super::compile::load).precondition(preconditions::is_in_bounds));

    STORE = ACCESS.named("affine.store", "Writes the element of a memref at affine subscripts.")
        .operands(&[one("value", &ANY), WRITTEN, INDICES])
        .fold(ABSORBS_CASTS, |rw, op| fold_operand_casts_except(rw, op, Some(rw.operand(op, 0))))
        .patterns(&[simplify_pattern("SimplifyAffineOp<AffineStoreOp>")])
        .semantics(&Semantics::new(evaluate::store).compile(super::compile::store).precondition(preconditions::is_in_bounds));

    VECTOR_LOAD = READING.named("affine.vector_load", "Reads a vector from a memref, starting at affine subscripts.")
        .results(&[one("result", &LANES)])
        .patterns(&[simplify_pattern("SimplifyAffineOp<AffineVectorLoadOp>")])
        .semantics(&Semantics::new(evaluate::vector_load).precondition(preconditions::is_in_bounds));

    VECTOR_STORE = ACCESS.named("affine.vector_store", "Writes a vector to a memref, starting at affine subscripts.")
        .operands(&[one("value", &LANES), WRITTEN, INDICES])
        .patterns(&[simplify_pattern("SimplifyAffineOp<AffineVectorStoreOp>")])
        .semantics(&Semantics::new(evaluate::vector_store).precondition(preconditions::is_in_bounds));

    PREFETCH = OpDef::new("affine.prefetch", "Asks for the element at affine subscripts to be brought into a cache.")
        .operands(&[one("memref", &RANKED_MEMREF), INDICES])
        .attrs(&[
            attr("isWrite", &BOOL_ATTR),
            attr("localityHint", &LOCALITY_ATTR),
            attr("isDataCache", &BOOL_ATTR),
            attr("map", &MAP_ATTR),
        ])
        .traits(Traits::VERIFIES_DISTANT_OPS)
        .custom(parse_prefetch, print_prefetch)
        .verify(|ir, op| verify_subscripts(ir, op, u32::MAX))
        .fold(ABSORBS_CASTS, fold_operand_casts)
        .patterns(&[simplify_pattern("SimplifyAffineOp<AffinePrefetchOp>")])
        .semantics(&Semantics::new(do_nothing));
}

fn moves_vector(def: &OpDef) -> bool {
    def == &VECTOR_LOAD || def == &VECTOR_STORE
}

/// What is read or written.
fn datum(ir: &Ir, op: Op) -> Value {
    ir.probe(op).optional("value").unwrap_or(ir.result(op))
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let mut stored = None;
    if draft.def.results.is_empty() {
        stored = Some(p.operand()?);
        p.expect(",")?;
    }
    let place = Subscripted::parse(p)?;
    p.attr_dict(draft)?;
    p.expect(":")?;
    let mut ty = place.finish(p, draft, "map")?.element();
    if moves_vector(draft.def) {
        p.expect(",")?;
        ty = p.type_that("a vector", Type::is_vector)?;
    }
    match stored {
        Some(stored) => draft.operands.insert(0, p.resolve(stored, ty)?),
        None => draft.results.push(ty),
    }
    Ok(())
}

fn print_place(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    Subscripted::print(p.text(" "), ir.named(op, "memref"), &map_attr(ir, op, "map"), &ir.group(op, "indices"));
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    if let Some(stored) = ir.probe(op).optional("value") {
        p.text(" ").value(stored).text(",");
    }
    print_place(p, op);
    p.attr_dict(op, &["map"]).text(" : ").type_of(ir.named(op, "memref"));
    if moves_vector(ir.def(op)) {
        p.text(", ").type_of(datum(ir, op));
    }
}

/// Whether the first of two keywords is next, rather than the second.
fn parse_choice(p: &mut OpParser, [yes, no]: [&'static str; 2]) -> Fallible<Attr> {
    p.expect(",")?;
    let word = p.eat_one_of(&[yes, no]).ok_or_else(|| p.unexpected(&format!("'{yes}' or '{no}'")))?;
    Ok(Attr::bool(word == yes))
}

fn parse_prefetch(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let place = Subscripted::parse(p)?;
    draft.set_attr("isWrite", parse_choice(p, ["write", "read"])?);
    [",", "locality", "<"].into_iter().try_for_each(|token| p.expect(token))?;
    draft.set_attr("localityHint", p.attr_of_type(Type::i32())?);
    p.expect(">")?;
    draft.set_attr("isDataCache", parse_choice(p, ["data", "instr"])?);
    p.attr_dict(draft)?;
    p.expect(":")?;
    place.finish(p, draft, "map").map(drop)
}

fn print_prefetch(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    print_place(p, op);
    p.text(if ir.flag(op, "isWrite") { ", write" } else { ", read" });
    p.text(", locality<").show(ir.int_attr(op, "localityHint").unwrap_or(0));
    p.text(if ir.flag(op, "isDataCache") { ">, data" } else { ">, instr" });
    p.attr_dict(op, &["isWrite", "localityHint", "isDataCache", "map"]).text(" : ").type_of(ir.operand(op, 0));
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let element = ir.ty(ir.named(op, "memref")).element();
    let moved = ir.ty(datum(ir, op));
    let scalar = if moves_vector(ir.def(op)) { moved.element() } else { moved };
    require!(scalar == element, "element-type", "the memref holds {element}, but this moves {scalar}");
    verify_subscripts(ir, op, map_attr(ir, op, "map").dims)
}

/// The first `dims` operands of the map need only be valid as dimensions.
fn verify_subscripts(ir: &Ir, op: Op, dims: u32) -> Fallible {
    let map = map_attr(ir, op, "map");
    let indices = ir.group(op, "indices");
    let ty = ir.ty(ir.named(op, "memref"));
    let rank = ty.rank();
    let given = map.results.len();
    require!(rank == given, "subscript-count", "{ty} takes {}, but is given {given}", counted(rank, "subscript"));
    verify_input_count(map.input_count(), indices.len())?;
    verify_spelling(&map)?;
    verify_roles(ir, op, &indices, dims)
}

fn fold_load(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if let Some(folded) = fold_operand_casts(rw, op) {
        return Some(folded);
    }
    let contents = constant_contents(rw, rw.operand(op, 0))?.as_dense()?;
    if contents.is_splat() {
        return contents.element(0).map(Folded::from);
    }
    let subscripts = map_attr(rw, op, "map").constant_results()?;
    let steps = subscripts.iter().zip(contents.ty().shape());
    let index = steps.fold(0i64, |index, (&subscript, &size)| index.wrapping_mul(size).wrapping_add(subscript));
    if !(0..contents.ty().element_count()?).contains(&index) {
        rw.undefined(&defects::LOAD_OUT_OF_BOUNDS, "it reads past the end of the global's contents");
        return None;
    }
    contents.element(index as u64).map(Folded::from)
}

/// The initial value of the constant global that a memref stands for.
fn constant_contents(ir: &Ir, memref: Value) -> Option<Attr> {
    let getter = ir.made_by(memref, &memref::GET_GLOBAL)?;
    let global = ir.resolve_symbol(getter, ir.attr(getter, "name")?)?;
    let is_constant = ir.is(global, &memref::GLOBAL) && ir.flag(global, "constant");
    if is_constant { ir.attr(global, "initial_value") } else { None }
}
