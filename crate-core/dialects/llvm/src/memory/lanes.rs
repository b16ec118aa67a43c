//! What the intrinsics that read and write some lanes of a vector do in a run. A lane that is off touches no memory.

use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, Evaluated, Machine, fault, pointer};

use crate::run::single;

/// Where the lanes stand in memory.
#[derive(Clone, Copy)]
enum Spread {
    /// As in an array, or each at its own pointer if there is a vector of them.
    InPlace,
    /// Those that are on stand side by side.
    Compressed,
    /// The operand `stride` says how many bytes apart.
    Strided,
    /// A matrix, whose columns start `stride` elements apart.
    Columns,
}

fn defined(datum: Option<&Datum>, what: &str) -> Evaluated<u64> {
    Ok(datum.and_then(Datum::as_int).ok_or_else(|| fault(format!("{what} is poison")))?.to_u64())
}

/// Each lane that is on, with its pointer. The op's first pointer operand says where they start.
fn places(m: &mut Machine, op: Op, vector: Type, spread: Spread) -> Evaluated<Vec<(usize, u64)>> {
    let ir = m.ir;
    let count = m.reserve(&m.scaled_shape(vector))?;
    let size = m.layout(vector.element())?.size as i64;
    let operand = |name| ir.probe(op).optional(name);
    let pointers = ["ptr", "ptrs", "data"].into_iter().find_map(operand).unwrap_or(Value::MISSING);
    let pointers = m.get(pointers)?;
    let mask = operand("mask").map(|mask| m.get(mask)).transpose()?;
    let length = operand("evl").map_or(Ok(count as u64), |length| m.integer(length).map(|it| it.to_u64()))?;
    if length > count as u64 {
        return Err(fault(format!("the vector length is {length}, but there are {count} lanes")));
    }
    let stride = operand("stride").map_or(Ok(0), |stride| m.index(stride))?;
    let rows = ir.probe(op).attr("rows").and_then(Attr::as_i64).unwrap_or(1).max(1);
    let mut places = Vec::new();
    for lane in 0..length as usize {
        if let Some(mask) = &mask
            && defined(mask.elements().get(lane), "a lane of the mask")? == 0
        {
            continue;
        }
        let at = lane as i64;
        let (start, bytes) = match (&pointers, spread) {
            (Datum::Tensor(pointers), _) => (pointers.elements().get(lane), 0),
            (start, Spread::InPlace) => (Some(start), at * size),
            (start, Spread::Compressed) => (Some(start), places.len() as i64 * size),
            (start, Spread::Strided) => (Some(start), at.wrapping_mul(stride)),
            (start, Spread::Columns) => {
                (Some(start), (at / rows).wrapping_mul(stride).wrapping_add(at % rows).wrapping_mul(size))
            }
        };
        places.push((lane, pointer::advance(defined(start, "the pointer of a lane that is on")?, bytes)));
    }
    Ok(places)
}

fn read(m: &mut Machine, op: Op, spread: Spread) -> Evaluated {
    let ir = m.ir;
    let ty = ir.result_type(op);
    let places = places(m, op, ty, spread)?;
    let sizes = m.scaled_shape(ty);
    let mut lanes = match ["pass_thru", "passthru"].into_iter().find_map(|name| ir.probe(op).optional(name)) {
        Some(fallback) => m.get(fallback)?.elements().to_vec(),
        None => Vec::new(),
    };
    lanes.resize(m.reserve(&sizes)?, Datum::Poison);
    for (lane, address) in places {
        lanes[lane] = m.read(address, ty.element())?;
    }
    single(Datum::tensor(sizes, lanes))
}

/// Of lanes that have one address, the last is what stays.
fn write(m: &mut Machine, op: Op, spread: Spread) -> Evaluated {
    let ty = m.ir.operand_type(op, 0);
    let vector = m.get(m.ir.operand(op, 0))?;
    for (lane, address) in places(m, op, ty, spread)? {
        m.write(address, ty.element(), vector.elements().get(lane).unwrap_or(&Datum::Poison))?;
    }
    Ok(Data::new())
}

pub static LOAD: Semantics = Semantics::new(|m, op| read(m, op, Spread::InPlace));
pub static STORE: Semantics = Semantics::new(|m, op| write(m, op, Spread::InPlace));
pub static EXPAND: Semantics = Semantics::new(|m, op| read(m, op, Spread::Compressed));
pub static COMPRESS: Semantics = Semantics::new(|m, op| write(m, op, Spread::Compressed));
pub static STRIDED_LOAD: Semantics = Semantics::new(|m, op| read(m, op, Spread::Strided));
pub static STRIDED_STORE: Semantics = Semantics::new(|m, op| write(m, op, Spread::Strided));
pub static MATRIX_LOAD: Semantics = Semantics::new(|m, op| read(m, op, Spread::Columns));
pub static MATRIX_STORE: Semantics = Semantics::new(|m, op| write(m, op, Spread::Columns));
