//! What an opaque pointer seems to point to, judged by how it is used.

use crease_base::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::arithmetic::MUL;
use crate::casts::PTRTOINT;
use crate::constants::ZERO;
use crate::gep::GETELEMENTPTR;
use crate::memory::{ALLOCA, LOAD, STORE};
use crate::types;

pub fn holds_pointer(ty: Type) -> bool {
    // A named struct can hold itself.
    let mut seen = FxHashSet::default();
    let mut pending = vec![ty];
    while let Some(ty) = pending.pop() {
        if !ty.is_memref() && types::is_pointer(ty.element()) {
            return true;
        }
        let array = types::as_array(ty).map(|(_, element)| element);
        let fields = types::as_struct(ty).map_or(&[][..], |it| it.fields);
        pending.extend(array.iter().chain(fields).filter(|&&member| seen.insert(member)));
    }
    false
}

/// A row-major memref of dynamic sizes, for a pointer through which values of this type are reached.
pub fn buffer(rank: Option<usize>, accessed: Type) -> Type {
    Type::memref(rank.map(|rank| vec![DYNAMIC; rank]).as_deref(), number_in(accessed), None, None)
}

/// The one kind of number that a type is made of. A mixture is taken as bytes.
fn number_in(mut ty: Type) -> Type {
    while let Some((_, element)) = types::as_array(ty) {
        ty = element;
    }
    match types::as_struct(ty).map(|it| it.fields) {
        Some(&[real, imaginary]) if real == imaginary && real.is_float() => Type::complex(real),
        Some([first, rest @ ..]) if first.width().is_some() && rest.iter().all(|field| field == first) => *first,
        _ if ty.element().width().is_some() => ty.element(),
        _ if holds_pointer(ty) => Type::i64(),
        _ => Type::int(8),
    }
}

/// The type of what an op reads, writes or steps over, and the pointer at which it does.
fn access(ir: &Ir, op: Op) -> Option<(Type, Value)> {
    if ir.is(op, &LOAD) {
        Some((ir.result_type(op), ir.operand(op, 0)))
    } else if ir.is(op, &STORE) {
        Some((ir.operand_type(op, 0), ir.operand(op, 1)))
    } else if ir.is(op, &GETELEMENTPTR) {
        // A step over bytes says nothing of what they hold.
        let element = ir.attr(op, "elem_type")?.as_type()?;
        (!element.is_i(8)).then(|| (element, ir.operand(op, 0)))
    } else {
        None
    }
}

/// Follows the pointer through aggregates, branches and calls to its nearest access or copy.
pub fn element_type(ir: &Ir, function: Op, pointer: Value) -> Type {
    let mut seen = FxHashSet::from_iter([pointer]);
    let mut slots = FxHashSet::default();
    let mut queue = std::collections::VecDeque::from([pointer]);
    while let Some(value) = queue.pop_front() {
        if ir.ty(value).is_memref() {
            return ir.ty(value).element();
        }
        for op in ir.users(value) {
            match access(ir, op) {
                Some((ty, address)) if address == value && !slots.contains(&value) => return ty,
                // `memrefCopy` gets its descriptors through stack slots.
                Some((_, address)) if ir.is(op, &STORE) && ir.made_by(address, &ALLOCA).is_some() => {
                    slots.insert(address);
                    queue.extend(seen.insert(address).then_some(address));
                }
                Some(_) => {}
                None => match copied_element(ir, op) {
                    Some(ty) => return ty,
                    None => queue.extend(receivers(ir, op, value).into_iter().filter(|&next| seen.insert(next))),
                },
            }
        }
    }
    commonest_element(ir, function)
}

/// The type in whose size a copy counts its bytes. Lowerings compute a size as a step from the null pointer.
fn copied_element(ir: &Ir, op: Op) -> Option<Type> {
    let callee = ir.probe(op).attr("callee");
    let bytes = match ir.def(op).name {
        "llvm.intr.memcpy" | "llvm.intr.memmove" => ir.operand(op, 2),
        "llvm.call" if callee == Some(Attr::symbol("memrefCopy")) => ir.operand(op, 0),
        _ => return None,
    };
    let factors = ir.made_by(bytes, &MUL).map_or_else(|| Values::from_elem(bytes, 1), |product| ir.operands(product));
    factors.into_iter().find_map(|factor| {
        let step = ir.made_by(ir.operand(ir.made_by(factor, &PTRTOINT)?, 0), &GETELEMENTPTR)?;
        ir.made_by(ir.operand(step, 0), &ZERO)?;
        ir.attr(step, "elem_type")?.as_type()
    })
}

/// The values that may hold a pointer which an op is given in one of its operands.
fn receivers(ir: &Ir, op: Op, operand: Value) -> Vec<Value> {
    let mut receivers = ir.results(op).to_vec();
    let mut hand_to = |given: &[Value], block: Block| {
        let pairs = given.iter().zip(ir.args(block));
        receivers.extend(pairs.filter(|(given, _)| **given == operand).map(|(_, arg)| arg));
    };
    for (index, successor) in ir.successors(op).into_iter().enumerate() {
        hand_to(&ir.forwarded_values(op, index), successor);
    }
    for callee in ir.references(op).into_iter().filter_map(|symbol| ir.locate_symbol(op, symbol)) {
        if let Some(body) = Function::of(ir, callee).and_then(|callee| callee.body(ir)) {
            hand_to(&ir.operands(op), body);
        }
    }
    receivers.retain(|&value| ir.ty(value).is_memref() || holds_pointer(ir.ty(value)));
    receivers
}

/// Of all that a function accesses. Failing that, it is a type large enough for what a copy of bytes may take it for.
pub fn commonest_element(ir: &Ir, function: Op) -> Type {
    let mut counts = FxHashMap::<Type, usize>::default();
    let mut commonest = (0, Type::i64());
    for (ty, _) in ir.pre_order(function).into_iter().filter_map(|op| access(ir, op)) {
        let count = counts.entry(ty).or_default();
        *count += 1;
        if *count > commonest.0 && !holds_pointer(ty) {
            commonest = (*count, ty);
        }
    }
    commonest.1
}
