//! What a compiled function is made of.

use std::cmp::Ordering;

use super::{Kind, Label};
use crate::ir::Region;
use crate::ir::number::FloatFormat;

/// The place of a value, or of an intermediate result, in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub(super) u32);

/// The width of a number, as the count of bits that it leaves unused in a word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Width(pub(super) u8);

impl Width {
    pub const WORD: Width = Width(0);

    pub fn of(kind: Kind) -> Width {
        Width(kind.unused_bits())
    }
}

/// Which wrapping is left to the evaluator. An overflow of all 64 bits always is, since it may be that of an index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoWrap {
    None,
    Signed,
    /// Signed wrapping too.
    Unsigned,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IntOp {
    And,
    Or,
    Xor,
    Shl,
    SignedShr,
    UnsignedShr,
    SignedMin,
    SignedMax,
    UnsignedMin,
    UnsignedMax,
    // A divisor that is not positive is left to the evaluator.
    SignedDiv,
    SignedRem,
    UnsignedDiv,
    UnsignedRem,
    FloorDiv,
    CeilDiv,
    /// The remainder of `FloorDiv`.
    Mod,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    // The kinds of minimum and maximum differ only on zeros and NaNs, which are left to the evaluator.
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conversion {
    /// Keeps the value of a signed integer, or its low bits.
    Signed,
    Unsigned,
    /// Keeps the bits.
    Bitcast,
}

/// For which orders of its operands a comparison holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcomes(u8);

impl Outcomes {
    pub fn new(holds: &dyn Fn(Ordering) -> bool) -> Outcomes {
        let orders = [Ordering::Greater, Ordering::Equal, Ordering::Less];
        Outcomes(orders.into_iter().fold(0, |bits, order| bits << 1 | u8::from(holds(order))))
    }

    /// As the word of an `i1`.
    #[inline(always)]
    pub(super) fn truth(self, is_less: bool, is_greater: bool) -> i64 {
        -i64::from(self.0 >> (1 + u8::from(is_greater) - u8::from(is_less)) & 1)
    }
}

/// Each writes only the slot `to`, and only if it succeeds.
#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    /// Runs the op's evaluator.
    Evaluate,
    /// Counts a visit of a block, and pays for its instructions.
    Enter {
        block: u32,
        ticks: u32,
    },
    /// Ends the run of a region if an evaluator asked for that run. In a compiled loop it does nothing.
    End(Region),
    Jump(Label),
    JumpUnless {
        condition: Slot,
        target: Label,
    },
    /// Steps a counter and jumps, unless that would reach the end.
    Repeat {
        counter: Slot,
        step: Slot,
        end: Slot,
        target: Label,
    },
    /// Leaves the op to its evaluator unless the slot holds an integer of at least this value.
    Require {
        slot: Slot,
        least: i32,
    },
    /// Leaves an op that has more leeway than its instruction knows of to its evaluator, in a perturbed run.
    RequireUnperturbed,
    Copy {
        to: Slot,
        from: Slot,
    },
    /// Like `Copy`, for a tensor that is not used again.
    Move {
        to: Slot,
        from: Slot,
    },
    Free(Slot),
    /// Shows a slot to a [probe](super::watch). It is free, so that a watched run gets as far as a plain one.
    Watch {
        slot: Slot,
        probe: u32,
    },

    Add {
        to: Slot,
        a: Slot,
        b: Slot,
        width: Width,
        no_wrap: NoWrap,
    },
    Sub {
        to: Slot,
        a: Slot,
        b: Slot,
        width: Width,
        no_wrap: NoWrap,
    },
    Mul {
        to: Slot,
        a: Slot,
        b: Slot,
        width: Width,
        no_wrap: NoWrap,
    },
    Int {
        to: Slot,
        a: Slot,
        b: Slot,
        width: Width,
        op: IntOp,
    },
    CompareSigned {
        to: Slot,
        a: Slot,
        b: Slot,
        outcomes: Outcomes,
    },
    CompareUnsigned {
        to: Slot,
        a: Slot,
        b: Slot,
        outcomes: Outcomes,
    },
    Select {
        to: Slot,
        condition: Slot,
        if_true: Slot,
        if_false: Slot,
    },
    /// Between integers.
    Resize {
        to: Slot,
        from: Slot,
        old: Width,
        new: Width,
        conversion: Conversion,
    },
    /// To or from a float, by the kinds of the two slots. It rounds to nearest, or toward zero to an integer.
    Convert {
        to: Slot,
        from: Slot,
        conversion: Conversion,
    },
    Float {
        to: Slot,
        a: Slot,
        b: Slot,
        format: FloatFormat,
        op: FloatOp,
    },
    CompareFloats {
        to: Slot,
        a: Slot,
        b: Slot,
        format: FloatFormat,
        outcomes: Outcomes,
    },

    /// Reads an element of a tensor. `indices` is where the list starts among those of the program.
    Extract {
        to: Slot,
        tensor: Slot,
        indices: u32,
        rank: u8,
    },
    /// Reads a member of a struct or an array, which is `depth` levels down.
    Member {
        to: Slot,
        aggregate: Slot,
        indices: u32,
        depth: u8,
    },
    /// The pointer to an element of a memref, which must have `size` bytes.
    Address {
        to: Slot,
        view: Slot,
        indices: u32,
        rank: u8,
        size: u8,
    },
    /// Moves a pointer forward by `index` times `scale` bytes, inside its buffer.
    Advance {
        to: Slot,
        pointer: Slot,
        index: Slot,
        scale: u32,
    },
    Load {
        to: Slot,
        pointer: Slot,
        size: u8,
    },
    Store {
        pointer: Slot,
        from: Slot,
        size: u8,
    },
}

impl Instruction {
    /// About how long it takes, where an integer addition takes 1. An evaluator pays for itself.
    pub(super) fn ticks(self) -> i32 {
        match self {
            Instruction::Float { format: FloatFormat::F32 | FloatFormat::F64, .. } => 1,
            Instruction::Float { .. } => 32,
            Instruction::Convert { .. } | Instruction::Int { .. } => 2,
            Instruction::Load { .. } | Instruction::Store { .. } | Instruction::Advance { .. } => 2,
            Instruction::Address { rank, .. } => 2 + i32::from(rank) / 2,
            Instruction::Extract { .. } | Instruction::Member { .. } => 6,
            Instruction::Watch { .. } => 0,
            _ => 1,
        }
    }
}
