//! `bufferization.clone`.

use crease_base::common::preconditions::claim_operand_shape;
use crease_base::memref;
use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Machine, unsupported};
use crease_engine::rewrite::effects::own_effects;
use smallvec::smallvec;

use super::aliasing::{effects_on, may_happen_between, viewed_memref};
use super::conversions::is_sure_to_have_layout;
use super::defects::{CLONE_LAYOUT, CLONE_PAST_FREE, CLONE_TYPES, VIEW_CYCLE};

ops! {
    CLONE = OpDef::new("bufferization.clone", "Gives a buffer with the same contents, to be freed on its own.")
        .operands(&[one("input", &MEMREF).with(EffectKind::READ)])
        .results(&[one("output", &MEMREF).with(EffectKind::WRITE).with(EffectKind::ALLOCATE)])
        .known_effects()
        .format("$input attr-dict `:` type($input) `to` type($output)")
        .extra_checks(&[ExtraCheck::Gap(&CLONE_TYPES, verify_types)])
        .fold(memref::ABSORBS_CASTS, |rw, op| {
            let folded = memref::fold_operand_casts(rw, op);
            rw.may_break(&CLONE_TYPES);
            folded
        })
        .patterns(&[Pattern::new(
            "SimplifyClones",
            "Uses the source in place of its clone, and erases the deallocation of one of the two.",
            use_source,
        )])
        .semantics(&Semantics::new(clone).deduction(claim_operand_shape));
}

fn verify_types(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    let can_hold = from.element() == to.element() && from.has_compatible_shape(to);
    require!(can_hold, "type-mismatch", "{to} cannot hold the elements of {from}");
    Ok(())
}

fn clone(m: &mut Machine, op: Op) -> Evaluated {
    let ty = m.ir.result_type(op);
    if ty.element() != m.ir.operand_type(op, 0).element() {
        return Err(unsupported("the memrefs differ in element type"));
    }
    Ok(smallvec![m.clone_buffer(&*m.view(m.ir.operand(op, 0))?, ty)?.into()])
}

/// The op that frees this very value, if there is one. `bufferization.dealloc` declares no effects, so it never is.
fn find_dealloc(ir: &Ir, buffer: Value) -> Match<Option<Op>> {
    let mut frees = ir.users(buffer).filter(|&user| effects_on(ir, user, buffer).contains(EffectKind::FREE));
    let dealloc = frees.next();
    ensure!(frees.next().is_none(), "a buffer is freed in more than one place");
    ensure!(dealloc.is_none_or(|op| !ir.is(op, &memref::REALLOC)), "a buffer is reallocated");
    Ok(dealloc)
}

/// MLIR does not look into regions for this.
fn frees_something(ir: &Ir, op: Op) -> bool {
    own_effects(ir, op).unwrap_or_default().iter().any(|effect| effect.kind.contains(EffectKind::FREE))
}

/// The deallocation in the clone's block that is left over once the clone and its source are one buffer.
fn redundant_dealloc(rw: &mut Rewriter, op: Op) -> Match<Op> {
    let Some(allocation) = viewed_memref(rw, rw.operand(op, 0)) else {
        return Err(rw.hang(&VIEW_CYCLE, "the pattern follows a cycle of views for ever"));
    };
    let deallocs = [find_dealloc(rw, rw.result(op))?, find_dealloc(rw, allocation)?];
    if let [Some(of_clone), Some(of_source)] = deallocs {
        ensure!(rw.block(of_clone) != rw.block(of_source), "the clone and its source are freed in one block");
    }
    let nearby = deallocs.into_iter().flatten().find(|&dealloc| rw.block(dealloc) == rw.block(op));
    let dealloc = nearby.ok_or("neither the clone nor its source is freed in this block")?;
    let mut later = std::iter::successors(rw.next_op(op), |&op| rw.next_op(op));
    ensure!(later.find(|&op| frees_something(rw, op)) == Some(dealloc), "that deallocation is not the next one");
    Ok(dealloc)
}

fn use_source(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(op, 0);
    let clone = rw.result(op);
    if rw.is_unused(clone) {
        rw.erase(op);
        return Ok(());
    }
    let from = rw.ty(source);
    let to = rw.ty(clone);
    ensure!(from == to || memref::can_cast(from, to), "the source cannot be cast to the type of the clone");
    let dealloc = redundant_dealloc(rw, op)?;
    let may_be_freed = |buffer| may_happen_between(rw, EffectKind::FREE, buffer, op, dealloc);
    let may_dangle = may_be_freed(source) || may_be_freed(clone);
    ensure!(!may_dangle || !rw.avoids(&CLONE_PAST_FREE), "one of the two may be freed while the other is in use");
    ensure!(is_sure_to_have_layout(from, to) || !rw.avoids(&CLONE_LAYOUT), "the source may have another layout");
    let replacement = if from == to { source } else { rw.value(memref::cast(source, to)) };
    rw.replace(op, &[replacement]);
    rw.erase(dealloc);
    Ok(())
}
