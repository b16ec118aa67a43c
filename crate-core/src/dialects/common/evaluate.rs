//! Evaluating constants, and any op that has a [`Kernel`].

use smallvec::{SmallVec, smallvec};

use super::kernel::{Fault, Kernel, Numbers, Site};
use crate::dialects::arith::{CONTRACT, NINF, NNAN, NSZ};
use crate::dialects::prelude::*;
use crate::eval::{Data, Datum, Evaluated, Evaluator, Known, Machine, Precondition, Tolerance, fault, unsupported};

/// For an op that its dialect has no evaluator for.
pub fn general_evaluator(def: &OpDef) -> Option<Evaluator> {
    if def.constant.is_some() { Some(constant) } else { def.interface::<Kernel>().map(|_| elementwise as Evaluator) }
}

/// For an op that its dialect has no precondition for.
pub fn general_precondition(def: &OpDef) -> Option<Precondition> {
    matches!(def.interface::<Kernel>()?, Kernel::Division(_)).then_some(divisor_is_not_zero)
}

fn divisor_is_not_zero(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    require!(known.int(ir.operand(op, 1)) != Some(0), "zero-divisor", "the divisor is zero");
    Ok(())
}

fn constant(m: &mut Machine, op: Op) -> Evaluated {
    let value = m.ir.constant(m.ir.result(op)).ok_or_else(|| unsupported("the constant has no value"))?;
    Ok(smallvec![m.constant(value, m.ir.result_type(op))?])
}

/// What fast-math flags leave open, besides the poison that they bring.
fn tolerance(fastmath: u64) -> Tolerance {
    let sign = if fastmath & NSZ == 0 { Tolerance::empty() } else { Tolerance::SIGN_OF_ZERO };
    if fastmath & (CONTRACT | !(NNAN | NINF | NSZ)) == 0 { sign } else { sign | Tolerance::ALGEBRA }
}

/// The results for one element of each operand. `types` has the element type of each result.
pub fn apply(kernel: &Kernel, site: &Site, operands: &[&Datum], types: &[Type]) -> Evaluated {
    let poison = || Ok(smallvec![Datum::Poison; types.len()]);
    match (kernel, operands) {
        (Kernel::Select, [Datum::Number(Scalar::Int(condition)), if_true, if_false]) => {
            return Ok(smallvec![(*if condition.is_zero() { if_false } else { if_true }).clone()]);
        }
        (Kernel::Division(_), [_, Datum::Poison]) => return Err(fault("the divisor is poison")),
        _ if operands.contains(&&Datum::Poison) => return poison(),
        _ => {}
    }
    let numbers: Numbers = operands.iter().flat_map(|operand| operand.numbers()).cloned().collect();
    let results = match kernel.run(&numbers, site) {
        Ok(results) => results,
        Err(Fault::Poison) => return poison(),
        Err(Fault::Undefined(why)) => return Err(fault(why)),
        Err(Fault::Unsupported) => return Err(unsupported("it cannot compute with these types")),
    };
    let mut rest = &results[..];
    let take = |ty: &Type| rest.split_off(..1 + usize::from(ty.complex_part().is_some())).map(Datum::of_numbers);
    types.iter().map(take).collect::<Option<_>>().ok_or_else(|| unsupported("the results are not of these types"))
}

pub fn elementwise(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let kernel = ir.def(op).interface::<Kernel>().ok_or_else(|| unsupported("it has no kernel"))?;
    let (site, operands) = (Site::of(ir, op), m.all(&ir.operands(op))?);
    let types: Types = ir.result_types(op).into_iter().map(Type::element).collect();
    m.tolerate(tolerance(site.fastmath));
    let is_whole = matches!(kernel, Kernel::Select) && !ir.operand_type(op, 0).is_shaped();
    let Some(sizes) = operands.iter().find_map(Datum::shape).filter(|_| !is_whole) else {
        return apply(kernel, &site, &operands.iter().collect::<SmallVec<[_; 3]>>(), &types);
    };
    if let Some(other) = operands.iter().filter_map(Datum::shape).find(|&other| other != sizes) {
        return Err(fault(format!(
            "the operands have the shapes {} and {}",
            shape::describe(sizes),
            shape::describe(other)
        )));
    }
    if operands.iter().any(|operand| matches!(operand, Datum::View(_))) {
        return Err(unsupported("an operand is a memref"));
    }
    let count = m.reserve(sizes)?;
    let mut columns = vec![Vec::with_capacity(count); types.len()];
    for index in 0..count {
        let row: SmallVec<[_; 3]> =
            operands.iter().map(|operand| operand.elements().get(index).unwrap_or(operand)).collect();
        columns.iter_mut().zip(apply(kernel, &site, &row, &types)?).for_each(|(column, result)| column.push(result));
    }
    Ok(columns.into_iter().map(|column| Datum::tensor(sizes.to_vec(), column)).collect::<Data>())
}
