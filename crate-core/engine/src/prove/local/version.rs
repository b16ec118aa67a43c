//! What is known of the ops of one of the two functions.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Attr, AttrKind, Block, Ir, Name, Op, Value, Values};

/// All memory and all events at some point, and whether the program has ended. Each op takes it as one more operand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Memory {
    /// At the start of this block of the earlier function, and of its counterpart.
    Entry(Block),
    AfterOld(Op),
    AfterNew(Op),
}

#[derive(Clone, Copy)]
pub struct Place {
    /// It is greater than that of each op of the same function that this one depends on.
    pub rank: usize,
    /// Before the op.
    pub memory: Memory,
    /// The op of the earlier function in whose region this one runs.
    pub scope: Op,
    /// It may write, have an event or end the program.
    pub writes: bool,
    pub is_matched: bool,
}

pub struct Version<'a> {
    pub ir: &'a Ir,
    /// Of the ops that have been reached, but for literals. The later function keeps only those that are not matched.
    pub places: FxHashMap<Op, Place>,
    /// The block arguments, and the results of loops, that can only be one other value.
    pub aliases: FxHashMap<Value, Value>,
    ranks: usize,
    /// Those that [`Version::is_self_contained`] has accepted.
    self_contained: FxHashSet<Attr>,
}

/// The names of the resources among an op's attributes.
pub fn resources(attrs: Attr) -> impl Iterator<Item = Name> {
    crate::prove::symbolic::resources(attrs).into_iter().filter_map(|attr| match *attr.kind() {
        AttrKind::DenseResource(_, name) => Some(name),
        _ => None,
    })
}

impl<'a> Version<'a> {
    pub fn new(ir: &'a Ir) -> Version<'a> {
        let places = FxHashMap::default();
        Version { ir, places, aliases: FxHashMap::default(), ranks: 0, self_contained: FxHashSet::default() }
    }

    pub fn place(&mut self, op: Op, memory: Memory, scope: Op, writes: bool) {
        self.ranks += 1;
        self.places.insert(op, Place { rank: self.ranks, memory, scope, writes, is_matched: false });
    }

    pub fn is_matched(&self, op: Op) -> bool {
        self.places.get(&op).is_some_and(|place| place.is_matched)
    }

    pub fn resolve(&self, value: Value) -> Value {
        self.aliases.get(&value).copied().unwrap_or(value)
    }

    /// Whether the op names no symbol and no resource, so that its attributes mean the same in any state.
    pub fn is_self_contained(&mut self, op: Op) -> bool {
        let attrs = self.ir.attrs(op);
        if self.self_contained.contains(&attrs) {
            return true;
        }
        let is_self_contained = self.ir.references(op).is_empty() && resources(attrs).next().is_none();
        if is_self_contained {
            self.self_contained.insert(attrs);
        }
        is_self_contained
    }

    /// Passes move and merge constants freely, so one stands at its uses and is never matched.
    pub fn is_literal(&mut self, op: Op) -> bool {
        let ir = self.ir;
        ir.def(op).constant.is_some()
            && ir.operand_count(op) == 0
            && ir.literal(ir.result(op)).is_some()
            && !ir.is_unchecked(op)
            && self.is_self_contained(op)
    }

    /// The op that defines the value, if it is a literal.
    pub fn literal(&mut self, value: Value) -> Option<Op> {
        self.ir.defining_op(value).filter(|&op| self.is_literal(op))
    }

    /// The op's operands, and the values from outside that its regions use.
    pub fn inputs(&self, op: Op) -> Values {
        let ir = self.ir;
        let mut inputs = ir.operands(op);
        if ir.has_regions(op) {
            let ops = ir.pre_order(op);
            let blocks: FxHashSet<Block> = ops.iter().flat_map(|&op| ir.child_blocks(op)).collect();
            let is_outside = |&value: &Value| ir.defining_block(value).is_none_or(|block| !blocks.contains(&block));
            inputs.extend(ops[1..].iter().flat_map(|&op| ir.operands(op)).filter(is_outside));
        }
        inputs
    }
}
