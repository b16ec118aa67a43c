//! Ops that only move elements.

use std::rc::Rc;

use crease_base::common::encode::{move_all, move_first};
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, fault, unsupported};
use smallvec::smallvec;

use super::call::Call;
use super::given::{Given, Sizes, derived};
use crate::checks::axis_index;
use crate::shapes::{UNSPECIFIED, size_of_entry};
use crate::transpose::permutation;

pub static CONCAT: Semantics = operator!(concat_sizes, concat).encoding(move_all);
pub static PAD: Semantics = operator!(pad_sizes, pad).encoding(move_first);
pub static RESHAPE: Semantics = operator!(reshape_sizes, reshape).encoding(move_first);
pub static REVERSE: Semantics = operator!(reverse_sizes, reverse).encoding(move_first);
pub static SLICE: Semantics = operator!(slice_sizes, slice).encoding(move_first);
pub static TILE: Semantics = operator!(tile_sizes, tile).encoding(move_first);
pub static TRANSPOSE: Semantics = operator!(transpose_sizes, transpose).encoding(move_first);
pub static GATHER: Semantics = operator!(gather_sizes, gather).encoding(move_first);
pub static SCATTER: Semantics = operator!(scatter_sizes, scatter);

/// Each element of the result is the input's at the index that `locate` makes of a copy of its own.
fn rearrange(m: &mut Machine, call: &Call, locate: &dyn Fn(&[i64], &mut [i64])) -> Evaluated {
    let mut source = vec![0; call.sizes.len()];
    call.fill(m, &mut |index| {
        source.copy_from_slice(index);
        locate(index, &mut source);
        call.inputs[0].at(&source).cloned()
    })
}

fn unknown_sizes(given: &Given) -> Sizes {
    Ok(given.shape(0).map(|sizes| vec![DYNAMIC; sizes.len()]))
}

fn concat_sizes(given: &Given) -> Sizes {
    let operands = 0..given.ir.operand_count(given.op);
    let Some(mut sizes) = operands.clone().find_map(|operand| given.shape(operand)) else { return Ok(None) };
    let axis = given.axis_in(&sizes)?;
    let mut total = 0;
    for operand in operands {
        let mut own = given.dims(operand, sizes.len())?;
        total = derived(own[axis], |size| Some(derived(total, |total| total.checked_add(size))));
        let found = shape::describe(&own);
        let expected = shape::describe(&sizes);
        own[axis] = DYNAMIC;
        let agree = shape::are_compatible(&own, &sizes);
        require!(agree, "operand-sizes", "the shapes {expected} and {found} may differ only in dimension {axis}");
        sizes = shape::most_static(&sizes, &own);
    }
    sizes[axis] = total;
    Ok(Some(sizes))
}

fn concat(m: &mut Machine, call: &Call) -> Evaluated {
    let outer = call.sizes[..axis_index(call.ir, call.op)].iter().product::<i64>() as usize;
    let mut elements = Vec::with_capacity(m.reserve(&call.sizes)?);
    for run in 0..outer {
        for input in &call.inputs {
            let length = input.elements().len() / outer;
            elements.extend_from_slice(&input.elements()[run * length..][..length]);
        }
    }
    Ok(smallvec![Datum::tensor(call.sizes.clone(), elements)])
}

fn pad_sizes(given: &Given) -> Sizes {
    let Some(padding) = given.entries(1) else { return unknown_sizes(given) };
    let are_amounts = padding.iter().all(|&side| side >= UNSPECIFIED);
    require!(are_amounts, "pad-amount", "the padding {} must not be negative", listed(&padding));
    let add = |size: i64, &side: &i64| size.checked_add(side).filter(|_| side != UNSPECIFIED);
    let sides = given.dims(0, padding.len() / 2)?.into_iter().zip(padding.chunks(2));
    Ok(Some(sides.map(|(size, sides)| derived(size, |size| sides.iter().try_fold(size, add))).collect()))
}

/// The entries of a shape operand, which must leave nothing open.
fn definite(call: &Call, operand: usize) -> Evaluated<Vec<i64>> {
    let entries = Some(call.ints(operand)?).filter(|entries| !entries.contains(&UNSPECIFIED));
    entries.ok_or_else(|| unsupported("an entry of -1 leaves open where the elements go"))
}

fn pad(m: &mut Machine, call: &Call) -> Evaluated {
    let padding = definite(call, 1)?;
    let filler = &call.inputs[2].elements()[0];
    call.fill(m, &mut |index| {
        let source = Vec::from_iter(index.iter().zip(padding.chunks(2)).map(|(at, sides)| at - sides[0]));
        Ok(call.inputs[0].position(&source).map_or(filler, |at| &call.inputs[0].elements()[at]).clone())
    })
}

fn reshape_sizes(given: &Given) -> Sizes {
    let Some(entries) = given.entries(1) else { return Ok(None) };
    let shown = || listed(&entries);
    let open = entries.iter().filter(|&&entry| entry == UNSPECIFIED).count();
    let is_shape = open <= 1 && entries.iter().all(|&entry| entry > 0 || entry == UNSPECIFIED);
    require!(is_shape, "reshape-shape", "the sizes must be positive, but for one of -1; they are {}", shown());
    let input = given.shape(0).filter(|sizes| !sizes.contains(&DYNAMIC));
    let Some(count) = input.and_then(|sizes| shape::element_count(&sizes)) else {
        return Ok(Some(entries.iter().map(|&entry| size_of_entry(entry)).collect()));
    };
    let product = entries.iter().fold(1i64, |product, entry| product.saturating_mul(entry.abs()));
    let fits = if open == 0 { product == count } else { count % product == 0 };
    require!(fits, "reshape-count", "{count} elements do not make the shape {}", shown());
    Ok(Some(entries.iter().map(|&entry| if entry == UNSPECIFIED { count / product } else { entry }).collect()))
}

fn reshape(m: &mut Machine, call: &Call) -> Evaluated {
    m.reserve(&call.sizes)?;
    Ok(smallvec![Datum::tensor(call.sizes.clone(), call.inputs[0].elements().to_vec())])
}

fn reverse_sizes(given: &Given) -> Sizes {
    given.shape(0).map(|sizes| given.axis_in(&sizes).map(|_| sizes)).transpose()
}

fn reverse(m: &mut Machine, call: &Call) -> Evaluated {
    let axis = axis_index(call.ir, call.op);
    rearrange(m, call, &|index, source| source[axis] = call.sizes[axis] - 1 - index[axis])
}

fn slice_sizes(given: &Given) -> Sizes {
    let Some((starts, sizes)) = given.entries(1).zip(given.entries(2)) else { return unknown_sizes(given) };
    let wholes = given.dims(0, starts.len())?;
    require!(sizes.len() == starts.len(), "shape-length", "'start' and 'size' differ in length");
    let side = |dim: usize| {
        let start = starts[dim];
        let size = sizes[dim];
        let whole = wholes[dim];
        require!(start >= UNSPECIFIED, "slice-bounds", "in dimension {dim} the slice starts at {start}");
        require!(size > 0 || size == UNSPECIFIED, "slice-bounds", "in dimension {dim} the slice has size {size}");
        let end = start.max(0).saturating_add(size.max(1));
        let is_inside = whole == DYNAMIC || end <= whole;
        require!(
            is_inside,
            "slice-bounds",
            "in dimension {dim} the slice reaches {end}, but the input has size {whole}"
        );
        Ok(if size == UNSPECIFIED { derived(whole, |whole| (start >= 0).then(|| whole - start)) } else { size })
    };
    (0..starts.len()).map(side).collect::<Fallible<_>>().map(Some)
}

fn slice(m: &mut Machine, call: &Call) -> Evaluated {
    let starts = definite(call, 1)?;
    rearrange(m, call, &|_, source| source.iter_mut().zip(&starts).for_each(|(at, start)| *at += start))
}

fn tile_sizes(given: &Given) -> Sizes {
    let Some(multiples) = given.entries(1) else { return unknown_sizes(given) };
    let are_counts = multiples.iter().all(|&multiple| multiple > 0 || multiple == UNSPECIFIED);
    require!(are_counts, "tile-multiple", "each multiple must be positive or -1, but they are {}", listed(&multiples));
    let repeated =
        |(size, &multiple): (i64, &i64)| derived(size, |size| size.checked_mul(multiple).filter(|_| multiple > 0));
    Ok(Some(given.dims(0, multiples.len())?.into_iter().zip(&multiples).map(repeated).collect()))
}

fn tile(m: &mut Machine, call: &Call) -> Evaluated {
    rearrange(m, call, &|_, source| source.iter_mut().zip(&call.inputs[0].shape).for_each(|(at, size)| *at %= size))
}

fn transpose_sizes(given: &Given) -> Sizes {
    let order = permutation(given.ir, given.op)?;
    let sizes = given.dims(0, order.len())?;
    Ok(Some(order.iter().map(|&dim| sizes[dim]).collect()))
}

fn transpose(m: &mut Machine, call: &Call) -> Evaluated {
    let order = permutation(call.ir, call.op)?;
    rearrange(m, call, &|index, source| order.iter().zip(index).for_each(|(&dim, &at)| source[dim] = at))
}

fn indices_are_rows(given: &Given) -> Fallible {
    let rows = given.dim(0, 1);
    match given.ints(1).into_iter().flatten().find(|&row| row < 0 || rows != DYNAMIC && row >= rows) {
        Some(row) => Err(problem!("index-bounds", "the index {row} is not a row of '{}'", given.name(0))),
        None => Ok(()),
    }
}

fn gather_sizes(given: &Given) -> Sizes {
    given.have_ranks(&[3, 2])?;
    indices_are_rows(given)?;
    Ok(Some(vec![given.one_size("batch size", &[(0, 0), (1, 0)])?, given.dim(1, 1), given.dim(0, 2)]))
}

fn gather(m: &mut Machine, call: &Call) -> Evaluated {
    let rows = call.ints(1)?;
    rearrange(m, call, &|index, source| source[1] = rows[(index[0] * call.sizes[1] + index[1]) as usize])
}

fn scatter_sizes(given: &Given) -> Sizes {
    given.have_ranks(&[3, 2, 3])?;
    indices_are_rows(given)?;
    given.one_size("number of indices", &[(1, 1), (2, 1)])?;
    let batch = given.one_size("batch size", &[(0, 0), (1, 0), (2, 0)])?;
    Ok(Some(vec![batch, given.dim(0, 1), given.one_size("number of channels", &[(0, 2), (2, 2)])?]))
}

fn scatter(m: &mut Machine, call: &Call) -> Evaluated {
    let rows = call.ints(1)?;
    let updates = &call.inputs[2];
    let channels = call.sizes[2] as usize;
    let mut is_written = vec![false; m.reserve(&call.sizes)? / channels];
    let mut result = Rc::unwrap_or_clone(call.inputs[0].clone());
    for ((number, &row), update) in (0..).zip(&rows).zip(updates.elements().chunks(channels)) {
        let start = result.locate(&[number / updates.shape[1], row, 0])?;
        if std::mem::replace(&mut is_written[start / channels], true) {
            return Err(fault(format!("row {row} is written twice")));
        }
        result.elements_mut()[start..][..channels].clone_from_slice(update);
    }
    Ok(smallvec![result.into()])
}
