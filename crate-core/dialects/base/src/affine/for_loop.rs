//! `affine.for`.

use crease_engine::ir::affine::AffineMap;

use super::application::{Application, map_attr, verify_input_count};
use super::ranges::Range;
use super::scope::verify_roles;
use super::{YIELD, defects, evaluate, preconditions, syntax};
use crate::prelude::*;
use crate::scf::{STRUCTURED, bind, parse_body, verify_body_takes, verify_results_are};

ops! {
    FOR = STRUCTURED.named("affine.for", "Runs its body for each step between two affine bounds, carrying values along.")
        .operands(&[variadic(LOWER.slot, &INDEX), variadic(UPPER.slot, &INDEX), variadic("inits", &ANY)])
        .attrs(&[attr(LOWER.attr, &MAP_ATTR), attr(UPPER.attr, &MAP_ATTR), attr("step", &INDEX_ATTR)])
        .regions(&[RegionDef::one_block("region")])
        .traits(Traits::ALLOCATION_SCOPE.union(Traits::VERIFIES_DISTANT_OPS))
        .implicit_terminator(&YIELD)
        .interfaces(&[&RegionFlow { enter: |ir, op, _| edges(ir, op, op), leave: |ir, op, last, _| edges(ir, op, last) }])
        .custom(parse, print)
        .verify_regions(verify)
        .extra_checks(&[ExtraCheck::Gap(&defects::BOUND_OPERANDS, |ir, op| {
            let check = |bound: Bound| verify_input_count(bound.map(ir, op).input_count(), ir.group(op, bound.slot).len());
            check(LOWER).and(check(UPPER))
        })])
        .fold("Simplifies the bounds, and gives the results of a loop that never runs or has an empty body.", fold)
        .semantics(
            &Semantics::new(evaluate::for_loop).compile(super::compile::for_loop)
                .precondition(preconditions::can_count)
                .deduction(preconditions::claim_counter)
                .encoding(super::encode::for_loop),
        );
}

#[derive(Clone, Copy)]
pub struct Bound {
    attr: &'static str,
    slot: &'static str,
    /// How it chooses among several results.
    keyword: &'static str,
}

pub const LOWER: Bound = Bound { attr: "lowerBoundMap", slot: "lowerBoundOperands", keyword: "max" };
pub const UPPER: Bound = Bound { attr: "upperBoundMap", slot: "upperBoundOperands", keyword: "min" };

impl Bound {
    pub fn map(self, ir: &Ir, op: Op) -> AffineMap {
        map_attr(ir, op, self.attr)
    }

    pub fn get(self, ir: &Ir, op: Op) -> Match<Application> {
        Application::of(ir, op, self.attr, self.slot)
    }

    fn set(self, rw: &mut Rewriter, op: Op, bound: &Application) {
        rw.set_group(op, self.slot, &bound.operands);
        rw.set_attr(op, self.attr, bound.attr());
    }

    fn parse(self, p: &mut OpParser, draft: &mut Draft) -> Fallible {
        let has_keyword = p.eat(self.keyword);
        let start = p.span();
        let (map, operands) = if p.at_operand() {
            let operands = p.operand_list()?;
            require!(operands.len() == 1, "loop-bound", "a bound without a map is one value");
            (AffineMap::symbol_identity(), p.resolve_all(&operands, Type::index())?)
        } else {
            let attr = p.attr_of_type(Type::index())?;
            match (attr.as_map(), attr.as_i64()) {
                (Some(map), _) => (map.clone(), syntax::parse_operands_of(p, map)?),
                (_, Some(constant)) => (AffineMap::constant(constant), Values::new()),
                _ => return Err(problem!("loop-bound", "a bound is a value, an integer or an affine map, not {attr}")),
            }
        };
        if map.results.len() > 1 && !has_keyword {
            return Err(
                problem!("loop-bound", "a map with several results needs '{}' before it", self.keyword).at(start)
            );
        }
        draft.set_attr(self.attr, Attr::map(map));
        draft.push_group(&operands);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter, op: Op) {
        let bound = Application { map: self.map(p.ir, op), operands: p.ir.group(op, self.slot) };
        if let Some(constant) = bound.map.single_constant().filter(|_| bound.map.input_count() == 0) {
            p.show(constant);
        } else if bound.map == AffineMap::symbol_identity() {
            p.value(bound.operands.first().copied().unwrap_or(Value::MISSING));
        } else {
            if bound.map.results.len() != 1 {
                p.text(self.keyword).text(" ");
            }
            syntax::print_application(p, &bound);
        }
    }
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let index = p.untyped_argument()?;
    p.expect("=")?;
    LOWER.parse(p, draft)?;
    p.expect("to")?;
    UPPER.parse(p, draft)?;
    let step = if p.eat("step") { syntax::parse_attr(p, &STEP_ATTR)? } else { Attr::index(1) };
    draft.set_attr("step", step);
    let mut arguments = Vec::new();
    let mut inits = Vec::new();
    if p.eat("iter_args") {
        (arguments, inits) = p.assignments()?;
        p.expect("->")?;
        draft.results = p.result_types()?.into();
    }
    let inits = bind(p, &mut arguments, &inits, &draft.results)?;
    draft.push_group(&inits);
    arguments.insert(0, index);
    parse_body(p, draft, &arguments)?;
    p.attr_dict(draft)
}

static STEP_ATTR: AttrRule =
    AttrRule::new("a step that is not negative", |attr| attr.as_i64().is_some_and(|step| step >= 0));

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let body = p.ir.body(op);
    let inits = p.ir.group(op, "inits");
    LOWER.print(p.text(" ").untyped_argument(ir.arg(body, 0)).text(" = "), op);
    UPPER.print(p.text(" to "), op);
    if let Some(step) = ir.int_attr(op, "step").filter(|&step| step != 1) {
        p.text(" step ").show(step);
    }
    if !inits.is_empty() {
        p.text(" iter_args").assignments(ir.args(body).get(1..).unwrap_or_default(), &inits);
        p.text(" -> (").types(&ir.result_types(op)).text(")");
    }
    p.text(" ").region(ir.region(op, 0), RegionStyle::BODY.terminator(!inits.is_empty()));
    p.attr_dict(op, &[LOWER.attr, UPPER.attr, "step"]);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let carried = ir.types(&ir.group(op, "inits"));
    verify_body_takes(ir, op, &[&[Type::index()], &carried[..]].concat())?;
    verify_results_are(ir, op, &carried)?;
    for bound in [LOWER, UPPER] {
        let map = bound.map(ir, op);
        require!(!map.results.is_empty(), "map-results", "'{}' has no result", bound.attr);
        if map.input_count() > 0 {
            verify_roles(ir, op, &ir.group(op, bound.slot), map.dims)?;
        }
    }
    Ok(())
}

/// Exact, for constant bounds and a positive step.
fn trip_count(ir: &Ir, op: Op) -> Option<u64> {
    let Range { start: Some(start), end: Some(end), step: step @ 1.., .. } = Range::of_loop(ir, op) else {
        return None;
    };
    Some(if end <= start { 0 } else { end.abs_diff(start).div_ceil(step as u64) })
}

fn edges(ir: &Ir, op: Op, from: Op) -> Vec<Edge> {
    let skipped = ir.probe(from).group_range("inits").start;
    let is_entry = from == op;
    let (iterates, leaves) = match trip_count(ir, op) {
        Some(trips) if is_entry => (trips > 0, trips == 0),
        Some(trips) => (trips > 1, trips > 0),
        None => (true, true),
    };
    let iterate = iterates.then(|| Edge::into_region(ir, from, skipped, ir.region(op, 0), 1));
    iterate.into_iter().chain(leaves.then(|| Edge::out_of(ir, from, skipped, op))).collect()
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let has_changed = evaluate_bound(rw, op, LOWER) | evaluate_bound(rw, op, UPPER) | simplify_bounds(rw, op).is_ok();
    known_results(rw, op).map(Folded::all).or(has_changed.then_some(Folded::InPlace))
}

fn evaluate_bound(rw: &mut Rewriter, op: Op, bound: Bound) -> bool {
    let Some(old) = bound.get(rw, op).ok().filter(|old| old.map.single_constant().is_none()) else { return false };
    let values: Option<Vec<_>> = old.map.results.iter().map(|result| old.evaluate(rw, result, &mut false)).collect();
    let values = values.into_iter().flatten();
    let Some(value) = (if bound.attr == LOWER.attr { values.max() } else { values.min() }) else { return false };
    bound.set(rw, op, &Application { map: AffineMap::constant(value), operands: Values::new() });
    true
}

fn simplify_bounds(rw: &mut Rewriter, op: Op) -> Match {
    let mut lower = LOWER.get(rw, op)?;
    let mut upper = UPPER.get(rw, op)?;
    lower.compose(rw)?;
    lower.canonicalize(rw);
    lower.drop_outdone_results(rw, true);
    upper.drop_outdone_results(rw, false);
    upper.compose(rw)?;
    upper.canonicalize(rw);
    let mut outcome = Err("the bounds are as simple as they get");
    for (bound, mut new) in [(LOWER, lower), (UPPER, upper)] {
        new.map = new.map.remove_duplicate_results();
        if new.map != bound.map(rw, op) {
            rw.may_break(if new.map.results.is_empty() {
                &defects::BOUND_WITHOUT_RESULTS
            } else {
                &defects::UNREADABLE_MAP
            });
            bound.set(rw, op, &new);
            outcome = Ok(());
        }
    }
    outcome
}

/// The results of a loop that never runs, or that only yields.
fn known_results(rw: &mut Rewriter, op: Op) -> Option<Values> {
    let inits = rw.group(op, "inits");
    let body = rw.body(op);
    let trips = trip_count(rw, op);
    if inits.is_empty() {
        return None;
    }
    let Range { start, end, step, .. } = Range::of_loop(rw, op);
    // MLIR rounds up by adding to the length, and a sum that wraps is less than one step.
    let wraps = |(end, start): (i64, i64)| end.abs_diff(start).checked_add(step as u64 - 1).is_none();
    if trips == Some(0) || (trips.and(end.zip(start)).is_some_and(wraps) && !rw.avoids(&defects::TRIP_COUNT_OVERFLOW)) {
        return Some(inits);
    }
    if !rw.has_one_op(body) || rw.is_unchecked(rw.terminator(body)) {
        return None;
    }
    let result = |(index, value): (usize, Value)| match rw.argument_of(value).filter(|&block| block == body) {
        Some(_) => {
            let source = rw.position(value).checked_sub(1)?;
            inits.get(source).copied().filter(|_| source == index || trips == Some(1))
        }
        None => trips.map(|_| value),
    };
    rw.yielded(body).into_iter().enumerate().map(result).collect()
}
