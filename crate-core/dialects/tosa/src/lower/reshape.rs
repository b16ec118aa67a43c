//! `tosa.reshape` as a collapse to the finest shape that both sides share, and an expansion from it.

use crease_base::prelude::*;
use crease_base::{arith, tensor};
use crease_engine::rewrite::conversion::{ConversionPattern, ConversionState};

use super::layout::{UNRANKED, sizes_of};
use super::signless;
use crate::defects::{LOWER_OUT_OF_RANGE, LOWER_UNRANKED};
use crate::reshape::RESHAPE;
use crate::shapes::constant_shape;

pub static CONVERTER: ConversionPattern = ConversionPattern {
    name: "ReshapeConverter",
    summary: "Replaces a reshape by tensor.collapse_shape and tensor.expand_shape, leaving out what changes nothing.",
    op: &RESHAPE,
    apply: lower,
};

fn lower(rw: &mut Rewriter, cx: &mut ConversionState, op: Op) -> Match {
    let entries = constant_shape(rw, op, 1).ok_or("'shape' is not constant")?;
    let input = cx.converted(rw, rw.operand(op, 0));
    let given = rw.ty(input);
    if !given.is_ranked() {
        rw.undefined(&LOWER_UNRANKED, "it reads the sizes of an unranked input");
        return Err(UNRANKED);
    }
    let from = if entries.is_empty() { given.with_shape(&vec![1; given.rank()]) } else { given };
    let to = target_shape(from, &entries);
    let shared = shared_shape(from.shape(), &to);
    rw.may_break(&LOWER_OUT_OF_RANGE);
    let input = rw.value_or_fold(tensor::cast(input, from));
    let collapse = tensor::RESHAPES.collapsing(input, from.with_shape(&shared), &groups(from.shape(), &shared));
    let collapsed = rw.value_or_fold(collapse);
    let sizes = expanded_sizes(rw, collapsed, &to)?;
    let expanded =
        rw.value_or_fold(tensor::RESHAPES.expansion(collapsed, from.with_shape(&to), &groups(&to, &shared), &sizes));
    let result = rw.value_or_fold(tensor::cast(expanded, signless(rw.result_type(op))));
    cx.replace(rw, op, &[result])
}

fn product(sizes: impl IntoIterator<Item = i64>) -> i64 {
    sizes.into_iter().fold(1, i64::wrapping_mul)
}

/// An expansion cannot make a dynamic size static, so for a dynamic input one size is dynamic.
fn target_shape(from: Type, entries: &[i64]) -> Vec<i64> {
    let others = product(entries.iter().copied()).wrapping_neg();
    let rest = from.element_count().map_or(DYNAMIC, |count| count.checked_div(others).unwrap_or(0));
    let mut sizes: Vec<_> = entries.iter().map(|&entry| if entry >= 0 { entry } else { rest }).collect();
    if !from.has_static_shape() && !sizes.contains(&DYNAMIC) {
        sizes.iter_mut().take(1).for_each(|first| *first = DYNAMIC);
    }
    sizes
}

fn shared_shape(from: &[i64], to: &[i64]) -> Vec<i64> {
    if from.is_empty() || to.is_empty() {
        return Vec::new();
    }
    if from.contains(&DYNAMIC) || to.contains(&DYNAMIC) {
        return vec![DYNAMIC];
    }
    let mut from = from.iter();
    let mut to = to.iter();
    let mut shared = Vec::new();
    while let (Some(&(mut left)), Some(&(mut right))) = (from.next(), to.next()) {
        while left != right {
            let (smaller, rest) = if left < right { (&mut left, &mut from) } else { (&mut right, &mut to) };
            let Some(&next) = rest.next() else { return shared };
            *smaller = smaller.wrapping_mul(next);
        }
        shared.push(left);
    }
    shared
}

/// Which dimensions of `fine` make up each of `coarse`. Sizes of 1 join the group before them, unless a 1 comes next.
fn groups(fine: &[i64], coarse: &[i64]) -> Vec<Vec<usize>> {
    if coarse == [DYNAMIC] {
        return vec![(0..fine.len()).collect()];
    }
    let mut end = 0;
    let group = |(index, &wanted): (usize, &i64)| {
        let start = end;
        end = (start + 1..fine.len())
            .find(|&end| product(fine[start..end].iter().copied()) >= wanted)
            .unwrap_or(fine.len());
        if coarse.get(index + 1) != Some(&1) {
            end += fine[end..].iter().take_while(|&&size| size == 1).count();
        }
        (start..end).collect()
    };
    coarse.iter().enumerate().map(group).collect()
}

fn expanded_sizes(rw: &mut Rewriter, collapsed: Value, to: &[i64]) -> Match<Vec<Mixed>> {
    let mut sizes: Vec<_> = to.iter().map(|&size| Mixed::index(size)).collect();
    match sizes_of(rw, collapsed)[..] {
        [] => sizes.fill(Mixed::index(1)),
        [Mixed::Value(count)] => {
            let open: Vec<_> = (0..to.len()).filter(|&dim| to[dim] == DYNAMIC).collect();
            let [open] = open[..] else { return Err("more than one of its sizes is negative") };
            let others = rw.value(arith::index_constant(product(to.iter().copied().filter(|&size| size != DYNAMIC))));
            sizes[open] = rw.value_or_fold(arith::DIVSI.draft().operands([count, others])).into();
        }
        _ => {}
    }
    Ok(sizes)
}
