//! Evaluating any op that has a [`Kernel`], and the ops that several dialects have.

use crease_engine::eval::{Data, Datum, Evaluated, Known, Machine, View, each_index, fault, unsupported};
use smallvec::{SmallVec, smallvec};

use super::kernel::{Fault, Kernel, Numbers, Site};
use super::leeway::{apply_perturbed, taken_in};
use super::preconditions::{
    claim_rank, claim_size, common_shape, dimension_exists, require_not_negative, require_positive,
};
use super::{compile, encode};
use crate::arith::kernels::SIGNED_REM;
use crate::arith::{NSW, claim_by_kernel};
use crate::prelude::*;

/// For an elementwise op whose [`Kernel`] says all.
pub const BY_KERNEL: Semantics = Semantics::new(elementwise)
    .compile(compile::elementwise)
    .precondition(kernel_applies)
    .deduction(claim_by_kernel)
    .encoding(encode::elementwise);

/// Whether the op chooses between its operands as wholes.
fn selects_whole(ir: &Ir, op: Op) -> bool {
    matches!(ir.def(op).interface::<Kernel>(), Some(Kernel::Select)) && !ir.operand_type(op, 0).is_shaped()
}

pub fn shapes_agree(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    if !ir.result_type(op).is_shaped() || selects_whole(ir, op) {
        Ok(())
    } else {
        common_shape(ir, op, known).map(drop)
    }
}

fn kernel_applies(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    if ir.def(op).interface().is_some_and(Kernel::is_division) {
        let is_zero = |element: &Datum| element.as_int().is_some_and(Int::is_zero);
        let has_zero = known.datum(ir.operand(op, 1)).is_some_and(|divisor| divisor.elements().iter().any(is_zero));
        require!(!has_zero, "zero-divisor", "the divisor is zero");
    }
    shapes_agree(ir, op, known)
}

/// A rewrite may make any number of poison. It suffices to try those at which divisions and powers are undefined.
fn may_fault_for_poison(kernel: &Kernel, site: &Site, operands: [&Datum; 2], types: &[Type]) -> bool {
    if !operands.contains(&&Datum::Poison) {
        return false;
    }
    let width = types.first().and_then(|ty| ty.width()).unwrap_or(0);
    let [lhs, rhs] = operands.map(|operand| match operand.as_int() {
        Some(number) => vec![number.clone()],
        None => vec![Int::zero(width), Int::all_ones(width), Int::signed_min(width)],
    });
    let faults = |a: &Int, b: &Int| {
        matches!(kernel.run(&[Scalar::Int(a.clone()), Scalar::Int(b.clone())], site), Err(Fault::Undefined(_)))
    };
    lhs.iter().any(|a| rhs.iter().any(|b| faults(a, b)))
}

/// The results for one element of each operand. `types` has the element type of each result.
pub fn apply(kernel: &Kernel, site: &Site, operands: &[&Datum], types: &[Type]) -> Evaluated {
    let poison = || Ok(smallvec![Datum::Poison; types.len()]);
    match (kernel.without_terms(), operands) {
        (Kernel::Select, [Datum::Number(Scalar::Int(condition)), if_true, if_false]) => {
            return Ok(smallvec![(*if condition.is_zero() { if_false } else { if_true }).clone()]);
        }
        (Kernel::Division(_), [_, Datum::Poison]) => return Err(fault("the divisor is poison")),
        (Kernel::Division(_) | Kernel::PartialInts(_), [a, b]) if may_fault_for_poison(kernel, site, [a, b], types) => {
            return Err(fault("an operand is poison, and may be a number that the op is undefined for"));
        }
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

/// As [`apply`], for a step of a run, which may be a perturbed one.
pub fn apply_in_run(m: &mut Machine, kernel: &Kernel, site: &Site, operands: &[&Datum], types: &[Type]) -> Evaluated {
    m.has_overflowed_index |= site.result.is_index() && wraps_around(kernel, site, operands);
    m.has_broken_promise |= std::ptr::eq(kernel, &SIGNED_REM) && may_overflow_quotient(operands);
    match &mut m.perturbation {
        Some(perturbation) => apply_perturbed(perturbation, kernel, site, operands, types),
        None => apply(kernel, site, operands, types),
    }
}

/// arith and index do not say that such a remainder is undefined, but lower it to LLVM's, which is.
fn may_overflow_quotient(operands: &[&Datum]) -> bool {
    let [dividend, divisor] = operands else { return false };
    divisor.as_int().is_some_and(Int::is_all_ones) && dividend.as_int().is_none_or(Int::is_signed_min)
}

/// Whether `nsw` would make poison of a result that is otherwise a number.
fn wraps_around(kernel: &Kernel, site: &Site, operands: &[&Datum]) -> bool {
    let (Kernel::PartialInts(compute), [a, b]) = (kernel.without_terms(), operands) else { return false };
    let Some((a, b)) = a.as_int().zip(b.as_int()) else { return false };
    compute(a, b, &Site { overflow: NSW, ..*site }).is_err() && compute(a, b, &Site { overflow: 0, ..*site }).is_ok()
}

pub fn elementwise(m: &mut Machine, op: Op) -> Evaluated {
    by_kernel(m, op, m.ir.def(op).interface::<Kernel>().ok_or_else(|| unsupported("it has no kernel"))?)
}

pub fn by_kernel(m: &mut Machine, op: Op, kernel: &Kernel) -> Evaluated {
    let ir = m.ir;
    let site = Site::of(ir, op);
    let operands = m.all(&ir.operands(op))?;
    let types: Types = ir.result_types(op).into_iter().map(Type::element).collect();
    if selects_whole(ir, op) {
        return apply_in_run(m, kernel, &site, &operands.iter().collect::<SmallVec<[_; 3]>>(), &types);
    }
    let looser = if m.perturbation.is_some() { taken_in(ir, op, kernel) } else { None };
    let results = apply_to_each(m, looser.as_ref().unwrap_or(kernel), &site, &operands, &types)?;
    // Poison of dynamic shape need not have the shape of the other operands, so the results have none either.
    let deciding = if matches!(kernel, Kernel::Select) { operands.get(..1).unwrap_or_default() } else { &operands };
    let ty = ir.result_type(op);
    if ty.is_tensor() && !ty.has_static_shape() && deciding.contains(&Datum::Poison) {
        return Ok(smallvec![Datum::Poison; types.len()]);
    }
    Ok(results)
}

/// As [`apply_in_run`], for all elements of the operands. A scalar among them stands for each element.
pub fn apply_to_each(m: &mut Machine, kernel: &Kernel, site: &Site, operands: &[Datum], types: &[Type]) -> Evaluated {
    let compute = |m: &mut Machine, row: &[&Datum]| apply_in_run(m, kernel, site, row, types);
    let Some(sizes) = operands.iter().find_map(Datum::shape) else {
        return compute(m, &operands.iter().collect::<SmallVec<[_; 3]>>());
    };
    if operands.iter().any(|operand| matches!(operand, Datum::View(_))) {
        return Err(unsupported("an operand is a memref"));
    }
    let count = m.reserve(sizes)?;
    let mut columns = vec![Vec::with_capacity(count); types.len()];
    for index in 0..count {
        let row: SmallVec<[_; 3]> =
            operands.iter().map(|operand| operand.elements().get(index).unwrap_or(operand)).collect();
        columns.iter_mut().zip(compute(m, &row)?).for_each(|(column, result)| column.push(result));
    }
    Ok(columns.into_iter().map(|column| Datum::tensor(sizes.to_vec(), column)).collect::<Data>())
}

/// For an op whose results are its operands. The machine holds them to the results' shapes.
pub fn pass_on(m: &mut Machine, op: Op) -> Evaluated {
    m.all(&m.ir.operands(op))
}

/// For an op that leaves no trace in a run.
pub fn do_nothing(_: &mut Machine, _: Op) -> Evaluated {
    Ok(Data::new())
}

/// For an op that runs its one region once, and gives what that yields.
pub fn run_region(m: &mut Machine, op: Op) -> Evaluated {
    m.run(m.ir.region(op, 0), &[])
}

/// For `dim`, of a tensor or a memref.
pub const DIMENSION_SIZE: Semantics =
    Semantics::new(dim).precondition(dimension_exists).deduction(claim_size).encoding(encode::dim);

/// For `rank`, of a tensor or a memref.
pub const DIMENSION_COUNT: Semantics = Semantics::new(rank).deduction(claim_rank).encoding(encode::rank);

fn source_shape(m: &Machine, op: Op) -> Evaluated<Vec<i64>> {
    m.get(m.ir.operand(op, 0))?.shape().map(<[_]>::to_vec).ok_or_else(|| unsupported("the source is poison"))
}

fn dim(m: &mut Machine, op: Op) -> Evaluated {
    let size = source_shape(m, op)?.get(m.index(m.ir.operand(op, 1))? as usize).copied();
    Ok(smallvec![size.map_or(Datum::Poison, Datum::index)])
}

fn rank(m: &mut Machine, op: Op) -> Evaluated {
    Ok(smallvec![Datum::index(source_shape(m, op)?.len() as i64)])
}

/// Visits each point of a space whose axes have a start, an end and a positive step.
pub fn each_point(axes: &[[i64; 3]], visit: &mut dyn FnMut(Data) -> Evaluated<()>) -> Evaluated<()> {
    let count = |&[start, end, step]: &[i64; 3]| {
        let count = if end > start { end.abs_diff(start).div_ceil(step.max(1) as u64) } else { 0 };
        i64::try_from(count).unwrap_or(i64::MAX)
    };
    let coordinate =
        |(&at, &[start, _, step]): (&i64, &[i64; 3])| Datum::index(start.wrapping_add(at.wrapping_mul(step)));
    each_index(&Vec::from_iter(axes.iter().map(count)), &mut |index| {
        visit(index.iter().zip(axes).map(coordinate).collect())
    })
}

/// A DMA between two memrefs, each from an index on. `sizes` has the element count, and perhaps the striding.
pub fn transfer(m: &mut Machine, ends: [(Value, Vec<i64>); 2], sizes: &[Value]) -> Evaluated {
    let [from, to] = ends.each_ref().map(|end| m.ir.ty(end.0));
    if from.element() != to.element() {
        return Err(unsupported("the memrefs differ in element type"));
    }
    let space = |ty: Type| ty.memory_space().map_or(Some(0), Attr::as_i64);
    // The stride is that of the slower memory, whose space has the lower number.
    let (count, chunk, strides) = match (&m.indices(sizes)?[..], space(from).zip(space(to))) {
        (&[count], _) => (count, i64::MAX, [0, 0]),
        (&[count, stride, chunk], Some((from, to))) if from != to => {
            (count, chunk, if from < to { [stride, chunk] } else { [chunk, stride] })
        }
        _ => return Err(unsupported("neither memory space is the slower one, which the stride is for")),
    };
    require_not_negative(&(count..=count), "negative-size", "the element count")?;
    require_positive(&(chunk..=chunk), "negative-size", "the elements per stride")?;
    let [source, target] = ends.map(|(memref, index)| {
        let view = m.view(memref)?;
        Evaluated::Ok(View { offset: view.address(&index)?, sizes: vec![0], strides: vec![1], ..*view })
    });
    let mut views = [source?, target?];
    let mut left = count;
    while left > 0 {
        views.iter_mut().for_each(|view| view.sizes[0] = left.min(chunk));
        m.copy(&views[0], &views[1])?;
        views.iter_mut().zip(strides).for_each(|(view, stride)| view.offset = view.offset.saturating_add(stride));
        left -= chunk;
    }
    Ok(Data::new())
}
