//! `affine.apply`, and the simplification that all ops with one map share.

use crease_engine::ir::affine::{AffineExpr, AffineKind, AffineOp};
use crease_engine::verify::UNLESS_UNCHECKED;

use super::application::{Application, map_attr, verify_input_count};
use super::scope::Scope;
use super::{defects, evaluate, preconditions, syntax};
use crate::prelude::*;
use crate::ub;

ops! {
    APPLY = OpDef::new("affine.apply", "Computes an index as an affine function of other indices.")
        .operands(&[variadic("mapOperands", &INDEX)])
        .results(&[one("result", &INDEX)])
        .attrs(&[attr("map", &MAP_ATTR)])
        .pure()
        .traits(Traits::VERIFIES_DISTANT_OPS)
        .custom(parse, print)
        .verify(verify)
        .fold("Gives the operand that the map picks, or its value on constants; a zero divisor gives poison.", fold)
        .patterns(&[simplify_pattern("SimplifyAffineOp<AffineApplyOp>")])
        .semantics(
            &Semantics::new(evaluate::least).compile(super::compile::least)
                .precondition(preconditions::map_is_defined)
                .deduction(preconditions::claim_result)
                .encoding(super::encode::least),
        );
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.set_attr("map", syntax::parse_attr(p, &MAP_ATTR)?);
    let map = draft.get_attr("map").and_then(Attr::as_map).cloned().unwrap_or_default();
    draft.push_group(&syntax::parse_operands_of(p, &map)?);
    draft.results.extend(map.results.iter().map(|_| Type::index()));
    p.attr_dict(draft)
}

pub(super) fn print(p: &mut OpPrinter, op: Op) {
    let application = Application { map: map_attr(p.ir, op, "map"), operands: p.ir.operands(op) };
    syntax::print_application(p.text(" "), &application);
    p.attr_dict(op, &["map"]);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let map = map_attr(ir, op, "map");
    let operands = ir.operands(op);
    verify_input_count(map.input_count(), operands.len())?;
    require!(map.results.len() == 1, "map-results", "the map must have one result, but has {}", map.results.len());
    let scope = Scope::around(ir, op);
    let Some(&value) = operands.iter().skip(map.dims as usize).find(|&&value| scope.is_dim_only(value)) else {
        return Ok(());
    };
    let code = if Scope::at_best(ir, op).is_symbol(value) { UNLESS_UNCHECKED } else { "dim-as-symbol" };
    Err(problem!(code, "a value that depends on a loop's index cannot be a symbol")
        .note(ir.value_span(value), "this one belongs among the dimensions, in round brackets"))
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let application = Application::trailing(rw, op).ok()?;
    let result = application.map.results.first()?;
    if let Some(operand) = application.value_of(result) {
        return Some(operand.into());
    }
    let mut is_poison = false;
    let value = application.evaluate(rw, result, &mut is_poison);
    if is_poison { Some(ub::poison_attr().into()) } else { Some(Attr::index(value?).into()) }
}

impl Application {
    /// The value of an expression whose operands are constants. Sets `poison` where a divisor leaves it undefined.
    pub fn evaluate(&self, rw: &mut Rewriter, expr: &AffineExpr, poison: &mut bool) -> Option<i64> {
        let AffineKind::Binary(op, lhs, rhs) = expr.kind() else {
            return expr.as_constant().or_else(|| rw.constant_int(self.value_of(expr)?));
        };
        let lhs = self.evaluate(rw, lhs, poison)?;
        let rhs = self.evaluate(rw, rhs, poison)?;
        if (*op, lhs, rhs) == (AffineOp::FloorDiv, i64::MIN, -1) && !rw.guards(&defects::DIVISION_OVERFLOW) {
            rw.crash(&defects::DIVISION_OVERFLOW, "it divides the least index by -1");
            return None;
        }
        let value = op.evaluate(lhs, rhs);
        *poison |= value.is_none();
        value
    }
}

pub(super) const fn simplify_pattern(name: &'static str) -> Pattern {
    let summary = "Pulls constants and affine.apply operands into the map, drops unused operands, and simplifies it.";
    Pattern::new(name, summary, simplify)
}

fn simplify(rw: &mut Rewriter, op: Op) -> Match {
    let old = Application::trailing(rw, op)?;
    let mut new = old.clone();
    new.compose(rw)?;
    new.canonicalize(rw);
    new.simplify_in_ranges(rw);
    ensure!(new != old, "the map and its operands are as simple as they get");
    replace_map(rw, op, &new);
    Ok(())
}

/// Replaces an op whose map operands come last by a copy with another map, and without discardable attributes.
pub(super) fn replace_map(rw: &mut Rewriter, op: Op, application: &Application) {
    let mut draft = rw.draft_of(op);
    let def = rw.def(op);
    draft.operands.truncate(def.operands.len() - 1);
    draft.attrs.retain(|entry| def.is_inherent(&entry.0));
    rw.may_break(&defects::UNREADABLE_MAP);
    rw.replace_with(op, draft.group(&application.operands).attr("map", application.attr()));
}
