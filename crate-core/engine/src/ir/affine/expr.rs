//! The expression tree, with its queries and substitutions.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

/// An immutable, shared tree. Build one with the operators, which simplify as they go.
///
/// Algorithms recurse over the whole tree, so whoever grows an expression from user input, by parsing or by
/// substituting, must refuse a result that [`is_too_large`](Self::is_too_large).
#[derive(Clone)]
pub struct AffineExpr(Arc<Node>);

/// Subtraction and negation are products with -1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineKind {
    Constant(i64),
    Dim(u32),
    Symbol(u32),
    Binary(AffineOp, AffineExpr, AffineExpr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    Add,
    Mul,
    Mod,
    FloorDiv,
    CeilDiv,
}

/// An input of a map or set. Dims sort before symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AffineVar {
    Dim(u32),
    Symbol(u32),
}

/// Caches what the constructors ask of their operands, so that building never walks a tree.
struct Node {
    kind: AffineKind,
    hash: u64,
    divisor: i64,
    depth: u32,
    size: u32,
    symbolic: bool,
}

impl AffineVar {
    /// The position among operands that list `dims` dims and then the symbols.
    pub fn operand_index(self, dims: u32) -> usize {
        match self {
            Self::Dim(position) => position as usize,
            Self::Symbol(position) => dims.saturating_add(position) as usize,
        }
    }
}

impl AffineOp {
    /// Gives nothing for a zero divisor or a modulus below one. Overflow wraps.
    pub fn evaluate(self, lhs: i64, rhs: i64) -> Option<i64> {
        let inexact = || lhs.wrapping_rem(rhs) != 0;
        let negative = (lhs < 0) != (rhs < 0);
        match self {
            Self::Add => Some(lhs.wrapping_add(rhs)),
            Self::Mul => Some(lhs.wrapping_mul(rhs)),
            Self::Mod if rhs <= 0 => None,
            Self::Mod => Some(lhs.rem_euclid(rhs)),
            Self::FloorDiv | Self::CeilDiv if rhs == 0 => None,
            Self::FloorDiv => Some(lhs.wrapping_div(rhs) - i64::from(inexact() && negative)),
            Self::CeilDiv => Some(lhs.wrapping_div(rhs) + i64::from(inexact() && !negative)),
        }
    }
}

impl AffineExpr {
    pub const MAX_DEPTH: u32 = 512;
    pub const MAX_SIZE: u32 = 10_000;

    pub fn constant(value: i64) -> Self {
        Self::unsimplified(AffineKind::Constant(value))
    }

    pub fn dim(position: u32) -> Self {
        Self::unsimplified(AffineKind::Dim(position))
    }

    pub fn symbol(position: u32) -> Self {
        Self::unsimplified(AffineKind::Symbol(position))
    }

    pub(super) fn unsimplified(kind: AffineKind) -> Self {
        let mut hasher = FxHasher::default();
        kind.hash(&mut hasher);
        let mut depth = 1;
        let mut size = 1;
        let mut symbolic = !matches!(kind, AffineKind::Dim(_));
        if let AffineKind::Binary(_, lhs, rhs) = &kind {
            depth = lhs.depth().max(rhs.depth()).saturating_add(1);
            size = lhs.size().saturating_add(rhs.size()).saturating_add(1);
            symbolic = lhs.is_symbolic_or_constant() && rhs.is_symbolic_or_constant();
        }
        Self(Arc::new(Node { hash: hasher.finish(), divisor: known_divisor(&kind), kind, depth, size, symbolic }))
    }

    pub fn kind(&self) -> &AffineKind {
        &self.0.kind
    }

    pub fn depth(&self) -> u32 {
        self.0.depth
    }

    /// The number of nodes, counting a shared subtree each time it appears.
    pub fn size(&self) -> u32 {
        self.0.size
    }

    pub fn is_too_large(&self) -> bool {
        self.depth() > Self::MAX_DEPTH || self.size() > Self::MAX_SIZE
    }

    pub fn as_constant(&self) -> Option<i64> {
        if let AffineKind::Constant(value) = self.kind() { Some(*value) } else { None }
    }

    pub fn as_dim(&self) -> Option<u32> {
        if let AffineKind::Dim(position) = self.kind() { Some(*position) } else { None }
    }

    pub fn as_symbol(&self) -> Option<u32> {
        if let AffineKind::Symbol(position) = self.kind() { Some(*position) } else { None }
    }

    pub fn as_var(&self) -> Option<AffineVar> {
        self.as_dim().map(AffineVar::Dim).or(self.as_symbol().map(AffineVar::Symbol))
    }

    /// Both operands, if the root is `op`.
    pub fn as_binary(&self, op: AffineOp) -> Option<(&Self, &Self)> {
        match self.kind() {
            AffineKind::Binary(root, lhs, rhs) if *root == op => Some((lhs, rhs)),
            _ => None,
        }
    }

    /// Both operands, if the root is `op` and its right operand is a constant.
    pub fn as_binary_with_constant(&self, op: AffineOp) -> Option<(&Self, i64)> {
        let (lhs, rhs) = self.as_binary(op)?;
        Some((lhs, rhs.as_constant()?))
    }

    /// Whether no dim appears.
    pub fn is_symbolic_or_constant(&self) -> bool {
        self.0.symbolic
    }

    /// Whether it multiplies and divides by constants only.
    pub fn is_pure_affine(&self) -> bool {
        !self.any(&mut |expr| match expr.kind() {
            AffineKind::Binary(AffineOp::Add, ..) => false,
            AffineKind::Binary(AffineOp::Mul, lhs, _) if lhs.as_constant().is_some() => false,
            AffineKind::Binary(_, _, rhs) => rhs.as_constant().is_none(),
            _ => false,
        })
    }

    /// Why MLIR could not parse the expression back from its text. Substituting can build such expressions.
    pub fn flaw(&self) -> Option<&'static str> {
        let mut flaw = None;
        self.walk(&mut |expr| match expr.kind() {
            // MLIR parses the magnitude before it negates, and 2^63 does not fit.
            AffineKind::Constant(i64::MIN) => flaw = Some("an affine expression cannot spell the least index"),
            AffineKind::Binary(op, _, rhs) if *op != AffineOp::Add && !rhs.is_symbolic_or_constant() => {
                flaw = Some("an affine expression cannot multiply or divide by a dimension");
            }
            _ => {}
        });
        flaw
    }

    /// MLIR's `getLargestKnownDivisor`. It is zero for the constant zero.
    pub fn largest_known_divisor(&self) -> i64 {
        self.0.divisor
    }

    pub fn is_multiple_of(&self, factor: i64) -> bool {
        let divides = |expr: &Self| is_multiple(expr.largest_known_divisor(), factor);
        match self.kind() {
            AffineKind::Binary(AffineOp::Mul, lhs, rhs) => divides(lhs) || divides(rhs) || divides(self),
            AffineKind::Binary(_, lhs, rhs) => divides(lhs) && divides(rhs),
            _ => divides(self),
        }
    }

    pub fn is_function_of_dim(&self, position: u32) -> bool {
        self.any(&mut |expr| expr.as_dim() == Some(position))
    }

    /// Visits subexpressions in post-order until one satisfies `test`.
    pub fn any(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        if let AffineKind::Binary(_, lhs, rhs) = self.kind()
            && (lhs.any(test) || rhs.any(test))
        {
            return true;
        }
        test(self)
    }

    /// Visits every subexpression in post-order.
    pub fn walk(&self, visit: &mut dyn FnMut(&Self)) {
        self.any(&mut |expr| {
            visit(expr);
            false
        });
    }

    /// Replaces the outermost subexpressions for which `replacement` has an answer, and rebuilds what changed.
    pub fn replace_with(&self, replacement: &mut dyn FnMut(&Self) -> Option<Self>) -> Self {
        if let Some(replaced) = replacement(self) {
            return replaced;
        }
        let AffineKind::Binary(op, lhs, rhs) = self.kind() else { return self.clone() };
        let new_lhs = lhs.replace_with(replacement);
        let new_rhs = rhs.replace_with(replacement);
        if new_lhs == *lhs && new_rhs == *rhs { self.clone() } else { Self::binary(*op, &new_lhs, &new_rhs) }
    }

    pub fn replace(&self, from: &Self, to: &Self) -> Self {
        self.replace_with(&mut |expr| (expr == from).then(|| to.clone()))
    }

    /// Positions past the end of either list stay as they are.
    pub fn replace_dims_and_symbols(&self, dims: &[Self], symbols: &[Self]) -> Self {
        self.replace_with(&mut |expr| match expr.as_var()? {
            AffineVar::Dim(position) => dims.get(position as usize).cloned(),
            AffineVar::Symbol(position) => symbols.get(position as usize).cloned(),
        })
    }

    /// Adds `shift` to the position of every dim from `first` on.
    pub fn shift_dims(&self, shift: u32, first: u32) -> Self {
        self.replace_with(&mut |expr| Some(Self::dim(shifted(expr.as_dim()?, shift, first))))
    }

    /// Adds `shift` to the position of every symbol from `first` on.
    pub fn shift_symbols(&self, shift: u32, first: u32) -> Self {
        self.replace_with(&mut |expr| Some(Self::symbol(shifted(expr.as_symbol()?, shift, first))))
    }
}

fn shifted(position: u32, shift: u32, first: u32) -> u32 {
    if position < first { position } else { position.saturating_add(shift) }
}

fn known_divisor(kind: &AffineKind) -> i64 {
    let (op, lhs, rhs) = match kind {
        AffineKind::Constant(value) => return value.wrapping_abs(),
        AffineKind::Dim(_) | AffineKind::Symbol(_) => return 1,
        AffineKind::Binary(op, lhs, rhs) => (op, lhs.largest_known_divisor(), rhs),
    };
    match op {
        AffineOp::Mul => lhs.wrapping_mul(rhs.largest_known_divisor()),
        AffineOp::Add | AffineOp::Mod => gcd(lhs as u64, rhs.largest_known_divisor() as u64) as i64,
        AffineOp::FloorDiv | AffineOp::CeilDiv => match rhs.as_constant() {
            Some(divisor) if is_multiple(lhs, divisor) => lhs.wrapping_div(divisor).wrapping_abs(),
            _ => 1,
        },
    }
}

/// Nothing is a multiple of zero.
pub(super) fn is_multiple(value: i64, factor: i64) -> bool {
    factor != 0 && value.wrapping_rem(factor) == 0
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl PartialEq for AffineExpr {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.hash == other.0.hash && self.kind() == other.kind())
    }
}

impl Eq for AffineExpr {}

impl Hash for AffineExpr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash.hash(state);
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Self::constant(value)
    }
}

impl From<AffineVar> for AffineExpr {
    fn from(var: AffineVar) -> Self {
        match var {
            AffineVar::Dim(position) => Self::dim(position),
            AffineVar::Symbol(position) => Self::symbol(position),
        }
    }
}

impl From<&AffineExpr> for AffineExpr {
    fn from(expr: &Self) -> Self {
        expr.clone()
    }
}
