//! Ops that compute `!tosa.shape` values, which are held as lists of indices.

use smallvec::smallvec;

use super::given::{Given, Sizes};
use crate::dialects::prelude::*;
use crate::dialects::tosa::types::shape_length;
use crate::eval::{Claim, Datum, Evaluated, Fact, Known, Machine, fault};

/// `None` where the specification does not define it.
fn entry(name: &str, a: i64, b: i64) -> Option<i64> {
    let divides = a >= 0 && b > 0;
    match name {
        "tosa.add_shape" => a.checked_add(b),
        "tosa.sub_shape" => a.checked_sub(b),
        "tosa.mul_shape" => a.checked_mul(b),
        "tosa.div_ceil_shape" => divides.then(|| a / b + i64::from(a % b != 0)),
        "tosa.div_floor_shape" => divides.then(|| a / b),
        "tosa.mod_shape" => divides.then(|| a % b),
        "tosa.max_shape" => Some(a.max(b)),
        "tosa.min_shape" => Some(a.min(b)),
        "tosa.exp2_shape" => (0..63).contains(&a).then(|| 1 << a),
        "tosa.log2_ceil_shape" => (a > 0).then(|| (i64::BITS - (a - 1).leading_zeros()).into()),
        _ => a.checked_ilog2().map(i64::from),
    }
}

/// Those of the result, if all are known.
pub fn entries(given: &Given) -> Sizes {
    let (ir, op) = (given.ir, given.op);
    let (name, length) = (ir.def(op).name, shape_length(ir.result_type(op)));
    match name {
        "tosa.const_shape" => {
            let values = ir.attr(op, "values").and_then(Attr::as_dense).and_then(|values| values.to_i64s());
            Ok(values.map(|values| values.into_iter().take(length).collect()))
        }
        "tosa.dim" => {
            let Some(sizes) = given.shape(0) else { return Ok(None) };
            Ok(Some(vec![sizes[given.axis_in(&sizes)?]]).filter(|size| size[0] != DYNAMIC))
        }
        "tosa.concat_shape" => {
            let parts: Option<Vec<_>> = (0..ir.operand_count(op)).map(|operand| given.entries(operand)).collect();
            Ok(parts.map(|parts| parts.concat()))
        }
        "tosa.slice_shape" => {
            let [start, size] = [1, 2].map(|operand| given.ints(operand)?.first().copied());
            let (Some(whole), Some(start), Some(size)) = (&given.entries(0), start, size) else { return Ok(None) };
            let run = usize::try_from(start).ok().and_then(|start| whole.get(start..)?.get(..length));
            let run = run.filter(|_| size == length as i64).map(<[_]>::to_vec);
            require!(
                run.is_some(),
                "shape-range",
                "{size} entries from {start} of {} do not make the result",
                listed(whole)
            );
            Ok(run)
        }
        _ => {
            let last = ir.operand_count(op).saturating_sub(1);
            let Some((left, right)) = given.entries(0).zip(given.entries(last)) else { return Ok(None) };
            let compute = |(a, b): (i64, i64)| {
                let operands = || if last == 0 { a.to_string() } else { format!("{a} and {b}") };
                entry(name, a, b).ok_or_else(|| problem!("shape-entry", "it is not defined for {}", operands()))
            };
            left.into_iter().zip(right).map(compute).collect::<Fallible<_>>().map(Some)
        }
    }
}

fn datum(entries: Vec<i64>) -> Datum {
    Datum::tensor(vec![entries.len() as i64], entries.into_iter().map(Datum::index).collect())
}

pub fn deduce(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    Some(Claim::Holds(Fact::Constant(datum(entries(&Given { ir, op, known }).ok()??))))
}

pub fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    m.reserve(&[shape_length(m.ir.result_type(op)) as i64])?;
    let entries = entries(&Given { ir: m.ir, op, known: m })?.ok_or_else(|| fault("it depends on poison"))?;
    Ok(smallvec![datum(entries)])
}
