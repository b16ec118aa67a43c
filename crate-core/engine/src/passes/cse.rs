//! The `cse` pass.
//!
//! As in MLIR, ops are erased only at the end. So they still count when regions are compared, and of a chain of dead
//! ops one run erases only the last.

use rustc_hash::FxHashMap;

use crate::define::{EffectKind, Pass, PassTraits, Predicating, Traits};
use crate::ir::{Attr, Block, Ir, Op, Region, Type, Use, Value};
use crate::order;
use crate::rewrite::greedy::ERASE_DEAD;
use crate::rewrite::{Action, Rewriter, Rule, effects, greedy};
use crate::verify::Dominance;

pub static CSE: Pass = Pass {
    name: "cse",
    title: "CSE",
    summary: "Replaces an op by an equal one that dominates it, and erases dead ops.",
    traits: PassTraits::EXACT,
    anchor: None,
    options: &[],
    run: |rw, root, _| {
        let mut to_erase = Vec::new();
        KnownOps::default().visit_regions(rw, root, &mut to_erase);
        let erase = Rule::Action(&ERASE_DEAD);
        for op in to_erase {
            _ = rw.step(erase, op, &mut |rw| greedy::apply(rw, erase, op));
        }
        Ok(())
    },
};

pub static REUSE: Action =
    Action { name: "cse", summary: "Uses the results of an equal op that has already run, in place of this op's." };

/// Two ops are equal when they are spelled by the same tokens. This is MLIR's `OperationEquivalence`, without locations.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Token {
    Op(&'static str, Attr),
    Defines(Type),
    Uses(Operand),
    Region,
    End,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Operand {
    Outer(Value),
    /// A value that is defined inside the op, numbered in order of definition.
    Inner(usize),
}

fn spell(ir: &Ir, op: Op, inner: &mut FxHashMap<Value, usize>, tokens: &mut Vec<Token>) {
    let operand = |value| inner.get(&value).map_or(Operand::Outer(value), |&number| Operand::Inner(number));
    let mut operands: Vec<_> = ir.operands(op).into_iter().map(operand).collect();
    // MLIR takes `a + b` and `b + a` for equal.
    if ir.has(op, Traits::COMMUTATIVE) {
        order::sort_by(&mut operands, Ord::cmp);
    }
    tokens.push(Token::Op(ir.name(op), ir.attrs(op)));
    tokens.extend(operands.into_iter().map(Token::Uses));
    tokens.extend(ir.result_types(op).into_iter().map(Token::Defines));
    for region in ir.regions(op) {
        tokens.push(Token::Region);
        for block in ir.blocks(region) {
            tokens.extend(ir.types(&ir.args(block)).into_iter().map(Token::Defines));
            for value in ir.args(block).into_iter().chain(ir.ops(block).flat_map(|op| ir.results(op))) {
                inner.insert(value, inner.len());
            }
            for op in ir.ops(block) {
                spell(ir, op, inner, tokens);
            }
            tokens.extend(ir.block_successors(block).into_iter().map(|to| Token::Uses(Operand::Outer(ir.label(to)))));
            tokens.push(Token::End);
        }
    }
    tokens.push(Token::End);
}

fn spelling(ir: &Ir, op: Op) -> Vec<Token> {
    let mut tokens = Vec::new();
    spell(ir, op, &mut FxHashMap::default(), &mut tokens);
    tokens
}

fn only_reads(ir: &Ir, op: Op) -> bool {
    effects::own_effects(ir, op)
        .is_some_and(|effects| !effects.is_empty() && effects.iter().all(|effect| effect.kind == EffectKind::READ))
}

fn may_write(ir: &Ir, op: Op) -> bool {
    !effects::all_effects(ir, op, &|_, effects| !effects.iter().any(|effect| effect.kind.contains(EffectKind::WRITE)))
}

/// The ops that dominate the one being visited, in a scoped hash table.
#[derive(Default)]
struct KnownOps {
    /// Of the ops with one spelling, the latest is last.
    by_spelling: FxHashMap<Vec<Token>, Vec<Op>>,
    /// The spellings in the order of their insertion, so that a scope can be left.
    added: Vec<Vec<Token>>,
}

impl KnownOps {
    fn latest(&self, spelling: &[Token]) -> Option<Op> {
        self.by_spelling.get(spelling)?.last().copied()
    }

    /// Forgets all but the first `count` ops.
    fn truncate(&mut self, count: usize) {
        for spelling in self.added.drain(count..) {
            self.by_spelling.get_mut(&spelling).and_then(Vec::pop);
        }
    }

    fn visit_regions(&mut self, rw: &mut Rewriter, op: Op, to_erase: &mut Vec<Op>) {
        for region in rw.regions(op) {
            self.visit_region(rw, region, to_erase);
        }
    }

    /// Goes down the dominator tree.
    fn visit_region(&mut self, rw: &mut Rewriter, region: Region, to_erase: &mut Vec<Op>) {
        let Some(entry) = rw.entry(region) else { return };
        let mut children = FxHashMap::<Block, Vec<Block>>::default();
        for (block, parent) in Dominance::default().immediate_dominators(rw, region).into_iter().skip(1) {
            children.entry(parent).or_default().push(block);
        }
        let outer = self.added.len();
        let mut pending = vec![(entry, outer)];
        while let Some((block, inherited)) = pending.pop() {
            self.truncate(inherited);
            self.visit_block(rw, block, to_erase);
            let below = children.remove(&block).unwrap_or_default();
            pending.extend(below.into_iter().rev().map(|child| (child, self.added.len())));
        }
        self.truncate(outer);
    }

    fn visit_block(&mut self, rw: &mut Rewriter, block: Block, to_erase: &mut Vec<Op>) {
        let mut last_write = None;
        for op in rw.ops(block).collect::<Vec<_>>() {
            // An unknown op might be isolated from above, so nothing outside is reused in it.
            if rw.might_have(op, Traits::ISOLATED) {
                KnownOps::default().visit_regions(rw, op, to_erase);
            } else {
                self.visit_regions(rw, op, to_erase);
            }
            if !rw.has(op, Traits::TERMINATOR) && !rw.is_unchecked(op) {
                if effects::is_dead(rw, op) {
                    to_erase.push(op);
                } else {
                    self.reuse_or_add(rw, op, last_write, to_erase);
                }
            }
            if may_write(rw, op) {
                last_write = Some(op);
            }
        }
    }

    fn reuse_or_add(&mut self, rw: &mut Rewriter, op: Op, last_write: Option<Op>, to_erase: &mut Vec<Op>) {
        let has_branches = rw.regions(op).into_iter().any(|region| rw.blocks(region).nth(1).is_some());
        let has_no_effects = effects::has_no_effects(rw, op);
        // MLIR leaves alone an op with a region of several blocks, and one with any effect but reading.
        if has_branches || !has_no_effects && !only_reads(rw, op) {
            return;
        }
        let key = spelling(rw, op);
        // MLIR reuses a read only within its block, and only if no op in between may write to any memory at all.
        let reads_the_same = |earlier: Op| {
            rw.block(earlier) == rw.block(op) && last_write.is_none_or(|write| rw.is_before(write, earlier))
        };
        let Some(earlier) = self.latest(&key).filter(|&earlier| has_no_effects || reads_the_same(earlier)) else {
            self.by_spelling.entry(key.clone()).or_default().push(op);
            return self.added.push(key);
        };
        // In a graph region a user may be known already, and must then keep its spelling.
        let is_graph = rw.parent_region(op).is_some_and(|region| rw.is_graph_region(region));
        let may_change = |ir: &Ir, slot: Use| !is_graph || self.latest(&spelling(ir, ir.user(slot))).is_none();
        let predicating = rw.parent(op).and_then(|parent| rw.def(parent).interface::<Predicating>());
        if predicating.is_some_and(|parent| rw.guards(parent.defect)) {
            return;
        }
        _ = rw.step(Rule::Action(&REUSE), op, &mut |rw| {
            rw.add_fired_defects(Vec::from_iter(predicating.map(|parent| parent.defect)));
            for (old, new) in rw.results(op).into_iter().zip(rw.results(earlier)) {
                rw.replace_uses_if(old, new, &may_change);
            }
            // MLIR prefers any location to an unknown one.
            if rw.location(earlier) == Some(Attr::unknown_location()) {
                rw.set_location(earlier, rw.location(op));
            }
            Ok(())
        });
        to_erase.push(op);
    }
}
