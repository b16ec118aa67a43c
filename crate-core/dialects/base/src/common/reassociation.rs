//! Reassociations: which dimensions of an expanded shape make up each dimension of the collapsed one.

use std::ops::Range;

use crate::prelude::*;

/// A group of expanded dimensions for each collapsed one.
pub type Reassociation = Vec<Vec<usize>>;

static GROUPS_ATTR: AttrRule = AttrRule::new("an array of arrays of i64", |attr| {
    is_array_of(attr, |group| is_array_of(group, |dim| I64_ATTR.accepts(dim)))
});

pub const REASSOCIATION: AttrDef = attr("reassociation", &GROUPS_ATTR);

/// A negative dimension reads as one that no shape has.
pub fn reassociation(ir: &Ir, op: Op) -> Reassociation {
    let items = |attr: Attr| attr.as_array().unwrap_or_default().iter();
    let dim = |attr: &Attr| attr.as_i64().and_then(|dim| usize::try_from(dim).ok()).unwrap_or(usize::MAX);
    let groups = ir.attr(op, REASSOCIATION.name).into_iter().flat_map(items);
    groups.map(|&group| items(group).map(dim).collect()).collect()
}

pub fn reassociation_attr(groups: &[Vec<usize>]) -> Attr {
    Attr::array(groups.iter().map(|group| Attr::array(group.iter().map(|&dim| Attr::i64(dim as i64)))))
}

/// The sizes of a group's dimensions.
pub fn group_sizes(expanded: &[i64], group: &[usize]) -> Vec<i64> {
    group.iter().map(|&dim| expanded.get(dim).copied().unwrap_or(DYNAMIC)).collect()
}

/// Each group's product, which is dynamic if any of its sizes is.
pub fn collapsed_shape(expanded: &[i64], groups: &[Vec<usize>]) -> Vec<i64> {
    let product = |sizes: Vec<i64>| match sizes.contains(&DYNAMIC) {
        true => DYNAMIC,
        false => sizes.into_iter().fold(1, i64::wrapping_mul),
    };
    groups.iter().map(|group| product(group_sizes(expanded, group))).collect()
}

/// The groups of two expansions, or two collapses, in a row.
pub fn compose(first: &[Vec<usize>], second: &[Vec<usize>]) -> Option<Reassociation> {
    let (fine, coarse) = if first.len() > second.len() { (first, second) } else { (second, first) };
    if fine.len() == coarse.len() || (!coarse.is_empty() && coarse.iter().map(Vec::len).sum::<usize>() != fine.len()) {
        return None;
    }
    let merge = |group: &Vec<usize>| group.iter().filter_map(|&dim| fine.get(dim)).flatten().copied().collect();
    Some(coarse.iter().map(merge).collect())
}

/// The groups that collapse one shape into another of lower rank. Grouping from the left and from the right must
/// agree on all but unit dimensions.
pub fn for_collapse(expanded: &[i64], collapsed: &[i64]) -> Option<Reassociation> {
    if expanded.len() <= collapsed.len() {
        return None;
    }
    if collapsed.is_empty() {
        return expanded.iter().all(|&size| size == 1 || size == DYNAMIC).then(Vec::new);
    }
    let reversed = |shape: &[i64]| shape.iter().rev().copied().collect::<Vec<_>>();
    let from_left = group_from_left(expanded, collapsed)?;
    let from_right = group_from_left(&reversed(expanded), &reversed(collapsed))?;
    let agree = |(left, mirrored): (&Range<usize>, &Range<usize>)| {
        let right = expanded.len() - mirrored.end..expanded.len() - mirrored.start;
        left.clone().chain(right.clone()).all(|dim| expanded[dim] == 1 || (left.contains(&dim) && right.contains(&dim)))
    };
    from_left
        .iter()
        .zip(from_right.iter().rev())
        .all(agree)
        .then(|| from_left.into_iter().map(Vec::from_iter).collect())
}

fn group_from_left(expanded: &[i64], collapsed: &[i64]) -> Option<Vec<Range<usize>>> {
    let mut groups: Vec<Range<usize>> = Vec::new();
    for (dim, &size) in collapsed.iter().enumerate() {
        let start = groups.last().map_or(0, |group| group.end);
        let mut group = match size {
            DYNAMIC => start..start + expanded[start..].iter().position(|&size| size == DYNAMIC)? + 1,
            _ => first_run_with_product(expanded, start, size)?,
        };
        if dim + 1 == collapsed.len() {
            group.end += expanded[group.end..].iter().take_while(|&&next| next == 1 || size == DYNAMIC).count();
        }
        if group.start > start {
            // Only a dynamic dimension can take up the sizes that were skipped.
            groups.last_mut().filter(|_| collapsed[dim - 1] == DYNAMIC)?.end = group.start;
        }
        groups.push(group);
    }
    (groups.last()?.end == expanded.len()).then_some(groups)
}

fn first_run_with_product(sizes: &[i64], mut start: usize, wanted: i64) -> Option<Range<usize>> {
    let mut product = 1i64;
    for (last, &size) in sizes.iter().enumerate().skip(start) {
        if size == DYNAMIC {
            (start, product) = (last + 1, 1);
            continue;
        }
        product = product.wrapping_mul(size);
        while product > wanted && start < last {
            product = product.checked_div(sizes[start])?;
            start += 1;
        }
        if product == wanted {
            return Some(start..last + 1);
        }
    }
    None
}
