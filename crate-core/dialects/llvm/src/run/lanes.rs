//! What the ops on a vector's lanes do in a run.

use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, Evaluated, Machine, Tensor};

/// `None` if the position is poison or past the end, either of which makes the result poison.
fn lane(m: &Machine, op: Op, vector: &Tensor) -> Evaluated<Option<usize>> {
    let position = m.get(m.ir.named(op, "position"))?.as_int().and_then(Int::try_u64);
    Ok(position.filter(|&position| position < vector.elements().len() as u64).map(|position| position as usize))
}

pub fn extract(m: &mut Machine, op: Op) -> Evaluated {
    let vector = m.tensor(m.ir.operand(op, 0))?;
    let element = lane(m, op, &vector)?.map_or(Datum::Poison, |lane| vector.elements()[lane].clone());
    Ok(Data::from_elem(element, 1))
}

pub fn insert(m: &mut Machine, op: Op) -> Evaluated {
    let mut vector = m.copy_of(m.ir.operand(op, 0))?;
    match lane(m, op, &vector)? {
        Some(lane) => vector.elements_mut()[lane] = m.get(m.ir.operand(op, 1))?,
        None => vector.elements_mut().fill(Datum::Poison),
    }
    Ok(Data::from_elem(vector.into(), 1))
}

pub fn shuffle(m: &mut Machine, op: Op) -> Evaluated {
    let first = m.tensor(m.ir.operand(op, 0))?;
    let second = m.tensor(m.ir.operand(op, 1))?;
    let mask = m.ir.ints(op, "mask");
    let shuffled = m.generate(&m.scaled_shape(m.ir.result_type(op)), &mut |_, index| {
        // The mask of a scalable shuffle is all zeros, and stands for the lanes past its end too.
        let picked = index.first().and_then(|&lane| mask.get(lane as usize)).copied().unwrap_or(0);
        let mut lanes = first.elements().iter().chain(second.elements());
        Ok(usize::try_from(picked).ok().and_then(|picked| lanes.nth(picked)).cloned().unwrap_or(Datum::Poison))
    })?;
    Ok(Data::from_elem(shuffled, 1))
}
