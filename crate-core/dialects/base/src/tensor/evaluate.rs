//! What the tensor ops do.

use crease_engine::eval::{Data, Datum, Evaluated, Machine, Tensor, each_index, fault, unsupported};
use smallvec::smallvec;

use super::Padding;
use crate::arith::REINTERPRET;
use crate::common::evaluate::by_kernel;
use crate::common::preconditions::{require_same_shape, reshaped_sizes, result_sizes};
use crate::common::slices::Slice;
use crate::prelude::*;

pub(super) fn bitcast(m: &mut Machine, op: Op) -> Evaluated {
    by_kernel(m, op, &REINTERPRET)
}

pub(super) fn empty(m: &mut Machine, op: Op) -> Evaluated {
    m.require_defined_indices(op)?;
    let sizes = result_sizes(m.ir, op, m)?;
    Ok(smallvec![m.poison_tensor(&sizes, m.ir.result_type(op).element())?])
}

pub(super) fn splat(m: &mut Machine, op: Op) -> Evaluated {
    build(m, op, &mut |m, _| m.get(m.ir.operand(op, 0)))
}

pub(super) fn generate(m: &mut Machine, op: Op) -> Evaluated {
    build(m, op, &mut |m, index| yielded(m, op, index))
}

pub(super) fn from_elements(m: &mut Machine, op: Op) -> Evaluated {
    arranged(m, m.ir.result_type(op).shape(), &Tensor::new(Vec::new(), m.all(&m.ir.operands(op))?.into_vec()))
}

/// For `expand_shape` and `collapse_shape`.
pub(super) fn regroup(m: &mut Machine, op: Op) -> Evaluated {
    arranged(m, &result_sizes(m.ir, op, m)?, &*m.tensor(m.ir.operand(op, 0))?)
}

fn build(m: &mut Machine, op: Op, make: &mut dyn FnMut(&mut Machine, &[i64]) -> Evaluated<Datum>) -> Evaluated {
    m.require_defined_indices(op)?;
    let sizes = result_sizes(m.ir, op, m)?;
    Ok(smallvec![m.generate(&sizes, &mut |m, index| make(m, index))?])
}

/// What an op's region yields for an index.
fn yielded(m: &mut Machine, op: Op, index: &[i64]) -> Evaluated<Datum> {
    let arguments: Data = index.iter().copied().map(Datum::index).collect();
    Ok(m.run(m.ir.region(op, 0), &arguments)?.pop().unwrap_or(Datum::Poison))
}

fn arranged(m: &mut Machine, sizes: &[i64], source: &Tensor) -> Evaluated {
    let count = if source.packed().is_some() { m.reserve_packed(sizes)? } else { m.reserve(sizes)? };
    if count != source.count() {
        return Err(fault(format!("{} do not fill {}", counted(source.count(), "element"), shape::describe(sizes))));
    }
    Ok(smallvec![source.reshaped(sizes.to_vec()).into()])
}

pub(super) fn reshape(m: &mut Machine, op: Op) -> Evaluated {
    m.get(m.ir.operand(op, 1))?.as_indices().ok_or_else(|| fault("a size is poison"))?;
    let sizes = reshaped_sizes(m.ir, op, m)?.unwrap_or_default();
    arranged(m, &sizes, &*m.tensor(m.ir.operand(op, 0))?)
}

pub(super) fn extract(m: &mut Machine, op: Op) -> Evaluated {
    let index = m.indices(&m.ir.group(op, "indices"))?;
    Ok(smallvec![m.tensor(m.ir.operand(op, 0))?.at(&index)?.clone()])
}

pub(super) fn insert(m: &mut Machine, op: Op) -> Evaluated {
    let index = m.indices(&m.ir.group(op, "indices"))?;
    let position = m.tensor(m.ir.operand(op, 1))?.locate(&index)?;
    let mut dest = m.take_tensor(m.ir.operand(op, 1))?;
    dest.elements_mut()[position] = m.get(m.ir.operand(op, 0))?;
    Ok(smallvec![dest.into()])
}

/// Visits the index in the whole of each element of an op's slice, in row-major order.
fn each_in_slice(m: &Machine, op: Op, visit: &mut dyn FnMut(&[i64]) -> Evaluated<()>) -> Evaluated<()> {
    let slice = Slice::of(m.ir, op);
    let offsets = m.indices(&slice.offsets)?;
    let strides = m.indices(&slice.strides)?;
    let mut outer = Vec::new();
    each_index(&m.indices(&slice.sizes)?, &mut |index| {
        let steps = index.iter().zip(&offsets).zip(&strides);
        outer.clear();
        outer.extend(steps.map(|((at, offset), &stride)| offset.saturating_add(at.saturating_mul(stride))));
        visit(&outer)
    })
}

pub(super) fn extract_slice(m: &mut Machine, op: Op) -> Evaluated {
    m.require_defined_indices(op)?;
    let source = m.tensor(m.ir.operand(op, 0))?;
    let sizes = result_sizes(m.ir, op, m)?;
    let mut elements = Vec::with_capacity(m.reserve(&sizes)?);
    each_in_slice(m, op, &mut |index| source.at(index).map(|element| elements.push(element.clone())))?;
    Ok(smallvec![Datum::tensor(sizes, elements)])
}

pub(super) fn insert_slice(m: &mut Machine, op: Op) -> Evaluated {
    Ok(smallvec![with_slice_inserted(m, op)?])
}

/// It has no result. It sets its destination, an argument of the loop's body, which the loop then reads.
pub(super) fn parallel_insert_slice(m: &mut Machine, op: Op) -> Evaluated {
    let updated = with_slice_inserted(m, op)?;
    m.set(m.ir.operand(op, 1), updated);
    Ok(Data::new())
}

fn with_slice_inserted(m: &mut Machine, op: Op) -> Evaluated<Datum> {
    let source = m.tensor(m.ir.operand(op, 0))?;
    let mut dest = m.take_tensor(m.ir.operand(op, 1))?;
    m.burn(source.elements().len() as u64)?;
    // With a stride of 0 several elements go to one place, in no stated order.
    let Slice { sizes, strides, .. } = Slice::of(m.ir, op);
    let overlaps =
        m.indices(&sizes)?.into_iter().zip(m.indices(&strides)?).any(|(size, stride)| size > 1 && stride == 0);
    let mut elements = source.elements().iter().map(|element| if overlaps { Datum::Poison } else { element.clone() });
    let mut next = || elements.next().ok_or_else(|| fault("the slice is larger than the source"));
    each_in_slice(m, op, &mut |index| next().and_then(|element| dest.at_mut(index).map(|slot| *slot = element)))?;
    Ok(dest.into())
}

pub(super) fn concat(m: &mut Machine, op: Op) -> Evaluated {
    let inputs = m.ir.operands(op).into_iter().map(|input| m.tensor(input)).collect::<Evaluated<Vec<_>>>()?;
    let sizes = result_sizes(m.ir, op, m)?;
    let axis = m.ir.int_attr(op, "dim").unwrap_or(0) as usize;
    let count = m.reserve(&sizes)?;
    let rows = if count == 0 { 0 } else { sizes.iter().take(axis).product::<i64>() as usize };
    m.burn(rows as u64 * inputs.len() as u64)?;
    let mut elements = Vec::with_capacity(count);
    for (row, input) in (0..rows).flat_map(|row| inputs.iter().map(move |input| (row, input.elements()))) {
        elements.extend_from_slice(&input[row * (input.len() / rows)..][..input.len() / rows]);
    }
    Ok(smallvec![Datum::tensor(sizes, elements)])
}

pub(super) fn pad(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    let padding = Padding::as_written(m.ir, op);
    let low = m.indices(&padding.low)?;
    let high = m.indices(&padding.high)?;
    for ((&low, high), size) in low.iter().zip(high).zip(&source.shape) {
        if low < 0 || high < 0 {
            return Err(unsupported("MLIR does not say what negative padding means"));
        }
        size.checked_add(low)
            .and_then(|size| size.checked_add(high))
            .ok_or_else(|| fault("a padded size overflows"))?;
    }
    build(m, op, &mut |m, index| {
        let inner: Vec<_> = index.iter().zip(&low).map(|(at, low)| at - low).collect();
        source.position(&inner).map_or_else(|| yielded(m, op, index), |at| Ok(source.elements()[at].clone()))
    })
}

/// The parts of a tensor that the coordinates of a gather or a scatter pick.
struct Parts {
    /// The sizes of all parts together, as the op's type has them.
    sizes: Vec<i64>,
    /// Where each of their elements stands in the whole.
    positions: Vec<usize>,
}

impl Parts {
    fn of(m: &mut Machine, op: Op, attr: &str, whole: &Tensor, ty: Type) -> Evaluated<Parts> {
        let dims = m.ir.ints(op, attr);
        let coordinates = m.get(m.ir.named(op, "indices"))?;
        let batch = coordinates.shape().and_then(<[_]>::split_last).map_or(&[][..], |split| split.1);
        let coordinates = coordinates.as_indices().ok_or_else(|| fault("a coordinate is poison"))?;
        let sized = |picked: Option<i64>| {
            (0..)
                .zip(&whole.shape)
                .filter_map(move |(dim, &size)| if dims.contains(&dim) { picked } else { Some(size) })
        };
        let keeps_dims = ty.rank() == batch.len() + whole.shape.len();
        let sizes: Vec<_> = batch.iter().copied().chain(sized(keeps_dims.then_some(1))).collect();
        let part = Vec::from_iter(sized(Some(1)));
        let mut positions = Vec::with_capacity(m.reserve(&sizes)?);
        for picked in coordinates.chunks(dims.len().max(1)) {
            each_index(&part, &mut |index| {
                let mut index = index.to_vec();
                for (dim, at) in (0..).zip(&mut index) {
                    *at = dims.iter().zip(picked).find(|pair| *pair.0 == dim).map_or(*at, |pair| *pair.1);
                }
                whole.locate(&index).map(|position| positions.push(position))
            })?;
        }
        Ok(Parts { sizes, positions })
    }
}

pub(super) fn gather(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    let Parts { sizes, positions } = Parts::of(m, op, "gather_dims", &source, m.ir.result_type(op))?;
    Ok(smallvec![Datum::tensor(sizes, positions.into_iter().map(|at| source.elements()[at].clone()).collect())])
}

pub(super) fn scatter(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    let mut dest = m.copy_of(m.ir.operand(op, 1))?;
    let Parts { sizes, positions } = Parts::of(m, op, "scatter_dims", &dest, m.ir.operand_type(op, 0))?;
    require_same_shape(&source.shape, &sizes, "the source and the parts")?;
    let mut is_written = vec![false; dest.elements().len()];
    for (at, element) in positions.into_iter().zip(source.elements()) {
        if std::mem::replace(&mut is_written[at], true) {
            return Err(fault("the coordinates are not unique"));
        }
        dest.elements_mut()[at] = element.clone();
    }
    Ok(smallvec![dest.into()])
}
