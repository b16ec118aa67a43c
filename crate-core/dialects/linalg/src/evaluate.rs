//! What the linalg ops do. The loops of a structured op run in order, the last one innermost.

use std::rc::Rc;

use crease_base::common::{destination, indexing};
use crease_base::prelude::*;
use crease_engine::eval::compiled::{Counter, Nest};
use crease_engine::eval::{Data, Datum, Evaluated, Machine, Precision, Tensor, View, each_index, fault, unsupported};
use crease_engine::ir::affine::AffineMap;
use smallvec::smallvec;

use super::pack::{self, Tiling};
use super::preconditions::trip_counts;
use super::{generic, races, structured};

/// The structured op around a `linalg.index` has set its result.
pub(super) fn index(m: &mut Machine, op: Op) -> Evaluated {
    m.all(&m.ir.results(op))
}

/// Where the elements of a structured op's operand are.
enum Storage {
    Scalar(Datum),
    Input(Rc<Tensor>),
    Output(Tensor),
    Memory(Rc<View>),
}

impl Storage {
    fn of(m: &mut Machine, operand: Value, is_init: bool) -> Evaluated<Storage> {
        Ok(match m.ir.ty(operand) {
            ty if ty.is_ranked_memref() => Storage::Memory(m.view(operand)?),
            ty if ty.is_ranked_tensor() && is_init => Storage::Output(m.copy_of(operand)?),
            ty if ty.is_ranked_tensor() => Storage::Input(m.tensor(operand)?),
            ty if is_init => return Err(unsupported(format!("an output has type {ty}"))),
            _ => Storage::Scalar(m.get(operand)?),
        })
    }

    fn read(&self, m: &mut Machine, index: &[i64]) -> Evaluated<Datum> {
        match self {
            Storage::Scalar(datum) => Ok(datum.clone()),
            Storage::Input(tensor) => tensor.at(index).cloned(),
            Storage::Output(tensor) => tensor.at(index).cloned(),
            Storage::Memory(view) => m.load(view, index),
        }
    }

    fn write(&mut self, m: &mut Machine, index: &[i64], datum: Datum) -> Evaluated<()> {
        match self {
            Storage::Output(tensor) => tensor.at_mut(index).map(|slot| *slot = datum),
            Storage::Memory(view) => m.store(view, index, datum),
            Storage::Scalar(_) | Storage::Input(_) => Ok(()),
        }
    }
}

fn subscripts(map: &AffineMap, point: &[i64], index: &mut Vec<i64>) -> Evaluated<()> {
    index.clear();
    for result in &map.results {
        let at = match result.as_dim() {
            Some(dim) => point.get(dim as usize).copied(),
            None => indexing::value(result, map.dims, point, true)?,
        };
        index.push(at.ok_or_else(|| fault("an index overflows"))?);
    }
    Ok(())
}

pub(super) fn run_loops(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let inits = destination::init_range(m.ir, op);
    let nest = structured::nest(ir, op)?;
    let trip_counts = trip_counts(ir, op, &nest, m)?;
    let counter = |it| Counter { value: ir.result(it), loop_index: ir.int_attr(it, "dim").unwrap_or(0) as usize };
    let counters: Vec<_> = ir.children(op).filter(|&inner| ir.is(inner, &generic::INDEX)).map(counter).collect();
    let tight = Nest {
        body: ir.region(op, 0),
        trip_counts: &trip_counts,
        operands: &ir.operands(op),
        maps: &nest.maps,
        first_output: inits.start,
        counters: &counters,
    };
    let reversed = races::reversed_loops(m, op, &nest, &trip_counts);
    if reversed.is_empty()
        && let Some(results) = m.run_nest(&tight)?
    {
        return Ok(results);
    }
    let operands = ir.operands(op).into_iter().enumerate();
    let storage = operands.map(|(index, operand)| Storage::of(m, operand, inits.contains(&index)));
    let mut storage = storage.collect::<Evaluated<Vec<_>>>()?;
    let cost: u64 = nest.maps.iter().flat_map(|map| &map.results).map(|index| u64::from(index.size())).sum();
    let mut indices = vec![Vec::new(); storage.len()];
    let mut arguments = Vec::new();
    let mut point = Vec::new();
    each_index(&trip_counts, &mut |next| {
        next.clone_into(&mut point);
        reversed.iter().for_each(|&index| point[index] = trip_counts[index] - 1 - point[index]);
        m.burn(cost / 8)?;
        arguments.clear();
        for ((map, index), operand) in nest.maps.iter().zip(&mut indices).zip(&storage) {
            subscripts(map, &point, index)?;
            arguments.push(operand.read(m, index)?);
        }
        for &Counter { value, loop_index } in &counters {
            m.set(value, point.get(loop_index).copied().map_or(Datum::Poison, Datum::index));
        }
        let yielded = m.run(ir.region(op, 0), &arguments)?;
        inits.clone().zip(yielded).try_for_each(|(init, datum)| storage[init].write(m, &indices[init], datum))
    })?;
    let result = |operand| if let Storage::Output(tensor) = operand { Some(Datum::from(tensor)) } else { None };
    Ok(storage.into_iter().filter_map(result).collect())
}

type IndexPairVisitor<'a> = &'a mut dyn FnMut(&[i64], &[i64]) -> Evaluated<()>;

/// Visits each index of the packed layout, with the index in the plain one that it stands for.
fn each_packed(m: &Machine, op: Op, packed: &[i64], visit: IndexPairVisitor) -> Evaluated<()> {
    let tiling = Tiling::of(m.ir, op)?;
    let sizes = m.indices(&pack::tile_sizes(m.ir, op))?;
    let mut plain = Vec::new();
    each_index(packed, &mut |index| {
        plain.clear();
        plain.extend(tiling.outer_dims.iter().map(|&outer| index[outer]));
        for ((&(dim, _), size), inner) in tiling.tiles.iter().zip(&sizes).zip(&index[plain.len()..]) {
            plain[dim] = plain[dim] * size + inner;
        }
        visit(index, &plain)
    })
}

pub(super) fn pack(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    let sizes = m.tensor(m.ir.operand(op, 1))?.shape.clone();
    Ok(smallvec![packed(m, op, &source, sizes)?.into()])
}

pub(super) fn unpack(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    let dest = m.copy_of(m.ir.operand(op, 1))?;
    Ok(smallvec![unpacked(m, op, &source, dest)?.into()])
}

/// A pack or an unpack of memrefs.
pub(super) fn relayout_memory(m: &mut Machine, op: Op) -> Evaluated {
    let Datum::Tensor(source) = m.load_all(&*m.view(m.ir.operand(op, 0))?)? else {
        return Err(unsupported("it cannot read the source"));
    };
    let dest = m.view(m.ir.operand(op, 1))?;
    let sizes = dest.sizes.clone();
    let result = if pack::is_pack(m.ir, op) {
        packed(m, op, &source, sizes)?
    } else {
        let elements = vec![Datum::Poison; m.reserve(&sizes)?];
        unpacked(m, op, &source, Tensor::new(sizes, elements))?
    };
    m.store_all(&dest, &result).map(|()| Data::new())
}

fn packed(m: &mut Machine, op: Op, source: &Tensor, sizes: Vec<i64>) -> Evaluated<Tensor> {
    let padding = m.ir.optional(op, "padding_value").map_or(Ok(Datum::Poison), |value| m.get(value))?;
    let mut elements = Vec::with_capacity(m.reserve(&sizes)?);
    each_packed(m, op, &sizes, &mut |_, plain| {
        elements.push(source.position(plain).map_or(&padding, |at| &source.elements()[at]).clone());
        Ok(())
    })?;
    Ok(Tensor::new(sizes, elements))
}

fn unpacked(m: &mut Machine, op: Op, source: &Tensor, mut dest: Tensor) -> Evaluated<Tensor> {
    m.burn(source.elements().len() as u64)?;
    each_packed(m, op, &source.shape, &mut |packed, plain| {
        if let Some(at) = dest.position(plain) {
            dest.elements_mut()[at] = source.at(packed)?.clone();
        }
        Ok(())
    })?;
    Ok(dest)
}

pub(super) fn softmax(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let output = m.ir.operand(op, 1);
    let format = ir.ty(output).element().float_format().filter(|format| format.width() <= 64);
    let (Some(format), Datum::Tensor(input)) = (format, m.export(&m.get(ir.operand(op, 0))?)?) else {
        return Err(unsupported("it cannot compute with these operands"));
    };
    let precision = Precision::of(format);
    let axis = ir.int_attr(op, "dimension").unwrap_or(0) as usize;
    let mut starts = input.shape.clone();
    let length = starts.get_mut(axis).map_or(0, |size| std::mem::replace(size, 1.min(*size)));
    let mut result = Tensor::new(input.shape.clone(), vec![Datum::Poison; m.reserve(&input.shape)?]);
    let stride = crease_engine::eval::row_major_strides(&input.shape).get(axis).copied().unwrap_or(1);
    each_index(&starts, &mut |start| {
        let first = input.locate(start)?;
        let positions = (0..length).map(|step| first + (step * stride) as usize);
        let row: Option<Vec<_>> = positions.clone().map(|at| Some(input.elements()[at].as_float()?.to_f64())).collect();
        let row = row.unwrap_or_default();
        let greatest = row.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let sum: f64 = row.iter().map(|x| libm::exp(x - greatest)).sum();
        for (at, x) in positions.zip(&row) {
            let mut share = libm::exp(x - greatest) / sum;
            if let Some(perturbation) = &mut m.perturbation {
                // The rounding of the exponent grows with it, and that of the sum with its length.
                let units = (greatest - x).min(f64::MAX) + (length as f64).sqrt();
                let error = precision.error_of_approximation(share) + units * precision.epsilon * share;
                share += perturbation.choose() * error;
            }
            result.elements_mut()[at] = Float::from_f64(format, share).into();
        }
        Evaluated::Ok(())
    })?;
    if ir.ty(output).is_memref() {
        return m.store_all(&*m.view(output)?, &result).map(|()| Data::new());
    }
    Ok(smallvec![result.into()])
}
