//! The records behind ids. They are only ever appended, so erasing unlinks and undoing relinks.

use std::cell::RefCell;
use std::num::NonZeroU32;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::symbols::SymbolIndex;
use super::{Attr, ConstantOwner, Edit, Name, Type};
use crate::define::{Exemption, OpDef, UNREGISTERED};
use crate::problem::Span;
use crate::syntax::releases::Origin;

macro_rules! indexes {
    ($id:ident => $field:ident: $data:ident) => {
        impl std::ops::Index<$id> for Ir {
            type Output = $data;

            #[inline(always)]
            fn index(&self, id: $id) -> &$data {
                &self.$field[id.index()]
            }
        }

        impl std::ops::IndexMut<$id> for Ir {
            #[inline(always)]
            fn index_mut(&mut self, id: $id) -> &mut $data {
                &mut self.$field[id.index()]
            }
        }
    };
}

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident => $field:ident: $data:ident, $push:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(NonZeroU32);

        impl $id {
            /// The inert placeholder that accessors give for something that is not there.
            pub const MISSING: $id = $id(NonZeroU32::MIN);

            /// A dense number, for side tables.
            #[inline(always)]
            pub fn index(self) -> usize {
                self.0.get() as usize - 1
            }

            #[inline(always)]
            pub(super) fn from_index(index: usize) -> $id {
                $id(NonZeroU32::MIN.saturating_add(index as u32))
            }
        }

        indexes!($id => $field: $data);

        impl Ir {
            pub(super) fn $push(&mut self, data: $data) -> $id {
                self.$field.push(data);
                $id::from_index(self.$field.len() - 1)
            }
        }
    )*};
}

ids! {
    Op => ops: OpData, push_op;
    Value => values: ValueData, push_value;
    /// One operand or successor slot of one op.
    Use => uses: UseData, push_use;
    Block => blocks: BlockData, push_block;
    Region => regions: RegionData, push_region;
}

const MOST_RESERVED_LINES: usize = 1 << 17;

pub type Values = SmallVec<[Value; 4]>;
pub(super) type Uses = SmallVec<[Use; 4]>;

#[derive(Clone)]
pub struct OpData {
    pub(super) def: &'static OpDef,
    /// The operands, then the successors.
    pub(super) uses: Uses,
    pub(super) successor_count: u32,
    pub(super) first_result: Value,
    pub(super) result_count: u32,
    pub(super) regions: Box<[Region]>,
    pub(super) attrs: Attr,
    /// `None` stands for the op's own place in the input.
    pub(super) location: Option<Attr>,
    pub(super) exemption: Option<Exemption>,
    pub(super) span: Span,
    /// Rises along the block, with gaps.
    pub(super) order: u64,
}

/// Where an op stands. It is kept apart from the rest, so that a walk over large IR stays in the processor's cache.
#[derive(Clone, Default)]
pub struct LinkData {
    pub(super) block: Option<Block>,
    pub(super) prev: Option<Op>,
    pub(super) next: Option<Op>,
    pub(super) has_regions: bool,
}

/// The index of an op's [`LinkData`].
pub struct Links(pub Op);

impl Links {
    #[inline(always)]
    fn index(self) -> usize {
        self.0.index()
    }
}

indexes!(Links => links: LinkData);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Result(Op),
    Argument(Block),
    /// Stands for a block, so that branches to it are uses like any other.
    Label(Block),
    /// Used before its definition while parsing, or [`Value::MISSING`].
    Nobody,
}

#[derive(Clone)]
pub struct ValueData {
    pub(super) ty: Type,
    pub(super) owner: Owner,
    /// Among its owner's results or arguments.
    pub(super) position: u32,
    pub(super) first_use: Option<Use>,
    /// Where the input defines it, and so its name there. Empty if it does not.
    pub(super) span: Span,
}

#[derive(Clone)]
pub struct UseData {
    pub(super) user: Op,
    pub(super) position: u32,
    pub(super) value: Value,
    /// Whether it is in its value's list. An erased op's uses are not, but still name their values.
    pub(super) linked: bool,
    pub(super) prev: Option<Use>,
    pub(super) next: Option<Use>,
}

#[derive(Clone)]
pub struct BlockData {
    pub(super) label: Value,
    pub(super) args: Values,
    pub(super) first: Option<Op>,
    pub(super) last: Option<Op>,
    pub(super) region: Option<Region>,
    pub(super) prev: Option<Block>,
    pub(super) next: Option<Block>,
}

#[derive(Clone, Default)]
pub struct RegionData {
    pub(super) parent: Option<Op>,
    pub(super) first: Option<Block>,
    pub(super) last: Option<Block>,
}

pub struct Ir {
    pub(super) ops: Vec<OpData>,
    pub(super) links: Vec<LinkData>,
    /// Of the ops that do not have their definition's.
    pub(super) own_names: FxHashMap<Op, Name>,
    pub(super) values: Vec<ValueData>,
    uses: Vec<UseData>,
    pub(super) blocks: Vec<BlockData>,
    regions: Vec<RegionData>,
    pub(super) argument_locations: FxHashMap<Value, Attr>,
    pub(super) has_all_locations: bool,
    pub(super) symbols: RefCell<SymbolIndex>,
    /// `None` while edits are not recorded.
    pub(super) journal: Option<Vec<Edit>>,
    /// How many of the journal's edits are in effect.
    pub(super) applied: usize,
    /// Whether edits have been dropped from the journal, so that nobody will seek.
    pub(super) forgets_history: bool,
    /// Whether any operand or result ever had the unknown type. Most IR has none, which spares looking at each op's.
    pub(super) met_unknown_type: bool,
    /// How many blocks follow another in their region.
    pub(super) later_blocks: usize,
    /// Values that count as these constants while an analysis tries a fold.
    pub assumed: Vec<(Value, Attr)>,
    /// What `dense_resource` names: four bytes of alignment, then the data.
    pub blobs: FxHashMap<Name, std::rc::Rc<[u8]>>,
    /// What its text showed of the release that wrote it.
    pub origin: Origin,
    /// The op that holds all others.
    pub root: Op,
    /// Holds what any state has on its ops.
    pub(super) constants: ConstantOwner,
}

impl Ir {
    /// A copy that can seek the same states, so that two of them are at hand at once.
    pub fn copy_with_journal(&self) -> Ir {
        Ir { journal: self.journal.clone(), applied: self.applied, ..self.copy_of_state() }
    }

    /// The present state, with the same ids and without the journal.
    pub fn copy_of_state(&self) -> Ir {
        Ir {
            ops: self.ops.clone(),
            links: self.links.clone(),
            own_names: self.own_names.clone(),
            values: self.values.clone(),
            uses: self.uses.clone(),
            blocks: self.blocks.clone(),
            regions: self.regions.clone(),
            argument_locations: self.argument_locations.clone(),
            symbols: RefCell::default(),
            journal: None,
            applied: 0,
            assumed: Vec::new(),
            blobs: self.blobs.clone(),
            origin: self.origin.clone(),
            constants: self.constants.clone(),
            ..*self
        }
    }
}

impl Default for Ir {
    fn default() -> Ir {
        let mut ir = Ir {
            constants: ConstantOwner::default(),
            blobs: FxHashMap::default(),
            origin: Origin::default(),
            ops: Vec::new(),
            links: Vec::new(),
            own_names: FxHashMap::default(),
            values: Vec::new(),
            uses: Vec::new(),
            blocks: Vec::new(),
            regions: Vec::new(),
            argument_locations: FxHashMap::default(),
            has_all_locations: false,
            symbols: RefCell::default(),
            journal: None,
            applied: 0,
            forgets_history: false,
            met_unknown_type: false,
            later_blocks: 0,
            assumed: Vec::new(),
            root: Op::MISSING,
        };
        // The first record of each arena is its `MISSING`.
        ir.new_value(Type::unknown(), Owner::Nobody, 0);
        ir.new_use(Op::MISSING, Value::MISSING);
        ir.new_block();
        ir.new_region();
        ir.create(UNREGISTERED.draft(), Span::default());
        ir.met_unknown_type = false;
        ir
    }
}

impl Ir {
    pub(super) fn new_value(&mut self, ty: Type, owner: Owner, position: usize) -> Value {
        self.met_unknown_type |= ty.is_unknown() && !matches!(owner, Owner::Label(_));
        self.push_value(ValueData { ty, owner, position: position as u32, first_use: None, span: Span::default() })
    }

    pub(super) fn new_use(&mut self, user: Op, value: Value) -> Use {
        self.push_use(UseData { user, position: 0, value, linked: false, prev: None, next: None })
    }

    /// Makes room for what so many lines of input become, rewrites included. Room that is never written to costs no
    /// memory, whereas an arena that grows leaves its old copies with the allocator.
    pub fn reserve_for(&mut self, lines: usize) {
        let lines = lines.min(MOST_RESERVED_LINES);
        self.ops.reserve(3 * lines);
        self.links.reserve(3 * lines);
        self.values.reserve(5 * lines);
        self.uses.reserve(6 * lines);
    }

    /// A value that stands in until the real one is defined.
    pub fn new_placeholder(&mut self, ty: Type) -> Value {
        self.new_value(ty, Owner::Nobody, 0)
    }

    /// An empty block in no region.
    pub fn new_block(&mut self) -> Block {
        let label = self.new_value(self.ty(Value::MISSING), Owner::Label(Block::from_index(self.blocks.len())), 0);
        let args = Values::new();
        self.push_block(BlockData { label, args, first: None, last: None, region: None, prev: None, next: None })
    }

    /// An empty region of no op.
    pub fn new_region(&mut self) -> Region {
        self.push_region(RegionData::default())
    }

    /// How many ops were ever made, for side tables.
    pub fn op_capacity(&self) -> usize {
        self.ops.len()
    }

    pub fn value_capacity(&self) -> usize {
        self.values.len()
    }

    /// Every value that was ever made, by its index.
    pub fn all_values(&self) -> impl Iterator<Item = Value> + use<> {
        (0..self.values.len()).map(Value::from_index)
    }

    /// How many ops, values and uses were ever made.
    pub fn records(&self) -> usize {
        self.ops.len() + self.values.len() + self.uses.len()
    }

    pub fn op_at(&self, index: usize) -> Option<Op> {
        (1..self.ops.len()).contains(&index).then(|| Op::from_index(index))
    }
}
