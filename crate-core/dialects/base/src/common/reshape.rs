//! What tensor's and memref's `expand_shape` and `collapse_shape` share.
//!
//! Both take `src` first and have a [`REASSOCIATION`]; an expansion also has `output_shape` and `static_output_shape`.

use super::mixed;
use super::reassociation::{
    self, REASSOCIATION, Reassociation, collapsed_shape, group_sizes, reassociation, reassociation_attr,
};
use crate::arith;
use crate::prelude::*;

pub static SIZE_BESIDE_ZERO: Defect = Defect::new(
    "reshape-size-beside-zero",
    "the folds of expand_shape and collapse_shape, and ComposeExpandOfCollapseOp",
    "An expansion of a collapse loses its 'output_shape', as if a single dynamic size followed from the number of \
     elements. Beside a size of 0 it does not. The guard keeps both ops.",
    "func.func @f(%a: tensor<0x?xi8>, %n: index) -> tensor<0x?xi8> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<0x?xi8> into tensor<?xi8>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [0, %n] : tensor<?xi8> into tensor<0x?xi8>
  return %r : tensor<0x?xi8>
}",
);

pub static COLLAPSE_OF_EXPANSION: Defect = Defect::new(
    "collapse-of-expansion",
    "ComposeCollapseOfExpandOp",
    "Constant sizes are multiplied and made static unchecked. A product of -2^63 is the mark of a dynamic size, which \
     then lacks its operand. The guard keeps both reshapes.",
    "func.func @f(%a: tensor<?xf32>, %n: index) -> tensor<?x?xf32> {
  %min = arith.constant -9223372036854775808 : index
  %e = tensor.expand_shape %a [[0, 1, 2]] output_shape [%min, %n, %n] : tensor<?xf32> into tensor<?x?x?xf32>
  %r = tensor.collapse_shape %e [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}",
);

/// One dialect's ops. Its two reshapes list this among their `interfaces`.
pub struct Reshapes {
    pub expand: &'static OpDef,
    pub collapse: &'static OpDef,
    pub cast: &'static OpDef,
}

impl Reshapes {
    pub fn expansion(&self, source: Value, ty: Type, groups: &[Vec<usize>], sizes: &[Mixed]) -> Draft {
        let draft = self.expand.draft().operand(source).mixed("static_output_shape", sizes).result(ty);
        draft.attr(REASSOCIATION.name, reassociation_attr(groups))
    }

    pub fn collapsing(&self, source: Value, ty: Type, groups: &[Vec<usize>]) -> Draft {
        self.collapse.draft().operand(source).attr(REASSOCIATION.name, reassociation_attr(groups)).result(ty)
    }

    fn of(ir: &Ir, op: Op) -> Match<&'static Reshapes> {
        ir.def(op).interface().ok_or("it is not a reshape")
    }
}

/// The sizes that an expansion is given.
pub fn output_shape(ir: &Ir, expand: Op) -> Vec<Mixed> {
    mixed::list(ir, expand, "output_shape", "static_output_shape")
}

/// Holds the two shapes to the reassociation. Any shape passes as the expansion of rank 0.
pub fn verify_groups(ir: &Ir, op: Op, expanded: Type, collapsed: Type) -> Fallible {
    let groups = reassociation(ir, op);
    let rank = expanded.rank();
    require!(
        rank >= collapsed.rank(),
        "reshape-rank",
        "the expanded type {expanded} has a lower rank than {collapsed}"
    );
    require!(
        groups.len() == collapsed.rank(),
        "reassociation",
        "{collapsed} needs a group for each dimension, but the reassociation has {}",
        counted(groups.len(), "group")
    );
    require!(
        groups.is_empty() || groups.iter().flatten().copied().eq(0..rank),
        "reassociation",
        "the groups must list the {} of {expanded} in order, each once",
        counted(rank, "dimension")
    );
    let implied = collapsed_shape(expanded.shape(), &groups);
    require!(
        implied == collapsed.shape(),
        "reshape-size",
        "the groups of {expanded} multiply to {}, which is not the shape of {collapsed}",
        shape::describe(&implied)
    );
    Ok(())
}

/// Checks that an expansion is given a size for each dimension, and an operand for each dynamic one.
pub fn verify_output_counts(ir: &Ir, expand: Op) -> Fallible {
    mixed::verify_list(ir, expand, "output_shape", "static_output_shape", "output size", ir.result_type(expand).rank())
}

fn dynamic_count(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size == DYNAMIC).count()
}

/// Folds a reshape to the same type, one of a constant, and one that undoes the reshape before it.
pub fn fold_reshape(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let ops = Reshapes::of(rw, op).ok()?;
    let source = rw.operand(op, 0);
    let ty = rw.result_type(op);
    if rw.ty(source) == ty {
        return Some(source.into());
    }
    if let Some(constant) = rw.constant(source).and_then(|constant| reshaped(constant, ty)) {
        return Some(constant.into());
    }
    let inverse = rw.made_by(source, if rw.is(op, ops.expand) { ops.collapse } else { ops.expand })?;
    let groups = reassociation(rw, op);
    let are_sizes_forced = ty.dynamic_dim_count() < 2
        || (groups == reassociation(rw, inverse)
            && (ty.rank() < rw.ty(source).rank()
                || groups.iter().all(|group| dynamic_count(&group_sizes(ty.shape(), group)) < 2)));
    let undoes = rw.operand_type(inverse, 0) == ty && are_sizes_forced;
    // With other groups, only the number of elements ties the dynamic size to the source's, and a size of 0 undoes that.
    let is_size_open = groups != reassociation(rw, inverse) && ty.shape().contains(&0) && ty.dynamic_dim_count() > 0;
    if !undoes || is_size_open && rw.avoids(&SIZE_BESIDE_ZERO) {
        return None;
    }
    may_forget_sizes(rw, op).then(|| rw.operand(inverse, 0).into())
}

/// Whether a rule may drop the sizes that an expansion is given, taking them to follow from the element count.
fn may_forget_sizes(rw: &mut Rewriter, op: Op) -> bool {
    let shape = rw.result_type(op).shape();
    let is_open = |sizes: Vec<i64>| sizes.contains(&0) && sizes.contains(&DYNAMIC);
    let has_open_size = rw.probe(op).attr("static_output_shape").is_some()
        && reassociation(rw, op).iter().any(|group| is_open(group_sizes(shape, group)));
    !has_open_size || !rw.avoids(&SIZE_BESIDE_ZERO)
}

/// The elements of a dense literal under another type. Rank 0 keeps the first, however many there are.
pub fn reshaped(literal: Attr, ty: Type) -> Option<Attr> {
    let dense = literal.as_dense()?;
    let bytes = if ty.rank() == 0 { dense.element_bytes(0)? } else { dense.bytes() };
    Some(Attr::dense(ty, bytes.to_vec()))
}

/// The reshape that gives `op` its source, if neither side of it has a layout.
fn plain_producer(ir: &Ir, op: Op, def: &OpDef, otherwise: Why) -> Match<Op> {
    let producer = ir.made_by(ir.operand(op, 0), def).ok_or(otherwise)?;
    let is_plain = ir.operand_type(producer, 0).has_identity_layout() && ir.result_type(producer).has_identity_layout();
    ensure!(is_plain, "a memref has a layout");
    Ok(producer)
}

/// `ComposeReassociativeReshapeOps`: two expansions, or two collapses, become one.
pub fn compose_alike(rw: &mut Rewriter, op: Op) -> Match {
    let producer = plain_producer(rw, op, rw.def(op), "the source is not a reshape of the same kind")?;
    let ops = Reshapes::of(rw, op)?;
    let source = rw.operand(producer, 0);
    let ty = rw.result_type(op);
    ensure!(ty.has_identity_layout(), "the result has a layout");
    let groups = reassociation::compose(&reassociation(rw, producer), &reassociation(rw, op));
    let groups = groups.ok_or("the two reassociations have equally many groups")?;
    let draft = match rw.is(op, ops.expand) {
        true => ops.expansion(source, ty, &groups, &output_shape(rw, op)),
        false => ops.collapsing(source, ty, &groups),
    };
    rw.replace_with(op, draft);
    Ok(())
}

/// `ComposeCollapseOfExpandOp`
pub fn compose_collapse_of_expand(rw: &mut Rewriter, op: Op) -> Match {
    let ops = Reshapes::of(rw, op)?;
    let expand = plain_producer(rw, op, ops.expand, "the source is not an expansion")?;
    let source = rw.operand(expand, 0);
    let ty = rw.result_type(op);
    ensure!(rw.ty(source) != ty, "the collapse restores the type that was expanded");
    let split = reassociation(rw, expand);
    let merged = reassociation(rw, op);
    let source_rank = rw.ty(source).rank();
    let groups = if source_rank > ty.rank() { nest(&split, &merged) } else { nest(&merged, &split) };
    let groups = groups.ok_or("the groups of the two reshapes overlap")?;
    let draft = if source_rank > ty.rank() {
        ops.collapsing(source, ty, &groups)
    } else if source_rank < ty.rank() {
        rw.may_break(&COLLAPSE_OF_EXPANSION);
        let sizes = output_shape(rw, expand);
        let sizes: Vec<_> = merged.iter().map(|group| multiply_group(rw, &sizes, group)).collect();
        ops.expansion(source, ty, &groups, &sizes)
    } else {
        ops.cast.draft().operand(source).result(ty)
    };
    rw.replace_with(op, draft);
    Ok(())
}

/// For two groupings of the same dimensions: which fine groups make up each coarse one.
fn nest(fine: &[Vec<usize>], coarse: &[Vec<usize>]) -> Option<Reassociation> {
    let mut next = 0;
    let members = |outer: &Vec<usize>| {
        let count = fine[next..].iter().position(|inner| inner.last() >= outer.last())? + 1;
        next += count;
        (fine[next - 1].last() == outer.last()).then(|| (next - count..next).collect())
    };
    coarse.iter().map(members).collect()
}

fn multiply_group(rw: &mut Rewriter, sizes: &[Mixed], group: &[usize]) -> Mixed {
    let mut factor = 1i64;
    let mut dynamic = Values::new();
    for &size in group.iter().filter_map(|&dim| sizes.get(dim)) {
        match rw.constant_int(size) {
            Some(size) => factor = factor.wrapping_mul(size),
            None => dynamic.extend(size.value()),
        }
    }
    let multiply = |rw: &mut Rewriter, a, b| rw.value(arith::MULI.draft().operands([a, b]));
    match dynamic.into_iter().reduce(|a, b| multiply(rw, a, b)) {
        None => Mixed::index(factor),
        Some(product) if factor == 1 => product.into(),
        Some(product) => {
            let factor = rw.value(arith::index_constant(factor));
            multiply(rw, product, factor).into()
        }
    }
}

/// `ComposeExpandOfCollapseOp`
pub fn compose_expand_of_collapse(rw: &mut Rewriter, op: Op) -> Match {
    const AMBIGUOUS: Why = "no single reshape is sure to give the same shape";
    let ops = Reshapes::of(rw, op)?;
    let collapse = plain_producer(rw, op, ops.collapse, "the source is not a collapse")?;
    let source = rw.operand(collapse, 0);
    let ty = rw.result_type(op);
    ensure!(rw.ty(source).rank() != ty.rank(), "the expansion restores the rank that was collapsed");
    let before = (rw.ty(source).shape(), reassociation(rw, collapse));
    let after = (ty.shape(), reassociation(rw, op));
    let draft = if before.0.len() > after.0.len() {
        let groups = collapse_groupwise(before, after).filter(|_| may_forget_sizes(rw, op));
        ops.collapsing(source, ty, &groups.ok_or(AMBIGUOUS)?)
    } else {
        ops.expansion(source, ty, &collapse_groupwise(after, before).ok_or(AMBIGUOUS)?, &output_shape(rw, op))
    };
    rw.replace_with(op, draft);
    Ok(())
}

/// A shape, with the groups that collapse it.
type Grouped = (&'static [i64], Reassociation);

/// The groups that collapse `large` into `small`, given that both collapse into one shape.
fn collapse_groupwise((large, large_groups): Grouped, (small, small_groups): Grouped) -> Option<Reassociation> {
    if large_groups.is_empty() {
        return reassociation::for_collapse(large, small);
    }
    let mut groups = Reassociation::new();
    for (dims, small_dims) in large_groups.iter().zip(&small_groups) {
        let from = group_sizes(large, dims);
        let to = group_sizes(small, small_dims);
        if dynamic_count(&from) >= 2 && dynamic_count(&to) >= 2 {
            return None;
        }
        if from == to {
            groups.extend(dims.iter().map(|&dim| vec![dim]));
        } else {
            let inner = reassociation::for_collapse(&from, &to)?;
            groups.extend(inner.iter().map(|group| group.iter().map(|&at| dims[at]).collect()));
        }
    }
    Some(groups)
}
