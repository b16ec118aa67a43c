//! The canonicalization patterns of masked loads and stores. None keeps the alignment, as in MLIR.

use crease_base::prelude::*;

use super::{Access, LOAD, MASKEDLOAD, MASKEDSTORE, STORE};
use crate::defects::memory::{CONTIGUOUS_IN_MASK, NARROW_INDICES, SCATTER_RESULT, UNMASKED_ACCESS};
use crate::elements::STEP;
use crate::maskable::{MaskFormat, mask_format};

const MIXED: &str = "the mask is not known to be all true or all false";
const MAY_BE_SET: &str = "the mask is not known to be all false";

fn format(ir: &Ir, op: Op) -> MaskFormat {
    mask_format(ir, ir.named(op, "mask"))
}

pub fn unmask_load(rw: &mut Rewriter, op: Op) -> Match {
    let access = Access::of(rw, op);
    match format(rw, op) {
        MaskFormat::AllTrue => {
            rw.may_break(&UNMASKED_ACCESS);
            rw.replace_with(op, LOAD.draft().operand(access.base).group(&access.start).result(rw.result_type(op)));
        }
        MaskFormat::AllFalse => rw.replace(op, access.pass_thru.as_slice()),
        MaskFormat::Unknown => return Err(MIXED),
    }
    Ok(())
}

pub fn unmask_store(rw: &mut Rewriter, op: Op) -> Match {
    let access = Access::of(rw, op);
    match format(rw, op) {
        MaskFormat::AllTrue => {
            rw.may_break(&UNMASKED_ACCESS);
            rw.replace_with(op, STORE.draft().operands([access.vector, access.base]).group(&access.start));
        }
        MaskFormat::AllFalse => rw.erase(op),
        MaskFormat::Unknown => return Err(MIXED),
    }
    Ok(())
}

pub fn drop_idle_gather(rw: &mut Rewriter, op: Op) -> Match {
    ensure!(format(rw, op) == MaskFormat::AllFalse, MAY_BE_SET);
    rw.replace(op, &[rw.named(op, "pass_thru")]);
    Ok(())
}

pub fn drop_idle_scatter(rw: &mut Rewriter, op: Op) -> Match {
    ensure!(format(rw, op) == MaskFormat::AllFalse, MAY_BE_SET);
    let base = rw.named(op, "base");
    if rw.ty(base).is_tensor() && rw.result_count(op) == 1 {
        rw.replace(op, &[base]);
    } else {
        rw.may_break(&SCATTER_RESULT);
        rw.erase(op);
    }
    Ok(())
}

/// The first three slots of the masked load or store that does what a gather or scatter does.
fn contiguous_access(rw: &mut Rewriter, op: Op, def: &'static OpDef) -> Match<Draft> {
    let base = rw.named(op, "base");
    let indices = rw.named(op, "indices");
    let ty = rw.ty(indices);
    ensure!(rw.ty(base).is_memref(), "the base is not a memref");
    ensure!(ty.rank() == 1 && !ty.is_scalable(), "the indices are scalable, or not of rank 1");
    if rw.made_by(indices, &STEP).is_none() {
        let literal =
            rw.constant(indices).and_then(Attr::as_dense).ok_or("the indices are not a step or a constant")?;
        let index_at = |lane: i64| literal.scalar(lane as u64)?.as_int().cloned();
        // MLIR compares them as unsigned, but extends their signs when it lowers them.
        let is_lane = |lane: i64| index_at(lane).is_some_and(|index| index.try_u64() == Some(lane as u64));
        ensure!((0..ty.dim(0)).all(is_lane), "the indices are not 0, 1, 2 and so on");
        let wraps = !ty.element().is_unsigned_int() && index_at(ty.dim(0) - 1).is_some_and(|last| last.is_negative());
        ensure!(!wraps || !rw.avoids(&NARROW_INDICES), "the last indices are negative");
    }
    Ok(def.draft().operand(base).group(&rw.group(op, "offsets")).operand(rw.named(op, "mask")))
}

pub fn gather_as_load(rw: &mut Rewriter, op: Op) -> Match {
    let load = contiguous_access(rw, op, &MASKEDLOAD)?;
    rw.may_break(&CONTIGUOUS_IN_MASK);
    rw.replace_with(op, load.operand(rw.named(op, "pass_thru")).result(rw.result_type(op)));
    Ok(())
}

pub fn scatter_as_store(rw: &mut Rewriter, op: Op) -> Match {
    let store = contiguous_access(rw, op, &MASKEDSTORE)?;
    rw.may_break(&SCATTER_RESULT);
    rw.create(store.operand(rw.named(op, "valueToStore")));
    rw.erase(op);
    Ok(())
}
