//! Inlining `scf.execute_region` and `scf.index_switch`.

use super::conditionals::region_for_case;
use super::flow_patterns::{BYPASS, MERGE_DUPLICATES, REMOVE_UNUSED, replace_by_block};
use super::{EXECUTE_REGION, YIELD};
use crate::cf;
use crate::prelude::*;

pub const EXECUTE_PATTERNS: &[Pattern] = &[
    Pattern::new("SingleBlockExecuteInliner", "Inlines a region of one block.", |rw, op| {
        ensure!(!rw.flag(op, "no_inline"), "it is marked 'no_inline'");
        ensure!(rw.has_one_block(rw.region(op, 0)), "the region has several blocks");
        replace_by_block(rw, op, rw.body(op), &[])
    }),
    Pattern::new(
        "MultiBlockExecuteInliner",
        "Inlines the region's blocks, with branches into and out of them.",
        inline_blocks,
    ),
    BYPASS,
    MERGE_DUPLICATES,
    REMOVE_UNUSED,
];

pub const SWITCH_PATTERNS: &[Pattern] = &[
    Pattern::new("FoldConstantCase", "Keeps only the region that a constant index picks.", inline_case),
    BYPASS,
    MERGE_DUPLICATES,
    REMOVE_UNUSED,
];

fn inline_blocks(rw: &mut Rewriter, op: Op) -> Match {
    ensure!(!rw.flag(op, "no_inline"), "it is marked 'no_inline'");
    let allows_blocks = |parent: Op| rw.is(parent, &EXECUTE_REGION) || rw.def(parent).interface::<Callable>().is_some();
    let place = rw.block(op).zip(rw.parent_region(op)).filter(|_| rw.parent(op).is_some_and(allows_blocks));
    let (before, region) = place.ok_or("it stands in neither a function nor another 'scf.execute_region'")?;
    let after = rw.split_block(op);
    rw.insert_at(rw.end_of(before));
    rw.create(cf::BR.draft().successor(rw.body(op)));
    for block in rw.child_blocks(op).collect::<Vec<_>>() {
        let last = rw.terminator(block);
        if rw.is(last, &YIELD) {
            rw.insert_at(rw.before(last));
            rw.replace_with(last, cf::BR.draft().group(&rw.operands(last)).successor(after));
        }
        rw.move_block(block, region, Some(after));
    }
    let results = rw.add_args(after, &rw.result_types(op));
    rw.replace(op, &results);
    Ok(())
}

fn inline_case(rw: &mut Rewriter, op: Op) -> Match {
    let index = rw.constant_int(rw.operand(op, 0)).ok_or("the index is not a constant")?;
    let block = rw.body_at(op, region_for_case(rw, op, index));
    let terminator = rw.terminator(block);
    let results = rw.yielded(block);
    rw.inline_block(block, rw.before(op), &[]);
    rw.erase(terminator);
    rw.replace(op, &results);
    Ok(())
}
