//! What `llvm.extractvalue` and `llvm.insertvalue` do.

use std::rc::Rc;

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, unsupported};

use super::single;
use crate::types;

/// Pays for the members of a new struct or array, and gives their number.
pub fn member_count(m: &mut Machine, ty: Type) -> Evaluated<usize> {
    // A type that has a layout does not hold itself, and does not nest too deep.
    m.layout(ty)?;
    let count = match (types::as_array(ty), types::as_struct(ty)) {
        (Some((count, _)), _) => count,
        (_, Some(found)) if !found.is_opaque => found.fields.len() as u64,
        _ => return Err(unsupported(format!("the members of {ty} are not known"))),
    };
    m.reserve(&[i64::try_from(count).unwrap_or(i64::MAX)])
}

pub fn extract(m: &mut Machine, op: Op) -> Evaluated {
    let container = m.get(m.ir.operand(op, 0))?;
    let member = m.ir.ints(op, "position").iter().try_fold(&container, |datum, &index| match datum {
        Datum::Aggregate(members) => members.get(index as usize),
        _ => None,
    });
    single(member.cloned().unwrap_or(Datum::Poison))
}

pub fn insert(m: &mut Machine, op: Op) -> Evaluated {
    let mut container = m.get(m.ir.operand(op, 0))?;
    let mut ty = m.ir.operand_type(op, 0);
    let mut place = &mut container;
    for &index in m.ir.ints(op, "position") {
        let count = member_count(m, ty)?;
        if !matches!(place, Datum::Aggregate(_)) {
            *place = Datum::Aggregate(vec![Datum::Poison; count].into());
        }
        let member = match place {
            Datum::Aggregate(members) => Rc::make_mut(members).get_mut(index as usize),
            _ => None,
        };
        (place, ty) = member.zip(types::member(ty, index)).ok_or_else(|| unsupported("there is no such member"))?;
    }
    *place = m.get(m.ir.operand(op, 1))?;
    single(container)
}
