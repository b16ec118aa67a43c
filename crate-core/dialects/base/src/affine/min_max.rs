//! `affine.min` and `affine.max`.

use crease_engine::ir::affine::AffineExpr;
use crease_engine::order;

use super::application::{Application, Inputs, map_attr, verify_input_count};
use super::apply::{self, replace_map, simplify_pattern};
use super::{builders, defects, evaluate, preconditions, syntax};
use crate::prelude::*;

static EXTREME: OpDef = OpDef::FAMILY
    .operands(&[variadic("operands", &INDEX)])
    .results(&[one("result", &INDEX)])
    .attrs(&[attr("map", &MAP_ATTR)])
    .pure()
    .custom(parse, apply::print)
    .verify(verify)
    .fold("Evaluates the results of the map whose operands are constants, and picks among them if all are.", fold);

ops! {
    MIN = EXTREME.named("affine.min", "Gives the least result of an affine map.").patterns(&patterns([
        "CanonicalizeSingleResultAffineMinMaxOp<AffineMinOp>",
        "DeduplicateAffineMinMaxExpressions<AffineMinOp>",
        "MergeAffineMinMaxOp<AffineMinOp>",
        "SimplifyAffineOp<AffineMinOp>",
        "CanonicalizeAffineMinMaxOpExprAndTermOrder<AffineMinOp>",
    ]))
        .semantics(
            &Semantics::new(evaluate::least).compile(super::compile::least)
                .precondition(preconditions::map_is_defined)
                .deduction(preconditions::claim_least)
                .encoding(super::encode::least),
        );

    MAX = EXTREME.named("affine.max", "Gives the greatest result of an affine map.").patterns(&patterns([
        "CanonicalizeSingleResultAffineMinMaxOp<AffineMaxOp>",
        "DeduplicateAffineMinMaxExpressions<AffineMaxOp>",
        "MergeAffineMinMaxOp<AffineMaxOp>",
        "SimplifyAffineOp<AffineMaxOp>",
        "CanonicalizeAffineMinMaxOpExprAndTermOrder<AffineMaxOp>",
    ]))
        .semantics(
            &Semantics::new(evaluate::greatest).compile(super::compile::greatest)
                .precondition(preconditions::map_is_defined)
                .deduction(preconditions::claim_greatest)
                .encoding(super::encode::greatest),
        );
}

const fn patterns(names: [&'static str; 5]) -> [Pattern; 5] {
    [
        Pattern::new(names[0], "Turns a choice among one result into an affine.apply.", to_apply),
        Pattern::new(names[1], "Drops results of the map that repeat an earlier one.", deduplicate),
        Pattern::new(names[2], "Flattens a minimum of minima, or a maximum of maxima, into one op.", merge),
        simplify_pattern(names[3]),
        Pattern::new(names[4], "Sorts the results of the map by their coefficients.", sort_results),
    ]
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.set_attr("map", syntax::parse_attr(p, &MAP_ATTR)?);
    draft.push_group(&syntax::parse_operands(p)?.0);
    draft.results.push(Type::index());
    p.attr_dict(draft)
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let map = map_attr(ir, op, "map");
    verify_input_count(map.input_count(), ir.operand_count(op))?;
    require!(!map.results.is_empty(), "map-results", "the map has no result to choose");
    Ok(())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let old = Application::trailing(rw, op).ok()?;
    let map = old.map.map_results(&mut |result| {
        old.evaluate(rw, result, &mut false).map_or_else(|| result.clone(), AffineExpr::constant)
    });
    // MLIR means to spot `()[s0] -> (s0)` here, but looks for a dim.
    if map.symbols == 1 && map.results == [AffineExpr::dim(0)] {
        return Some(rw.operand(op, 0).into());
    }
    if let Some(values) = map.constant_results() {
        let extreme = if rw.is(op, &MIN) { values.into_iter().min() } else { values.into_iter().max() };
        return Some(Attr::index(extreme?).into());
    }
    (map != old.map).then(|| {
        rw.may_break(&defects::UNREADABLE_MAP);
        rw.set_attr(op, "map", Attr::map(map));
        Folded::InPlace
    })
}

fn to_apply(rw: &mut Rewriter, op: Op) -> Match {
    let application = Application::trailing(rw, op)?;
    ensure!(application.map.results.len() == 1, "the map has several results");
    rw.may_break(&defects::INDEX_AS_SYMBOL);
    rw.replace_with(op, builders::apply(&application));
    Ok(())
}

fn deduplicate(rw: &mut Rewriter, op: Op) -> Match {
    let mut application = Application::trailing(rw, op)?;
    let count = application.map.results.len();
    let mut seen = rustc_hash::FxHashSet::default();
    application.map.results.retain(|result| seen.insert(result.clone()));
    ensure!(seen.len() < count, "no result is repeated");
    replace_map(rw, op, &application);
    Ok(())
}

fn merge(rw: &mut Rewriter, op: Op) -> Match {
    let outer = Application::trailing(rw, op)?;
    let producer = |result: &AffineExpr| rw.made_by(outer.value_of(result)?, rw.def(op)).filter(|&inner| inner != op);
    let producers: Vec<_> = outer.map.results.iter().filter_map(producer).collect();
    ensure!(!producers.is_empty(), "no result comes straight from an op of the same kind");
    let mut inputs = Inputs::default();
    let mut results = inputs.absorb(&outer);
    results.retain(|result| producer(result).is_none());
    for producer in producers {
        results.extend(inputs.absorb(&Application::trailing(rw, producer)?));
        ensure!(results.len() <= AffineExpr::MAX_SIZE as usize, rw.past_limit(Limit::AffineSize));
    }
    replace_map(rw, op, &inputs.apply(results));
    Ok(())
}

fn sort_results(rw: &mut Rewriter, op: Op) -> Match {
    let mut application = Application::trailing(rw, op)?;
    let map = &application.map;
    let keyed = |result: &AffineExpr| {
        let flat = result.flatten(map.dims, map.symbols).filter(|flat| flat.locals.is_empty())?;
        Some(((flat.dims, flat.symbols, flat.constant), result.clone()))
    };
    let mut rows: Vec<_> = map.results.iter().map(keyed).collect::<Option<_>>().ok_or("a result is not linear")?;
    ensure!(!rows.is_sorted_by(|a, b| a.0 <= b.0), "the results are in order");
    order::sort_by(&mut rows, |a, b| a.0.cmp(&b.0));
    application.map.results = rows.into_iter().map(|row| row.1).collect();
    replace_map(rw, op, &application);
    Ok(())
}
