//! The sizes by which `linearize_index` and `delinearize_index` join and split an index.

use super::defects;
use crate::common::mixed;
use crate::prelude::*;

pub const DYNAMIC_SIZES: Slot = variadic("dynamic_basis", &INDEX);
pub const STATIC_SIZES: AttrDef = attr("static_basis", &I64_LIST_ATTR);

/// One size for each part of the index. Only the outermost may be left out.
pub type Basis = Vec<Option<Mixed>>;

/// The sizes that the op states.
pub fn stated(ir: &Ir, op: Op) -> Vec<Mixed> {
    mixed::list(ir, op, DYNAMIC_SIZES.name, STATIC_SIZES.name)
}

pub fn padded(ir: &Ir, op: Op, parts: usize) -> Match<Basis> {
    let sizes = stated(ir, op);
    let missing = parts.checked_sub(sizes.len()).filter(|&missing| missing <= 1);
    let missing = missing.filter(|_| !sizes.contains(&Value::MISSING.into())).ok_or("the basis does not fit the op")?;
    Ok(std::iter::repeat_n(None, missing).chain(sizes.into_iter().map(Some)).collect())
}

pub fn with_basis(draft: Draft, basis: &[Option<Mixed>]) -> Draft {
    draft.mixed(STATIC_SIZES.name, &basis.iter().flatten().copied().collect::<Vec<_>>())
}

pub fn is_unit(ir: &Ir, size: Option<Mixed>) -> bool {
    size.and_then(|size| ir.constant_int(size)) == Some(1)
}

/// The sizes from the innermost outwards, if all are static.
pub fn static_sizes(ir: &Ir, op: Op) -> Option<impl Iterator<Item = i64> + use<>> {
    let sizes = ir.ints(op, STATIC_SIZES.name);
    (!sizes.contains(&DYNAMIC)).then(|| sizes.iter().rev().copied())
}

/// `(4, %n)`, then the attribute dictionary and a colon.
pub fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let (operands, statics) = mixed::parse_list(p, "()")?;
    draft.push_group(&p.resolve_all(&operands, Type::index())?);
    draft.set_attr(STATIC_SIZES.name, Attr::i64s(&statics));
    p.attr_dict(draft)?;
    p.expect(":")
}

pub fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    mixed::print_list(p, "()", &stated(ir, op));
    p.attr_dict(op, &[STATIC_SIZES.name, "disjoint"]).text(" : ").types(&ir.result_types(op));
}

pub fn verify(ir: &Ir, op: Op, parts: usize) -> Fallible {
    let sizes = ir.ints(op, STATIC_SIZES.name).len();
    require!(
        parts == sizes || parts == sizes + 1,
        "basis-length",
        "a basis of {} goes with an index of {sizes} or {} parts, not {parts}",
        counted(sizes, "size"),
        sizes + 1
    );
    mixed::verify_list(ir, op, DYNAMIC_SIZES.name, STATIC_SIZES.name, "size", sizes)
}

/// Makes the constant sizes static.
pub fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let mut sizes = stated(rw, op);
    let mut operands = rw.group(op, DYNAMIC_SIZES.name);
    let count = operands.len();
    operands.retain(|&mut size| rw.constant(size).is_none());
    mixed::make_static(rw, &mut sizes, |_| true);
    // Giving up here lets the op's other folds have their turn.
    let loses_size = mixed::statics(&sizes).iter().filter(|&&size| size == DYNAMIC).count() != operands.len();
    if operands.len() == count || (loses_size && rw.guards(&defects::BASIS_MADE_STATIC)) {
        return None;
    }
    rw.may_break(&defects::BASIS_MADE_STATIC);
    rw.set_group(op, DYNAMIC_SIZES.name, &operands);
    rw.set_attr(op, STATIC_SIZES.name, Attr::i64s(&mixed::statics(&sizes)));
    Some(Folded::InPlace)
}

/// The numbers behind values that are all constants, of which mlir-opt assumes that none is poison.
pub fn numbers(rw: &mut Rewriter, values: &[Value]) -> Option<Vec<i64>> {
    let constants: Vec<_> = values.iter().map(|&value| rw.constant(value)).collect::<Option<_>>()?;
    let numbers: Option<_> = constants.into_iter().map(Attr::as_i64).collect();
    if numbers.is_none() {
        rw.undefined(&defects::POISON_INDEX, "it reads a poison index as if it were an integer");
    }
    numbers
}
