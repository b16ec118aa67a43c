//! An order of a region's blocks in which each comes after all that lead to it, but for the heads of cycles.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Encoded, Unmodelled};
use crate::ir::{Block, Ir};
use crate::limits;

pub(super) enum Part {
    Block(Block),
    /// It is repeated as long as control comes back to its head. No other branch goes backwards.
    Cycle {
        head: Block,
        rest: Vec<Part>,
    },
}

pub(super) struct Schedule {
    pub parts: Vec<Part>,
    /// The blocks that may run more than once.
    pub repeated: Vec<Block>,
}

type Predecessors = FxHashMap<Block, Vec<Block>>;

impl Schedule {
    pub fn of(ir: &Ir, entry: Block) -> Encoded<Schedule> {
        let mut blocks = ir.blocks_in_post_order(entry, &mut FxHashSet::default());
        blocks.reverse();
        let mut predecessors = Predecessors::default();
        for &block in &blocks {
            for successor in ir.successors(ir.terminator(block)) {
                predecessors.entry(successor).or_default().push(block);
            }
        }
        let parts = split(&blocks, &predecessors, 0)?;
        let is_once = |part: &Part| if let Part::Block(block) = part { Some(*block) } else { None };
        let once: FxHashSet<_> = parts.iter().filter_map(is_once).collect();
        blocks.retain(|block| !once.contains(block));
        Ok(Schedule { parts, repeated: blocks })
    }
}

/// The blocks are in reverse post-order. Each that is left forms a cycle with those of the others that lead back to it.
fn split(blocks: &[Block], predecessors: &Predecessors, depth: u32) -> Encoded<Vec<Part>> {
    if depth > limits::PROOF_DEPTH {
        return Err(Unmodelled::new("its cycles nest too deep"));
    }
    let predecessors_of = |block| predecessors.get(&block).map_or(&[][..], Vec::as_slice);
    let mut left: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    let mut parts = Vec::new();
    for &head in blocks {
        if left.remove(&head).is_none() {
            continue;
        }
        let mut members = Vec::new();
        let mut pending = vec![head];
        while let Some(block) = pending.pop() {
            for predecessor in predecessors_of(block) {
                if let Some(position) = left.remove(predecessor) {
                    members.push(position);
                    pending.push(*predecessor);
                }
            }
        }
        if members.is_empty() && !predecessors_of(head).contains(&head) {
            parts.push(Part::Block(head));
            continue;
        }
        crate::order::sort(&mut members);
        let members: Vec<_> = members.into_iter().map(|position| blocks[position]).collect();
        parts.push(Part::Cycle { head, rest: split(&members, predecessors, depth + 1)? });
    }
    Ok(parts)
}
