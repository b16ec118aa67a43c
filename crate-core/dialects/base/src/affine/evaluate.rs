//! What the affine ops do. Arithmetic that overflows gives poison.

use crease_engine::eval::{Data, Datum, Evaluated, Machine, View, fault, unsupported};
use crease_engine::ir::affine::{AffineExpr, AffineKind, AffineOp};
use smallvec::smallvec;

use super::application::Application;
use super::linearize::Joined;
use super::preconditions::{axes, decide};
use super::{basis, dma, parallel};
use crate::arith::{combine, neutral};
use crate::common::evaluate::{each_point, transfer};
use crate::common::indexing;
use crate::prelude::*;

/// Also for `affine.apply`, whose map has one result.
pub(super) fn least(m: &mut Machine, op: Op) -> Evaluated {
    choose(m, op, i64::min)
}

pub(super) fn greatest(m: &mut Machine, op: Op) -> Evaluated {
    choose(m, op, i64::max)
}

pub(super) fn load(m: &mut Machine, op: Op) -> Evaluated {
    let (view, index) = place(m, op)?;
    Ok(smallvec![m.load(&view, &index)?])
}

pub(super) fn store(m: &mut Machine, op: Op) -> Evaluated {
    let (view, index) = place(m, op)?;
    m.store(&view, &index, m.get(m.ir.operand(op, 0))?).map(|()| Data::new())
}

pub(super) fn vector_load(m: &mut Machine, op: Op) -> Evaluated {
    let view = lanes(m, op, m.ir.result_type(op))?;
    Ok(smallvec![m.load_all(&view)?])
}

pub(super) fn vector_store(m: &mut Machine, op: Op) -> Evaluated {
    let vector = m.ir.operand(op, 0);
    let view = lanes(m, op, m.ir.ty(vector))?;
    m.store_all(&view, &*m.tensor(vector)?).map(|()| Data::new())
}

fn has_poison(m: &Machine, op: Op) -> Evaluated<bool> {
    Ok(m.all(&m.ir.operands(op))?.contains(&Datum::Poison))
}

impl Application {
    fn values(&self, m: &mut Machine) -> Evaluated<Option<Vec<i64>>> {
        m.burn(self.map.results.iter().map(|result| u64::from(result.size() / 8)).sum())?;
        let inputs = m.indices(&self.operands)?;
        let is_exact = m.has_exact_maps;
        let values = self.map.results.iter().map(|result| indexing::value(result, self.map.dims, &inputs, is_exact));
        let values: Option<_> = values.collect::<Fallible<_>>()?;
        m.has_overflowed_index |= values.is_none();
        Ok(values)
    }

    fn divides_by_poison(&self, m: &Machine) -> bool {
        let is_poison = &mut |expr: &AffineExpr| {
            let operand = expr.as_var().and_then(|var| self.operands.get(var.operand_index(self.map.dims)));
            operand.is_some_and(|&operand| matches!(m.get(operand), Ok(Datum::Poison)))
        };
        let divides = &mut |expr: &AffineExpr| match expr.kind() {
            AffineKind::Binary(AffineOp::Mod | AffineOp::FloorDiv | AffineOp::CeilDiv, _, by) => by.any(is_poison),
            _ => false,
        };
        self.map.results.iter().any(|result| result.any(divides))
    }

    fn indices(&self, m: &mut Machine) -> Evaluated<Vec<i64>> {
        self.values(m)?.ok_or_else(|| fault("a result of the map overflows"))
    }
}

fn choose(m: &mut Machine, op: Op, pick: fn(i64, i64) -> i64) -> Evaluated {
    let application = Application::trailing(m.ir, op).map_err(unsupported)?;
    let values = if has_poison(m, op)? { None } else { application.values(m)? };
    if values.is_none() && application.divides_by_poison(m) {
        return Err(fault("a divisor is poison"));
    }
    Ok(smallvec![values.and_then(|values| values.into_iter().reduce(pick)).map_or(Datum::Poison, Datum::index)])
}

fn ranges(m: &mut Machine, op: Op) -> Evaluated<Vec<[i64; 3]>> {
    let axes = axes(m.ir, op);
    let range = |(lower, upper, step): (Application, Application, i64)| {
        let ends = lower.indices(m)?.into_iter().max().zip(upper.indices(m)?.into_iter().min());
        ends.map(|(start, end)| [start, end, step]).ok_or_else(|| unsupported("a bound does not fit its map"))
    };
    axes.into_iter().map(range).collect()
}

pub(super) fn for_loop(m: &mut Machine, op: Op) -> Evaluated {
    let mut carried = m.all(&m.ir.group(op, "inits"))?;
    each_point(&ranges(m, op)?, &mut |mut arguments| {
        arguments.append(&mut carried);
        m.run(m.ir.region(op, 0), &arguments).map(|yielded| carried = yielded)
    })?;
    Ok(carried)
}

pub(super) fn parallel_loop(m: &mut Machine, op: Op) -> Evaluated {
    let kinds: Vec<_> = parallel::items(m.ir, op, "reductions").into_iter().zip(m.ir.result_types(op)).collect();
    let totals: Option<Data> = kinds.iter().map(|&(kind, ty)| neutral(kind as u64, ty)).collect();
    let mut totals = totals.ok_or_else(|| unsupported("the result depends on the order of the iterations"))?;
    let axes = ranges(m, op)?;
    each_point(&axes, &mut |point| {
        let point = m.parallel_point(&axes, point);
        for ((total, part), &(kind, ty)) in totals.iter_mut().zip(m.run(m.ir.region(op, 0), &point)?).zip(&kinds) {
            *total = m.in_any_order(&mut |m| combine(m, kind as u64, ty, total, &part))?;
        }
        Ok(())
    })?;
    Ok(totals)
}

pub(super) fn condition(m: &mut Machine, op: Op) -> Evaluated {
    m.require_defined_indices(op)?;
    if !m.has_exact_maps {
        let sides = super::condition::condition(m.ir, op).to_map();
        Application::new(&sides, &m.ir.operands(op)).map_err(unsupported)?.indices(m)?;
    }
    let holds = decide(m.ir, op, m)?.ok_or_else(|| fault("the condition overflows"))?;
    m.run(m.ir.region(op, usize::from(!holds)), &[])
}

fn place(m: &mut Machine, op: Op) -> Evaluated<(std::rc::Rc<View>, Vec<i64>)> {
    Ok((m.view(m.ir.named(op, "memref"))?, Application::trailing(m.ir, op).map_err(unsupported)?.indices(m)?))
}

/// The block of a memref's last dimensions that a vector covers.
fn lanes(m: &mut Machine, op: Op, vector: Type) -> Evaluated<View> {
    let (view, mut index) = place(m, op)?;
    let first = index.len().checked_sub(vector.rank());
    let first = first.ok_or_else(|| unsupported(format!("it cannot tell which elements {vector} covers")))?;
    let offset = view.address(&index)?;
    let sizes = m.scaled_shape(vector);
    index[first..].iter_mut().zip(&sizes).for_each(|(at, size)| *at = at.saturating_add(size - 1));
    view.address(&index)?;
    Ok(View { offset, sizes, strides: view.strides[first..].to_vec(), ..*view })
}

pub(super) fn start_transfer(m: &mut Machine, op: Op) -> Evaluated {
    let (places, sizes) = dma::places(m.ir, op);
    let mut end = |place: &dma::Place| {
        Evaluated::Ok((place.memref, Application::new(&place.map, &place.indices).map_err(unsupported)?.indices(m)?))
    };
    let ends = [end(&places[0])?, end(&places[1])?];
    transfer(m, ends, &sizes)
}

pub(super) fn linearize(m: &mut Machine, op: Op) -> Evaluated {
    let joined = Joined::of(m.ir, op).map_err(unsupported)?;
    let mut sum = Some(0i128);
    if has_poison(m, op)? {
        return Ok(smallvec![Datum::Poison]);
    }
    note_grid_size(m, op)?;
    for (position, part) in joined.parts.iter().enumerate() {
        let index = m.index(part.index)?;
        let size = part.size.map(|size| m.index(size)).transpose()?;
        if position == 0 && is_left_open(m, index, size) {
            sum = None;
        }
        let overlaps = joined.is_disjoint && position > 0 && size.is_some_and(|size| !(0..size).contains(&index));
        let step = |sum: i128| sum.checked_mul(size.unwrap_or(1).into())?.checked_add(index.into());
        sum = sum.filter(|_| !overlaps).and_then(step);
    }
    Ok(smallvec![sum.and_then(|sum| sum.try_into().ok()).map_or(Datum::Poison, Datum::index)])
}

/// The outermost size of a basis is only a promise about the outermost coordinate. Past it, the results are open.
fn is_left_open(m: &mut Machine, coordinate: i64, size: Option<i64>) -> bool {
    size.is_some_and(|size| !(0..size).contains(&coordinate)) && m.leaves_open()
}

/// Lowerings and rewrites multiply the sizes of a basis, and take it for granted that the product is an index.
fn note_grid_size(m: &mut Machine, op: Op) -> Evaluated<()> {
    if m.indices(&basis::stated(m.ir, op))?.into_iter().try_fold(1, i64::checked_mul).is_none() {
        m.has_broken_promise = true;
    }
    Ok(())
}

pub(super) fn delinearize(m: &mut Machine, op: Op) -> Evaluated {
    let count = m.ir.result_count(op);
    let sizes = basis::padded(m.ir, op, count).map_err(unsupported)?;
    let sizes =
        sizes.into_iter().map(|size| size.map(|size| m.index(size)).transpose()).collect::<Evaluated<Vec<_>>>()?;
    note_grid_size(m, op)?;
    let index = m.get(m.ir.operand(op, 0))?.as_int().map(Int::to_i64);
    let Some((mut rest, (&outer, inner))) = index.zip(sizes.split_first()) else {
        return Ok(smallvec![Datum::Poison; count]);
    };
    let mut parts = Data::new();
    for &size in inner.iter().rev().flatten() {
        parts.push(Datum::index(rest.rem_euclid(size)));
        rest = rest.div_euclid(size);
    }
    if is_left_open(m, rest, outer) {
        return Ok(smallvec![Datum::Poison; count]);
    }
    Ok(parts.into_iter().chain([Datum::index(rest)]).rev().collect())
}
