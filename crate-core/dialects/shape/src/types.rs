//! The four types, and the builtin ones that ops take in their place.
//!
//! A `!shape.shape` or `!shape.size` may hold an error. An extent tensor or an `index` says the same without that.

use crease_base::prelude::*;
use crease_engine::eval::may_be_invalid;

pub static ALL: &[&TypeClass] = &[&SHAPE_CLASS, &SIZE_CLASS, &VALUE_SHAPE_CLASS, &WITNESS_CLASS];

const fn class(
    mnemonic: &'static str,
    parse: fn(&mut AttrParser) -> Fallible<Type>,
    runs_as: fn() -> Type,
) -> TypeClass {
    TypeClass { runs_as: Some(runs_as), may_be_invalid: true, ..TypeClass::new("shape", mnemonic, parse, |_, _| {}) }
}

static SHAPE_CLASS: TypeClass = class("shape", |_| Ok(shape_type()), || extent_tensor_type(DYNAMIC));
static SIZE_CLASS: TypeClass = class("size", |_| Ok(size_type()), Type::index);
/// An argument of this type is given as a tensor of indices. Within a run it may hold any shaped value.
static VALUE_SHAPE_CLASS: TypeClass =
    class("value_shape", |_| Ok(value_shape_type()), || Type::unranked_tensor(Type::index()));
static WITNESS_CLASS: TypeClass =
    TypeClass { may_be_invalid: false, ..class("witness", |_| Ok(witness_type()), Type::i1) };

pub fn shape_type() -> Type {
    Type::dialect(&SHAPE_CLASS, &[])
}

pub fn size_type() -> Type {
    Type::dialect(&SIZE_CLASS, &[])
}

pub fn value_shape_type() -> Type {
    Type::dialect(&VALUE_SHAPE_CLASS, &[])
}

pub fn witness_type() -> Type {
    Type::dialect(&WITNESS_CLASS, &[])
}

pub fn extent_tensor_type(rank: i64) -> Type {
    Type::tensor(&[rank], Type::index())
}

pub fn is_shape(ty: Type) -> bool {
    ty.params(&SHAPE_CLASS).is_some()
}

pub fn is_size(ty: Type) -> bool {
    ty.params(&SIZE_CLASS).is_some()
}

pub fn is_value_shape(ty: Type) -> bool {
    ty.params(&VALUE_SHAPE_CLASS).is_some()
}

pub fn is_witness(ty: Type) -> bool {
    ty.params(&WITNESS_CLASS).is_some()
}

pub fn is_extent_tensor(ty: Type) -> bool {
    ty.is_tensor() && ty.rank() == 1 && ty.element().is_index()
}

pub fn is_shape_or_extents(ty: Type) -> bool {
    is_shape(ty) || is_extent_tensor(ty)
}

pub fn is_size_or_index(ty: Type) -> bool {
    is_size(ty) || ty.is_index()
}

pub static SHAPE: Constraint = Constraint::of_class("!shape.shape", is_shape).only(shape_type);
pub static SIZE: Constraint = Constraint::of_class("!shape.size", is_size).only(size_type);
pub static VALUE_SHAPE: Constraint = Constraint::of_class("!shape.value_shape", is_value_shape).only(value_shape_type);
pub static WITNESS: Constraint = Constraint::of_class("!shape.witness", is_witness).only(witness_type);
pub static SHAPE_OR_EXTENTS: Constraint = Constraint::new("!shape.shape or a 1-D tensor of index", is_shape_or_extents);
pub static SIZE_OR_INDEX: Constraint = Constraint::new("!shape.size or index", is_size_or_index);
pub static SHAPE_OR_SIZE: Constraint = Constraint::new("!shape.shape or !shape.size", |ty| is_shape(ty) || is_size(ty));

fn takes_errors(ir: &Ir, op: Op) -> bool {
    ir.operand_types(op).into_iter().any(may_be_invalid)
}

/// The verifier of an op that passes an operand's error on to its result.
pub fn verify_error_fits(ir: &Ir, op: Op) -> Fallible {
    let result = ir.result_type(op);
    let wanted = if result.is_index() { size_type() } else { shape_type() };
    require!(
        may_be_invalid(result) || !takes_errors(ir, op),
        "error-propagation",
        "an operand of '{}' may hold an error, so its result must be {wanted} rather than {result}",
        ir.name(op)
    );
    Ok(())
}

/// An op that gives one number: a size if it may have to pass an error on, and otherwise a size or an index.
pub static GIVES_SIZE: OpDef = OpDef::FAMILY
    .results(&[one("result", &SIZE_OR_INDEX)])
    .pure()
    .infer(|ir, op| Ok([if takes_errors(ir, op) { size_type() } else { Type::index() }][..].into()))
    .fits_inferred(|declared, _| is_size_or_index(declared))
    .verify(verify_error_fits);
