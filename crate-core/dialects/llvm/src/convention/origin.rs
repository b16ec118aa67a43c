//! The signature that an `llvm.func` seems to be lowered from, for when no earlier state tells.
//!
//! Whatever is recognised here only decides which arguments the function gets. A pass over llvm ops must keep what it does
//! on any of them, so a wrong choice can make runs fault, but cannot make two states differ.

use crease_base::prelude::*;
use crease_engine::eval::calling::{Origin, Parameter};

use super::pointee::{self, holds_pointer};
use super::tables::Table;
use super::values::Descriptor;
use crate::aggregates::{EXTRACTVALUE, INSERTVALUE};
use crate::calls::CALL;
use crate::memory::LOAD;
use crate::types;

pub const ADDRESSES_DIFFER: &str = "it gives pointers, whose values mean nothing from one state to the next";

pub fn recognise(ir: &Ir, function: Op) -> Origin {
    let function = super::wrapped(ir, function).unwrap_or(function);
    let args = ir.args(ir.body(function));
    let mut origin = Origin { parameters: Vec::new(), results: Vec::new(), guess: None };
    let mut rest = &args[..];
    while let Some(&first) = rest.first() {
        let mut parameter = Parameter::of(ir, first);
        let mut count = 1;
        let folded =
            || Some((unwrapped_descriptor(ir, function, rest).or_else(|| folded_descriptor(ir, rest))?, rest[1]));
        if let Some((descriptor, packed)) = packed_descriptor(ir, rest).or_else(folded) {
            parameter.ty = memref_of(ir, function, descriptor, packed, rest[1]);
            count = descriptor.field_count();
        } else if types::is_pointer(parameter.ty)
            && let Some(table) = Table::behind(ir, &[first])
        {
            table.describe(ir, function, parameter, 1, &mut origin);
            rest = &rest[1..];
            continue;
        } else if types::is_pointer(parameter.ty) {
            let element = pointee::element_type(ir, function, first);
            parameter.ty = pointee::buffer(Some(1), element);
            parameter.is_pointer = true;
            if holds_pointer(element) {
                origin.guess = Some(ADDRESSES_DIFFER);
            }
        }
        origin.parameters.push(parameter);
        rest = &rest[count..];
    }
    let attrs = ir.attr(function, ARGUMENT_ATTRS).and_then(Attr::as_array).unwrap_or_default();
    if attrs.iter().any(|attrs| attrs.get("llvm.byval").is_some()) {
        origin.guess = Some("it takes a copy of what a pointer points to, and need not keep its writes to that");
    }
    if let &[result] = super::signature(ir, function).results {
        origin.results = results(ir, function, result);
    }
    if origin.results.iter().any(|&result| holds_pointer(result)) {
        origin.guess = Some(ADDRESSES_DIFFER);
    }
    origin
}

/// If the first of these arguments are put into one descriptor, each in its place: its form, and the whole of it.
fn packed_descriptor(ir: &Ir, args: &[Value]) -> Option<(Descriptor, Value)> {
    let insertions =
        |value: Value| ir.users(value).filter(move |&op| ir.is(op, &INSERTVALUE) && ir.operand(op, 1) == value);
    insertions(args[0]).find_map(|first| {
        let descriptor = Descriptor::of(ir.result_type(first))?;
        Descriptor::exploded(descriptor.rank, &ir.types(&args[..descriptor.field_count().min(args.len())]))?;
        let fields = &args[..descriptor.field_count()];
        let mut packed = ir.result(first);
        let mut insertion = first;
        for _ in fields {
            if field_at(descriptor, ir.ints(insertion, "position")).and_then(|at| fields.get(at))
                != Some(&ir.operand(insertion, 1))
            {
                return None;
            }
            packed = ir.result(insertion);
            let next = ir.users(packed).find(|&op| ir.is(op, &INSERTVALUE) && ir.operand(op, 0) == packed);
            insertion = next.unwrap_or(insertion);
        }
        Some((descriptor, packed))
    })
}

/// The descriptor that the function's C wrapper takes the first of these arguments out of.
fn unwrapped_descriptor(ir: &Ir, function: Op, args: &[Value]) -> Option<Descriptor> {
    let call = ir.ops(ir.body(super::wrapper_of(ir, function)?)).find(|&op| ir.is(op, &CALL))?;
    let extraction = ir.made_by(*ir.operands(call).get(ir.position(args[0]))?, &EXTRACTVALUE)?;
    let descriptor = Descriptor::of(ir.operand_type(extraction, 0))?;
    Descriptor::exploded(descriptor.rank, &ir.types(args))
}

/// Folding removes the packing, but leaves the allocated pointer and a unit stride without a use of their own.
fn folded_descriptor(ir: &Ir, args: &[Value]) -> Option<Descriptor> {
    let is_idle = |value: Value| ir.users(value).all(|op| ir.is(op, &INSERTVALUE));
    let types = ir.types(args);
    if let Some(unranked) = Descriptor::exploded(None, &types) {
        let loads_descriptor = |op| ir.is(op, &LOAD) && Descriptor::of(ir.result_type(op)).is_some();
        return ir.users(args[1]).any(loads_descriptor).then_some(unranked);
    }
    if !is_idle(args[0]) {
        return None;
    }
    let fitting = (0..).map_while(|rank| Descriptor::exploded(Some(rank), &types));
    fitting.filter(|descriptor| is_idle(args[descriptor.field_count() - 1])).last()
}

/// Which of a descriptor's fields stands at a position in it.
fn field_at(descriptor: Descriptor, position: &[i64]) -> Option<usize> {
    match *position {
        [field] => usize::try_from(field).ok(),
        [array @ (3 | 4), axis] => Some(3 + (array as usize - 3) * descriptor.rank? + usize::try_from(axis).ok()?),
        _ => None,
    }
}

/// In IR that is half lowered, a cast of the descriptor tells the type.
fn memref_of(ir: &Ir, function: Op, descriptor: Descriptor, packed: Value, aligned: Value) -> Type {
    let has_rank = |ty: &Type| ty.is_memref() && ty.ranked_shape().map(<[_]>::len) == descriptor.rank;
    let mut casts = ir.users(packed).chain(ir.defining_op(packed)).filter(|&op| ir.operand_count(op) == 1);
    let cast_type = casts.find_map(|op| [ir.result_type(op), ir.operand_type(op, 0)].into_iter().find(has_rank));
    cast_type.unwrap_or_else(|| {
        let element = match descriptor.rank {
            Some(_) => pointee::element_type(ir, function, aligned),
            None => pointee::commonest_element(ir, function),
        };
        pointee::buffer(descriptor.rank, element)
    })
}

/// A result that holds pointers is taken apart, as what they point to must be compared in their place.
fn results(ir: &Ir, function: Op, result: Type) -> Vec<Type> {
    let returned =
        ir.child_blocks(function).map(|block| ir.terminator(block)).find(|&op| ir.is(op, &crate::function::RETURN));
    let Some(value) = returned.and_then(|op| ir.operands(op).first().copied()) else { return vec![result] };
    // A length beside a pointer has the form of an unranked descriptor too, but a rank is never computed.
    let may_be_rank =
        |value| ir.defining_op(value).is_none_or(|op| ir.operand_count(op) == 0 || ir.is(op, &EXTRACTVALUE));
    let raised = |value: Value, ty: Type| match Descriptor::of(ty) {
        Some(descriptor) if descriptor.rank.is_some() => {
            memref_of(ir, function, descriptor, value, member(ir, value, 1).unwrap_or(value))
        }
        Some(descriptor) if member(ir, value, 0).is_none_or(may_be_rank) => {
            memref_of(ir, function, descriptor, value, value)
        }
        _ if types::is_pointer(ty) => pointee::buffer(Some(1), pointee::element_type(ir, function, value)),
        _ => ty,
    };
    match types::as_struct(result) {
        Some(packed) if packed.fields.len() > 1 && holds_pointer(result) && Descriptor::of(result).is_none() => {
            (0..).zip(packed.fields).map(|(at, &ty)| raised(member(ir, value, at).unwrap_or(value), ty)).collect()
        }
        _ => vec![raised(value, result)],
    }
}

/// What was last inserted as a member of a struct.
fn member(ir: &Ir, mut container: Value, at: i64) -> Option<Value> {
    let mut seen = rustc_hash::FxHashSet::default();
    // A block that is never entered may use a value before it defines it.
    while seen.insert(container) {
        let insertion = ir.made_by(container, &INSERTVALUE)?;
        if ir.ints(insertion, "position") == [at] {
            return Some(ir.operand(insertion, 1));
        }
        container = ir.operand(insertion, 0);
    }
    None
}
