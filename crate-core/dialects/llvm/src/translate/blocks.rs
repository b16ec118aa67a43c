//! Function bodies: block arguments become phis, and values and blocks get LLVM's numbers.
//!
//! Which ops make an instruction is known only afterwards. So until then a name is a key between two nulls, with `=`
//! before the key where it is defined. No other text has a null, as strings are escaped.

use crease_base::prelude::*;
use crease_engine::order;
use rustc_hash::{FxHashMap, FxHashSet};

use super::templates::{check_covered, template};
use super::{Form, Translator, short_name, term};
use crate::verifier_gaps::verify_translatable;

fn label(ir: &Ir, block: Block) -> usize {
    ir.label(block).index()
}

/// A phi tells its values apart by the block that they come from. So each further edge from one branch to one block
/// with arguments goes through a block of its own. This gives the key of that block.
fn detour(ir: &Ir, branch: Op, edge: usize) -> Option<String> {
    let block = ir.successor(branch, edge);
    let is_repeated = ir.arg_count(block) > 0 && (0..edge).any(|earlier| ir.successor(branch, earlier) == block);
    is_repeated.then(|| format!("{}.{edge}", branch.index()))
}

pub fn target(ir: &Ir, branch: Op, edge: usize) -> String {
    let key = detour(ir, branch, edge).unwrap_or_else(|| label(ir, ir.successor(branch, edge)).to_string());
    format!("label %\0{key}\0")
}

/// Numbers the names in the order of their definitions. One that is defined with `==` is not shown there.
pub fn numbered(text: &str) -> String {
    let keys = text.split('\0').skip(1).step_by(2);
    let numbers: FxHashMap<&str, usize> =
        keys.filter(|key| key.starts_with('=')).map(|key| key.trim_start_matches('=')).zip(0..).collect();
    let mut out = String::new();
    for (index, piece) in text.split('\0').enumerate() {
        match numbers.get(piece.trim_start_matches('=')) {
            _ if index % 2 == 0 => out += piece,
            Some(number) if !piece.starts_with("==") => out += &number.to_string(),
            _ => {}
        }
    }
    out
}

impl Translator<'_> {
    /// Gives the text that defines the value's name.
    pub(super) fn define(&mut self, value: Value) -> String {
        self.terms.insert(value, term(self.ir.ty(value), Form::Local(format!("%\0{}\0", value.index()))));
        format!("%\0={}\0", value.index())
    }

    /// The op's line; none if its value is a constant or one that exists already.
    pub(super) fn instruction(&mut self, op: Op) -> Fallible<String> {
        let ir = self.ir;
        let name = short_name(self.ir, op);
        let known = if let ("mlir.constant" | "mlir.undef" | "mlir.poison" | "mlir.addressof", Some(value)) =
            (name, ir.constant(ir.result(op)))
        {
            Some(self.literal(op, value, ir.result_type(op))?)
        } else if ir.result_count(op) == 1 && ir.has(op, Traits::KNOWN_EFFECTS) {
            self.folded(op, &self.operands(&ir.operands(op))?)
        } else {
            None
        };
        if let Some(known) = known {
            if name.starts_with("mlir.") {
                check_covered(ir, op, "value global_name")
            } else {
                template(ir, op).map(drop)
            }?;
            self.terms.insert(ir.result(op), known);
            return Ok(String::new());
        }
        let text = match name.strip_prefix("intr.") {
            Some(name) => self.intrinsic(op, name)?,
            None => self.fill(op, template(ir, op)?)?,
        };
        Ok(match ir.result_count(op) {
            0 => format!("  {text}\n"),
            _ => format!("  {} = {text}\n", self.define(ir.result(op))),
        })
    }

    /// The blocks of a function whose arguments are defined.
    pub(super) fn body(&mut self, function: Op) -> Fallible<String> {
        let ir = self.ir;
        let blocks: Vec<_> = ir.child_blocks(function).collect();
        let mut seen = FxHashSet::default();
        let mut lines = FxHashMap::default();
        blocks.iter().skip(1).flat_map(|&block| ir.args(block)).for_each(|argument| _ = self.define(argument));
        for &start in &blocks {
            if seen.contains(&start) {
                continue;
            }
            for block in ir.blocks_in_post_order(start, &mut seen).into_iter().rev() {
                let text: Fallible<String> = ir.ops(block).map(|op| self.within(op, Self::instruction)).collect();
                lines.insert(block, text?);
            }
        }
        let mut text = String::new();
        let mut detours = String::new();
        for &block in &blocks {
            if ir.is_entry(block) {
                text += &format!("\0=={}\0", label(ir, block));
            } else {
                text += &format!("\n\0={}\0:\n{}", label(ir, block), self.phis(block)?);
            }
            text += &lines.remove(&block).unwrap_or_default();
            detours += &self.detours(block)?;
        }
        Ok(text + &detours)
    }

    fn phis(&mut self, block: Block) -> Fallible<String> {
        let ir = self.ir;
        let mut text = String::new();
        let mut edges: Vec<_> =
            ir.incoming(block).map(|(branch, edge)| (detour(ir, branch, edge), branch, edge)).collect();
        order::sort_by_key(&mut edges, |edge| edge.0.is_none());
        for (index, argument) in ir.args(block).into_iter().enumerate() {
            verify_translatable(ir.ty(argument)).map_err(|problem| problem.at(ir.value_span(argument)))?;
            let mut sources = Vec::new();
            for (detour, branch, edge) in &edges {
                sources.push(match detour {
                    Some(key) => format!(" [ %\0{key}.{index}\0, %\0{key}\0 ]"),
                    None => self.source(*branch, *edge, index)?,
                });
            }
            text += &format!("  {} = phi {}{}\n", self.define(argument), self.ty(ir.ty(argument)), sources.join(","));
        }
        Ok(text)
    }

    /// What one edge gives a phi.
    fn source(&mut self, branch: Op, edge: usize, index: usize) -> Fallible<String> {
        let ir = self.ir;
        let forwarded = ir.forwarded(branch, edge).map_or(0, |forwarded| forwarded.1.start);
        let value = self.value(&self.term(ir.operand(branch, forwarded + index))?);
        Ok(format!(" [ {value}, %\0{}\0 ]", label(ir, ir.block(branch).unwrap_or(Block::MISSING))))
    }

    fn detours(&mut self, from: Block) -> Fallible<String> {
        let ir = self.ir;
        let branch = self.ir.terminator(from);
        let mut text = String::new();
        for (edge, block) in ir.successors(branch).into_iter().enumerate() {
            let Some(key) = detour(ir, branch, edge) else { continue };
            text += &format!("\n\0={key}\0:\n");
            for (index, argument) in ir.args(block).into_iter().enumerate() {
                let ty = self.ty(ir.ty(argument));
                let source = self.source(branch, edge, index)?;
                text += &format!("  %\0={key}.{index}\0 = phi {ty}{source}\n");
            }
            text += &format!("  br label %\0{}\0\n", label(ir, block));
        }
        Ok(text)
    }
}
