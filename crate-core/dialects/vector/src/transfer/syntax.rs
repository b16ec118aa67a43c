//! The custom syntax of transfers, which leaves out a minor identity map and an `in_bounds` that promises nothing.

use crease_base::prelude::*;
use crease_engine::ir::affine::{AffineExpr, AffineMap};
use crease_engine::problem::Span;

use super::{Transfer, in_bounds_attr, is_minor_identity, mask_type};

/// `%base[%i, %j]`
struct Place {
    base: Operand,
    indices: Vec<Operand>,
}

/// What follows the operands that a transfer always has.
struct Tail {
    mask: Option<Operand>,
    types: [Type; 2],
    /// Where a fault in the types is reported.
    at: Span,
}

fn parse_place(p: &mut OpParser) -> Fallible<Place> {
    Ok(Place { base: p.operand()?, indices: p.delimited("[]", OpParser::operand)? })
}

fn parse_tail(p: &mut OpParser, draft: &mut Draft) -> Fallible<Tail> {
    let mask = if p.eat(",") { Some(p.operand()?) } else { None };
    p.attr_dict(draft)?;
    let at = p.span();
    p.expect(":")?;
    match p.type_list()?[..] {
        [first, second] => Ok(Tail { mask, types: [first, second], at }),
        ref types => Err(problem!("operand-types", "a transfer has 2 types, but this has {}", types.len()).at(at)),
    }
}

fn default_map(base: Type, vector: Type) -> Fallible<AffineMap> {
    let element_rank = if base.element().is_vector() { base.element().rank() } else { 0 };
    let first = vector.rank().checked_sub(element_rank).and_then(|rank| base.rank().checked_sub(rank));
    let first = first.ok_or_else(|| problem!("transfer-map", "{base} and {vector} need a 'permutation_map'"))?;
    // MLIR takes a vector<1x…> for a broadcast here, even where it is the one element of the base.
    if base.rank() == 0 && vector.shape() == [1] {
        return Ok(AffineMap::constant(0));
    }
    let rank = base.rank() as u32;
    Ok(AffineMap::new(rank, 0, (first as u32..rank).map(AffineExpr::dim).collect()))
}

/// Fills in the attributes that were left out, and gives the map.
fn complete_attrs(draft: &mut Draft, base: Type, vector: Type) -> Fallible<&'static AffineMap> {
    super::verify::require_base(base)?;
    require!(vector.is_vector(), "type-kind", "expected a vector, found {vector}");
    let attr = match draft.get_attr("permutation_map") {
        Some(attr) => attr,
        None => Attr::map(default_map(base, vector)?),
    };
    let map = attr.as_map().ok_or_else(|| problem!("attribute", "'permutation_map' must be a map, but is {attr}"))?;
    draft.set_attr("permutation_map", attr);
    if draft.get_attr("in_bounds").is_none() {
        draft.set_attr("in_bounds", in_bounds_attr(&vec![false; map.results.len()]));
    }
    Ok(map)
}

fn resolve_place(p: &mut OpParser, draft: &mut Draft, place: &Place, base: Type) -> Fallible {
    draft.push_group(&[p.resolve(place.base, base)?]);
    draft.push_group(&p.resolve_all(&place.indices, Type::index())?);
    Ok(())
}

fn resolve_mask(p: &mut OpParser, tail: &Tail, base: Type, vector: Type, map: &AffineMap) -> Fallible<Values> {
    let Some(mask) = tail.mask else { return Ok(Values::new()) };
    super::verify::require_scalar_elements(base).map_err(|problem| problem.at(mask.name))?;
    let ty = if vector.rank() == map.results.len() { mask_type(vector, map) } else { None };
    let ty =
        ty.ok_or_else(|| problem!("transfer-map", "the permutation map gives no mask for {vector}").at(tail.at))?;
    p.resolve_all(&[mask], ty)
}

pub fn parse_read(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let place = parse_place(p)?;
    p.expect(",")?;
    let padding = p.operand()?;
    let tail = parse_tail(p, draft)?;
    let [base, vector] = tail.types;
    let map = complete_attrs(draft, base, vector).map_err(|problem| problem.at(tail.at))?;
    resolve_place(p, draft, &place, base)?;
    draft.push_group(&[p.resolve(padding, base.element())?]);
    draft.push_group(&resolve_mask(p, &tail, base, vector, map)?);
    draft.results.push(vector);
    Ok(())
}

pub fn parse_write(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let value = p.operand()?;
    p.expect(",")?;
    let place = parse_place(p)?;
    let tail = parse_tail(p, draft)?;
    let [vector, base] = tail.types;
    let map = complete_attrs(draft, base, vector).map_err(|problem| problem.at(tail.at))?;
    draft.push_group(&[p.resolve(value, vector)?]);
    resolve_place(p, draft, &place, base)?;
    draft.push_group(&resolve_mask(p, &tail, base, vector, map)?);
    if base.is_tensor() {
        draft.results.push(base);
    }
    Ok(())
}

/// From the base up to the types.
fn print_operands_and_attrs(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let indices = ir.group_range(op, "indices");
    p.value(ir.named(op, "base")).text("[").values(&ir.operands_in(op, indices.clone())).text("]");
    for operand in ir.operands_in(op, indices.end..ir.operand_count(op)) {
        p.text(", ").value(operand);
    }
    let mut elided = Vec::new();
    if let Ok(transfer) = Transfer::of(ir, op) {
        if is_minor_identity(transfer.map) {
            elided.push("permutation_map");
        }
        if !transfer.in_bounds.contains(&true) {
            elided.push("in_bounds");
        }
    }
    p.attr_dict(op, &elided).text(" : ");
}

pub fn print_read(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    print_operands_and_attrs(p.text(" "), op);
    p.types_of(&[ir.named(op, "base"), ir.result(op)]);
}

pub fn print_write(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    print_operands_and_attrs(p.text(" ").value(ir.operand(op, 0)).text(", "), op);
    p.types_of(&[ir.operand(op, 0), ir.named(op, "base")]);
}
