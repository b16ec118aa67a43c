//! Atomic updates of one element.

use crease_engine::rewrite::effects::has_no_effects;

use super::access::verify_indices;
use super::casts::{ABSORBS_CASTS, fold_operand_casts};
use super::defects::{ATOMIC_INDICES, ATOMIC_KIND};
use super::{evaluate, preconditions};
use crate::arith::ATOMIC_RMW_KIND;
use crate::prelude::*;

fn is_number(ty: Type) -> bool {
    ty.is_signless_int() || ty.is_float()
}

static NUMBER: Constraint = Constraint::new("a signless integer or a float", is_number);
static NUMBERS: Constraint = Constraint::new("a ranked memref of signless integers or floats", |ty| {
    ty.is_ranked_memref() && is_number(ty.element())
})
.within(Type::is_ranked_memref);
static KIND_ATTR: AttrRule = AttrRule::of_enum(&ATOMIC_RMW_KIND);

const UPDATED: Slot = one("memref", &NUMBERS).with(EffectKind::READ.union(EffectKind::WRITE));

ops! {
    ATOMIC_RMW = OpDef::new("memref.atomic_rmw", "Atomically combines an element with a value, and gives the old one.")
        .operands(&[one("value", &NUMBER), UPDATED, variadic("indices", &INDEX)])
        .results(&[one("result", &NUMBER)])
        .attrs(&[attr("kind", &KIND_ATTR)])
        .ties(&[Tie::Same(&["value", "result"]), Tie::derived("value", "memref", Type::element)])
        .known_effects()
        .format(
            "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` \
             `->` type($result)",
        )
        .verify(|ir, op| {
            verify_indices(ir, op)?;
            if kind(ir, op).ends_with("numf") { Ok(()) } else { verify_kind(ir, op) }
        })
        .extra_checks(&[ExtraCheck::Gap(&ATOMIC_KIND, verify_kind)])
        .fold(ABSORBS_CASTS, fold_operand_casts)
        .semantics(&Semantics::new(evaluate::update).precondition(preconditions::is_in_bounds));

    GENERIC_ATOMIC_RMW = OpDef::new("memref.generic_atomic_rmw", "Atomically replaces an element by what a region makes of it.")
        .operands(&[UPDATED, variadic("indices", &INDEX)])
        .results(&[one("result", &NUMBER)])
        .regions(&[RegionDef::any("atomic_body")])
        .ties(&[Tie::derived("result", "memref", Type::element)])
        .implicit_terminator(&ATOMIC_YIELD)
        .known_effects()
        .custom(parse_generic, print_generic)
        .verify(verify_body)
        .extra_checks(&[ExtraCheck::Gap(&ATOMIC_INDICES, verify_indices)])
        .semantics(&Semantics::new(evaluate::update).precondition(preconditions::is_in_bounds));

    ATOMIC_YIELD = OpDef::new("memref.atomic_yield", "Gives the new element of an atomic update.")
        .operands(&[one("result", &ANY)])
        .pure()
        .traits(Traits::TERMINATOR.union(Traits::RETURN_LIKE))
        .parents(&["memref.generic_atomic_rmw"])
        .format("$result attr-dict `:` type($result)")
        .verify(|ir, op| {
            let (given, Some(update)) = (ir.operand_type(op, 0), ir.parent(op)) else { return Ok(()) };
            let element = ir.result_type(update);
            require!(given == element, "yield-type", "this yields {given}, but the element is {element}");
            Ok(())
        });
}

fn kind(ir: &Ir, op: Op) -> &'static str {
    ATOMIC_RMW_KIND.name_of(ir.case(op, "kind")).unwrap_or_default()
}

fn verify_kind(ir: &Ir, op: Op) -> Fallible {
    let kind = kind(ir, op);
    let ty = ir.operand_type(op, 0);
    require!(kind == "assign" || kind.ends_with('f') == ty.is_float(), "atomic-kind", "'{kind}' does not work on {ty}");
    Ok(())
}

fn parse_generic(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let memref = p.operand()?;
    let indices = p.delimited("[]", OpParser::operand)?;
    p.expect(":")?;
    let ty = p.type_that("a ranked memref", Type::is_ranked_memref)?;
    draft.push_group(&[p.resolve(memref, ty)?]);
    draft.push_group(&p.resolve_all(&indices, Type::index())?);
    draft.regions.push(p.region(&[])?);
    draft.results.push(ty.element());
    p.attr_dict(draft)
}

fn print_generic(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let memref = p.ir.operand(op, 0);
    p.text(" ").value(memref).text("[").values(&ir.group(op, "indices")).text("] : ").type_of(memref);
    p.text(" ").region(ir.region(op, 0), RegionStyle::FULL).attr_dict(op, &[]);
}

fn verify_body(ir: &Ir, op: Op) -> Fallible {
    let taken = ir.types(&ir.args(ir.body(op)));
    let element = ir.result_type(op);
    require!(
        *taken == [element],
        "region-arguments",
        "the region must take one {element}, but takes {}",
        listed(&taken)
    );
    let has_effects = |&inner: &Op| !ir.has(inner, Traits::VERBATIM) && !has_no_effects(ir, inner);
    match ir.children(op).flat_map(|child| ir.post_order(child)).find(has_effects) {
        Some(culprit) => {
            let problem =
                problem!("atomic-effects", "'{}' has side effects, which an atomic update forbids", ir.name(culprit));
            Err(problem.at(ir.span(culprit)))
        }
        None => Ok(()),
    }
}
