//! What the memref ops do.

use crease_engine::eval::{
    Data, Datum, Evaluated, GlobalVariable, HEAP_ALIGNMENT, Machine, Storage, View, fault, pointer, row_major_strides,
    unsupported,
};
use crease_engine::ir::strided::Strided;
use smallvec::smallvec;

use super::preconditions::{conformed, merged_strides};
use super::{ALIGNMENT, StackAllocation, globals, subview, views};
use crate::arith::combine;
use crate::common::preconditions::{require_same_count, result_sizes};
use crate::common::reassociation::{group_sizes, reassociation};
use crate::common::slices::{self, Slice};
use crate::prelude::*;

pub(super) fn alloc(m: &mut Machine, op: Op) -> Evaluated {
    Ok(smallvec![allocate(m, op)?.into()])
}

pub(super) fn dealloc(m: &mut Machine, op: Op) -> Evaluated {
    m.free(&*m.view(m.ir.operand(op, 0))?).map(|()| Data::new())
}

pub(super) fn load(m: &mut Machine, op: Op) -> Evaluated {
    let (view, index) = place(m, op)?;
    Ok(smallvec![m.load(&view, &index)?])
}

pub(super) fn store(m: &mut Machine, op: Op) -> Evaluated {
    let (view, index) = place(m, op)?;
    m.store(&view, &index, m.get(m.ir.operand(op, 0))?).map(|()| Data::new())
}

pub(super) fn copy(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.view(m.ir.operand(op, 0))?;
    let target = m.view(m.ir.operand(op, 1))?;
    if m.is_overlapping_block_copy(&source, &target)? {
        m.has_broken_promise = true;
    }
    m.copy(&source, &target)
}

pub(super) fn cast(m: &mut Machine, op: Op) -> Evaluated {
    let view = source(m, op)?;
    // This number marks a dynamic stride or offset, so the check of the cast would take it for any that fits.
    if view.offset == DYNAMIC || view.strides.contains(&DYNAMIC) {
        m.has_broken_promise = true;
    }
    give(m, op, view)
}

pub(super) fn transpose(m: &mut Machine, op: Op) -> Evaluated {
    let view = source(m, op)?;
    let order = views::order(m.ir, op);
    let sizes = group_sizes(&view.sizes, &order);
    let strides = group_sizes(&view.strides, &order);
    give(m, op, View { sizes, strides, ..view })
}

pub(super) fn view(m: &mut Machine, op: Op) -> Evaluated {
    m.require_defined_indices(op)?;
    let shift = m.index(m.ir.operand(op, 1))?;
    let sizes = result_sizes(m.ir, op, m)?;
    Ok(smallvec![m.view_bytes(&source(m, op)?, shift, m.ir.result_type(op).element(), sizes)?.into()])
}

fn source(m: &Machine, op: Op) -> Evaluated<View> {
    Ok(View::clone(&*m.view(m.ir.operand(op, 0))?))
}

fn place(m: &Machine, op: Op) -> Evaluated<(std::rc::Rc<View>, Vec<i64>)> {
    Ok((m.view(m.ir.named(op, "memref"))?, m.indices(&m.ir.group(op, "indices"))?))
}

fn give(m: &Machine, op: Op, view: View) -> Evaluated {
    let layout = Strided { strides: view.strides, offset: view.offset };
    let Strided { strides, offset } = conformed(layout, &view.sizes, m.ir.result_type(op))?;
    Ok(smallvec![View { offset, strides, ..view }.into()])
}

fn allocate(m: &mut Machine, op: Op) -> Evaluated<View> {
    m.require_defined_indices(op)?;
    let is_on_stack = m.ir.def(op).interface::<StackAllocation>().is_some();
    let storage = if is_on_stack { Storage::Stack } else { Storage::Heap };
    let view = m.allocate_in(storage, m.ir.result_type(op), &result_sizes(m.ir, op, m)?)?;
    let alignment = m.ir.int_attr(op, ALIGNMENT.name).map_or(HEAP_ALIGNMENT, |alignment| alignment as u64);
    let alignment = alignment.max(m.layout(view.element)?.alignment);
    Ok(View { base: m.align_barely(view.base, alignment), ..view })
}

pub(super) fn realloc(m: &mut Machine, op: Op) -> Evaluated {
    let old = source(m, op)?;
    let new = allocate(m, op)?;
    let kept = old.sizes.clone().min(new.sizes.clone());
    m.copy(&View { sizes: kept.clone(), ..old.clone() }, &View { sizes: kept, ..new.clone() })?;
    m.free(&old).map(|()| smallvec![new.into()])
}

pub(super) static GLOBAL_VARIABLE: GlobalVariable =
    GlobalVariable { ty: globals::declared_type, is_exported: Ir::is_public_symbol, initialize };

fn initialize(m: &mut Machine, global: Op, view: &View) -> Evaluated<()> {
    let Some(contents) = m.ir.attr(global, "initial_value") else { return m.make_up_global(global, view) };
    if contents.is_unit() { Ok(()) } else { m.store_literal(view, contents, globals::declared_type(m.ir, global)) }
}

pub(super) fn get_global(m: &mut Machine, op: Op) -> Evaluated {
    let global = m.ir.attr(op, "name").and_then(|name| m.ir.locate_symbol(op, name)).unwrap_or(Op::MISSING);
    Ok(smallvec![Datum::View(m.global(global)?)])
}

pub(super) fn aligned_pointer(m: &mut Machine, op: Op) -> Evaluated {
    let Datum::View(view) = m.get(m.ir.operand(op, 0))? else { return Ok(smallvec![Datum::Poison]) };
    let address = m.aligned_pointer(&view)?;
    m.expose(address);
    Ok(smallvec![pointer::datum(address)])
}

pub(super) fn alloca_scope(m: &mut Machine, op: Op) -> Evaluated {
    let height = m.stack_height();
    let results = m.run(m.ir.region(op, 0), &[]);
    m.unwind_stack(height);
    results
}

/// An atomic update gives the element that it found.
pub(super) fn update(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let (view, index) = place(m, op)?;
    let old = m.load(&view, &index)?;
    let new = match ir.probe(op).optional("value") {
        Some(value) => {
            let operand = m.get(value)?;
            combine(m, ir.case(op, "kind"), ir.ty(value), &old, &operand)?
        }
        None => m.run(ir.region(op, 0), std::slice::from_ref(&old))?.pop().unwrap_or(Datum::Poison),
    };
    m.store(&view, &index, new).map(|()| smallvec![old])
}

pub(super) fn metadata(m: &mut Machine, op: Op) -> Evaluated {
    let view = source(m, op)?;
    let View { offset, sizes, strides, .. } = view;
    // An offset or a stride that enters no address may be any number that the types allow.
    let stated = Strided::of(m.ir.operand_type(op, 0)).map_or(Vec::new(), |layout| layout.numbers().collect());
    let base = View { offset: 0, sizes: Vec::new(), strides: Vec::new(), ..view };
    let numbers = [&offset].into_iter().chain(&sizes).chain(&strides).map(|&number| Datum::index(number));
    let mut results: Data = [base.into()].into_iter().chain(numbers).collect();
    let positions = [1].into_iter().chain(2 + sizes.len()..results.len());
    for ((size, stated), position) in [&0].into_iter().chain(&sizes).zip(stated).zip(positions) {
        let is_used = m.ir.users(m.ir.result_at(op, position)).next().is_some();
        if stated == DYNAMIC
            && (*size == 1 || sizes.contains(&0))
            && is_used
            && let Some(perturbation) = &mut m.perturbation
        {
            // Poison would be a fault in the views that are made of it, though they address the same.
            results[position] = Datum::index(perturbation.any_index());
        }
    }
    Ok(results)
}

pub(super) fn subview(m: &mut Machine, op: Op) -> Evaluated {
    m.require_defined_indices(op)?;
    let view = source(m, op)?;
    let slice = Slice::of(m.ir, op);
    let scaled = |list: Vec<i64>| Vec::from_iter(list.into_iter().zip(&view.strides).map(|(a, &b)| a.wrapping_mul(b)));
    let offset = scaled(m.indices(&slice.offsets)?).into_iter().fold(view.offset, i64::wrapping_add);
    let dropped = subview::true_dropped_dims(m.ir, op).ok_or_else(|| unsupported("the layout has no strides"))?;
    let strides = slices::kept(&scaled(m.indices(&slice.strides)?), &dropped);
    give(m, op, View { offset, sizes: result_sizes(m.ir, op, m)?, strides, ..view })
}

pub(super) fn reinterpret(m: &mut Machine, op: Op) -> Evaluated {
    let Slice { offsets, sizes, strides } = Slice::of(m.ir, op);
    let offset = m.indices(&offsets)?.pop().unwrap_or(0);
    let sizes = m.indices(&sizes)?;
    let strides = m.indices(&strides)?;
    give(m, op, View { offset, sizes, strides, ..source(m, op)? })
}

pub(super) fn expand(m: &mut Machine, op: Op) -> Evaluated {
    m.require_defined_indices(op)?;
    let view = source(m, op)?;
    let sizes = result_sizes(m.ir, op, m)?;
    let mut strides = Vec::new();
    for (group, outer) in reassociation(m.ir, op).iter().zip(&view.strides) {
        strides.extend(row_major_strides(&group_sizes(&sizes, group)).into_iter().map(|it| it.wrapping_mul(*outer)));
    }
    strides.resize(sizes.len(), 1);
    give(m, op, View { sizes, strides, ..view })
}

pub(super) fn collapse(m: &mut Machine, op: Op) -> Evaluated {
    give(m, op, View { sizes: result_sizes(m.ir, op, m)?, strides: merged_strides(m.ir, op, m)?, ..source(m, op)? })
}

pub(super) fn reshape(m: &mut Machine, op: Op) -> Evaluated {
    let view = source(m, op)?;
    let given = m.load_all(&*m.view(m.ir.operand(op, 1))?)?;
    let sizes = given.as_indices().filter(|sizes| sizes.iter().all(|&size| size >= 0));
    let sizes = sizes.ok_or_else(|| fault("a size is negative or poison"))?;
    require_same_count(&view.sizes, &sizes)?;
    give(m, op, View { strides: row_major_strides(&sizes), sizes, ..view })
}
