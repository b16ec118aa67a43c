//! What the ops that allocate, read and write memory do in a run. A run has one thread, so atomic ops are plain ones.

use crease_base::arith::{ATOMIC_RMW_KIND, combine};
use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, Evaluated, Machine, Storage, fault, pointer, unsupported};

use crate::run::single;
use crate::slots::{case_name, type_attr};

/// A pointer or a length. Poison is a fault.
pub fn unsigned(m: &Machine, op: Op, operand: &'static str) -> Evaluated<u64> {
    Ok(m.integer(m.ir.named(op, operand))?.try_u64().unwrap_or(u64::MAX))
}

pub fn alloca(m: &mut Machine, op: Op) -> Evaluated {
    let size = m.layout(type_attr(m.ir, op, "elem_type"))?.size;
    let length = unsigned(m, op, "arraySize")?.saturating_mul(size);
    if length > i64::MAX as u64 {
        return Err(fault("the size is more than half of the address space"));
    }
    m.allocate_bytes(length, Storage::Stack).map(pointer::datum).and_then(single)
}

pub fn load(m: &mut Machine, op: Op) -> Evaluated {
    m.read(unsigned(m, op, "addr")?, m.ir.result_type(op)).and_then(single)
}

pub fn store(m: &mut Machine, op: Op) -> Evaluated {
    let value = m.ir.named(op, "value");
    m.write(unsigned(m, op, "addr")?, m.ir.ty(value), &m.get(value)?).map(|()| Data::new())
}

/// The top of the stack is given as its height, counted from 1 so that it is not null.
pub fn save_stack(m: &mut Machine, _: Op) -> Evaluated {
    single(pointer::datum(m.stack_height() as u64 + 1))
}

pub fn restore_stack(m: &mut Machine, op: Op) -> Evaluated {
    let height = unsigned(m, op, "ptr")?.wrapping_sub(1);
    if height > m.stack_height() as u64 {
        return Err(fault("the pointer is not a saved top of the stack"));
    }
    m.unwind_stack(height as usize);
    Ok(Data::new())
}

/// At either end of its lifetime, a stack slot loses what it held.
pub fn mark_lifetime(m: &mut Machine, op: Op) -> Evaluated {
    let slot = m.get(m.ir.named(op, "ptr"))?.as_int().and_then(|address| m.extent(address.to_u64()));
    let slot = slot.unwrap_or_default();
    m.fill_bytes(slot.start, slot.end - slot.start, None).map(|()| Data::new())
}

/// An operand, or an attribute of the ops that are inline.
fn length(m: &Machine, op: Op) -> Evaluated<u64> {
    match m.ir.probe(op).attr("len").and_then(Attr::as_int) {
        Some(length) => Ok(length.try_u64().unwrap_or(u64::MAX)),
        None => unsigned(m, op, "len"),
    }
}

pub fn require_apart(source: u64, target: u64, length: u64) -> Evaluated<()> {
    let overlap =
        source != target && source.abs_diff(target) < length && pointer::buffer(source) == pointer::buffer(target);
    if overlap { Err(fault("the source and the target overlap")) } else { Ok(()) }
}

pub fn copy(m: &mut Machine, op: Op) -> Evaluated {
    let length = length(m, op)?;
    if length > 0 {
        require_apart(unsigned(m, op, "src")?, unsigned(m, op, "dst")?, length)?;
    }
    copy_overlapping(m, op)
}

/// With a length of 0, the pointers may be anything.
pub fn copy_overlapping(m: &mut Machine, op: Op) -> Evaluated {
    let length = length(m, op)?;
    if length > 0 {
        m.move_bytes(unsigned(m, op, "src")?, unsigned(m, op, "dst")?, length)?;
    }
    Ok(Data::new())
}

pub fn fill(m: &mut Machine, op: Op) -> Evaluated {
    let length = length(m, op)?;
    if length > 0 {
        let byte = m.get(m.ir.named(op, "val"))?.as_int().map(|byte| byte.to_u64() as u8);
        m.fill_bytes(unsigned(m, op, "dst")?, length, byte)?;
    }
    Ok(Data::new())
}

pub fn update(m: &mut Machine, op: Op) -> Evaluated {
    let ty = m.ir.result_type(op);
    let address = unsigned(m, op, "ptr")?;
    let old = m.read(address, ty)?;
    let given = m.get(m.ir.named(op, "val"))?;
    let operation = case_name(m.ir, op, "bin_op");
    let new = match (&old, &given) {
        _ if operation == "xchg" => given.clone(),
        (Datum::Tensor(old), Datum::Tensor(given)) => m.generate(&old.shape, &mut |m, index| {
            updated(m, operation, ty.element(), old.at(index)?, given.at(index)?)
        })?,
        _ => updated(m, operation, ty, &old, &given)?,
    };
    m.write(address, ty, &new)?;
    single(old)
}

fn updated(m: &mut Machine, operation: &str, ty: Type, old: &Datum, given: &Datum) -> Evaluated<Datum> {
    if let (Some(old), Some(given)) = (old.as_int(), given.as_int()) {
        return updated_int(operation, old, given).map(Datum::from);
    }
    let Some(number) = given.as_float().filter(|_| old.as_float().is_some()) else { return Ok(Datum::Poison) };
    let (kind, number) = match operation {
        "fadd" => ("addf", number),
        "fsub" => ("addf", number.neg()),
        "fmax" => ("maxnumf", number),
        "fmin" => ("minnumf", number),
        "fmaximum" => ("maximumf", number),
        _ => ("minimumf", number),
    };
    let case = ATOMIC_RMW_KIND.cases.iter().find(|case| case.0 == kind).map_or(0, |case| case.1);
    combine(m, case, ty, old, &number.into())
}

fn updated_int(operation: &str, old: &Int, given: &Int) -> Evaluated<Int> {
    let order = old.compare(given, false);
    let one = Int::one(old.width());
    Ok(match operation {
        _ if old.width() != given.width() => return Err(unsupported("the integers differ in width")),
        "add" => old.add(given),
        "_and" => old.and(given),
        "nand" => old.and(given).not(),
        "_or" => old.or(given),
        "_xor" => old.xor(given),
        "max" => old.smax(given),
        "min" => old.smin(given),
        "umax" => old.umax(given),
        "umin" => old.umin(given),
        "uinc_wrap" if order.is_lt() => old.add(&one),
        "udec_wrap" if old.is_zero() || order.is_gt() => given.clone(),
        "udec_wrap" => old.sub(&one),
        "usub_cond" if order.is_lt() => old.clone(),
        "uinc_wrap" => Int::zero(old.width()),
        "usub_sat" if order.is_lt() => Int::zero(old.width()),
        "sub" | "usub_cond" | "usub_sat" => old.sub(given),
        _ => return Err(unsupported("the operation is not one on integers")),
    })
}

/// Even a weak exchange fails only if the values differ.
pub fn exchange(m: &mut Machine, op: Op) -> Evaluated {
    let new = m.ir.named(op, "val");
    let ty = m.ir.ty(new);
    let address = unsigned(m, op, "ptr")?;
    let old = m.read(address, ty)?;
    let expected = m.get(m.ir.named(op, "cmp"))?;
    let (held, has_succeeded) = match old.as_int().zip(expected.as_int()) {
        Some((found, expected)) if found == expected => (m.get(new)?, Int::from_bool(true).into()),
        Some(_) => (old.clone(), Int::from_bool(false).into()),
        None => (Datum::Poison, Datum::Poison),
    };
    m.write(address, ty, &held)?;
    single(Datum::Aggregate([old, has_succeeded].into()))
}
