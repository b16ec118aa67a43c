//! The bounds past which Crease refuses. docs/limits.md states them for users.

/// Regions, types, attributes and affine expressions, through aliases too.
pub const NESTING: u32 = 256;

/// How many nodes one type or attribute may have once its aliases are expanded.
pub const EXPANDED_NODES: u32 = 1 << 22;

/// The largest constant that a rule may build, in bytes.
pub const FOLDED_BYTES: u64 = 256 << 20;

/// The widest integers that a fold computes with, in bits.
pub const FOLDED_INT_WIDTH: u32 = 1 << 16;

/// The widest integers that `math.ipowi` is computed for, in bits.
pub const FOLDED_POWER_WIDTH: u32 = 1 << 10;

/// How many steps a pass may take on an input of `ops` ops before it counts as looping.
pub fn steps(ops: usize) -> usize {
    ops.saturating_mul(100).saturating_add(20_000)
}

/// How many results an op may claim whose types Crease cannot read.
pub const UNCHECKED_RESULTS: u64 = 1 << 12;
