//! Properties that ops of any dialect can have.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u32 {
        /// Crease has no definition of the op, so it may have any trait and any effect.
        const UNCHECKED = 1;
        const TERMINATOR = 1 << 1;
        /// A terminator that hands its operands to the op around it.
        const RETURN_LIKE = 1 << 2;
        /// Its regions cannot use values from outside.
        const ISOLATED = 1 << 3;
        /// Defines a symbol, if it has a `sym_name`.
        const SYMBOL = 1 << 4;
        const SYMBOL_TABLE = 1 << 5;
        const NO_TERMINATOR = 1 << 6;
        /// Each region has at most one block.
        const SINGLE_BLOCK = 1 << 7;
        const NO_REGION_ARGUMENTS = 1 << 8;
        /// In its regions, order does not matter.
        const GRAPH_REGIONS = 1 << 9;
        /// Folding moves constant operands to the right.
        const COMMUTATIVE = 1 << 10;
        /// `f(f(x))` folds to `f(x)`, and `f(x, x)` to `x`.
        const IDEMPOTENT = 1 << 11;
        /// `f(f(x))` folds to `x`.
        const INVOLUTION = 1 << 12;
        /// Folds to its operands when the types do not change.
        const CAST = 1 << 13;
        /// Operands and results have one element type and compatible shapes; the parser takes them to be equal.
        const SAME_TYPE = 1 << 14;
        const SAME_OPERAND_TYPES = 1 << 15;
        /// Operands and results have compatible shapes.
        const SAME_SHAPE = 1 << 16;
        const SAME_ELEMENT_TYPE = 1 << 17;
        /// If an operand is shaped, so are all results, and all shaped types are alike.
        const ELEMENTWISE = 1 << 18;
        /// It has the effects that its slots and its `effects` hook state, and no others.
        const KNOWN_EFFECTS = 1 << 19;
        /// It has the effects of the ops in it, besides its known ones.
        const RECURSIVE_EFFECTS = 1 << 20;
        /// Running it where it was not asked for cannot fault.
        const SPECULATABLE = 1 << 21;
        /// `operandSegmentSizes` says how the operands fall into slots.
        const SEGMENT_SIZES = 1 << 22;
        /// Values defined at the top of its regions are affine symbols.
        const AFFINE_SCOPE = 1 << 23;
        /// Stack allocations in it end with it.
        const ALLOCATION_SCOPE = 1 << 24;
        /// Constants are hoisted no further than its regions.
        const KEEPS_CONSTANTS = 1 << 25;
        /// Its verifier looks further than the ops that define its operands, so any change nearby can fault it.
        const VERIFIES_DISTANT_OPS = 1 << 26;
        /// An unchecked op in custom syntax, kept as text.
        const VERBATIM = 1 << 27;
        /// It runs its region many times, in an order that it leaves open.
        const ANY_ORDER = 1 << 28;
    }
}
