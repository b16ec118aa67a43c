//! Terminators, branches, parents and symbols.

use super::UnknownOps;
use crate::define::Traits;
use crate::ir::{Block, Ir, Op};
use crate::problem::{Fallible, listed, problem, require};

pub fn branch_is_last(ir: &Ir, op: Op) -> Fallible {
    let is_fine = ir.successor_count(op) == 0 || ir.next_op(op).is_none();
    require!(is_fine, "misplaced-terminator", "'{}' branches, so nothing may follow it in its block", ir.name(op));
    Ok(())
}

/// As in MLIR, only the sole block of a region may lack one, and only in an op that might be `NoTerminator`.
fn needs_terminator(ir: &Ir, block: Block) -> bool {
    let Some(region) = ir.block_region(block) else { return false };
    let Some(parent) = ir.region_parent(region) else { return false };
    !(ir.has_one_block(region) && ir.might_have(parent, Traits::NO_TERMINATOR))
}

pub fn ends_block_properly(ir: &Ir, op: Op) -> Fallible {
    if ir.next_op(op).is_some() {
        return Ok(());
    }
    let Some(block) = ir.block(op) else { return Ok(()) };
    let stays = ir.successors(op).into_iter().all(|successor| ir.block_region(successor) == ir.block_region(block));
    require!(stays, "foreign-successor", "'{}' branches to a block outside its region", ir.name(op));
    let is_fine = ir.might_have(op, Traits::TERMINATOR) || !needs_terminator(ir, block);
    require!(is_fine, "missing-terminator", "the block ends with '{}', but needs a terminator after it", ir.name(op));
    Ok(())
}

pub fn blocks_are_well_formed(ir: &Ir, op: Op) -> Fallible {
    let name = ir.name(op);
    for block in ir.child_blocks(op) {
        let is_reentered = ir.is_entry(block) && ir.predecessors(block).next().is_some();
        require!(!is_reentered, "entry-successor", "a branch leads to the entry block of a region of '{name}'");
        let is_fine = ir.first_op(block).is_some() || !needs_terminator(ir, block);
        require!(is_fine, "empty-block", "a block of '{name}' is empty, but needs at least a terminator");
    }
    Ok(())
}

pub fn has_implicit_terminators(ir: &Ir, op: Op, unknown_ops: UnknownOps) -> Fallible {
    let Some(expected) = ir.def(op).terminator else { return Ok(()) };
    for last in ir.child_blocks(op).filter_map(|block| ir.last_op(block)) {
        let is_fine = ir.is(last, expected) || unknown_ops == UnknownOps::Trusted && ir.has(last, Traits::UNCHECKED);
        let name = ir.name(op);
        let found = ir.name(last);
        require!(
            is_fine,
            "wrong-terminator",
            "a region of '{name}' must end with '{}', but ends with '{found}'",
            expected.name
        );
    }
    Ok(())
}

/// Checks the traits that restrict where an op may stand: MLIR's `HasParent`, `IsTerminator` and `Symbol`.
pub fn placement(ir: &Ir, op: Op) -> Fallible {
    let name = ir.name(op);
    let parents = ir.def(op).parents;
    if parents.is_empty() && !ir.def(op).traits.intersects(Traits::TERMINATOR.union(Traits::SYMBOL)) {
        return Ok(());
    }
    let parent = ir.parent(op).unwrap_or(Op::MISSING);
    let is_fine = parents.is_empty() || parents.contains(&ir.name(parent));
    require!(
        is_fine,
        "wrong-parent",
        "'{name}' belongs in '{}', but stands in '{}'",
        parents.join("' or '"),
        ir.name(parent)
    );
    let is_fine = !ir.has(op, Traits::TERMINATOR) || ir.next_op(op).is_none();
    require!(is_fine, "misplaced-terminator", "'{name}' is a terminator, so nothing may follow it in its block");
    if ir.has(op, Traits::SYMBOL) && ir.symbol_name(op).is_some() {
        if let Some(visibility) = ir.probe(op).attr("sym_visibility") {
            let is_known = matches!(visibility.as_str(), Some("public" | "private" | "nested"));
            require!(is_known, "visibility", "a symbol is \"public\", \"private\" or \"nested\", not {visibility}");
        }
        let is_fine = ir.might_have(parent, Traits::SYMBOL_TABLE);
        require!(is_fine, "wrong-parent", "'{name}' defines a symbol, but '{}' holds no symbols", ir.name(parent));
    }
    Ok(())
}

pub fn symbol_is_unique(ir: &Ir, op: Op) -> Fallible {
    let Some(table) = ir.parent(op).filter(|&parent| ir.has(parent, Traits::SYMBOL_TABLE)) else { return Ok(()) };
    let Some(name) = ir.symbol_name(op) else { return Ok(()) };
    let Some(first) = ir.symbol_in(table, name).filter(|&first| first != op) else { return Ok(()) };
    let problem = problem!("redefined-symbol", "@{} is already defined", String::from_utf8_lossy(name));
    Err(problem.note(ir.span(first), "the first definition is here"))
}

pub fn forwarded_operands_match(ir: &Ir, op: Op) -> Fallible {
    for index in 0..ir.successor_count(op) {
        let Some((forwarded, _)) = ir.forwarded(op, index) else { break };
        let passed = ir.types(&ir.forwarded_values(op, index));
        let taken = ir.types(&ir.args(ir.successor(op, index)));
        let is_fine = taken.get(forwarded.produced..) == Some(&passed) || taken.iter().any(|ty| ty.is_unknown());
        let name = ir.name(op);

        require!(
            is_fine,
            "branch-operands",
            "'{name}' passes {} to successor {index}, which takes {}",
            listed(&passed),
            listed(&taken)
        );
    }
    Ok(())
}
