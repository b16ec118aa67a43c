//! Where a memref's elements lie: its strides and offset.

use super::affine::{AffineExpr, AffineMap, AffineOp};
use super::{Attr, DYNAMIC, Type};

/// A layout in which element `i` is at `offset + i · strides`. Any of the numbers may be [`DYNAMIC`].
#[derive(Clone, PartialEq, Eq)]
pub struct Strided {
    pub strides: Vec<i64>,
    pub offset: i64,
}

impl Strided {
    /// `None` unless the type is a ranked memref whose layout can be put so.
    pub fn of(ty: Type) -> Option<Strided> {
        if !ty.is_ranked_memref() {
            return None;
        }
        let Some(layout) = ty.layout() else { return Some(Strided::row_major(ty.shape())) };
        let strided = match layout.as_strided() {
            Some((strides, offset)) => Strided { strides: strides.to_vec(), offset },
            None => Strided::of_map(layout.as_map()?)?,
        };
        (strided.strides.len() == ty.rank()).then_some(strided)
    }

    /// MLIR takes the strides outside an empty dimension to be dynamic.
    pub fn row_major(shape: &[i64]) -> Strided {
        let mut strides = shape.to_vec();
        let mut stride = 1;
        for entry in strides.iter_mut().rev() {
            let size = std::mem::replace(entry, stride);
            stride = if size > 0 { times(stride, size) } else { DYNAMIC };
        }
        Strided { strides, offset: 0 }
    }

    fn of_map(map: &AffineMap) -> Option<Strided> {
        let [address] = &map.results[..] else { return None };
        let mut terms = vec![AffineExpr::constant(0); map.dims as usize + 1];
        gather_terms(&address.simplify(map.dims, map.symbols), &AffineExpr::constant(1), &mut terms)?;
        let number = |term: &AffineExpr| term.simplify(map.dims, map.symbols).as_constant().unwrap_or(DYNAMIC);
        let mut strides: Vec<_> = terms.iter().map(number).collect();
        Some(Strided { offset: strides.pop()?, strides })
    }

    /// A memref with this layout, and the element type and memory space of another.
    pub fn memref(&self, shape: &[i64], like: Type) -> Type {
        Type::memref(Some(shape), like.element(), Some(Attr::strided(&self.strides, self.offset)), like.memory_space())
    }

    /// The offset, then the strides.
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        std::iter::once(self.offset).chain(self.strides.iter().copied())
    }

    pub fn is_dynamic(&self) -> bool {
        self.numbers().any(|number| number == DYNAMIC)
    }

    /// Each dynamic number becomes a symbol.
    pub fn to_map(&self) -> AffineMap {
        let mut symbols = 0;
        let mut term = |number| {
            symbols += u32::from(number == DYNAMIC);
            if number == DYNAMIC { AffineExpr::symbol(symbols - 1) } else { AffineExpr::constant(number) }
        };
        let offset = term(self.offset);
        let address =
            (0..).zip(&self.strides).fold(offset, |sum, (dim, &stride)| sum + AffineExpr::dim(dim) * term(stride));
        AffineMap::new(self.strides.len() as u32, symbols, vec![address])
    }
}

/// Adds `expr * factor` to the terms: one for each dimension's stride, and the last for the offset.
fn gather_terms(expr: &AffineExpr, factor: &AffineExpr, terms: &mut [AffineExpr]) -> Option<()> {
    if let Some((lhs, rhs)) = expr.as_binary(AffineOp::Add) {
        gather_terms(lhs, factor, terms)?;
        return gather_terms(rhs, factor, terms);
    }
    if let Some((lhs, rhs)) = expr.as_binary(AffineOp::Mul) {
        let (scale, rest) = if lhs.is_symbolic_or_constant() { (lhs, rhs) } else { (rhs, lhs) };
        return gather_terms(rest, &(factor.clone() * scale.clone()), terms);
    }
    let (term, addend) = match expr.as_dim() {
        Some(dim) => (terms.get_mut(dim as usize)?, factor.clone()),
        None if expr.as_constant().is_none() && expr.as_symbol().is_none() => return None,
        None => (terms.last_mut()?, expr.clone() * factor.clone()),
    };
    *term = term.clone() + addend;
    Some(())
}

/// The product of two numbers that may be dynamic.
pub fn times(a: i64, b: i64) -> i64 {
    if (a == DYNAMIC || b == DYNAMIC) && a != 0 && b != 0 { DYNAMIC } else { a.wrapping_mul(b) }
}

/// The sum of two numbers that may be dynamic.
pub fn plus(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.wrapping_add(b) }
}
