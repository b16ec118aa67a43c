//! Regions and blocks.

use super::scope::{BlockScope, Undefined};
use super::{Argument, Located, OpParser};
use crate::define::{OpDef, Traits};
use crate::ir::{Block, Draft, Op, Region, Types};
use crate::problem::{Fallible, problem};
use crate::syntax::TokenKind;

impl OpParser<'_> {
    /// `{ … }`, whose entry block has the arguments that the op's syntax named before it.
    pub fn region(&mut self, arguments: &[Argument]) -> Fallible<Region> {
        self.descend()?;
        self.expect("{")?;
        self.op_state.has_entered_region = true;
        let region = self.ir.new_region();
        // `{}` is a region without a block, unless the op's syntax named arguments for one.
        if !arguments.is_empty() || !self.at("}") {
            let mark = self.values.mark();
            let unresolved_uses = self.unresolved_uses.len();
            self.blocks.push(BlockScope::default());
            // An op that fails leaves its own state in place of this op's.
            self.blocks_of(region, arguments).inspect_err(|_| self.op_state.has_entered_region = true)?;
            self.leave_block_scope()?;
            self.resolve_late_uses(unresolved_uses);
            self.values.leave(mark);
        }
        self.advance();
        self.depth -= 1;
        Ok(region)
    }

    /// For a printer that hides the entry block's arguments and names them nowhere else. They are the values that the
    /// region uses, that are not defined so far, and whose names a printer gives to such arguments.
    pub fn region_with_hidden_arguments(&mut self) -> Fallible<Region> {
        let start = self.span();
        let region = self.region(&[])?;
        let Some(entry) = self.ir.entry(region) else { return Ok(region) };
        let mark = self.values.mark();
        for Undefined { placeholder, first_use } in self.values.undefined() {
            let number = self.slice(first_use.name).strip_prefix("%arg");
            if first_use.name > start && number.is_some_and(|number| number.parse::<u32>().is_ok()) {
                let argument = self.ir.add_args(entry, &[self.ir.ty(placeholder)])[0];
                self.define(first_use.name, first_use.number, argument)?;
            }
        }
        self.values.leave(mark);
        Ok(region)
    }

    fn blocks_of(&mut self, region: Region, arguments: &[Argument]) -> Fallible {
        if self.kind() != TokenKind::Caret {
            let entry = self.ir.new_block();
            arguments.iter().try_for_each(|argument| self.check_name_is_free(argument.name))?;
            self.define_arguments(entry, arguments)?;
            self.block_body(region, entry)?;
        } else if !arguments.is_empty() {
            let message = "the op already names this region's arguments, so its first block cannot have a label";
            return Err(problem!("entry-label", "{message}").at(self.span()));
        }
        while !self.at("}") {
            let block = self.block_header()?;
            self.block_body(region, block)?;
        }
        Ok(())
    }

    fn block_header(&mut self) -> Fallible<Block> {
        let block = self.define_block()?;
        if self.at("(") {
            let arguments = self.delimited("()", |p| p.typed_argument(false))?;
            self.define_arguments(block, &arguments)?;
        }
        self.expect(":")?;
        Ok(block)
    }

    fn define_arguments(&mut self, block: Block, arguments: &[Argument]) -> Fallible {
        let types: Types = arguments.iter().map(|argument| argument.ty).collect();
        for (argument, value) in arguments.iter().zip(self.ir.add_args(block, &types)) {
            self.define(argument.name, 0, value)?;
            if let Some(location) = argument.location {
                self.locations.push((Located::Argument(value), location));
            }
        }
        Ok(())
    }

    fn block_body(&mut self, region: Region, block: Block) -> Fallible {
        self.ir.place_block(block, region, None);
        while self.kind() != TokenKind::Caret && !self.at("}") {
            self.op(block)?;
        }
        Ok(())
    }

    /// Gives the region's last block, and makes one if it has none.
    pub fn ensure_block(&mut self, region: Region) -> Block {
        if let Some(last) = self.ir.blocks(region).last() {
            return last;
        }
        let block = self.ir.new_block();
        self.ir.place_block(block, region, None);
        block
    }

    /// Ends the region's last block with a bare `terminator`, unless it ends in a terminator already.
    pub fn ensure_terminator(&mut self, region: Region, terminator: &'static OpDef) {
        let block = self.ensure_block(region);
        if !self.ir.has(self.ir.terminator(block), Traits::TERMINATOR) {
            let mut draft = terminator.draft();
            draft.fill_in_regions(&mut self.ir);
            for &region in &draft.regions {
                self.ensure_block(region);
            }
            self.append(block, draft);
        }
    }

    /// Ends a block with an op that the syntax of the op being parsed implies.
    pub fn append(&mut self, block: Block, draft: Draft) -> Op {
        let op = self.ir.create(draft, self.op_span);
        self.ir.place_op(op, self.ir.end_of(block));
        op
    }
}
