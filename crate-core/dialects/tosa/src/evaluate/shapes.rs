//! Ops that compute `!tosa.shape` values, which are held as lists of indices.

use crease_base::prelude::*;
use crease_engine::eval::{Claim, Datum, Evaluated, Fact, Machine, fault};
use smallvec::smallvec;

use super::given::{Given, Sizes};
use crate::types::shape_length;

/// The semantics of an op whose result has the entries that `$entries` gives, if all are known.
macro_rules! shape_operator {
    ($entries:expr) => {
        Semantics::new(|m, op| evaluate(m, op, $entries))
            .precondition(|ir, op, known| $entries(&Given { ir, op, known }).map(drop))
            .deduction(|ir, op, known, _| deduce(&Given { ir, op, known }, $entries))
    };
}

pub static CONSTANT: Semantics = shape_operator!(constant).encoding(|p, op| p.constant(op));
pub static DIMENSION: Semantics = shape_operator!(dimension);
pub static CONCAT: Semantics = shape_operator!(concat);
pub static SLICE: Semantics = shape_operator!(slice);
/// For an op that has an [`EntryRule`].
pub static ENTRY_BY_ENTRY: Semantics = shape_operator!(entry_by_entry);

/// An op interface: an entry of the result from those of the first and the last operand, which may be the same one.
/// `None` where the specification does not define it.
pub struct EntryRule(pub fn(i64, i64) -> Option<i64>);

fn constant(&Given { ir, op, .. }: &Given) -> Sizes {
    let values = ir.attr(op, "values").and_then(Attr::as_dense).and_then(|values| values.to_i64s());
    Ok(values.map(|values| values.into_iter().take(shape_length(ir.result_type(op))).collect()))
}

fn dimension(given: &Given) -> Sizes {
    let Some(sizes) = given.shape(0) else { return Ok(None) };
    let size = sizes[given.axis_in(&sizes)?];
    Ok((size != DYNAMIC).then(|| vec![size]))
}

fn concat(given: &Given) -> Sizes {
    let parts: Option<Vec<_>> = (0..given.ir.operand_count(given.op)).map(|operand| given.entries(operand)).collect();
    Ok(parts.map(|parts| parts.concat()))
}

fn slice(given: &Given) -> Sizes {
    let length = shape_length(given.ir.result_type(given.op));
    let [start, size] = [1, 2].map(|operand| given.ints(operand)?.first().copied());
    let (Some(whole), Some(start), Some(size)) = (&given.entries(0), start, size) else { return Ok(None) };
    let part = usize::try_from(start).ok().and_then(|start| whole.get(start..)?.get(..length));
    let fits = part.is_some() && size == length as i64;
    require!(fits, "shape-range", "{size} entries from {start} of {} do not make the result", listed(whole));
    Ok(part.map(<[_]>::to_vec))
}

fn entry_by_entry(given: &Given) -> Sizes {
    let Some(EntryRule(entry)) = given.ir.def(given.op).interface() else { return Ok(None) };
    let last = given.ir.operand_count(given.op).saturating_sub(1);
    let Some((left, right)) = given.entries(0).zip(given.entries(last)) else { return Ok(None) };
    let compute = |(a, b): (i64, i64)| {
        let operands = || if last == 0 { a.to_string() } else { format!("{a} and {b}") };
        entry(a, b).ok_or_else(|| problem!("shape-entry", "it is not defined for {}", operands()))
    };
    left.into_iter().zip(right).map(compute).collect::<Fallible<_>>().map(Some)
}

fn datum(entries: Vec<i64>) -> Datum {
    Datum::tensor(vec![entries.len() as i64], entries.into_iter().map(Datum::index).collect())
}

fn deduce(given: &Given, entries: fn(&Given) -> Sizes) -> Option<Claim> {
    Some(Claim::Holds(Fact::Constant(datum(entries(given).ok()??))))
}

fn evaluate(m: &mut Machine, op: Op, entries: fn(&Given) -> Sizes) -> Evaluated {
    m.reserve(&[shape_length(m.ir.result_type(op)) as i64])?;
    let entries = entries(&Given { ir: m.ir, op, known: m })?.ok_or_else(|| fault("it depends on poison"))?;
    Ok(smallvec![datum(entries)])
}
