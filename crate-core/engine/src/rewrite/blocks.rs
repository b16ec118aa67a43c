//! Changing blocks and regions.

use super::Rewriter;
use crate::ir::{Block, Draft, Mapping, Op, Position, Region, Type, Value, Values};

impl Rewriter {
    /// Appends a block to a region, and moves the insertion point into it.
    pub fn create_block(&mut self, region: Region, arg_types: &[Type]) -> Block {
        let block = self.ir.new_block();
        self.ir.place_block(block, region, None);
        self.add_args(block, arg_types);
        self.position = self.end_of(block);
        block
    }

    /// Makes an empty region, for a draft that takes any number of them.
    pub fn new_region(&mut self) -> Region {
        self.ir.new_region()
    }

    /// They get the `loc` that a new op would.
    pub fn add_args(&mut self, block: Block, types: &[Type]) -> Values {
        let args = self.ir.add_args(block, types);
        for &arg in &args {
            self.ir.set_argument_location(arg, self.origin.location);
        }
        args
    }

    /// Gives each new argument the `loc` of the value that it stands for.
    pub fn locate_args_at(&mut self, args: &[Value], values: &[Value]) {
        for (&arg, &value) in args.iter().zip(values) {
            self.ir.set_argument_location(arg, self.ir.value_location(value));
        }
    }

    /// Keeps the arguments whose number passes a test.
    pub fn retain_args(&mut self, block: Block, keeps: &dyn Fn(usize) -> bool) {
        let kept = self.args(block).into_iter().enumerate().filter(|&(index, _)| keeps(index));
        self.ir.set_args(block, kept.map(|(_, arg)| arg).collect());
    }

    pub fn erase_block(&mut self, block: Block) {
        self.empty_block(block);
        self.ir.remove_block(block);
    }

    /// Moves a block into a region, before another block or else to the end.
    pub fn move_block(&mut self, block: Block, region: Region, before: Option<Block>) {
        self.ir.place_block(block, region, before);
    }

    /// Moves all blocks of one region to the end of another.
    pub fn move_region(&mut self, from: Region, to: Region) {
        for block in self.blocks(from).collect::<Vec<_>>() {
            self.move_block(block, to, None);
        }
    }

    /// Appends copies of a region's blocks to another. Arguments that are already mapped are left out.
    pub fn clone_region(&mut self, from: Region, to: Region, mapping: &mut Mapping) {
        let existing = self.blocks(to).count();
        self.ir.clone_region(from, to, mapping);
        let copies = self.blocks(to).skip(existing).flat_map(|block| self.ops(block));
        for op in copies.flat_map(|op| self.pre_order(op)).collect::<Vec<_>>() {
            self.notify_modified(op);
        }
    }

    /// Inserts a new op with copies of `op`'s regions. As in MLIR, the driver does not hear of the ops in them.
    pub fn create_with_regions_of(&mut self, op: Op, mut draft: Draft) -> Op {
        for from in self.regions(op) {
            let to = self.new_region();
            self.ir.clone_region(from, to, &mut Mapping::default());
            draft.regions.push(to);
        }
        self.create(draft)
    }

    /// Moves a block's ops to a position, with `values` for its arguments, and erases the block.
    pub fn inline_block(&mut self, block: Block, position: Position, values: &[Value]) {
        for (arg, &value) in self.args(block).into_iter().zip(values) {
            self.replace_uses(arg, value);
        }
        for op in self.ops(block).collect::<Vec<_>>() {
            self.move_op(op, position);
        }
        if self.position == self.end_of(block) {
            self.position = position;
        }
        self.ir.remove_block(block);
    }

    /// Moves `first` and the ops after it to a new block, which follows theirs.
    pub fn split_block(&mut self, first: Op) -> Block {
        let new = self.ir.new_block();
        let Some(old) = self.block(first) else { return new };
        let Some(region) = self.parent_region(first) else { return new };
        self.move_block(new, region, self.next_block(old));
        // MLIR moves the ops one by one from the last, and the driver hears of them in that order.
        while self.block(first) == Some(old)
            && let Some(last) = self.last_op(old)
        {
            self.move_op(last, self.start_of(new));
        }
        new
    }
}
