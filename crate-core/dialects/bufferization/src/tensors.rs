//! The ops on tensors that say where bufferization is to allocate, write and free.

use crease_base::common::destination::{self, DestinationStyle};
use crease_base::common::evaluate::do_nothing;
use crease_base::common::mixed;
use crease_base::common::preconditions::{claim_operand_shape, given_sizes, has_common_shape};
use crease_base::prelude::*;
use crease_base::{memref, tensor};
use crease_engine::eval::{Claim, Data, Datum, Evaluated, Known, Machine, unsupported};
use smallvec::smallvec;

use super::conversions::DIM_RANK;
use super::defects::{MEMORY_SPACE_DROPPED, UNRANKED_ALLOCATION};

ops! {
    ALLOC_TENSOR = OpDef::new("bufferization.alloc_tensor", "Gives a tensor that will have a new buffer of its own.")
        .operands(&[variadic("dynamic_sizes", &INDEX), optional("copy", &TENSOR), optional("size_hint", &INDEX)])
        .results(&[one("result", &TENSOR)])
        .attrs(&[attr("memory_space", &ANY_ATTR).optional()])
        .custom(parse_allocation, print_allocation)
        .verify(verify_allocation)
        .patterns(&[Pattern::new(
            "ReplaceStaticShapeDims",
            "Moves constant sizes into the type, and casts the result back.",
            make_sizes_static,
        )])
        .semantics(
            &Semantics::new(allocate)
                .precondition(|ir, op, known| allocated_sizes(ir, op, known).map(drop))
                .deduction(|ir, op, known, _| allocated_sizes(ir, op, known).ok()?.map(Claim::shape)),
        );

    DEALLOC_TENSOR = OpDef::new("bufferization.dealloc_tensor", "Frees the buffer that a tensor will have.")
        .operands(&[one("tensor", &TENSOR)])
        .format("$tensor attr-dict `:` type($tensor)")
        .semantics(&Semantics::new(do_nothing));

    MATERIALIZE_IN_DESTINATION = OpDef::new(
        "bufferization.materialize_in_destination",
        "Puts a tensor's elements into a buffer, or into the one that another tensor will have.",
    )
        .operands(&[one("source", &TENSOR), one("dest", &SHAPED)])
        .results(&[optional("result", &TENSOR)])
        .attrs(&[attr("restrict", &UNIT_ATTR).optional(), attr("writable", &UNIT_ATTR).optional()])
        .effects(|ir, op| {
            let dest = ir.operand(op, 1);
            if ir.ty(dest).is_memref() { vec![Effect { kind: EffectKind::WRITE, on: Some(dest) }] } else { Vec::new() }
        })
        .format(
            "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict \
             `:` functional-type(operands, results)",
        )
        .verify(verify_materialization)
        .interfaces(&[&DestinationStyle { inits: "dest", absorbs_casts: true }])
        .semantics(&Semantics::new(materialize).precondition(has_common_shape).deduction(claim_operand_shape));
}

pub const FOR_DIM: ExternalPatterns = ExternalPatterns {
    to: |def| def == &tensor::DIM,
    rank: DIM_RANK,
    patterns: &[Pattern::new(
        "FoldDimOfAllocTensorOp",
        "Gives the size that a tensor was allocated with.",
        dim_of_allocation,
    )],
};

fn parse_allocation(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    p.expect("(")?;
    let sizes = p.operand_list()?;
    p.expect(")")?;
    let mut copy = None;
    if p.eat("copy") {
        p.expect("(")?;
        copy = Some(p.operand()?);
        p.expect(")")?;
    }
    let mut hint = None;
    if p.eat("size_hint") {
        p.expect("=")?;
        hint = Some(p.operand()?);
    }
    p.attr_dict(draft)?;
    p.expect(":")?;
    let ty = p.type_that("a tensor", Type::is_tensor)?;
    draft.push_group(&p.resolve_all(&sizes, Type::index())?);
    draft.push_group(&p.resolve_all(copy.as_slice(), ty)?);
    draft.push_group(&p.resolve_all(hint.as_slice(), Type::index())?);
    draft.results.push(ty);
    Ok(())
}

fn print_allocation(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.text("(").values(&ir.group(op, "dynamic_sizes")).text(")");
    if let Some(copy) = ir.optional(op, "copy") {
        p.text(" copy(").value(copy).text(")");
    }
    if let Some(hint) = ir.optional(op, "size_hint") {
        p.text(" size_hint=").value(hint);
    }
    p.attr_dict(op, &[crease_engine::ir::SEGMENT_SIZES]).text(" : ").type_of(ir.result(op));
}

fn verify_allocation(ir: &Ir, op: Op) -> Fallible {
    let Some(copy) = ir.optional(op, "copy") else { return memref::verify_dynamic_sizes(ir, op, "dynamic_sizes") };
    let copied = ir.ty(copy);
    let ty = ir.result_type(op);
    require!(
        ir.group(op, "dynamic_sizes").is_empty(),
        "dynamic-sizes",
        "a copy has its source's sizes, and takes none"
    );
    require!(copied == ty, "type-mismatch", "a copy of {copied} cannot have type {ty}");
    Ok(())
}

/// `None` if the rank is not known.
fn allocated_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Option<Vec<i64>>> {
    match ir.optional(op, "copy") {
        Some(copy) => Ok(known.shape(copy)),
        None if ir.result_type(op).is_ranked() => given_sizes(ir, op, known, "dynamic_sizes").map(Some),
        None => Ok(None),
    }
}

fn allocate(m: &mut Machine, op: Op) -> Evaluated {
    if let Some(copy) = m.ir.optional(op, "copy") {
        return m.all(&[copy]);
    }
    // A size that is poison is a fault.
    m.indices(&m.ir.group(op, "dynamic_sizes"))?;
    let sizes = allocated_sizes(m.ir, op, m)?.ok_or_else(|| unsupported("nothing gives the tensor a shape"))?;
    Ok(smallvec![m.generate(&sizes, &mut |_, _| Ok(Datum::Poison))?])
}

fn make_sizes_static(rw: &mut Rewriter, op: Op) -> Match {
    ensure!(rw.optional(op, "copy").is_none(), "it is a copy");
    let old = rw.result_type(op);
    if !old.is_ranked() {
        return Err(rw.undefined(&UNRANKED_ALLOCATION, "it reads the shape of an unranked tensor"));
    }
    let known = |size| rw.constant_int(size).filter(|&size| size >= 0);
    let (new, sizes) = memref::with_known_sizes(old, &rw.group(op, "dynamic_sizes"), &known);
    ensure!(new != old, "no size is a constant of zero or more");
    // MLIR drops the size hint, and all attributes.
    let mut draft = ALLOC_TENSOR.draft().group(&sizes).group(&[]).group(&[]).result(new);
    if let Some(space) = rw.attr(op, "memory_space")
        && rw.avoids(&MEMORY_SPACE_DROPPED)
    {
        draft.set_attr("memory_space", space);
    }
    let allocated = rw.value(draft);
    rw.replace_with(op, tensor::cast(allocated, old));
    Ok(())
}

fn dim_of_allocation(rw: &mut Rewriter, op: Op) -> Match {
    let allocation = rw.made_by(rw.operand(op, 0), &ALLOC_TENSOR).ok_or("the source is not an 'alloc_tensor'")?;
    let index = rw.constant_int(rw.operand(op, 1)).ok_or("the index is not a constant")?;
    let dim = usize::try_from(index).map_err(|_| "the index is negative")?;
    // MLIR reads a size from an unranked type too, but does not find it to be dynamic.
    let shape = rw.result_type(allocation).shape();
    ensure!(shape.get(dim) == Some(&DYNAMIC), "the index does not name a dynamic dimension");
    let size = match rw.optional(allocation, "copy") {
        Some(copy) => {
            rw.locate_at(allocation);
            let draft = tensor::dim(rw, copy, dim);
            rw.value(draft)
        }
        None => {
            let sizes = mixed::merge(shape, &rw.group(allocation, "dynamic_sizes"));
            sizes.get(dim).and_then(|size| size.value()).ok_or("the size is missing")?
        }
    };
    rw.replace(op, &[size]);
    Ok(())
}

fn verify_materialization(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let dest = ir.operand_type(op, 1);
    require!(source.element() == dest.element(), "element-type", "{source} and {dest} differ in element type");
    destination::verify(ir, op)?;
    if dest.is_memref() {
        require!(ir.flag(op, "writable"), "writable", "a memref as the destination must be marked 'writable'");
    } else {
        let is_marked = ir.flag(op, "restrict") || ir.flag(op, "writable");
        require!(!is_marked, "writable", "only a memref as the destination can be 'restrict' or 'writable'");
    }
    let fits = source.is_ranked() == dest.is_ranked() && source.has_compatible_shape(dest);
    require!(fits, "operand-shape", "{source} and {dest} differ in shape");
    Ok(())
}

fn materialize(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.ir.operand(op, 0);
    let dest = m.ir.operand(op, 1);
    if m.ir.ty(dest).is_tensor() {
        return m.all(&[source]);
    }
    m.store_all(&*m.view(dest)?, &*m.tensor(source)?)?;
    Ok(Data::new())
}
